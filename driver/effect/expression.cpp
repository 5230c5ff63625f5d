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

// Exports one scalar at a time. A composite's scalars are numbered in order.
class Exporter {
 public:
  Exporter(ir::Module& module, const ir::Body& body, SourceLocation where)
      : module_(module), body_(body), where_(where) {}

  Json whole(Value value) {
    if (module_.types[type_of(value)].kind == TypeKind::Scalar) return scalar(value, 0);
    Json list = Json::array();
    for (uint32_t i = 0; i < size(type_of(value)); ++i) {
      nodes_ = 0;
      list.push_back(scalar(value, i));
    }
    return list;
  }

 private:
  Type type_of(Value value) const { return module_.type_of(body_, value); }
  uint32_t size(Type type) const { return backend::scalar_count(module_.types, type); }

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

  static Json operation(std::string_view name, ir::Scalar type, Json arguments) {
    return {{"op", name}, {"type", backend::scalar_name(type)}, {"args", std::move(arguments)}};
  }

  Json scalar(Value value, uint32_t index) {
    if (value.is_constant()) return constant(value, index);
    if (!value.is_instruction() || ++nodes_ > kMaxNodes) refuse();
    const ir::Instruction& maker = body_[value];
    const std::span<const Value> operands = body_.operands(maker);
    switch (maker.op) {
      case Op::Load: return load(operands[0], index);
      case Op::Extract: return scalar(operands[0], first_scalar(type_of(operands[0]), maker.immediate) + index);
      case Op::Construct: return within(operands, index);
      case Op::Shuffle: return within(operands, maker.immediate >> (8 * index) & 0xFF);
      case Op::Scale:
        return operation("mul", module_.types[maker.type].scalar,
                         Json::array({scalar(operands[0], index), scalar(operands[1], 0)}));
      case Op::Insert: {
        const uint32_t inner = index - first_scalar(maker.type, maker.immediate);
        return inner < size(type_of(operands[1])) ? scalar(operands[1], inner) : scalar(operands[0], index);
      }
      default: return lanewise(maker, index);
    }
  }

  Json within(std::span<const Value> parts, uint32_t index) {
    for (const Value part : parts) {
      if (index < size(type_of(part))) return scalar(part, index);
      index -= size(type_of(part));
    }
    refuse();
  }

  Json lanewise(const ir::Instruction& maker, uint32_t index) {
    const std::span<const Value> operands = body_.operands(maker);
    const ir::Scalar type = module_.types[maker.type].scalar;
    const bool changes_sign =
        maker.op == Op::Bitcast && ir::is_integer(type) && ir::is_integer(module_.types[type_of(operands[0])].scalar);
    const std::string_view name = ir::info(changes_sign ? Op::Convert : maker.op).text;
    if (!can_evaluate(name)) refuse();
    Json arguments = Json::array();
    for (const Value operand : operands) arguments.push_back(scalar(operand, size(type_of(operand)) == 1 ? 0 : index));
    return operation(name, type, std::move(arguments));
  }

  Json element_index(Type type, std::span<const Value> indices, uint32_t offset) {
    Json varying;
    const auto add = [](Json left, Json right) {
      return left.is_null() ? right
                            : operation("add", ir::Scalar::U32, Json::array({std::move(left), std::move(right)}));
    };
    for (const Value index : indices) {
      const auto member = static_cast<uint32_t>(index.is_constant() ? module_.constants[index].bits : 0);
      offset += first_scalar(type, member);
      type = module_.types.member(type, member);
      if (index.is_constant()) continue;
      Json term = scalar(index, 0);
      if (size(type) > 1) term = operation("mul", ir::Scalar::U32, Json::array({std::move(term), size(type)}));
      varying = add(std::move(varying), std::move(term));
    }
    return offset || varying.is_null() ? add(std::move(varying), offset) : varying;
  }

  Json load(Value pointer, uint32_t index) {
    const backend::AccessPath path = backend::access_path(body_, pointer);
    if (path.root.is_global()) {
      const ir::Global global = module_.globals[path.root.index()];
      if (global.space != ir::Space::Constant) refuse();
      return {{"table", Exporter(module_, body_, where_).whole(global.initialiser)},
              {"element", element_index(global.type, path.indices, index)}};
    }
    if (body_[path.root].op != Op::BufferData || path.indices.empty()) refuse();
    const Type block = module_.types[type_of(path.root)].element;
    if (module_.types[block].kind != TypeKind::Struct) refuse();
    const ir::Field field = module_.types.fields(block)[module_.constants[path.indices[0]].bits];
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
