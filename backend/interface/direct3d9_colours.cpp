#include "backend/interface/direct3d9_colours.h"

#include <utility>

#include "ir/target.h"
#include "support/small_vector.h"
#include "support/text.h"

namespace hlslc::backend {
namespace {

using ir::Op;
using ir::Value;

Value saturate_floats(ir::Builder& builder, Value value) {
  const ir::TypeInfo info = builder.info_of(value);
  if (info.kind <= ir::TypeKind::Vector) return ir::is_float(info.scalar) ? builder.unary(Op::Saturate, value) : value;
  SmallVector<Value> members;
  for (uint32_t i = 0; i < info.count; ++i) members.push_back(saturate_floats(builder, builder.extract(value, i)));
  return builder.emit(Op::Construct, builder.type_of(value), members);
}

// The part of an alpha test, as a uint.
Value alpha_setting(ir::Builder& builder, std::optional<uint32_t> known, std::string_view name, uint32_t id,
                    uint32_t usual) {
  ir::Module& module = builder.module;
  if (known) return module.constants.uint32(*known);
  Arena& arena = module.compilation.arena;
  const ir::AttributeArgument number[] = {{.integer = id}};
  const ir::Attribute attribute[] = {{ir::AttributeKind::ConstantId, {}, arena.copy(std::span(number))}};
  ir::Declaration declaration{
      .kind = ir::DeclarationKind::Global, .name = module.compilation.symbols.intern(name), .type = ir::kUint};
  declaration.attributes = arena.copy(std::span(attribute));
  return builder.load(module.add_global(ir::Space::Specialisation, ir::kUint, module.add_declaration(declaration),
                                        module.constants.uint32(usual)));
}

}  // namespace

bool is_interpolated_colour(const Varying& varying) {
  return (varying.port & (port::VertexOut | port::PixelIn)) &&
         same_but_for_case(split_semantic(varying.semantic).name, "COLOR");
}

Value clamp_colour(ir::Builder& builder, const Varying& varying, Value value) {
  const ModelRules& rules = builder.module.model_rules;
  const bool is_clamped = (rules.clamps_colours && is_interpolated_colour(varying)) ||
                          (rules.clamps_targets && varying.meaning->adaptation == Adaptation::Target);
  return is_clamped ? saturate_floats(builder, value) : value;
}

void test_alpha(ir::Builder& builder, Value colour, const AlphaTest& test) {
  ir::ConstantTable& constants = builder.module.constants;
  const bool has_alpha = builder.info_of(colour).kind == ir::TypeKind::Vector && builder.info_of(colour).count == 4;
  const Value alpha =
      has_alpha ? builder.convert(builder.extract(colour, 3), ir::Scalar::F32) : constants.number(ir::kFloat, 1);
  // Direct3D compares alpha as an 8-bit number. Without that rounding, the equality tests would rarely pass.
  const Value scaled =
      builder.binary(Op::Multiply, builder.unary(Op::Saturate, alpha), constants.number(ir::kFloat, 255));
  const Value level = builder.unary(Op::Round, scaled);
  const Value reference =
      builder.convert(alpha_setting(builder, test.reference, "AlphaRef", AlphaTest::kReferenceId, 0), ir::Scalar::F32);
  const Value function = alpha_setting(builder, test.function, "AlphaFunc", AlphaTest::kFunctionId, AlphaTest::kAlways);

  // One less than a D3DCMPFUNC has a bit for each outcome that passes: less, equal and greater.
  const Value outcomes = builder.binary(Op::Subtract, function, constants.uint32(1));
  Value passes = constants.boolean(false);
  uint32_t bit = 1;
  for (const Op comparison : {Op::Less, Op::Equal, Op::Greater}) {
    const Value masked = builder.binary(Op::And, outcomes, constants.uint32(std::exchange(bit, bit << 1)));
    const Value is_wanted = builder.compare(Op::NotEqual, masked, constants.uint32(0));
    passes = builder.binary(Op::Or, passes,
                            builder.binary(Op::And, is_wanted, builder.compare(comparison, level, reference)));
  }
  const Value branch = builder.begin_if(passes);
  builder.begin_else(branch);
  builder.emit(ir::discard_demotes(builder.module.compilation.options) ? Op::Demote : Op::Kill, ir::kVoid);
  builder.end(branch);
}

}  // namespace hlslc::backend
