#pragma once

#include "frontend/check/type_name.h"

// Types and values that mention a template's parameters. They are interned like other types, so two declarations are
// equivalent if they have the same ones. They arise only where `Position::is_symbolic` is set, and never reach an
// expression's type or the lowering.
namespace hlslc::frontend {

// The `count` of a dependent type, with what its `arguments` are.
enum class Dependence : uint8_t {
  Parameter,   // its index
  Instance,    // the template, then its arguments
  Array,       // the element and the length
  Function,    // as for TypeKind::Function
  Conversion,  // a dependent type, and a known value that is converted to it
  Opaque,      // any parts that identify it; C++'s non-deduced contexts, such as `T::type` and `N + 1`
};

inline bool is_dependent(const TemplateValue& value) { return value.type.type && value.type->mentioned_parameters; }
bool any_dependent(std::span<const TemplateValue> values);
// Its bit in a type's sets of parameters. All after the 31st share one.
inline uint32_t parameter_bit(size_t index) { return 1U << std::min<size_t>(index, 31); }
// An integer whose type does not matter.
inline TemplateValue untyped_value(int64_t value) { return {{}, true, value}; }

TemplateValue template_as_value(Context& context, Template& origin);
const Type* placeholder(Context& context, size_t index);
const Type* dependent_instance(Context& context, Template& origin, std::span<const TemplateValue> arguments);
// `owner::name`. An error type after an error in its template arguments.
const Type* dependent_member(Context& context, const Type* owner, const syntax::Name& name);
// A value converted to a type that is still unknown.
const Type* dependent_conversion(Context& context, const Type* type, const TemplateValue& value);
// None if the expression mentions no parameter.
const Type* dependent_value(Context& context, const syntax::Expression& written);
const Type* dependent_type_of(Context& context, const syntax::Expression& written);
// None if neither the element nor any length is dependent.
const Type* dependent_array(Context& context, const Type* element, const syntax::List<syntax::Expression>& dimensions);
// `parts` are as for TypeKind::Function, and may be dependent.
const Type* function_type(Context& context, std::span<const TemplateValue> parts);

// Takes apart a type, dependent or not, in the way that a dependent type of that form is made. False if it has another
// form.
bool take_apart(Context& context, const Type* type, Dependence form, TemplateValues& parts);
// The one entity that stands for a built-in template, such as `vector`.
Template& builtin_template(Context& context, WordMeaning meaning, Symbol name);

}  // namespace hlslc::frontend
