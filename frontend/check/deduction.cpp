#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {
namespace {

// Walks types as written beside actual types, and notes what the template's parameters must be. It never rejects a
// mismatch of structure: the caller substitutes what was found, and compares or converts.
class Deducer {
 public:
  Deducer(Context& context, const syntax::Template& head, Scope* scope, Deduced& deduced)
      : context_(context), head_(head), scope_(scope), deduced_(deduced), fixed_count_(deduced.size()) {
    deduced.resize(std::max<size_t>(deduced.size(), head.parameters.size()));
  }

  int specificity = 0;
  std::string conflict;
  bool only_fills_gaps = false;

  void deduce(const syntax::TypeSpecifier& pattern, const syntax::List<syntax::Expression>& dimensions,
              QualifiedType actual) {
    for (const syntax::Expression& dimension : dimensions) {
      if (!actual->is(TypeKind::Array)) return;
      ++specificity;
      if (dimension.right) deduce(*dimension.right, integer(actual->count));
      actual.type = actual->element.type;
    }
    if (!pattern.name) return;
    if (pattern.modifiers.has(syntax::Modifier::Const) && actual.qualifiers.is_const) {
      actual.qualifiers.is_const = false;
      ++specificity;
    }
    const syntax::Name& name = *pattern.name;
    if (name.has_arguments) return deduce_instance(name, actual.type);
    if (!note(name, {actual})) specificity += kConcrete;
  }

  void deduce(const syntax::TemplateArgument* patterns, std::span<const TemplateValue> actuals) {
    for (const TemplateValue& actual : actuals) {
      if (!patterns) return;
      if (patterns->type && patterns->type->name && actual.named_template && !note(*patterns->type->name, actual))
        specificity += kConcrete;
      if (patterns->type && !actual.is_value && !actual.named_template)
        deduce(*patterns->type, patterns->type->dimensions, actual.type);
      if (patterns->value && actual.is_value) deduce(*patterns->value, actual);
      patterns = patterns->next;
    }
  }

 private:
  // A type written out is closer than any pattern for it.
  static constexpr int kConcrete = 64;

  TemplateValue integer(uint32_t value) { return {{context_.types.scalar(ScalarKind::Int)}, true, value}; }

  void deduce(const syntax::Expression& pattern, const TemplateValue& actual) {
    if (pattern.kind != syntax::ExpressionKind::Name || !note(*pattern.name, actual)) specificity += kConcrete;
  }

  // False unless the name is one of the parameters.
  bool note(const syntax::Name& name, const TemplateValue& actual) {
    size_t index = 0;
    for (const syntax::Declaration& parameter : head_.parameters) {
      if (!name.qualifier && parameter.as<syntax::TemplateParameter>().name.symbol == name.word.symbol) break;
      ++index;
    }
    if (index >= head_.parameters.size()) return false;
    std::optional<TemplateValue>& known = deduced_[index];
    if (!known) {
      known = actual;
      if (actual.type->is_of_heap())
        conflict = format_text("'{}' cannot be deduced from a descriptor heap; cast the argument",
                               context_.text(name.word.symbol));
    } else if (index >= fixed_count_) {
      ++specificity;
      if (*known == actual || only_fills_gaps) return true;
      conflict = format_text("'{}' would be both {} and {}", context_.text(name.word.symbol),
                             context_.types.text({&*known, 1}), context_.types.text({&actual, 1}));
    }
    return true;
  }

  void deduce_instance(const syntax::Name& name, const Type* actual) {
    ++specificity;
    const Record* instance = actual->is(TypeKind::Struct) && actual->record->origin ? actual->record : nullptr;
    if (instance && note(name, {{context_.types.void_type()}, false, 0, instance->origin}))
      return deduce(name.first_argument, instance->arguments);
    ++specificity;
    Lookup lookup;
    {
      const Diagnostics::Trap trap(context_.diagnostics);
      const Override scope(context_.at.scope, scope_);
      look_up(context_, name, Wanted::Types, lookup);
    }
    if (lookup.found.empty()) return deduce_builtin(name, actual);
    const Template* origin = lookup.found[0]->as<Template>();
    if (origin && origin->form == Template::Form::Alias) return deduce_through_alias(*origin, name, actual);
    for (; actual && actual->is(TypeKind::Struct); actual = actual->record->base) {
      if (actual->record->origin == origin) return deduce(name.first_argument, actual->record->arguments);
      is_complete(context_, actual);
    }
  }

  void deduce_through_alias(const Template& alias, const syntax::Name& name, const Type* actual) {
    const Nested nested(context_, name.word.location);
    const syntax::TypeSpecifier& aliased = *pattern_of(*alias.syntax)->type;
    Deduced inner;
    Deducer(context_, *alias.syntax, alias.scope, inner).deduce(aliased, aliased.dimensions, {actual});
    const syntax::TemplateArgument* pattern = name.first_argument;
    for (size_t i = 0; i < inner.size() && pattern; ++i, pattern = pattern->next) {
      if (const std::optional<TemplateValue>& value = inner[i]) deduce(pattern, {&*value, 1});
    }
  }

  void deduce_builtin(const syntax::Name& name, const Type* actual) {
    const std::string_view word = context_.text(name.word.symbol);
    const TemplateValue scalar{{context_.types.scalar(actual->scalar)}};
    TemplateValues arguments;
    if (word == "vector" && actual->is(TypeKind::Vector)) {
      arguments = {scalar, integer(actual->columns)};
    } else if (word == "matrix" && actual->is(TypeKind::Matrix)) {
      arguments = {scalar, integer(actual->rows), integer(actual->columns)};
    } else if (actual->is(TypeKind::Object) && info_of(actual->object).name.ends_with(word)) {
      if (actual->element.type) arguments.push_back({{actual->element.type}});
      arguments.push_back(integer(actual->count));
    }
    deduce(name.first_argument, arguments);
  }

  Context& context_;
  const syntax::Template& head_;
  Scope* scope_;
  Deduced& deduced_;
  size_t fixed_count_;
};

}  // namespace

Function* deduce_call(Context& context, Template& origin, const Call& call, int& specificity, std::string* reason) {
  if (origin.form != Template::Form::Function) return nullptr;
  Deduced deduced;
  for (const TemplateValue& given : call.template_arguments) deduced.push_back(given);
  Deducer deducer(context, *origin.syntax, origin.scope, deduced);
  // Literals go last, and take whatever type the other arguments have decided on.
  for (const bool wants_literals : {false, true}) {
    deducer.only_fills_gaps = wants_literals;
    size_t index = 0;
    for (const syntax::Declaration& declaration : pattern_of(*origin.syntax)->declarators.first->parameters) {
      if (index >= call.arguments.size()) break;
      const Expression* argument = call.arguments[index++];
      if (argument->type->is_literal() != wants_literals) continue;
      const auto& parameter = declaration.as<syntax::Declarators>();
      deducer.deduce(*parameter.type, parameter.declarators.first->dimensions, {settle(context, argument)->type});
    }
  }
  specificity = deducer.specificity;
  if (deducer.conflict.empty()) return instantiate_function(context, origin, deduced, call.location, reason);
  if (reason) *reason = deducer.conflict;
  return nullptr;
}

bool deduce_arguments(Context& context, const Pattern& pattern, const syntax::Name& name,
                      std::span<const TemplateValue> arguments, Deduced& deduced, int& specificity) {
  Deducer deducer(context, *pattern.syntax, pattern.scope, deduced);
  deducer.deduce(name.first_argument, arguments);
  specificity += deducer.specificity;
  return deducer.conflict.empty();
}

}  // namespace hlslc::frontend
