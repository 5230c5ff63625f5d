#include <algorithm>
#include <tuple>

#include "frontend/check/call.h"
#include "frontend/check/default_argument.h"
#include "frontend/check/expression.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

Parameter parameter_of(const Variable& variable) {
  return {variable.type.type, variable.passing, variable.modifiers.has(syntax::Modifier::GroupShared)};
}

bool is_in_group_shared(const Expression* argument) {
  const Expression* root = root_of(argument);
  return root->kind == ExpressionKind::Variable && root->variable->modifiers.has(syntax::Modifier::GroupShared);
}

size_t required_count(const Function& function) {
  size_t count = function.parameters.size();
  while (count > 0 && function.parameters[count - 1]->initialiser) --count;
  return count;
}

struct Candidate {
  Function* function = nullptr;
  Cost cost = 0;
  Cost cost_in_dxc = 0;     // zero unless overloads rank as in DXC
  bool is_lenient = false;  // DXC would not consider it, so it is chosen only if no other fits
};

Cost argument_cost_in_dxc(Context& context, const Type* type, Parameter parameter) {
  const bool goes_out = parameter.passing == Passing::Out || parameter.passing == Passing::InOut;
  return (parameter.passing == Passing::Out ? 0 : conversion_cost_in_dxc(context, type, parameter.type)) +
         (goes_out ? conversion_cost_in_dxc(context, parameter.type, type) : 0);
}

bool is_writable_argument(const Context& context, const Expression& argument) {
  return (argument.is_place && !argument.is_read_only) || !is_plain_data(argument.type) ||
         context.rules.casts_are_assignable;
}

// None if the candidate is not viable. `reason`, if given, then says why.
std::optional<Candidate> try_candidate(Context& context, const Call& call, Entity* entity, std::string* reason) {
  Candidate candidate{entity->as<Function>()};
  if (Template* origin = entity->as<Template>()) {
    candidate.function = deduce_call(context, *origin, call, candidate.is_lenient, reason);
  } else if (call.has_template_arguments) {
    if (reason) *reason = "it is not a template";
    return std::nullopt;
  }
  if (!candidate.function) return std::nullopt;
  const auto parameters = candidate.function->parameters;
  const size_t required = required_count(*candidate.function);
  if (call.arguments.size() < required || call.arguments.size() > parameters.size()) {
    if (reason) *reason = describe_argument_count(required, parameters.size()).text;
    return std::nullopt;
  }
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const auto cost = argument_cost(context, call.arguments[i], parameter_of(*parameters[i]));
    if (!cost && reason) *reason = describe_mismatch(context, i, call.arguments[i], parameter_of(*parameters[i]));
    if (!cost) return std::nullopt;
    candidate.cost += *cost;
    if (parameters[i]->passing != Passing::In && !is_writable_argument(context, *call.arguments[i]))
      candidate.is_lenient = true;
    if (*cost && context.rules.overloads_rank_as_in_dxc)
      candidate.cost_in_dxc += argument_cost_in_dxc(context, call.arguments[i]->type, parameter_of(*parameters[i]));
  }
  return candidate;
}

// Lower is better: cost, then the object's constness, then a function before a template.
auto rank_of(const Call& call, const Candidate& candidate) {
  const Function& function = *candidate.function;
  const bool is_const_object = call.object && call.object->is_read_only;
  return std::tuple(candidate.is_lenient, candidate.cost_in_dxc, candidate.cost,
                    function.owner && function.is_const != is_const_object, function.origin != nullptr);
}

// Between two of one rank.
bool wins_tie(Context& context, const Call& call, const Function& first, const Function& second) {
  if (first.origin && is_more_specialised(context, *first.origin, *second.origin, 1, 1 + call.arguments.size()))
    return true;
  // A method hides one with the same parameters that `using` brought in from a base.
  const Record* derived = first.home->record;
  const Record* base = second.home->record;
  return derived && base && derives_from(derived->type, base->type) && have_same_parameters(first, second) &&
         !(first.origin && is_more_specialised(context, *second.origin, *first.origin, 1, 1 + call.arguments.size()));
}

