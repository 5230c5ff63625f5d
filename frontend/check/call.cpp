#include "frontend/check/call.h"

#include <algorithm>

#include "frontend/check/expression.h"
#include "frontend/check/node.h"
#include "frontend/check/record.h"
#include "frontend/check/type_name.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

std::span<const Intrinsic> intrinsic_named(Context& context, const Type* object, Symbol name) {
  return context.intrinsics.get(name, object ? static_cast<uint32_t>(object->object) + 1 : 0,
                                [&] { return find_intrinsic(object, context.text(name)); });
}

const Expression* call_one_of(Context& context, const Call& call, const Found& candidates) {
  const Choice choice = choose_overload(context, call, candidates);
  if (choice.function) return make_call(context, call, choice);
  report_no_overload(context, call, candidates);
  return context.invalid();
}

const Expression* call_value(Context& context, const Call& call, const Expression* callee) {
  if (callee->is_error()) return callee;
  if (const Expression* result = call_operator(context, "()", callee, call.arguments, call.range)) return result;
  return context.error(callee->range, msg::not_callable(context.text(callee->type)));
}

// `pointer.Get()` is the place that it points to.
const Expression* pointee_of(Context& context, const Call& call) {
  const Type* pointee = call.object->type->element.type;
  if (!require_complete(context, pointee, call.range)) return context.invalid();
  Expression* contents = context.make(ExpressionKind::Contents, pointee, call.range, {call.object});
  contents->is_place = true;
  contents->is_constant = false;
  return contents;
}

const Expression* call_method(Context& context, Call& call, const syntax::Expression& callee) {
  const Type* type = call.object->type;
  Suggester suggester(call.name);
  if (type->is(ObjectKind::BufferPointer) && call.name == "Get" && call.arguments.empty())
    return pointee_of(context, call);
  if (call.name == "Get" && holds_records(type)) return get_record(context, call);
  if (type->is(TypeKind::Object)) {
    if (const auto rows = intrinsic_named(context, type, callee.name->word.symbol); !rows.empty())
      return call_intrinsic(context, call, rows);
    suggest_intrinsics(type, suggester);
  } else if (type->is(TypeKind::Struct)) {
    Scope* members =
        require_complete(context, type, call.object->range) ? member_scope(context, type, *callee.name) : nullptr;
    if (!members || is_lost(context, callee.name->word.symbol)) return context.invalid();
    Found candidates;
    context.scopes.find_member(members, callee.name->word.symbol, Wanted::Values, candidates);
    context.mention_all(callee.name->word, candidates);
    if (!candidates.empty() && candidates[0]->kind == EntityKind::Variable)
      return call_value(context, call, check_member(context, call.object, callee));
    if (!candidates.empty()) return call_one_of(context, call, candidates);
    if (!context.diagnostics.is_trapped())
      context.scopes.suggest(members, false, Wanted::Values, context.compilation.symbols, suggester);
  }
  context.error(call.location, msg::no_method(context.text(type), call.name, did_you_mean(suggester)));
  offer_spelling(context, call.location, suggester);
  return context.invalid();
}

std::span<const Intrinsic> find_intrinsic_function(Context& context, const syntax::Name& name, const Lookup& lookup) {
  if (lookup.scope) return find_intrinsic(nullptr, builtin_spelling(context, name, lookup));
  const auto rows = intrinsic_named(context, nullptr, name.word.symbol);
  if (!rows.empty() || !lookup.found.empty() || !sees_vulkan_namespace(context)) return rows;
  return find_intrinsic(nullptr, std::string("vk::").append(context.text(name.word.symbol)));
}

bool is_struct_member(Entity* entity) {
  if (const Template* origin = entity->as<Template>()) return origin->home->record;
  return entity->as<Function>() && entity->as<Function>()->home->record;
}

// DXC offers its intrinsics to every unqualified call, except one to a method or to a lone static member function.
bool hides_intrinsics(const Found& candidates, const Function* chosen) {
  return chosen && (chosen->owner || (chosen->home->record && !chosen->origin && candidates.size() == 1));
}

// FXC looks among the user's functions first. One that calls its own name means the intrinsic, though.
bool wins_in_fxc(const Context& context, const Call& call, const Function* chosen) {
  if (!context.rules.functions_hide_intrinsics || !chosen) return false;
  if (const Function* caller = context.at.function; caller && caller->name == chosen->name) return false;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (leaf_count(call.arguments[i]->type) > leaf_count(chosen->parameters[i]->type.type)) return false;
  }
  return true;
}

// Calls the intrinsic if it wins against the user's function of that name, and gives none otherwise.
HLSLC_NOINLINE const Expression* prefer_intrinsic(Context& context, const Call& call, std::span<const Intrinsic> rows,
                                                  const Choice& choice, bool is_qualified) {
  const bool always_wins = context.rules.intrinsics_hide_functions && !is_qualified;
  // DXC's intrinsics ignore template arguments.
  const Call plain{call.range, call.location, call.name, nullptr, call.arguments};
  const auto cost = intrinsic_cost(context, always_wins ? plain : call, rows);
  if (!cost) return nullptr;
  if (choice.function && *cost >= choice.cost) {
    if (!always_wins) return nullptr;
    // A template with an intrinsic's name is nearly always there to extend it to other types.
    if (choice.function->origin) return call_intrinsic(context, plain, rows);
    context.diagnostics.report(call.location, msg::intrinsic_hides_function(call.name));
    context.diagnostics.report(choice.function->location, msg::note_rename_function);
  }
  return call_intrinsic(context, plain, rows);
}

