#include "driver/effect/expression.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "backend/interface/access_path.h"
#include "backend/interface/signature.h"
#include "backend/interface/type_names.h"
#include "driver/effect/evaluate.h"
#include "support/messages/effect.h"

namespace hlslc::driver {
namespace {

using ir::Op;
using ir::Type;
using ir::TypeKind;
using ir::Value;

constexpr uint32_t kMaxNodes = 1000;

Json of_floats(std::string_view name, Json::array_t arguments) {
  return apply_operation(name, "float", std::move(arguments));
}

// Combines `term(0)` to `term(count - 1)` with an operation.
template <typename Term>
Json combine(std::string_view name, std::string_view type, uint32_t count, const Term& term) {
  Json result = term(0);
  for (uint32_t i = 1; i < count; ++i) result = apply_operation(name, type, {std::move(result), term(i)});
  return result;
}

// Exports one scalar at a time, so an operation on vectors or matrices is spelled out. A composite's scalars are
// numbered in order. An operand that is needed twice is exported twice, so that the limit on nodes counts both.
class Exporter {
 public:
  Exporter(ir::Module& module, const ir::Body& body, SourceLocation where)
      : module_(module), body_(body), where_(where) {}

  Json whole(Value value) {
    if (module_.types[type_of(value)].kind == TypeKind::Scalar) return scalar(value, 0);
    Json list = Json::array();
    for (uint32_t i = 0; i < size(value); ++i) {
      nodes_ = 0;
      list.push_back(scalar(value, i));
    }
    return list;
  }

 private:
  Type type_of(Value value) const { return module_.type_of(body_, value); }
  uint32_t size(Type type) const { return backend::scalar_count(module_.types, type); }
  uint32_t size(Value value) const { return size(type_of(value)); }
  uint32_t rows(Value value) const { return module_.types[type_of(value)].count; }

  uint32_t first_scalar(Type type, uint32_t member) const {
    if (module_.types[type].kind != TypeKind::Struct) return member * size(module_.types[type].element);
    uint32_t first = 0;
    for (uint32_t i = 0; i < member; ++i) first += size(module_.types.member(type, i));
    return first;
  }

  [[noreturn]] void refuse() const { module_.compilation.diagnostics.fatal(where_, msg::state_expression_too_complex); }

  Json constant(Value value, uint32_t index) const {
    const ir::Constant known = module_.constants[value];
    const ir::TypeInfo info = module_.types[known.type];
    if (info.kind != TypeKind::Scalar) {
      uint32_t member = info.kind == TypeKind::Struct ? 0 : index / size(info.element);
      while (index >= first_scalar(known.type, member + 1)) ++member;
      return constant(module_.constants.member(value, member), index - first_scalar(known.type, member));
    }
    if (!ir::is_float(info.scalar)) return ir::integer_from_bits(info.scalar, known.bits);
    // JSON has no infinities.
    const double number = ir::float_from_bits(info.scalar, known.bits);
    constexpr double kLargest = std::numeric_limits<float>::max();
    return std::isinf(number) ? std::copysign(kLargest, number) : std::isnan(number) ? 0.0 : number;
  }

  Json scalar(Value value, uint32_t index) {
    if (value.is_constant()) return constant(value, index);
    if (!value.is_instruction() || ++nodes_ > kMaxNodes) refuse();
    const ir::Instruction& maker = body_[value];
    const std::span<const Value> operands = body_.operands(maker);
    switch (maker.op) {
      case Op::Load: return load(value, index);
      case Op::Extract: return scalar(operands[0], first_scalar(type_of(operands[0]), maker.immediate) + index);
      case Op::ExtractDynamic:
        return look_up(size(operands[0]), scalar(operands[1], 0), [&](uint32_t i) { return scalar(operands[0], i); });
      case Op::Construct: return within(operands, index);
      case Op::Shuffle: return within(operands, maker.immediate >> (8 * index) & 0xFF);
      case Op::Insert: {
        const uint32_t inner = index - first_scalar(maker.type, maker.immediate);
        return inner < size(operands[1]) ? scalar(operands[1], inner) : scalar(operands[0], index);
      }
      case Op::Any:
      case Op::All:
        return combine(maker.op == Op::Any ? "or" : "and", "bool", size(operands[0]),
                       [&](uint32_t i) { return scalar(operands[0], i); });
      case Op::Modf: {
        const uint32_t lane = index % size(operands[0]);
        const Json whole_part = of_floats("trunc", {scalar(operands[0], lane)});
        return lane == index ? of_floats("sub", {scalar(operands[0], lane), whole_part}) : whole_part;
      }
      default: break;
    }
    Json result = geometric(maker.op, operands, index);
    return result.is_null() ? lanewise(maker, index) : result;
  }

