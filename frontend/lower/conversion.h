#pragma once

#include "frontend/lower/module_lowering.h"
#include "ir/builder.h"

// An IR value with its HLSL type.
namespace hlslc::frontend {

struct TypedValue {
  ir::Value value;
  const Type* type;
};

ir::Value convert_value(ModuleLowering& lowering, ir::Builder& builder, TypedValue from, const Type* to);
// Builds a value of type `to` from the scalars of the pieces, in order. Extra scalars are dropped.
ir::Value gather_values(ModuleLowering& lowering, ir::Builder& builder, std::span<const TypedValue> pieces,
                        const Type* to);

// Replaces the first leaves of `targets` with those of `source`.
void overwrite_leaves(ModuleLowering& lowering, ir::Builder& builder, TypedValue source, std::span<TypedValue> targets);

ir::Value extract_bit_field(ir::Builder& builder, ir::Value word, const Variable& field);
ir::Value insert_bit_field(ir::Builder& builder, ir::Value word, const Variable& field, ir::Value value);

}  // namespace hlslc::frontend
