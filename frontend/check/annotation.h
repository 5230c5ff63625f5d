#pragma once

#include <initializer_list>

#include "frontend/check/context.h"

// Attributes, semantics, registers and packoffset.
namespace hlslc::frontend {

// What the annotations are written on.
enum class Subject : uint8_t { Function, Parameter, Field, Local, Global, Block, Type };

const Annotations* check_annotations(Context& context,
                                     std::initializer_list<syntax::List<syntax::Attribute>> attributes,
                                     const syntax::Declarator* declarator, Subject subject);
// `: read(...)` and `: write(...)`, which mean nothing to Vulkan but must make sense.
void check_payload_qualifiers(Context& context, const syntax::Declarator& declarator);
// The later declaration's annotations, plus those that only the earlier one has.
const Annotations* merge_annotations(Context& context, const Annotations* earlier, const Annotations* later);

// For an expression whose value nothing uses: warns if it comes from a call that is [[nodiscard]].
void warn_of_discarded_result(Context& context, const Expression& value);

std::string_view attribute_name(ir::AttributeKind kind);

// The IR immediate for a statement's [unroll], [branch] and the like. Sets `most_iterations` if they limit a loop.
uint32_t check_control_hints(Context& context, const syntax::Attribute* first, syntax::StatementKind statement,
                             const Expression*& most_iterations);

// glslang's [[spv::...]] attributes. False if this is none of them.
bool check_image_qualifier(Context& context, std::string_view spelling, const syntax::Attribute& written,
                           SmallVector<ir::Attribute, 4>& attributes);
// glslang's `layout(binding = 1, set = 2)`, as the attributes that say the same.
void check_layout_qualifier(Context& context, const syntax::Attribute& layout,
                            SmallVector<ir::Attribute, 4>& attributes);

// Reads `register(...)` and `packoffset(...)`.
void check_register(Context& context, const syntax::Suffix& suffix, Annotations& annotations);
void check_register_class(Context& context, const ir::Register& slot, const Type* type);
void check_register_class(Context& context, const ir::Register& slot, const Block& buffer);
void check_pack_offset(Context& context, const syntax::Suffix& suffix, Annotations& annotations);

}  // namespace hlslc::frontend