  Json within(std::span<const Value> parts, uint32_t index) {
    for (const Value part : parts) {
      if (index < size(part)) return scalar(part, index);
      index -= size(part);
    }
    refuse();
  }

  Json product(Value left, uint32_t i, Value right, uint32_t j) {
    return of_floats("mul", {scalar(left, i), scalar(right, j)});
  }

  Json dot(Value left, Value right) {
    return combine("add", "float", size(left), [&](uint32_t i) { return product(left, i, right, i); });
  }

  // Of the rows from `row` on, and the columns in the mask.
  Json determinant(Value matrix, uint32_t row, uint32_t columns) {
    Json sum;
    bool adds = true;
    for (uint32_t column = 0; column < rows(matrix); ++column) {
      if (!(columns >> column & 1)) continue;
      Json term = scalar(matrix, row * rows(matrix) + column);
      if (const uint32_t others = columns & ~(1U << column))
        term = of_floats("mul", {std::move(term), determinant(matrix, row + 1, others)});
      sum = sum.is_null() ? std::move(term) : of_floats(adds ? "add" : "sub", {std::move(sum), std::move(term)});
      adds = !adds;
    }
    return sum;
  }

  Json refract(std::span<const Value> operands, uint32_t index) {
    const auto cosine = [&] { return dot(operands[0], operands[1]); };
    const auto ratio = [&] { return scalar(operands[2], 0); };
    const auto times = [](const Json& a, const Json& b) { return of_floats("mul", {a, b}); };
    const auto square = [&] {
      return of_floats("sub", {1, times(times(ratio(), ratio()), of_floats("sub", {1, times(cosine(), cosine())}))});
    };
    const Json depth = of_floats("add", {times(ratio(), cosine()), of_floats("sqrt", {square()})});
    const Json bent =
        of_floats("sub", {times(ratio(), scalar(operands[0], index)), times(depth, scalar(operands[1], index))});
    return of_floats("select", {apply_operation("lt", "bool", {square(), 0}), 0, bent});
  }

  // Null unless the op mixes its operands' lanes.
  Json geometric(Op op, std::span<const Value> operands, uint32_t index) {
    const Value a = operands.empty() ? Value{} : operands[0];
    const Value b = operands.size() > 1 ? operands[1] : Value{};
    switch (op) {
      case Op::Scale: return product(a, index, b, 0);
      case Op::Dot: return dot(a, b);
      case Op::Length: return of_floats("sqrt", {dot(a, a)});
      case Op::Normalize: return of_floats("div", {scalar(a, index), of_floats("sqrt", {dot(a, a)})});
      case Op::Distance:
        return of_floats("sqrt", {combine("add", "float", size(a), [&](uint32_t i) {
                           const auto difference = [&] { return of_floats("sub", {scalar(a, i), scalar(b, i)}); };
                           return of_floats("mul", {difference(), difference()});
                         })});
      case Op::Cross: {
        const uint32_t next = (index + 1) % 3;
        const uint32_t last = (index + 2) % 3;
        return of_floats("sub", {product(a, next, b, last), product(a, last, b, next)});
      }
      case Op::Reflect:
        return of_floats("sub",
                         {scalar(a, index), of_floats("mul", {of_floats("mul", {2, dot(a, b)}), scalar(b, index)})});
      case Op::Refract: return refract(operands, index);
      case Op::FaceForward:
        return of_floats("select", {apply_operation("lt", "bool", {dot(b, operands[2]), 0}), scalar(a, index),
                                    of_floats("neg", {scalar(a, index)})});
      case Op::Transpose: return scalar(a, index % rows(a) * (size(a) / rows(a)) + index / rows(a));
      case Op::Determinant: return determinant(a, 0, (1U << rows(a)) - 1);
      case Op::MatrixMultiply: {
        const uint32_t inner = rows(b);
        const uint32_t columns = size(b) / inner;
        return combine("add", "float", inner, [&](uint32_t i) {
          return product(a, index / columns * inner + i, b, i * columns + index % columns);
        });
      }
      default: return {};
    }
  }

