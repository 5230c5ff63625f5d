#include <algorithm>

#include "frontend/check/declaration.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

const syntax::TemplateArgument* default_argument(const syntax::Template& head, size_t index) {
  for (const syntax::Declaration& parameter : head.parameters) {
    if (index-- == 0) return parameter.as<syntax::TemplateParameter>().default_argument;
  }
  return nullptr;
}

bool bind_parameter(Context& context, const syntax::TemplateParameter& parameter, TemplateValue& value,
                    SourceLocation wanted_at) {
  if (value.is_value != (parameter.value_type != nullptr) ||
      parameter.is_template != (value.named_template != nullptr)) {
    const std::string_view wanted = parameter.is_template ? "a template" : "a type";
    context.error(wanted_at, msg::template_argument_kind(context.text(parameter.name.symbol),
                                                         parameter.value_type ? "a value" : wanted));
    return false;
  }
  if (value.named_template) {
    context.scopes.declare(context.at.scope, parameter.name.symbol, value.named_template);
    return true;
  }
  if (!value.is_value) {
    auto* alias = context.make_entity<Alias>(parameter.name);
    alias->type = value.type;
    context.scopes.declare(context.at.scope, alias);
    return true;
  }
  const Type* type = resolve_type(context, *parameter.value_type).type;
  if (type->is_error()) return false;
  if ((!type->is(TypeKind::Scalar) && !type->is(TypeKind::Enum)) || is_float(type->scalar)) {
    context.error(parameter.location, msg::template_value_type(context.text(type)));
    return false;
  }
  auto* constant = context.make_entity<Variable>(parameter.name);
  constant->type = {type, {.is_const = true}};
  constant->storage = Storage::Constant;
  constant->constant = context.constants.scalar(ir_scalar(type->scalar), static_cast<uint64_t>(value.value));
  value = {{type}, true, ir::integer_from_bits(ir_scalar(type->scalar), context.constants[constant->constant].bits)};
  context.scopes.declare(context.at.scope, constant);
  return true;
}

// A scope inside `outer` that binds the parameters of `head`, with defaults for those not given. None after an error.
Scope* bind_arguments(Context& context, const syntax::Template& head, const syntax::Template& defaults, Scope* outer,
                      const Deduced& given, SourceLocation wanted_at, TemplateValues& values) {
  const Override scope(context.at.scope, context.scopes.make(Scope::Kind::Bindings, outer));
  const Override function(context.at.function, nullptr);
  if (given.size() > head.parameters.size()) {
    context.error(wanted_at,
                  msg::too_many_template_arguments(head.parameters.size(), head.parameters.size() == 1 ? "" : "s"));
    return nullptr;
  }
  for (const syntax::Declaration& declaration : head.parameters) {
    const auto& parameter = declaration.as<syntax::TemplateParameter>();
    const size_t index = values.size();
    const std::optional<TemplateValue> known = index < given.size() ? given[index] : std::nullopt;
    TemplateValue value = known.value_or(TemplateValue{});
    if (!known) {
      const syntax::TemplateArgument* fallback =
          parameter.default_argument ? parameter.default_argument : default_argument(defaults, index);
      if (!fallback) context.error(wanted_at, msg::template_argument_missing(context.text(parameter.name.symbol)));
      if (!fallback || !resolve_template_argument(context, *fallback, value)) return nullptr;
    }
    if (!bind_parameter(context, parameter, value, wanted_at)) return nullptr;
    values.push_back(value);
  }
  return context.at.scope;
}

Deduced as_deduced(std::span<const TemplateValue> values) {
  Deduced deduced;
  for (const TemplateValue& value : values) deduced.push_back(value);
  return deduced;
}

uint64_t instance_hash(const Template& origin, std::span<const TemplateValue> arguments) {
  uint64_t hash = reinterpret_cast<uintptr_t>(&origin);
  for (const TemplateValue& argument : arguments) {
    hash = hash_combine(hash, argument.is_value ? static_cast<uint64_t>(argument.value)
                                                : reinterpret_cast<uintptr_t>(argument.type.type));
  }
  return hash;
}

