// Template argument deduction and partial ordering, as in C++'s [temp.deduct] and [temp.class.order].

#include <algorithm>

#include "frontend/check/dependent_type.h"
#include "frontend/check/expression.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"

namespace hlslc::frontend {
namespace {

bool is_same(const TemplateValue& first, const TemplateValue& second) {
  return first.without_layout() == second.without_layout();
}

// Matches dependent types against actual ones, and collects the value that each parameter must have.
class Deducer {
 public:
  Deducer(Context& context, const Pattern& pattern, std::span<const TemplateValue> given = {})
      : deduced(as_deduced(given)), context_(context), pattern_(pattern) {
    deduced.resize(std::max(given.size(), pattern.value_types.size()));
  }

  Deduced deduced;
  // In a call, a value parameter must have the very type of the value that it is deduced from.
  bool checks_value_types = false;
  bool is_lenient = false;
  // The parameter that would need two values, and the second of them.
  std::optional<std::pair<size_t, TemplateValue>> conflict;

  bool match(const TemplateValue& pattern, TemplateValue actual) {
    if (!is_dependent(pattern)) return is_same(pattern, actual);
    const auto form = static_cast<Dependence>(pattern.type->count);
    if (form == Dependence::Opaque) return true;
    const Qualifiers wanted = pattern.type.qualifiers;
    Qualifiers& rest = actual.type.qualifiers;
    if (rest.is_reference && (form != Dependence::Parameter || wanted.is_const || wanted.is_volatile)) return false;
    if (wanted.is_const > rest.is_const || wanted.is_volatile > rest.is_volatile) return false;
    rest.is_const = rest.is_const && !wanted.is_const;
    rest.is_volatile = rest.is_volatile && !wanted.is_volatile;
    if (form == Dependence::Parameter) return note(static_cast<size_t>(pattern.type->arguments[0].value), actual);
    if (actual.is_value || (form != Dependence::Array && (rest.is_const || rest.is_volatile))) return false;
    return match_parts(pattern.type.type, actual.type);
  }

  bool match_all(std::span<const TemplateValue> patterns, std::span<const TemplateValue> actuals) {
    return std::ranges::equal(patterns, actuals, [&](const auto& one, const auto& other) { return match(one, other); });
  }

  // An argument may be of a struct derived from the parameter's, or a sized array for an open one.
  bool match_argument(const Type* parameter, const Type* argument) {
    const auto form = static_cast<Dependence>(parameter->count);
    if (form == Dependence::Array && parameter->arguments[1] == untyped_value(0) && argument->is(TypeKind::Array))
      return match(parameter->arguments[0], {argument->element});
    if (form != Dependence::Instance || !argument->is(TypeKind::Struct)) return match({{parameter}}, {{argument}});
    const Deduced before = deduced;
    for (const Type* candidate = argument; candidate; candidate = candidate->record->base) {
      if (match({{parameter}}, {{candidate}})) return true;
      deduced = before;
      matched_.clear();
      is_complete(context_, candidate);
    }
    return false;
  }

  uint32_t unknown_parameters() const {
    uint32_t unknown = 0;
    for (size_t i = 0; i < deduced.size(); ++i) unknown |= deduced[i] ? 0 : parameter_bit(i);
    return unknown;
  }

 private:
  struct Match {
    const Type* pattern;
    QualifiedType actual;

    bool operator==(const Match&) const = default;
  };

  bool match_parts(const Type* pattern, QualifiedType actual) {
    // Aliases can name one part exponentially many times.
    if (std::ranges::count(matched_, Match{pattern, actual})) return true;
    const Nested nested(context_, pattern_.head->location);
    const auto form = static_cast<Dependence>(pattern->count);
    TemplateValues parts;
    if (!take_apart(context_, actual.type, form, parts)) return false;
    if (form == Dependence::Array) {
      parts[0].type.qualifiers = actual.qualifiers;
      if (parts[1] == untyped_value(0) && is_dependent(pattern->arguments[1])) return false;
    }
    // A pattern may leave out a built-in object's sample count or alignment.
    const Template* origin = form == Dependence::Instance ? parts[0].named_template : nullptr;
    const bool is_builtin = origin && origin->form == Template::Form::Builtin;
    if (is_builtin && origin->builtin.word_class == WordClass::Object && parts.size() == pattern->arguments.size() + 1)
      parts.pop_back();
    const Override inside(is_in_builtin_, is_builtin);
    if (!match_all(pattern->arguments, parts)) return false;
    matched_.push_back({pattern, actual});
    return true;
  }

  bool note(size_t index, const TemplateValue& actual) {
    const Type* wanted = pattern_.value_types[index];
    if (checks_value_types && actual.is_value && actual.type.type && wanted && !wanted->is(TypeKind::Dependent) &&
        wanted != actual.type.type) {
      if (!is_in_builtin_) return false;
      is_lenient = true;
    }
    std::optional<TemplateValue>& known = deduced[index];
    if (!known) known = actual;
    if (is_same(*known, actual)) return true;
    conflict = {index, actual};
    return false;
  }