  Json lanewise(const ir::Instruction& maker, uint32_t index) {
    const std::span<const Value> operands = body_.operands(maker);
    const ir::Scalar type = module_.types[maker.type].scalar;
    const bool changes_sign =
        maker.op == Op::Bitcast && ir::is_integer(type) && ir::is_integer(module_.types[type_of(operands[0])].scalar);
    const std::string_view name = ir::info(changes_sign ? Op::Convert : maker.op).text;
    if (!can_evaluate(name)) refuse();
    Json::array_t arguments;
    for (const Value operand : operands) arguments.push_back(scalar(operand, size(operand) == 1 ? 0 : index));
    return apply_operation(name, backend::scalar_name(type), std::move(arguments));
  }

  Json element_index(Type type, std::span<const Value> indices, uint32_t offset) {
    Json varying;
    const auto add = [](Json left, Json right) {
      return left.is_null() ? right : apply_operation("add", "uint", {std::move(left), std::move(right)});
    };
    for (const Value index : indices) {
      const auto member = static_cast<uint32_t>(index.is_constant() ? module_.constants[index].bits : 0);
      offset += first_scalar(type, member);
      type = module_.types.member(type, member);
      if (index.is_constant()) continue;
      Json term = scalar(index, 0);
      if (size(type) > 1) term = apply_operation("mul", "uint", {std::move(term), size(type)});
      varying = add(std::move(varying), std::move(term));
    }
    return offset || varying.is_null() ? add(std::move(varying), offset) : varying;
  }

  template <typename Entry>
  Json look_up(uint32_t count, Json element, const Entry& entry) {
    if (element.is_number()) return entry(std::min(element.get<uint32_t>(), count - 1));
    Json table = Json::array();
    for (uint32_t i = 0; i < count; ++i) table.push_back(entry(i));
    return {{"table", std::move(table)}, {"element", std::move(element)}};
  }

  // One scalar of a variable, just before `reader`. An array stays a variable if a parameter indexes it.
  Json stored(Value variable, uint32_t index, Value reader) {
    for (uint32_t i = reader.index(); i-- > variable.index();) {
      const ir::Instruction& store = body_.instructions[i];
      if (store.op == Op::Exit || store.op == Op::Continue || store.op == Op::Loop || store.op == Op::If) refuse();
      if (store.op != Op::Store) continue;
      const backend::AccessPath path = backend::access_path(body_, body_.operand(store, 0));
      if (path.root != variable) continue;
      const Json first = element_index(module_.types[type_of(variable)].element, path.indices, 0);
      if (!first.is_number()) refuse();
      const Value value = body_.operand(store, 1);
      if (index - first.get<uint32_t>() < size(value)) return scalar(value, index - first.get<uint32_t>());
    }
    return 0;
  }

  Json load(Value reader, uint32_t index) {
    const backend::AccessPath path = backend::access_path(body_, body_.operand(body_[reader], 0));
    const Type whole = module_.types[type_of(path.root)].element;
    if (path.root.is_global()) {
      const ir::Global global = module_.globals[path.root.index()];
      if (global.space != ir::Space::Constant) refuse();
      return look_up(size(whole), element_index(whole, path.indices, index),
                     [&](uint32_t i) { return constant(global.initialiser, i); });
    }
    if (body_[path.root].op == Op::Variable) {
      return look_up(size(whole), element_index(whole, path.indices, index),
                     [&](uint32_t i) { return stored(path.root, i, reader); });
    }
    if (body_[path.root].op != Op::BufferData || path.indices.empty() || module_.types[whole].kind != TypeKind::Struct)
      refuse();
    const ir::Field field = module_.types.fields(whole)[module_.constants[path.indices[0]].bits];
    return {{"parameter", module_.text(module_[field.declaration].name)},
            {"element", element_index(field.type, std::span<const Value>(path.indices).subspan(1), index)}};
  }

  ir::Module& module_;
  const ir::Body& body_;
  SourceLocation where_;
  uint32_t nodes_ = 0;
};

}  // namespace

Json export_value(ir::Module& module, const ir::Body& body, ir::Value value, SourceLocation where) {
  return Exporter(module, body, where).whole(value);
}

}  // namespace hlslc::driver
