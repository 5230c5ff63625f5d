#include "driver/effect/evaluate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "ir/portable_math.h"

namespace hlslc::driver {
namespace {

constexpr uint32_t kMaxDepth = 1000;
constexpr double kTwoToThe32 = 4294967296.0;

using Arguments = const std::array<double, 3>&;

uint32_t bits(double number) {
  return std::isfinite(number) ? static_cast<uint32_t>(static_cast<int64_t>(std::fmod(number, kTwoToThe32))) : 0;
}

double smooth_step(Arguments x) {
  const double t = ir::portable::fmin(ir::portable::fmax((x[2] - x[0]) / (x[1] - x[0]), 0), 1);
  return t * t * (3 - 2 * t);
}

struct Operation {
  std::string_view name;
  size_t arity;
  double (*apply)(Arguments);
};

constexpr Operation kOperations[] = {
    {"add", 2, [](Arguments x) { return x[0] + x[1]; }},
    {"sub", 2, [](Arguments x) { return x[0] - x[1]; }},
    {"mul", 2, [](Arguments x) { return x[0] * x[1]; }},
    {"div", 2, [](Arguments x) { return x[0] / x[1]; }},
    {"rem", 2, [](Arguments x) { return std::fmod(x[0], x[1]); }},
    {"neg", 1, [](Arguments x) { return -x[0]; }},
    {"and", 2, [](Arguments x) -> double { return bits(x[0]) & bits(x[1]); }},
    {"or", 2, [](Arguments x) -> double { return bits(x[0]) | bits(x[1]); }},
    {"xor", 2, [](Arguments x) -> double { return bits(x[0]) ^ bits(x[1]); }},
    {"not", 1, [](Arguments x) -> double { return ~bits(x[0]); }},
    {"shl", 2, [](Arguments x) -> double { return bits(x[0]) << bits(x[1]) % 32; }},
    {"shr", 2, [](Arguments x) { return std::floor(std::ldexp(x[0], -static_cast<int>(bits(x[1]) % 32))); }},
    {"eq", 2, [](Arguments x) -> double { return x[0] == x[1]; }},
    {"ne", 2, [](Arguments x) -> double { return x[0] != x[1]; }},
    {"lt", 2, [](Arguments x) -> double { return x[0] < x[1]; }},
    {"le", 2, [](Arguments x) -> double { return x[0] <= x[1]; }},
    {"gt", 2, [](Arguments x) -> double { return x[0] > x[1]; }},
    {"ge", 2, [](Arguments x) -> double { return x[0] >= x[1]; }},
    {"select", 3, [](Arguments x) { return x[0] != 0 ? x[1] : x[2]; }},
    {"convert", 1, [](Arguments x) { return x[0]; }},
    {"abs", 1, [](Arguments x) { return std::fabs(x[0]); }},
    {"min", 2, [](Arguments x) { return ir::portable::fmin(x[0], x[1]); }},
    {"max", 2, [](Arguments x) { return ir::portable::fmax(x[0], x[1]); }},
    {"clamp", 3, [](Arguments x) { return ir::portable::fmin(ir::portable::fmax(x[0], x[1]), x[2]); }},
    {"saturate", 1, [](Arguments x) { return ir::portable::fmin(ir::portable::fmax(x[0], 0), 1); }},
    {"floor", 1, [](Arguments x) { return std::floor(x[0]); }},
    {"ceil", 1, [](Arguments x) { return std::ceil(x[0]); }},
    {"trunc", 1, [](Arguments x) { return std::trunc(x[0]); }},
    {"sqrt", 1, [](Arguments x) { return ir::portable::sqrt(x[0]); }},
    {"pow", 2, [](Arguments x) { return ir::portable::pow(x[0], x[1]); }},
    {"sin", 1, [](Arguments x) { return ir::portable::sin(x[0]); }},
    {"cos", 1, [](Arguments x) { return ir::portable::cos(x[0]); }},
    {"tan", 1, [](Arguments x) { return ir::portable::tan(x[0]); }},
    {"asin", 1, [](Arguments x) { return ir::portable::asin(x[0]); }},
    {"acos", 1, [](Arguments x) { return ir::portable::acos(x[0]); }},
    {"atan", 1, [](Arguments x) { return ir::portable::atan(x[0]); }},
    {"sinh", 1, [](Arguments x) { return ir::portable::sinh(x[0]); }},
    {"cosh", 1, [](Arguments x) { return ir::portable::cosh(x[0]); }},
    {"tanh", 1, [](Arguments x) { return ir::portable::tanh(x[0]); }},
    {"exp", 1, [](Arguments x) { return ir::portable::exp(x[0]); }},
    {"exp2", 1, [](Arguments x) { return ir::portable::exp2(x[0]); }},
    {"log", 1, [](Arguments x) { return ir::portable::log(x[0]); }},
    {"log2", 1, [](Arguments x) { return ir::portable::log2(x[0]); }},
    {"rsqrt", 1, [](Arguments x) { return 1 / ir::portable::sqrt(x[0]); }},
    {"round", 1, [](Arguments x) { return std::nearbyint(x[0]); }},
    {"frac", 1, [](Arguments x) { return x[0] - std::floor(x[0]); }},
    {"sign", 1, [](Arguments x) -> double { return (x[0] > 0) - (x[0] < 0); }},
    {"radians", 1, [](Arguments x) { return x[0] * std::numbers::pi / 180; }},
    {"degrees", 1, [](Arguments x) { return x[0] * 180 / std::numbers::pi; }},
    {"is_nan", 1, [](Arguments x) -> double { return std::isnan(x[0]); }},
    {"is_inf", 1, [](Arguments x) -> double { return std::isinf(x[0]); }},
    {"atan2", 2, [](Arguments x) { return ir::portable::atan2(x[0], x[1]); }},
    {"step", 2, [](Arguments x) -> double { return x[1] >= x[0]; }},
    {"lerp", 3, [](Arguments x) { return x[0] + (x[1] - x[0]) * x[2]; }},
    {"fma", 3, [](Arguments x) { return x[0] * x[1] + x[2]; }},
    {"smoothstep", 3, smooth_step},
};

const Operation* find_operation(std::string_view name) {
  const auto* found = std::ranges::find(kOperations, name, &Operation::name);
  return found == std::end(kOperations) ? nullptr : found;
}

// A bool keeps only the low bit, so the bitwise operations also serve as logical ones.
double as_type(std::string_view type, double number) {
  if (type == "bool") return bits(number) & 1;
  if (type == "uint") return bits(number);
  if (type == "int") return static_cast<int32_t>(bits(number));
  return type == "float" ? static_cast<float>(number) : number;
}

struct Malformed {};

double evaluate(const Json& node, const ParameterReader& read, uint32_t depth) {
  if (node.is_number()) return node.get<double>();
  if (depth == kMaxDepth) throw Malformed{};
  if (node.contains("element")) {
    const uint32_t element = bits(evaluate(node["element"], read, depth + 1));
    if (node.contains("table")) return evaluate(node["table"].at(element), read, depth + 1);
    return read(node.at("parameter").get<std::string>(), element);
  }
  const Operation* operation = find_operation(node.at("op").get<std::string>());
  if (!operation || node.at("args").size() != operation->arity) throw Malformed{};
  std::array<double, 3> arguments{};
  for (size_t i = 0; i < operation->arity; ++i) arguments[i] = evaluate(node["args"].at(i), read, depth + 1);
  const std::string type = node.at("type").get<std::string>();
  if (operation->name == "convert" && type == "bool") return arguments[0] != 0;
  // A double cannot hold every product of two 32-bit integers exactly, so multiply them as integers.
  if (operation->name == "mul" && type.ends_with("int")) return as_type(type, bits(arguments[0]) * bits(arguments[1]));
  return as_type(type, operation->apply(arguments));
}

}  // namespace

bool can_evaluate(std::string_view operation) { return find_operation(operation) != nullptr; }

std::optional<double> evaluate_expression(std::string_view json, const ParameterReader& read) {
  try {
    return evaluate(Json::parse(json), read, 0);
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

Json apply_operation(std::string_view name, std::string_view type, Json::array_t arguments) {
  const bool is_constant = std::ranges::all_of(arguments, &Json::is_number);
  Json expression = {{"op", name}, {"type", type}, {"args", std::move(arguments)}};
  if (!is_constant) return expression;
  const double value = evaluate(expression, {}, 0);
  if (type == "bool" || type.ends_with("int")) return static_cast<int64_t>(value);
  // JSON has neither NaNs nor infinities.
  constexpr double kLargest = std::numeric_limits<float>::max();
  return std::isnan(value) ? 0 : std::clamp(value, -kLargest, kLargest);
}

}  // namespace hlslc::driver
