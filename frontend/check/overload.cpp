#include <tuple>

#include "frontend/check/call.h"
#include "frontend/check/default_argument.h"
#include "frontend/check/expression.h"
#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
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
  Cost cost_in_dxc = 0;  // where that is the rule
  int specificity = 0;
};

Cost argument_cost_in_dxc(Context& context, const Type* type, Parameter parameter) {
  const bool goes_out = parameter.passing == Passing::Out || parameter.passing == Passing::InOut;
  return (parameter.passing == Passing::Out ? 0 : conversion_cost_in_dxc(context, type, parameter.type)) +
         (goes_out ? conversion_cost_in_dxc(context, parameter.type, type) : 0);
}

// With `reason`, says why an unfit candidate is so.
std::optional<Candidate> try_candidate(Context& context, const Call& call, Entity* entity, std::string* reason) {
  Candidate candidate{entity->as<Function>()};
  if (Template* origin = entity->as<Template>()) {
    candidate.function = deduce_call(context, *origin, call, candidate.specificity, reason);
  } else if (call.has_template_arguments) {
    if (reason) *reason = "it is not a template";
    return std::nullopt;
  }
  if (!candidate.function) return std::nullopt;
  const auto parameters = candidate.function->parameters;
  const size_t required = required_count(*candidate.function);
  if (call.arguments.size() < required || call.arguments.size() > parameters.size()) {
    if (reason) {
      *reason = (required == parameters.size() ? msg::why_argument_count(required, required == 1 ? "" : "s")
                                               : msg::why_argument_range(required, parameters.size()))
                    .text;
    }
    return std::nullopt;
  }
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const auto cost = argument_cost(context, call.arguments[i], parameter_of(*parameters[i]));
    if (!cost && reason) *reason = describe_mismatch(context, i, call.arguments[i], parameter_of(*parameters[i]));
    if (!cost) return std::nullopt;
    candidate.cost += *cost;
    if (*cost && context.rules.overloads_rank_as_in_dxc)
      candidate.cost_in_dxc += argument_cost_in_dxc(context, call.arguments[i]->type, parameter_of(*parameters[i]));
  }
  return candidate;
}

// Lower is better: cost, then the object's constness, then a function before a template, and the closer template.
auto rank_of(const Call& call, const Candidate& candidate) {
  const Function& function = *candidate.function;
  const bool is_const_object = call.object && call.object->is_read_only;
  return std::tuple(candidate.cost_in_dxc, candidate.cost, function.owner && function.is_const != is_const_object,
                    function.origin != nullptr, -candidate.specificity, function.origin && !function.definition);
}

const Expression* object_for(Context& context, const Call& call, const Function& function) {
  const Expression* object = call.object;
  if (!object && context.at.function && context.at.function->owner) object = check_this(context, call.location);
  const Type* owner = function.owner->type;
  if (!object || (object->type != owner && !derives_from(object->type, owner))) {
    return context.error(call.range, msg::method_needs_object(call.name, context.text(owner)));
  }
  if (const Expression* root = root_of(object); root->kind == ExpressionKind::Variable && !object->is_read_only) {
    root->variable->is_written = true;
  }
  return to_base(context, object, owner);
}

}  // namespace

std::optional<Cost> argument_cost(Context& context, const Expression* argument, Parameter parameter) {
  const Type* type = argument->type;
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
  Function* rival = nullptr;
  for (Entity* entity : candidates) {
    const auto candidate = try_candidate(context, call, entity, nullptr);
    if (!candidate) continue;
    if (!best || rank_of(call, *candidate) < rank_of(call, *best)) {
      best = candidate;
      rival = nullptr;
    } else if (rank_of(call, *candidate) == rank_of(call, *best) && candidate->function != best->function) {
      // Two declarations of one template are not rivals.
      if (!best->function->origin || best->function->definition) rival = candidate->function;
    }
  }
  return best ? Choice{best->function, best->cost, rival} : Choice{};
}

void report_no_overload(Context& context, const Call& call, const Found& candidates) {
  context.error(call.location, msg::no_matching_function(candidates.size() > 1 ? "no overload of" : "function",
                                                         call.name, candidates.size() > 1 ? "takes" : "cannot take",
                                                         describe_arguments(context, call)));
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
  SmallVector<const Expression*> operands;
  if (function.owner) operands.push_back(object_for(context, call, function));
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    Variable& parameter = *function.parameters[i];
    operands.push_back(i < call.arguments.size() ? bind_argument(context, call.arguments[i], parameter_of(parameter))
                                                 : default_argument_of(context, parameter, call.location));
  }
  for (const Expression* operand : operands) {
    if (operand->is_error()) return operand;
  }
  if (function.result->is_error() || !require_complete(context, function.result.type, call.range))
    return context.invalid();
  note_use(context, function, call.location);
  Expression* node = context.make(ExpressionKind::Call, function.result.type, call.range, operands);
  node->location = call.location;
  node->function = &function;
  node->is_constant = false;
  node->has_effects = true;
  // A static method's object is still evaluated.
  if (function.owner || !call.object || !call.object->has_effects) return node;
  return context.make(ExpressionKind::Sequence, node->type, call.range, {call.object, node});
}

}  // namespace hlslc::frontend
