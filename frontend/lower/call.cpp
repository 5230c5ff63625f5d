#include <algorithm>
#include <vector>

#include "frontend/check/context.h"
#include "frontend/check/expression.h"
#include "frontend/intrinsics/fxc_arithmetic.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/lower/function_lowering.h"
#include "support/messages/check.h"
#include "support/messages/lower.h"
#include "support/messages/vulkan.h"

namespace hlslc::frontend {

using ir::Op;
using ir::Value;

namespace {

// Whether this argument is a local that the call can reach in no other way. Passing it by reference is then the same as
// copying it in and out.
bool is_only_way_to_local(const Expression& call, size_t index) {
  const Expression& root = *root_of(call.operands[index]);
  if (root.kind != ExpressionKind::Variable) return false;
  const Variable* variable = root.variable;
  if (variable->storage != Storage::Local && variable->storage != Storage::Parameter) return false;
  const size_t first_parameter = call.function->owner ? 1 : 0;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const Expression& other = *root_of(call.operands[i]);
    const bool is_by_value =
        i >= first_parameter && call.function->parameters[i - first_parameter]->passing == Passing::In;
    if (i > index && call.operands[i]->has_effects) return false;
    if (i != index && !is_by_value && other.kind == ExpressionKind::Variable && other.variable == variable)
      return false;
  }
  return true;
}

// Inline SPIR-V's Aliased decoration says that two parameters may be one variable, which requires passing by reference.
bool is_declared_aliased(const Variable& parameter) {
  return std::ranges::any_of(parameter.annotations->attributes, [](const ir::Attribute& attribute) {
    return attribute.kind == ir::AttributeKind::ExtDecorate && attribute.arguments[0].integer == spv::DecorationAliased;
  });
}

// Whether the argument can be passed by reference, whatever memory it is in. `parameter` is null for `this`.
bool passes_itself(const Expression& call, size_t index, const Variable* parameter) {
  const Expression& argument = *call.operands[index];
  if (!parameter) return !argument.is_read_only || (call.function->is_const && argument.kind == ExpressionKind::This);
  if (parameter->passing == Passing::Reference) return true;
  if (is_declared_aliased(*parameter) && parameter->type.type == argument.type && !argument.is_read_only) return true;
  // SPIR-V's pointer arguments must be whole variables, so a [noinline] call needs the copy.
  return !argument.is_read_only && parameter->type.type == argument.type &&
         !call.function->annotations->find(ir::AttributeKind::NoInline) && is_only_way_to_local(call, index);
}

// The op for an inline SPIR-V interpolation instruction. These need a pointer to the stage input itself, and the back
// end traces a parameter back to its input only for hlslc's own ops.
std::optional<Op> interpolation_named(const ir::Module& module, const ir::SpirvInstruction& instruction) {
  if (!instruction.instruction_set || module.text(instruction.instruction_set) != "GLSL.std.450") return std::nullopt;
  for (const Op op : {Op::InterpolateAtCentroid, Op::InterpolateAtSample, Op::InterpolateAtOffset}) {
    if (ir::info(op).float_opcode == (ir::kGlslInstruction | instruction.opcode)) return op;
  }
  return std::nullopt;
}

// Clears `relaxed` on an intrinsic's intermediate values. Its result may have minimum precision, but the addresses,
// coordinates and raw bits that produce it need full precision.
void keep_addresses_exact(ir::Body& body, size_t first, Value result) {
  for (ir::Instruction& instruction : std::span(body.instructions).subspan(first)) {
    if (body.result(instruction) != result && !has_trait(instruction.op, ir::trait::ReadsTexels))
      instruction.flags.relaxed = false;
  }
}

}  // namespace

// Passes an `out`, `inout` or `this` argument. Private memory is copied in and out, and shared memory is passed by
// reference. Where that is not known yet, this emits copy_in for the inliner to decide.
Value FunctionLowering::pass_place(const Expression& call, size_t index, const Variable* parameter,
                                   std::vector<WriteBack>& write_backs) {
  using Way = WriteBack::Way;
  const Expression& argument = *call.operands[index];
  const Type* type = parameter ? parameter->type.type : argument.type;
  const Place place = place_of(argument);
  set_precision(type);
  if (place.is_pointer() && passes_itself(call, index, parameter)) {
    if (place.is_precise) write_backs.push_back({place, argument.type, type, index, Way::None});
    return place.base;
  }
  const bool needs_no_conversion = !argument.is_read_only && lowering_.lower(type) == lowering_.lower(argument.type);
  if (place.is_pointer() && needs_no_conversion) {
    write_backs.push_back({place, argument.type, type, index, Way::CopyOut});
    return builder_.unary(Op::CopyIn, place.base);
  }
  if (place.is_swizzle_of_pointer() && !place.is_private && !place.is_precise && needs_no_conversion) {
    SmallVector<Value, 4> lanes;
    for (const uint8_t lane : place.steps[0].lanes.span()) lanes.push_back(constants_.uint32(lane));
    write_backs.push_back({place, argument.type, type, index, Way::CopyOut});
    const ir::Type lane_type = ir::numeric_type(ir::Scalar::U32, place.steps[0].lanes.count);
    return builder_.emit(Op::CopyLanesIn, module_.types.pointer(lowering_.lower(type)),
                         {place.base, builder_.construct(lane_type, lanes)});
  }
  const Value copy = builder_.variable(lowering_.lower(type));
  // An `out` copy also starts with the argument's value, so that parts that the callee does not write are preserved.
  if (!parameter || parameter->passing != Passing::Out || (type == argument.type && place.root == Place::Root::Pointer))
    builder_.store(copy, convert(load(place), argument.type, type));
  if (argument.is_place && !argument.is_read_only && place.root != Place::Root::Value)
    write_backs.push_back({place, argument.type, type, index});
  return copy;
}