  Context& context_;
  const Pattern& pattern_;
  SmallVector<Match> matched_;
  bool is_in_builtin_ = false;
};

std::string_view parameter_name(const Context& context, const Pattern& pattern, size_t index) {
  const syntax::Declaration* parameter = pattern.head->parameters.first;
  while (index-- > 0) parameter = parameter->next;
  return context.text(parameter->as<syntax::TemplateParameter>().name.symbol);
}

MessageText describe_failure(Context& context, const Pattern& pattern, const Deducer& deducer, size_t index,
                             const Type* argument) {
  if (!deducer.conflict) return msg::why_not_deduced(index + 1, context.text(argument));
  const auto& [parameter, second] = *deducer.conflict;
  const TemplateValue first = deducer.deduced[parameter].value_or(second);
  return msg::why_deduced_twice(parameter_name(context, pattern, parameter), context.types.text({&first, 1}),
                                context.types.text({&second, 1}));
}

// This and the next are not inlined, so that no deducer stays on the stack while a substitution recurses.
HLSLC_NOINLINE bool deduce_from_arguments(Context& context, Pattern& pattern, const Call& call, Deduced& deduced,
                                          bool& is_lenient, std::string* reason) {
  const auto fail = [&](auto describe) {
    if (reason) *reason = describe().text;
    return false;
  };
  if (!resolve_signature(context, pattern)) return fail([] { return msg::why_invalid_signature(); });
  const std::span<const TemplateValue> parameters = pattern.types.subspan(1);
  size_t required = 0;
  for (const syntax::Declaration& parameter : pattern_of(*pattern.head)->declarators.first->parameters)
    required += !parameter.as<syntax::Declarators>().declarators.first->initialiser;
  required = std::min(required, parameters.size());
  if (call.arguments.size() < required || call.arguments.size() > parameters.size())
    return fail([&] { return describe_argument_count(required, parameters.size()); });

  Deducer deducer(context, pattern, call.template_arguments);
  deducer.checks_value_types = true;
  const uint32_t not_given = deducer.unknown_parameters();
  // Literals go last, and take whatever type the other arguments have decided on.
  for (const bool wants_literals : {false, true}) {
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const Type* parameter = parameters[i].type.type;
      if (call.arguments[i]->type->is_literal() != wants_literals || !(parameter->deducible_parameters & not_given))
        continue;
      const bool wants_array = static_cast<Dependence>(parameter->count) == Dependence::Array;
      const Type* argument =
          settle(context, wants_array ? as_characters(context, call.arguments[i]) : call.arguments[i])->type;
      // As in DXC, whatever the value: `1 << 31` is negative.
      if (call.arguments[i]->type->is_literal() && call.arguments[i]->type->scalar == ScalarKind::LiteralInt)
        argument = context.types.with_scalar(argument, ScalarKind::Int);
      if (argument->is_of_heap()) return fail([&] { return msg::why_deduced_from_heap(i + 1); });
      const bool may_differ = wants_literals && !(parameter->deducible_parameters & deducer.unknown_parameters());
      if (deducer.match_argument(parameter, argument)) continue;
      if (!may_differ) return fail([&] { return describe_failure(context, pattern, deducer, i, argument); });
      deducer.is_lenient = true;
    }
  }
  deduced = deducer.deduced;
  is_lenient = deducer.is_lenient;
  return true;
}

HLSLC_NOINLINE std::optional<Position> bind_deduced(Context& context, const Pattern& special,
                                                    std::span<const TemplateValue> arguments, TemplateValues& values) {
  Deducer deducer(context, special);
  if (!deducer.match_all(special.types, arguments)) return std::nullopt;
  return bind_arguments(context, special, deducer.deduced, special.head->location, values);
}

// Whether `general` can be called with any arguments that `special` can.
bool covers(Context& context, const Pattern& general, const Pattern& special, size_t begin, size_t end) {
  Deducer deducer(context, general);
  uint32_t mentioned = 0;
  for (size_t i = begin; i < end; ++i) {
    if (!deducer.match(general.types[i], special.types[i])) return false;
    mentioned |= general.types[i].type->mentioned_parameters;
  }
  return !(mentioned & deducer.unknown_parameters());
}

// The bindings under which a partial specialisation has exactly these arguments. The arguments may be dependent.
std::optional<Selection> match_specialisation(Context& context, const Template& origin, Pattern& special,
                                              std::span<const TemplateValue> arguments) {
  const Diagnostics::Trap trap(context.diagnostics);
  Selection selection{&special};
  const auto bound = bind_deduced(context, special, arguments, selection.values);
  if (!bound) return std::nullopt;
  selection.position = *bound;
  // Substituting back decides what deduction skipped, such as `enable_if<...>::type`.
  const Override position(context.at, *bound);
  TemplateValues substituted;
  if (!resolve_specialised_arguments(context, origin, special, substituted) || trap.caught_error() ||
      !std::ranges::equal(substituted, arguments, is_same))
    return std::nullopt;
  return selection;
}

bool is_narrower(Context& context, const Template& origin, Pattern& first, Pattern& second) {
  return match_specialisation(context, origin, second, first.types) &&
         !match_specialisation(context, origin, first, second.types);
}

}  // namespace