const Expression* call_name(Context& context, Call& call, const syntax::Expression& callee, bool is_parenthesised) {
  const syntax::Name& name = *callee.name;
  Lookup lookup;
  look_up(context, name, Wanted::Values, lookup);
  if (lookup.failed) return context.invalid();
  Found& candidates = lookup.found;
  const auto rows = find_intrinsic_function(context, name, lookup);
  const Template* origin = candidates.empty() ? nullptr : candidates[0]->as<Template>();
  if (origin && origin->form == Template::Form::Variable)
    return call_value(context, call, check_name(context, callee, lookup));
  if (!candidates.empty() && candidates[0]->kind == EntityKind::Variable) {
    // A variable does not hide the intrinsic of its name, unless it is a struct, which may have an `operator()`.
    if (rows.empty() || candidates[0]->as<Variable>()->type->is(TypeKind::Struct))
      return call_value(context, call, check_name(context, callee, lookup));
    candidates.clear();
  }
  const bool are_numbers =
      std::ranges::all_of(call.arguments, [](const Expression* argument) { return argument->type->is_numeric(); });
  if (!are_numbers && !name.qualifier && !is_parenthesised && (candidates.empty() || !is_struct_member(candidates[0])))
    add_associated_functions(context, call, name.word.symbol, candidates);
  if (candidates.empty()) {
    if (!rows.empty()) return call_intrinsic(context, call, rows);
    if (look_up_type_instead(context, name, lookup)) {
      const Type* type = resolve_type_name(context, name, lookup).type;
      return type->is_error() ? context.invalid() : construct(context, type, call.arguments, call.range);
    }
    report_unknown(context, name, lookup, Wanted::Values);
    return context.invalid();
  }
  const Choice choice = choose_overload(context, call, candidates);
  if (!rows.empty() && !hides_intrinsics(candidates, choice.function) && !wins_in_fxc(context, call, choice.function)) {
    if (const Expression* result = prefer_intrinsic(context, call, rows, choice, name.qualifier)) return result;
  }
  return choice.function ? make_call(context, call, choice) : call_one_of(context, call, candidates);
}

// Not inlined, to keep its large frame out of the recursion through nested calls' arguments.
HLSLC_NOINLINE const Expression* call_by_name(Context& context, Call& call, const syntax::Expression& callee,
                                              bool is_parenthesised) {
  TemplateValues template_arguments;
  if (!resolve_template_arguments(context, callee.name->first_argument, template_arguments)) return context.invalid();
  call.is_dependent = context.at.has_seen_dependent;
  call.name = context.text(callee.name->word.symbol);
  call.template_arguments = template_arguments;
  call.has_template_arguments = callee.name->has_arguments;
  return call.object ? call_method(context, call, callee) : call_name(context, call, callee, is_parenthesised);
}

// A call with a broken argument is not resolved, but an editor still asks what its name could mean.
void mention_candidates(Context& context, const Call& call, const syntax::Name& name) {
  Lookup lookup;
  if (!call.object) {
    const Diagnostics::Trap silence(context.diagnostics);
    look_up(context, name, Wanted::Values, lookup);
  } else if (call.object->type->is(TypeKind::Struct)) {
    context.scopes.find_member(call.object->type->record->members, name.word.symbol, Wanted::Values, lookup.found);
    context.mention_all(name.word, lookup.found);
  }
}

}  // namespace

Scope* member_scope(Context& context, const Type* object, const syntax::Name& name) {
  if (!name.qualifier) return object->record->members;
  for (const Type* holder = object; holder; holder = holder->record->base) {
    if (holder->record->name != name.qualifier->word.symbol || name.qualifier->has_arguments) continue;
    context.mention(name.qualifier->word, Mentions::Role::Lookup, holder->record);
    return holder->record->members;
  }
  return resolve_qualifier(context, *name.qualifier);
}

const Expression* check_call(Context& context, const syntax::Expression& written) {
  const syntax::Expression* callee = written.left;
  while (callee->kind == syntax::ExpressionKind::Parentheses) callee = callee->left;
  const bool is_member = callee->kind == syntax::ExpressionKind::Member;
  Call call{written.range, callee->location};
  const bool had_seen_dependent = std::exchange(context.at.has_seen_dependent, false);
  if (is_member) call.object = decay(context, check_expression(context, *callee->left));

  bool is_valid = !call.object || !call.object->is_error();
  SmallVector<const Expression*> arguments;
  for (const syntax::Expression* argument = written.right; argument; argument = argument->next) {
    arguments.push_back(check_expression(context, *argument));
    if (argument->kind == syntax::ExpressionKind::Parentheses) warn_of_comma(context, *argument);
    is_valid = is_valid && !arguments.back()->is_error();
  }
  const bool is_named = is_member || callee->kind == syntax::ExpressionKind::Name;
  if (!is_valid) {
    if (context.mentions && is_named) mention_candidates(context, call, *callee->name);
    return context.invalid();
  }
  call.arguments = arguments;
  const Expression* result = is_named ? call_by_name(context, call, *callee, callee != written.left)
                                      : call_value(context, call, check_expression(context, *callee));
  context.at.has_seen_dependent |= had_seen_dependent;
  return result;
}

const Expression* call_operator(Context& context, std::string_view spelling, const Expression* object,
                                std::span<const Expression* const> arguments, SourceRange range) {
  if (!object->type->is(TypeKind::Struct) || !is_complete(context, object->type, range.first)) return nullptr;
  const Symbol name = context.intern(std::string("operator").append(spelling));
  Found candidates;
  context.scopes.find_member(object->type->record->members, name, Wanted::Values, candidates);
  if (candidates.empty()) return nullptr;
  return call_one_of(context, {range, range.first, context.text(name), object, arguments}, candidates);
}

}  // namespace hlslc::frontend