Entity* find_instance(const Context& context, const Template& origin, std::span<const TemplateValue> arguments) {
  const uint32_t found = context.instance_index.find(instance_hash(origin, arguments), [&](uint32_t id) {
    const Context::Instance& known = context.instances[id - 1];
    return known.origin == &origin &&
           std::equal(arguments.begin(), arguments.end(), known.arguments.begin(), known.arguments.end());
  });
  return found ? context.instances[found - 1].entity : nullptr;
}

void remember_instance(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                       Entity* entity) {
  if (context.instances.size() >= kMaxTemplateInstances) {
    context.diagnostics.fatal(origin.location, msg::too_many_instances(kMaxTemplateInstances));
  }
  context.instances.push_back({&origin, arguments, entity});
  context.instance_index.insert(instance_hash(origin, arguments), static_cast<uint32_t>(context.instances.size()));
}

// The bindings under which the pattern's `name<...>` is exactly these arguments, or none.
Scope* match_pattern(Context& context, const Pattern& pattern, const syntax::Name& name, const Template& origin,
                     std::span<const TemplateValue> arguments, int& specificity) {
  if (!pattern.only_arguments.empty() && !std::ranges::equal(arguments, pattern.only_arguments)) return nullptr;
  const Diagnostics::Trap trap(context.diagnostics);
  Deduced deduced;
  if (!deduce_arguments(context, pattern, name, arguments, deduced, specificity)) return nullptr;
  TemplateValues values;
  Scope* bindings =
      bind_arguments(context, *pattern.syntax, *pattern.syntax, pattern.scope, deduced, name.word.location, values);
  if (!bindings) return nullptr;
  const Override scope(context.at.scope, bindings);
  TemplateValues written;
  TemplateValues completed;
  if (!resolve_template_arguments(context, name.first_argument, written) ||
      !bind_arguments(context, *origin.syntax, *origin.first_syntax, origin.scope, as_deduced(written),
                      name.word.location, completed)) {
    return nullptr;
  }
  if (trap.caught_error()) return nullptr;
  if (pattern.syntax->parameters.empty()) pattern.only_arguments = context.arena.copy(completed);
  return std::ranges::equal(arguments, completed) ? bindings : nullptr;
}

struct Selection {
  const syntax::Declarators* pattern;
  Scope* bindings;
};

Selection select_specialisation(Context& context, const Template& origin, std::span<const TemplateValue> arguments,
                                SourceLocation wanted_at) {
  Selection best{};
  int best_specificity = -1;
  for (const Pattern* special = origin.specialisations; special; special = special->next) {
    const syntax::Declarators* pattern = pattern_of(*special->syntax);
    int specificity = special->syntax->parameters.empty() ? 1 << 20 : 0;
    Scope* bindings = match_pattern(context, *special, *declared_name(*pattern), origin, arguments, specificity);
    if (!bindings || specificity < best_specificity) continue;
    best = {pattern, bindings};
    best_specificity = specificity;
  }
  if (best.pattern) return best;
  TemplateValues values;
  return {pattern_of(*origin.syntax), bind_arguments(context, *origin.syntax, *origin.first_syntax, origin.scope,
                                                     as_deduced(arguments), wanted_at, values)};
}

Entity* instantiate_alias_or_variable(Context& context, Template& origin, std::span<const TemplateValue> arguments,
                                      SourceLocation wanted_at) {
  const Override position(
      context.at, {origin.scope, nullptr, begin_instantiation(context, origin, arguments, wanted_at), UINT32_MAX});
  const Override block(context.open_block, nullptr);
  const Selection selection = select_specialisation(context, origin, arguments, wanted_at);
  if (!selection.bindings) return nullptr;
  context.at.scope = selection.bindings;
  check_declaration(context, *selection.pattern, nullptr);
  const bool is_alias = origin.form == Template::Form::Alias;
  Found found;
  context.scopes.find_declared_in(selection.bindings, declared_name(*selection.pattern)->word.symbol,
                                  is_alias ? Wanted::Types : Wanted::Values, found);
  if (found.empty() || !is_alias) return found.empty() ? nullptr : found[0];
  // It is none if one of its parameters has taken its name, which has been reported.
  Alias* alias = found[0]->as<Alias>();
  return alias && !alias->type->is_error() ? alias : nullptr;
}

}  // namespace