const Expression* object_for(Context& context, const Call& call, const Function& function) {
  const Expression* object = call.object;
  if (!object && context.at.function && context.at.function->owner) object = check_this(context, call.location);
  const Type* owner = function.owner->type;
  if (!object || (object->type != owner && !derives_from(object->type, owner))) {
    return context.error(call.range, msg::method_needs_object(call.name, context.text(owner)));
  }
  if (const Expression* root = root_of(object); root->kind == ExpressionKind::Variable && !object->is_read_only) {
    context.note_write(*root->variable);
  }
  return to_base(context, object, owner);
}

// What is wrong with an argument that overload resolution accepts. False after an error.
bool check_argument(Context& context, const Function& function, const Variable& parameter, const Expression* argument) {
  const Type* type = parameter.type.type;
  if (type->is(TypeKind::Object) && !function.instantiation) warn_of_coherence(context, argument, parameter.type);
  if (parameter.passing == Passing::In || !context.rules.outputs_keep_every_lane || !type->is_numeric() ||
      type->components() >= argument->type->components())
    return true;
  context.error(argument->range, msg::output_truncated(context.text(argument->type), context.text(type)));
  return false;
}

}  // namespace

std::optional<Cost> argument_cost(Context& context, const Expression* argument, Parameter parameter) {
  const Type* type = (parameter.type->is(TypeKind::Array) ? as_characters(context, argument) : argument)->type;
  if (parameter.passing == Passing::In) return conversion_cost(context, type, parameter.type);
  if (parameter.is_group_shared && !is_in_group_shared(argument)) return std::nullopt;
  if (type == parameter.type) return 0;
  const auto inwards = conversion_cost(context, type, parameter.type);
  if (parameter.passing == Passing::Reference) return type->is_numeric() ? std::nullopt : inwards;
  if (derives_from(type, parameter.type)) return inwards;
  const auto outwards = conversion_cost(context, parameter.type, type);
  if (parameter.passing == Passing::Out) return outwards;
  return inwards && outwards ? std::optional(*inwards + *outwards) : std::nullopt;
}

const Expression* bind_argument(Context& context, const Expression* argument, Parameter parameter) {
  if (parameter.type->is(TypeKind::Array)) argument = as_characters(context, argument);
  if (parameter.passing == Passing::In || argument->type->is(TypeKind::HeapElement))
    return convert(context, argument, parameter.type);
  if (derives_from(argument->type, parameter.type)) argument = to_base(context, argument, parameter.type);
  // A resource is only a handle, so even a global one can be passed as `inout`.
  const bool is_handle = parameter.passing != Passing::Out && argument->type->without_arrays()->is_resource();
  const bool is_only_read = parameter.passing == Passing::Reference && (!argument->is_place || argument->is_read_only);
  if (is_only_read && !argument->is_place && parameter.type->is_numeric())
    return context.error(argument->range, msg::reference_needs_variable);
  if ((is_handle && (argument->is_read_only || !argument->is_place)) || is_only_read) {
    if (const Expression* root = root_of(argument); root->kind == ExpressionKind::Variable)
      root->variable->needs_memory = true;
    return settle(context, argument);
  }
  argument = as_place(context, argument);
  return require_writable(context, argument, "write a result to") ? argument : context.invalid();
}

MessageText describe_argument_count(size_t least, size_t most) {
  return least == most ? msg::why_argument_count(least, least == 1 ? "" : "s") : msg::why_argument_range(least, most);
}

std::string describe_arguments(const Context& context, const Call& call) {
  std::string list;
  for (const Expression* argument : call.arguments)
    list.append(list.empty() ? "" : ", ").append(context.text(argument->type));
  return "(" + list + ")";
}

