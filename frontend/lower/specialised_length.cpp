// Array lengths that depend on specialisation constants, which the driver evaluates when it builds a pipeline.

#include <algorithm>

#include "frontend/check/context.h"
#include "frontend/lower/function_lowering.h"
#include "ir/fold.h"

namespace hlslc::frontend {

using ir::Op;
using ir::SpecialisedId;

SpecialisedId ModuleLowering::add_specialised(const ir::Specialised& value) {
  std::vector<ir::Specialised>& known = module.specialised;
  const auto index = static_cast<uint32_t>(std::find(known.begin() + 1, known.end(), value) - known.begin());
  if (index == known.size()) known.push_back(value);
  return {index};
}

SpecialisedId ModuleLowering::combine_specialised(Op op, ir::Type type, SpecialisedId left, SpecialisedId right) {
  if (!left || !right) return {};
  ir::Value defaults[] = {module[left].default_value, module[right].default_value};
  for (ir::Value& operand : defaults)
    operand = module.constants.scalar(module.types[type].scalar, module.constants[operand].bits);
  const ir::Value folded = ir::fold_constants(module, op, type, defaults, 0);
  return folded ? add_specialised({.default_value = folded, .op = op, .left = left, .right = right}) : SpecialisedId{};
}

SpecialisedId ModuleLowering::specialised(const Expression& expression, uint32_t depth) {
  if (!expression.type->is(TypeKind::Scalar) || depth > kMaxTypeDepth) return {};
  const ir::Type type = lower(expression.type);
  if (type != ir::kInt && type != ir::kUint) return {};
  if (const ir::Value constant = evaluate(expression)) return add_specialised({constant});
  const auto operand = [&](size_t index) { return specialised(*expression.operands[index], depth + 1); };
  switch (expression.kind) {
    case ExpressionKind::Variable: {
      Variable& variable = *expression.variable;
      if (!variable.initialiser || !variable.type.qualifiers.is_const) return {};
      if (variable.annotations->find(ir::AttributeKind::ConstantId))
        return add_specialised({evaluate(*variable.initialiser), global_of(variable)});
      const bool is_own = variable.storage == Storage::Static || variable.storage == Storage::StaticLocal ||
                          variable.storage == Storage::Local;
      return is_own ? specialised(*variable.initialiser, depth + 1) : SpecialisedId{};
    }
    // OpSpecConstantOp allows no bitcast in shaders, but adding zero can change the signedness.
    case ExpressionKind::Convert: {
      const SpecialisedId converted = operand(0);
      return combine_specialised(Op::Add, type, converted, add_specialised({module.constants.zero(type)}));
    }
    case ExpressionKind::Binary: {
      const SpecialisedId left = operand(0);
      return combine_specialised(op_for(expression.op), type, left, left ? operand(1) : left);
    }
    default: return {};
  }
}

SpecialisedLength ModuleLowering::specialised_length(const Expression& length) {
  const SpecialisedId id = specialised(length, 0);
  if (!id) return {};
  const ir::Constant& fallback = module.constants[module[id].default_value];
  return {id, ir::integer_from_bits(module.types[fallback.type].scalar, fallback.bits)};
}

}  // namespace hlslc::frontend