const Instantiation* begin_instantiation(Context& context, const Template& origin,
                                         std::span<const TemplateValue> arguments, SourceLocation wanted_at) {
  const Instantiation* outer = context.at.instantiation;
  const uint32_t depth = outer ? outer->depth + 1 : 1;
  if (depth > kMaxTemplateDepth) {
    context.diagnostics.fatal(wanted_at ? wanted_at : origin.location,
                              msg::instantiation_too_deep(context.text(origin.name), kMaxTemplateDepth));
  }
  if (++context.substitution_count > kMaxSubstitutions) {
    context.diagnostics.fatal(wanted_at ? wanted_at : origin.location, msg::too_many_substitutions(kMaxSubstitutions));
  }
  return context.arena.make<Instantiation>(&origin, arguments, wanted_at, outer, depth);
}

Entity* instantiate(Context& context, Template& origin, const syntax::Name& name) {
  TemplateValues written;
  if (!resolve_template_arguments(context, name.first_argument, written)) return nullptr;
  if (Entity* known = find_instance(context, origin, written)) return known;
  TemplateValues values;
  if (!bind_arguments(context, *origin.syntax, *origin.first_syntax, origin.scope, as_deduced(written),
                      name.word.location, values))
    return nullptr;
  if (Entity* known = find_instance(context, origin, values)) return known;

  const std::span<const TemplateValue> arguments = context.arena.copy(values);
  Entity* entity = nullptr;
  if (origin.form == Template::Form::Struct) {
    const Override scope(context.at.scope, origin.scope);
    Record* record = make_struct(context, {origin.name, origin.location});
    record->origin = &origin;
    record->arguments = arguments;
    entity = record;
  } else {
    entity = instantiate_alias_or_variable(context, origin, arguments, name.word.location);
  }
  if (entity) remember_instance(context, origin, arguments, entity);
  return entity;
}

void define_instance(Context& context, Record& record, SourceLocation wanted_at) {
  const Template& origin = *record.origin;
  record.instantiation = begin_instantiation(context, origin, record.arguments, wanted_at);
  const Override position(context.at, {origin.scope, nullptr, record.instantiation, UINT32_MAX});
  const Selection selection = select_specialisation(context, origin, record.arguments, wanted_at);
  if (!selection.bindings || !selection.pattern->type->definition) return;
  // A fault inside a struct is never a mere failure to substitute.
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  context.at.scope = selection.bindings;
  if (selection.pattern == pattern_of(*origin.syntax)) context.at.visible_until = origin.visible_until;
  define_struct(context, record, selection.pattern->type->definition->as<syntax::Struct>());
  for (const Pattern* member = origin.outside_members; member; member = member->next)
    define_outside_member(context, record, *member);
}

void define_outside_member(Context& context, Record& instance, const Pattern& member) {
  const Override position(context.at, {member.scope, nullptr, instance.instantiation, UINT32_MAX});
  const syntax::Name& qualifier = *declared_name(*pattern_of(*member.syntax))->qualifier;
  int specificity = 0;
  context.at.scope = match_pattern(context, member, qualifier, *instance.origin, instance.arguments, specificity);
  if (context.at.scope) check_declaration(context, *member.syntax->pattern, nullptr);
}

Function* instantiate_function(Context& context, Template& origin, const Deduced& arguments, SourceLocation wanted_at,
                               std::string* reason) {
  const Diagnostics::Trap trap(context.diagnostics);
  const Override position(context.at, {origin.scope, nullptr, context.at.instantiation, origin.visible_until});
  TemplateValues values;
  context.at.scope =
      bind_arguments(context, *origin.syntax, *origin.first_syntax, origin.scope, arguments, wanted_at, values);
  if (context.at.scope) {
    if (Entity* known = find_instance(context, origin, values)) return known->as<Function>();
    context.at.instantiation = begin_instantiation(context, origin, context.arena.copy(values), wanted_at);
    Function* function = make_function(context, *pattern_of(*origin.syntax), origin.home);
    function->origin = &origin;
    if (!trap.caught_error()) {
      remember_instance(context, origin, context.at.instantiation->arguments, function);
      return function;
    }
  }
  if (reason) *reason = trap.first_error();
  return nullptr;
}

}  // namespace hlslc::frontend