void FunctionLowering::write_back(const WriteBack& argument, Value pointer) {
  const Place& place = argument.place;
  set_precision(argument.place_type);
  if (argument.way == WriteBack::Way::Convert)
    return store(place, convert(builder_.load(pointer), argument.parameter_type, argument.place_type));
  if (argument.way == WriteBack::Way::CopyOut) builder_.emit(Op::CopyOut, ir::kVoid, {pointer, place.base});
  if (!place.is_precise || contains_resource(argument.place_type)) return;
  builder_.emit(Op::Precise, lowering_.lower(argument.place_type), {builder_.load(place.base)}, ir::kKeptMarker);
}

Value FunctionLowering::lower_call(const Expression& call) {
  Function& callee = *call.function;
  const size_t first_parameter = callee.owner ? 1 : 0;
  SmallVector<Value> arguments;
  std::vector<WriteBack> write_backs;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const Expression& argument = *call.operands[i];
    const Variable* parameter = i < first_parameter ? nullptr : callee.parameters[i - first_parameter];
    if (parameter && parameter->passing == Passing::In) {
      // Count a default argument as one more level, since the checker's nesting limit does not include it.
      const Override depth(depth_, depth_ + (&argument == parameter->initialiser));
      arguments.push_back(value_of(argument));
      continue;
    }
    arguments.push_back(pass_place(call, i, parameter, write_backs));
  }
  mark(call);
  Value result;
  if (callee.annotations->find(ir::AttributeKind::ExtInstruction)) {
    result = lower_inline_spirv(call, arguments);
  } else if (callee.body) {
    result = builder_.emit(Op::Call, lowering_.lower(call.type), arguments, lowering_.index_of(callee));
  } else {
    lowering_.require(*callee.annotations);
    result = call.type->is(TypeKind::Void) ? Value{} : constants_.undefined(lowering_.lower(call.type));
    if (!callee.annotations->find(ir::AttributeKind::ExtTypeDefinition)) {
      module_.compilation.diagnostics.report(call.location, msg::undefined_function(module_.text(callee.name)));
      module_.compilation.diagnostics.report(callee.location, msg::note_declared_here);
    }
  }
  for (const WriteBack& argument : write_backs) write_back(argument, arguments[argument.index]);
  return result;
}

Value FunctionLowering::lower_inline_spirv(const Expression& call, std::span<const Value> arguments) {
  const Function& callee = *call.function;
  const auto given = callee.annotations->find(ir::AttributeKind::ExtInstruction)->arguments;
  ir::SpirvInstruction instruction{static_cast<uint32_t>(given[0].integer),
                                   given.size() > 1 ? given[1].text : Symbol{}};
  if (const std::optional<Op> op = interpolation_named(module_, instruction); op && !arguments.empty()) {
    SmallVector<Value> operands(arguments);
    if (builder_.info_of(operands[0]).kind == ir::TypeKind::Pointer) operands[0] = builder_.load(operands[0]);
    return builder_.emit(*op, lowering_.lower(call.type), operands);
  }
  const size_t first_parameter = callee.owner ? 1 : 0;
  for (size_t i = first_parameter; i < arguments.size() && i < 64; ++i) {
    if (!callee.parameters[i - first_parameter]->annotations->find(ir::AttributeKind::ExtLiteral)) continue;
    instruction.literal_mask |= uint64_t{1} << i;
    if (!arguments[i].is_constant())
      module_.compilation.diagnostics.report(call.operands[i]->range, msg::literal_argument_not_constant);
  }
  instruction.declaration = module_.add_declaration(
      lowering_.describe(ir::DeclarationKind::Function, callee, callee.result, callee.modifiers, *callee.annotations));
  module_.spirv_instructions.push_back(instruction);
  // Its operand is a type, which comes as the template's argument and is carried by a value.
  Value carrier;
  if (instruction.opcode == spv::OpCooperativeMatrixLengthKHR && arguments.empty() && callee.origin &&
      !callee.instantiation->arguments.empty() && !callee.instantiation->arguments[0].is_value) {
    carrier = constants_.undefined(lowering_.lower(callee.instantiation->arguments[0].type.type));
    arguments = {&carrier, 1};
  }
  return builder_.emit(Op::Spirv, lowering_.lower(call.type), arguments,
                       static_cast<uint32_t>(module_.spirv_instructions.size() - 1));
}