bool resolve_signature(Context& context, Pattern& pattern) {
  if (pattern.types.empty()) {
    // The signature may call the template that it declares, which must not find it half made.
    const TemplateValue unknown{{context.types.error()}};
    pattern.types = context.arena.copy(std::span(&unknown, 1));
    const Diagnostics::Trap untrapped(context.diagnostics, false);
    const uint32_t dropped_before = context.dropped_argument_count;
    const Override position(context.at, bind_placeholders(context, pattern));
    TemplateValues types;
    resolve_signature_types(context, *pattern_of(*pattern.head), types);
    pattern.drops_arguments = context.dropped_argument_count != dropped_before;
    if (std::ranges::none_of(types, [](const TemplateValue& type) { return type.type->is_error(); }))
      pattern.types = context.arena.copy(types);
  }
  return !pattern.types[0].type->is_error();
}

Function* deduce_call(Context& context, Template& origin, const Call& call, bool& is_lenient, std::string* reason) {
  if (origin.form != Template::Form::Function) return nullptr;
  Pattern& pattern = *origin.declarations;
  Deduced deduced;
  if (!deduce_from_arguments(context, pattern, call, deduced, is_lenient, reason)) return nullptr;
  Function* instance = instantiate_function(context, origin, deduced, call.location, reason);
  // For DXC, as in C++, the substitution fails if it makes the result an array. Type traits test for that.
  const Type* result = pattern.types[0].type.type;
  const bool returns_array = instance && instance->result->is(TypeKind::Array) &&
                             !instance->result.qualifiers.is_reference && result->is(TypeKind::Dependent) &&
                             static_cast<Dependence>(result->count) != Dependence::Array;
  is_lenient = is_lenient || returns_array;
  if (!returns_array || !context.at.is_unevaluated) return instance;
  if (reason) *reason = msg::why_returns_array().text;
  return nullptr;
}

Function* deduce_declaration(Context& context, Template& origin, const Function& declared,
                             std::span<const TemplateValue> given) {
  Pattern& pattern = *origin.declarations;
  if (origin.form != Template::Form::Function || !resolve_signature(context, pattern)) return nullptr;
  TemplateValues types{{{declared.result.type}}};
  for (const Variable* parameter : declared.parameters) types.push_back({{parameter->type.type}});
  if (types.size() != pattern.types.size()) return nullptr;
  Deducer deducer(context, pattern, given);
  const uint32_t not_given = deducer.unknown_parameters();
  for (size_t i = 0; i < types.size(); ++i) {
    if ((pattern.types[i].type->deducible_parameters & not_given) && !deducer.match(pattern.types[i], types[i]))
      return nullptr;
  }
  Function* instance = instantiate_function(context, origin, deducer.deduced, declared.location, nullptr);
  if (!instance || !have_same_parameters(*instance, declared)) return nullptr;
  return have_same_result(*instance, declared) ? instance : nullptr;
}

bool is_more_specialised(Context& context, const Template& first, const Template& second, size_t begin, size_t end) {
  return covers(context, *second.declarations, *first.declarations, begin, end) &&
         !covers(context, *first.declarations, *second.declarations, begin, end);
}

bool resolve_specialised_arguments(Context& context, const Template& origin, const Pattern& special,
                                   TemplateValues& arguments) {
  const syntax::Name& name = *declared_name(*pattern_of(*special.head));
  TemplateValues written;
  return resolve_template_arguments(context, name.first_argument, written) &&
         complete_arguments(context, origin, written, name.word.location, arguments);
}

Selection select_pattern(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                         SourceLocation wanted_at) {
  std::vector<Selection> matches;
  for (Pattern* special = origin.specialisations; special; special = special->next) {
    if (const auto match = match_specialisation(context, origin, *special, arguments)) matches.push_back(*match);
  }
  if (matches.empty()) {
    Selection primary{origin.definition};
    const auto bound = primary.pattern
                           ? bind_arguments(context, *primary.pattern, as_deduced(arguments), wanted_at, primary.values)
                           : std::nullopt;
    if (!bound) return {};
    primary.position = *bound;
    return primary;
  }
  const auto is_better = [&](const Selection& first, const Selection& second) {
    return is_narrower(context, origin, *first.pattern, *second.pattern);
  };
  const auto [best, rival] = find_best(std::span<const Selection>(matches), is_better);
  if (rival) {
    const Override position(context.at.instantiation, context.at.instantiation->outer);
    context.error(wanted_at ? wanted_at : origin.location,
                  msg::ambiguous_specialisation(context.text(origin.name), context.types.text(arguments)));
    for (const Selection* match : {rival, best})
      context.diagnostics.report(match->pattern->head->location, msg::note_candidate);
  }
  return *best;
}

}  // namespace hlslc::frontend
