#include "frontend/check/call.h"

#include <algorithm>

#include "frontend/check/expression.h"
#include "frontend/check/node.h"
#include "frontend/check/record.h"
#include "frontend/check/type_name.h"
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
    if (!candidates.empty() && candidates[0]->kind == EntityKind::Variable)
      return call_value(context, call, check_member(context, call.object, callee));
    if (!candidates.empty()) return call_one_of(context, call, candidates);
    context.scopes.suggest(members, false, Wanted::Values, context.compilation.symbols, suggester);
  }
  return context.error(call.location, msg::no_method(context.text(type), call.name, did_you_mean(suggester)));
}

// Argument-dependent look-up: functions in the namespace of a struct or enum argument, even those declared later.
void add_associated_functions(Context& context, const Call& call, Symbol name, Found& candidates) {
  for (const Expression* argument : call.arguments) {
    const Record* record = argument->type->without_arrays()->record;
    if (!record) continue;
    const Scope* home = record->members;
    while (home->parent && home->kind != Scope::Kind::Namespace) home = home->parent;
    Found more;
    context.scopes.find_declared_in(home, name, Wanted::Values, more);
    if (more.empty() || std::ranges::equal(more, candidates)) continue;
    Found known = candidates;
    std::ranges::sort(known);
    for (Entity* entity : more) {
      if (entity->kind != EntityKind::Variable && !std::ranges::binary_search(known, entity))
        candidates.push_back(entity);
    }
  }
}

std::span<const Intrinsic> find_intrinsic_function(Context& context, const syntax::Name& name, const Lookup& lookup) {
  if (lookup.scope) return find_intrinsic(nullptr, builtin_spelling(context, name, lookup));
  const auto rows = intrinsic_named(context, nullptr, name.word.symbol);
  if (!rows.empty() || !lookup.found.empty() || !sees_vulkan_namespace(context)) return rows;
  return find_intrinsic(nullptr, std::string("vk::").append(context.text(name.word.symbol)));
}

bool is_method(Entity* entity) {
  if (const Template* origin = entity->as<Template>()) return origin->home->record;
  return entity->as<Function>() && entity->as<Function>()->owner;
}

const Expression* call_name(Context& context, Call& call, const syntax::Expression& callee) {
  const syntax::Name& name = *callee.name;
  Lookup lookup;
  look_up(context, name, Wanted::Values, lookup);
  if (lookup.failed) return context.invalid();
  Found& candidates = lookup.found;
  const auto rows = find_intrinsic_function(context, name, lookup);
  if (!candidates.empty() && candidates[0]->kind == EntityKind::Variable) {
    // Calling a number makes no sense, so a variable named like an intrinsic leaves it usable.
    if (rows.empty() || candidates[0]->as<Variable>()->type->is(TypeKind::Struct))
      return call_value(context, call, check_expression(context, callee));
    candidates.clear();
  }
  if (!name.qualifier && (candidates.empty() || !is_method(candidates[0])))
    add_associated_functions(context, call, name.word.symbol, candidates);
  if (candidates.empty()) {
    if (!rows.empty()) return call_intrinsic(context, call, rows);
    // A template may call what was declared between its definition and its use.
    if (!name.qualifier)
      context.scopes.find(context.at.scope, name.word.symbol, Wanted::Values, candidates, UINT32_MAX);
    if (!candidates.empty() && context.at.instantiation) return call_one_of(context, call, candidates);
    report_unknown(context, name, lookup, Wanted::Values);
    return context.invalid();
  }
  const Choice choice = choose_overload(context, call, candidates);
  const bool is_of_method = choice.function && choice.function->owner;
  if (const auto cost = rows.empty() || is_of_method ? std::nullopt : intrinsic_cost(context, call, rows)) {
    if (!choice.function || *cost < choice.cost) return call_intrinsic(context, call, rows);
    if (context.rules.intrinsics_hide_functions && !name.qualifier) {
      context.diagnostics.report(call.location, msg::intrinsic_hides_function(call.name));
      context.diagnostics.report(choice.function->location, msg::note_rename_function);
      return call_intrinsic(context, call, rows);
    }
  }
  return choice.function ? make_call(context, call, choice) : call_one_of(context, call, candidates);
}

// Inlined, its large frame would be on the stack once for each level of calls within arguments.
[[gnu::noinline]] const Expression* call_by_name(Context& context, Call& call, const syntax::Expression& callee) {
  TemplateValues template_arguments;
  if (!resolve_template_arguments(context, callee.name->first_argument, template_arguments)) return context.invalid();
  call.name = context.text(callee.name->word.symbol);
  call.template_arguments = template_arguments;
  call.has_template_arguments = callee.name->has_arguments;
  return call.object ? call_method(context, call, callee) : call_name(context, call, callee);
}

}  // namespace

Scope* member_scope(Context& context, const Type* object, const syntax::Name& name) {
  if (!name.qualifier) return object->record->members;
  for (const Type* holder = object; holder; holder = holder->record->base) {
    if (holder->record->name == name.qualifier->word.symbol && !name.qualifier->has_arguments)
      return holder->record->members;
  }
  return resolve_qualifier(context, *name.qualifier);
}

const Expression* check_call(Context& context, const syntax::Expression& written) {
  const syntax::Expression* callee = written.left;
  while (callee->kind == syntax::ExpressionKind::Parentheses) callee = callee->left;
  const bool is_member = callee->kind == syntax::ExpressionKind::Member;
  Call call{written.range, callee->location};
  if (is_member) call.object = decay(context, check_expression(context, *callee->left));

  bool is_valid = !call.object || !call.object->is_error();
  SmallVector<const Expression*> arguments;
  for (const syntax::Expression* argument = written.right; argument; argument = argument->next) {
    arguments.push_back(check_expression(context, *argument));
    is_valid = is_valid && !arguments.back()->is_error();
  }
  if (!is_valid) return context.invalid();
  call.arguments = arguments;
  if (!is_member && callee->kind != syntax::ExpressionKind::Name)
    return call_value(context, call, check_expression(context, *callee));

  return call_by_name(context, call, *callee);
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