Value FunctionLowering::build_intrinsic(const Expression& call, ir::Type result, Value object,
                                        std::span<Value> arguments) {
  const Intrinsic& row = *call.intrinsic->row;
  if (!row.lowering.build) return emit_as_in_model(builder_, row.lowering.op, result, arguments, row.lowering.detail);
  IntrinsicCall building{builder_, constants_, row, result, object, arguments, call};
  return row.lowering.build(building);
}

Value FunctionLowering::build_intrinsic_by_row(const Expression& call, std::span<Value> arguments, uint32_t rows) {
  const Signature& signature = call.intrinsic->row->signature;
  const ir::Type result = lowering_.lower(call.type);
  if (rows > 4) lowering_.spend(rows, call.location);
  SmallVector<Value, 4> result_rows;
  SmallVector<Value, 4> output_rows[Signature::kMaxParameters];
  for (uint32_t row = 0; row < rows; ++row) {
    SmallVector<Value> row_arguments(arguments);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] && signature.parameters[i].shares_shape())
        row_arguments[i] = builder_.extract(arguments[i], row);
    }
    result_rows.push_back(build_intrinsic(call, module_.types[result].element, {}, row_arguments));
    for (size_t i = 0; i < arguments.size(); ++i) output_rows[i].push_back(row_arguments[i]);
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter parameter = call.intrinsic->parameters[i];
    if (parameter.passing == Passing::Out)
      arguments[i] = builder_.construct(lowering_.lower(parameter.type), output_rows[i]);
  }
  return result ? builder_.construct(result, result_rows) : Value{};
}

Value FunctionLowering::lower_intrinsic(const Expression& call) {
  const Intrinsic& row = *call.intrinsic->row;
  if (auto* lowered = module_.compilation.options.lowered_intrinsics) lowered->push_back(&row);
  SmallVector<Value, 10> values;
  std::vector<WriteBack> write_backs;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const Expression& argument = *call.operands[i];
    const Parameter parameter = call.intrinsic->parameters[i];
    if (parameter.passing == Passing::In) {
      values.push_back(value_of(argument));
      if (i == 0 && row.rule == Rule::ClaimsElement) values[0] = claim_element(builder_, values[0]);
      continue;
    }
    const Place place = place_of(argument);
    if (parameter.passing != Passing::Reference) {
      values.push_back(parameter.passing == Passing::InOut ? convert(load(place), argument.type, parameter.type)
                                                           : Value{});
      write_backs.push_back({place, argument.type, parameter.type, i});
    } else if (place.root == Place::Root::Texel) {
      values.push_back(builder_.emit(Op::TexelPointer, module_.types.pointer(lowering_.lower(argument.type)),
                                     {place.base, place.coordinate, place.level}));
    } else {
      values.push_back(pointer_to(place));
    }
  }
  mark(call);
  if (row.owners && call.operands.front()->type->is_resource() && !call.operands.front()->type->element.type) {
    // A raw buffer loads or stores each scalar separately, in about four instructions.
    lowering_.spend(4 * (extent_of(call.type) + extent_of(call.operands.back()->type)), call.location);
  }
  const std::span<Value> arguments = std::span<Value>(values).subspan(row.owners ? 1 : 0);
  const bool is_lanewise = frontend::is_lanewise(row);
  const ir::TypeInfo first = is_lanewise ? builder_.info_of(arguments[0]) : ir::TypeInfo{};
  const ir::Type type = lowering_.lower(call.type);
  const size_t first_new = builder_.body.instructions.size();
  Value result = first.kind == ir::TypeKind::Matrix || first.kind == ir::TypeKind::Array
                     ? build_intrinsic_by_row(call, arguments, first.count)
                     : build_intrinsic(call, type, row.owners ? values[0] : Value{}, arguments);
  if (builder_.flags.relaxed && !is_lanewise) keep_addresses_exact(builder_.body, first_new, result);
  if (type && builder_.type_of(result) != type) result = convert(result, lowering_.texel_type(call.type), call.type);
  for (const WriteBack& copy : write_backs) {
    set_precision(copy.place_type);
    store(copy.place, convert(values[copy.index], copy.parameter_type, copy.place_type));
  }
  return result;
}

}  // namespace hlslc::frontend