std::string describe_mismatch(Context& context, size_t index, const Expression* argument, Parameter parameter) {
  const std::string given = context.text(argument->type);
  const std::string wanted = context.text(parameter.type);
  if (parameter.is_group_shared && !is_in_group_shared(argument))
    return format_text("argument {} must be in groupshared memory", index + 1);
  if (parameter.passing == Passing::Reference)
    return format_text("argument {} must be a '{}', not a '{}'", index + 1, wanted, given);
  if (parameter.passing == Passing::Out || conversion_cost(context, argument->type, parameter.type)) {
    return format_text("argument {} is a '{}', which cannot receive a '{}'", index + 1, given, wanted);
  }
  return format_text("argument {} cannot be converted from '{}' to '{}'", index + 1, given, wanted);
}

Choice choose_overload(Context& context, const Call& call, const Found& candidates) {
  std::optional<Candidate> best;
  SmallVector<Function*, 4> tied;
  for (Entity* entity : candidates) {
    const auto candidate = try_candidate(context, call, entity, nullptr);
    if (!candidate) continue;
    if (!best || rank_of(call, *candidate) < rank_of(call, *best)) {
      best = candidate;
      tied.clear();
    } else if (rank_of(call, *best) < rank_of(call, *candidate)) {
      continue;
    }
    tied.push_back(candidate->function);
  }
  if (tied.size() < 2) return best ? Choice{best->function, best->cost} : Choice{};
  const auto [winner, rival] = find_best(std::span<Function* const>(tied), [&](Function* first, Function* second) {
    return wins_tie(context, call, *first, *second);
  });
  return {*winner, best->cost, rival ? *rival : nullptr};
}

void report_no_overload(Context& context, const Call& call, const Found& candidates) {
  context.error(call.location, msg::no_matching_function(candidates.size() > 1 ? "no overload of" : "function",
                                                         call.name, candidates.size() > 1 ? "takes" : "cannot take",
                                                         describe_arguments(context, call)));
  if (context.diagnostics.is_trapped()) return;
  for (size_t i = candidates.size(); i-- > 0;) {
    std::string reason;
    try_candidate(context, call, candidates[i], &reason);
    context.diagnostics.report(candidates[i]->location, msg::note_candidate_rejected(reason));
  }
}

const Expression* make_call(Context& context, const Call& call, const Choice& choice) {
  Function& function = *choice.function;
  if (choice.rival) {
    context.error(call.location, msg::ambiguous_call(call.name, describe_arguments(context, call)));
    for (const Function* candidate : {choice.rival, choice.function})
      context.diagnostics.report(candidate->location, msg::note_candidate);
    return context.invalid();
  }
  context.mention({function.name, call.location}, Mentions::Role::Call, &function);
  SmallVector<const Expression*> operands;
  if (function.owner) operands.push_back(object_for(context, call, function));
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    Variable& parameter = *function.parameters[i];
    // DXC lets any argument stand for a member's `inout` parameter in `__decltype`, and Nabla's concepts rely on it.
    if (context.at.is_unevaluated && function.home->record && i < call.arguments.size()) continue;
    if (i < call.arguments.size() && !check_argument(context, function, parameter, call.arguments[i]))
      return context.invalid();
    operands.push_back(i < call.arguments.size() ? bind_argument(context, call.arguments[i], parameter_of(parameter))
                                                 : default_argument_of(context, parameter, call.location));
  }
  for (const Expression* operand : operands) {
    if (operand->is_error()) return operand;
  }
  if (function.awaits_result && !deduce_result(context, function, call.location)) return context.invalid();
  if (function.result->is_error() || !require_complete(context, function.result.type, call.range))
    return context.invalid();
  note_use(context, function, call.location);
  Expression* node = context.make(ExpressionKind::Call, function.result.type, call.range, operands);
  node->location = call.location;
  node->function = &function;
  node->is_constant = false;
  node->has_effects = true;
  node->is_place = context.at.is_unevaluated && function.result.qualifiers.is_reference;
  node->is_read_only = node->is_place && function.result.qualifiers.is_const;
  // A static method's object is still evaluated.
  if (function.owner || !call.object || !call.object->has_effects) return node;
  return context.make(ExpressionKind::Sequence, node->type, call.range, {call.object, node});
}

}  // namespace hlslc::frontend
