#pragma once

#include "frontend/check/call.h"
#include "frontend/check/type_name.h"

// A template is instantiated by checking its syntax as ordinary code, in a scope that binds its parameters. With
// placeholders for arguments, the same check gives the dependent types that deduction and partial ordering work on.
namespace hlslc::frontend {

// A value for each template parameter, as far as it is known.
using Deduced = SmallVector<std::optional<TemplateValue>, 4>;
Deduced as_deduced(std::span<const TemplateValue> values);

// template.cpp
void declare_template(Context& context, const syntax::Template& written);
// The declaration under all `template <...>` headers, and the name that it declares.
const syntax::Declarators* pattern_of(const syntax::Template& written);
const syntax::Name* declared_name(const syntax::Declarators& pattern);
Template::Form form_of(const syntax::Declarators& pattern);
// Whether two function templates have equivalent parameters and signatures.
bool declare_same_function(Context& context, Pattern& first, Pattern& second);
// Notes the header with the names that are visible here.
Pattern* make_pattern(Context& context, const syntax::Template& written);
// The template that the name instantiates, if any. Inside an instance, its own name finds the struct instead.
inline Template* template_named(Entity& entity, const syntax::Name& name) {
  const Record* instance = entity.as<Record>();
  return instance && name.has_arguments ? instance->origin : entity.as<Template>();
}
// The template of that form which a specialisation names. None after an error.
Template* find_template(Context& context, const syntax::Name& name, Template::Form form);

// specialisation.cpp
void declare_partial_specialisation(Context& context, const syntax::Template& written);
// `template <> declaration`
void declare_explicit_specialisation(Context& context, const syntax::Declarators& declaration);
// Keeps `template <typename T> void S<T>::f() {...}` with S. False if the header belongs to the member itself.
bool add_outside_member(Context& context, const syntax::Template& written);
// Checks the definitions of that name which stand outside the templates that `home` is an instance of.
void define_outside_members(Context& context, const Scope& home, Symbol name);

// template_binding.cpp
// The position inside the pattern once its parameters are bound, or none after an error. `values` gets the arguments,
// converted and completed with the default arguments of `declarations`.
std::optional<Position> bind_arguments(Context& context, const Pattern& pattern, const Deduced& given,
                                       SourceLocation wanted_at, TemplateValues& values,
                                       const Pattern* declarations = nullptr);
// The same for a template that is only named, so that its position is not needed.
bool complete_arguments(Context& context, const Template& origin, std::span<const TemplateValue> written,
                        SourceLocation wanted_at, TemplateValues& values);
bool have_same_kind(const syntax::TemplateParameter& first, const syntax::TemplateParameter& second);
// Binds each parameter to a placeholder, and fills in `pattern.value_types`.
Position bind_placeholders(Context& context, Pattern& pattern);

// instantiation.cpp
QualifiedType instantiate_type(Context& context, Template& origin, std::span<const TemplateValue> written,
                               SourceLocation wanted_at);
// These give none after an error.
Variable* instantiate_variable(Context& context, Template& origin, const syntax::Name& name);
Variable* specialise_variable(Context& context, Template& origin, const syntax::Declarators& declaration);
// None if the substitution fails, which is no error. `reason` then says why.
Function* instantiate_function(Context& context, Template& origin, const Deduced& arguments, SourceLocation wanted_at,
                               std::string* reason);
// Defines an instance of a struct template, or a struct inside one, if it has a definition.
void define_instance(Context& context, Record& record, SourceLocation wanted_at);
// Gives an instance, or a method of one, the body that its template has by now.
void find_definition(Context& context, Function& function);
Instantiation* begin_instantiation(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                                   SourceLocation wanted_at);
// The position at which to check something that was postponed, with `wanted_at` as the next step of the backtrace.
Position resume_instantiation(Context& context, Position postponed, SourceLocation wanted_at);

// deduction.cpp
// Fills in `pattern.types` for a function template: the result, and then the parameters. False after an error.
bool resolve_signature(Context& context, Pattern& pattern);
// `is_lenient` is set if DXC would not deduce this call, so that any candidate which DXC can call goes first.
Function* deduce_call(Context& context, Template& origin, const Call& call, bool& is_lenient, std::string* reason);
// The instance that has exactly this function's signature, or none.
Function* deduce_declaration(Context& context, Template& origin, const Function& declared,
                             std::span<const TemplateValue> given);
// Partial ordering of function templates by their signatures' types from `begin` up to `end`. Type 0 is the result.
bool is_more_specialised(Context& context, const Template& first, const Template& second, size_t begin, size_t end);

struct Selection {
  Pattern* pattern;  // none if the template has no definition
  TemplateValues values;
  Position position;
};
// The most specialised partial specialisation that matches, or else the primary template. Reports an ambiguity.
Selection select_pattern(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                         SourceLocation wanted_at);
// The arguments that a partial specialisation's name has at the current position, with the template's defaults.
bool resolve_specialised_arguments(Context& context, const Template& origin, const Pattern& special,
                                   TemplateValues& arguments);

}  // namespace hlslc::frontend
