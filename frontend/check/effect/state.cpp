#include <algorithm>

#include "frontend/check/conversion.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/expression.h"
#include "frontend/check/lookup.h"
#include "frontend/syntax/parser.h"
#include "support/messages/effect.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Syntax = syntax::ExpressionKind;

bool is_same_word(std::string_view left, std::string_view right) {
  const auto squeezed = [](std::string_view word) {
    std::string letters;
    for (const char c : word) {
      if (c != '_') letters += to_ascii_lower(c);
    }
    return letters;
  };
  return squeezed(left) == squeezed(right);
}

bool is_object(StateValue value) { return value >= StateValue::Texture && value <= StateValue::View; }

ir::EffectObjectKind object_kind(StateValue value) {
  return static_cast<ir::EffectObjectKind>(static_cast<int>(value) - static_cast<int>(StateValue::Texture) +
                                           static_cast<int>(ir::EffectObjectKind::Texture));
}

const Expression* object_number(Context& context, SourceRange range, size_t number) {
  return context.make_integer(ScalarKind::Uint, range, static_cast<int64_t>(number));
}

const Expression* compute(Context& context, Operator op, const Expression* left, const Expression* right) {
  Expression* node = context.make(ExpressionKind::Binary, left->type, left->range, {left, right});
  node->op = op;
  return node;
}

// The number of the object, or of the first in `type` if that is still an array.
const Expression* check_object_path(Context& context, const syntax::Expression& written, StateValue wanted,
                                    const Type*& type) {
  const Nested nested(context, written.location);
  if (written.kind == Syntax::Parentheses) return check_object_path(context, *written.left, wanted, type);
  if (written.kind == Syntax::Index) {
    const Expression* first = check_object_path(context, *written.left, wanted, type);
    if (first->is_error()) return first;
    if (!type || !type->is(TypeKind::Array)) return context.error(written.range, msg::state_not_array);
    const Expression* index = convert(context, check_expression(context, *written.right), first->type);
    if (index->is_error()) return index;
    if (evaluate_integer(context, index) >= type->count)
      return context.error(index->range, msg::state_index_outside(context.text(type)));
    type = type->element.type;
    return compute(context, Operator::Add, first,
                   compute(context, Operator::Multiply, index, object_number(context, index->range, leaf_count(type))));
  }
  if (wanted == StateValue::Shader && is_shader_expression(context, written)) {
    const auto shader = check_shader(context, written);
    if (!shader) return context.invalid();
    context.effect.objects.push_back({.kind = ir::EffectObjectKind::Shader, .shader = shader});
    return object_number(context, written.range, context.effect.objects.size() - 1);
  }
  if (wanted == StateValue::Sampler && written.kind == Syntax::States) {
    const auto states = check_states(context, context.parser.parse_states(*written.states), StateOwner::Sampler,
                                     {Symbol{}, written.location}, nullptr);
    context.effect.objects.push_back({.kind = ir::EffectObjectKind::Sampler, .states = states});
    return object_number(context, written.range, context.effect.objects.size() - 1);
  }
  const std::string_view word = written.kind == Syntax::Name ? context.text(written.name->word.symbol) : "";
  const bool is_computed = written.kind == Syntax::Number || written.kind == Syntax::Binary;
  if (same_but_for_case(word, "NULL") ||
      (is_computed && evaluate_integer(context, check_expression(context, written)) == 0))
    return object_number(context, written.range, 0);
  if (written.kind != Syntax::Name) return context.error(written.range, msg::state_needs_object);
  Lookup lookup;
  look_up(context, *written.name, Wanted::Values, lookup);
  if (lookup.found.empty()) {
    report_unknown(context, *written.name, lookup, Wanted::Values);
    return context.invalid();
  }
  Variable* variable = lookup.found[0]->as<Variable>();
  const uint32_t first = variable ? objects_of(context, *variable) : 0;
  if (!first || context.effect.objects[first].kind != object_kind(wanted))
    return context.error(written.range, msg::wrong_state_object(word));
  type = variable->type.type;
  return object_number(context, written.range, first);
}

// A call has effects too, as far as the checker knows, but it can change only the state block's own copy of a static.
bool assigns(const Expression* value) {
  if (!value->has_effects) return false;
  const bool is_assignment = value->kind == ExpressionKind::Assign || value->kind == ExpressionKind::Update ||
                             value->kind == ExpressionKind::PostUpdate;
  return is_assignment || std::ranges::any_of(value->operands, assigns);
}

const Expression* check_number(Context& context, const syntax::Expression& written, StateValue wanted) {
  TypeTable& types = context.types;
  const Type* float4 = types.vector(ScalarKind::Float, 4);
  if (written.kind == Syntax::List)
    return check_initialiser(context, written,
                             wanted == StateValue::Numbers ? types.array(types.scalar(ScalarKind::Float), 0) : float4);
  // `2WEIGHTS` and its like are read as numbers.
  for (const NamedValue& known :
       written.kind == Syntax::Number ? named_values(wanted) : std::span<const NamedValue>()) {
    if (is_same_word(known.name, context.text(Symbol{written.text})))
      return context.make_integer(ScalarKind::Uint, written.range, known.value);
  }
  const Expression* value = decay(context, check_expression(context, written));
  if (value->is_error()) return value;
  if (assigns(value)) return context.error(written.range, msg::state_has_effects);
  if (wanted == StateValue::Numbers && is_plain_data(value->type)) return settle(context, value);
  if (!value->type->is_numeric())
    return context.error(written.range, msg::state_needs_number(context.text(value->type)));
  const Type* type = types.scalar(ScalarKind::Uint);
  if (wanted == StateValue::Bool) type = types.scalar(ScalarKind::Bool);
  if (wanted == StateValue::Int) type = types.scalar(ScalarKind::Int);
  if (wanted == StateValue::Float) type = types.scalar(ScalarKind::Float);
  if (wanted == StateValue::Float4 || (wanted == StateValue::Colour && value->type->components() > 1)) type = float4;
  if (type == float4 && wanted == StateValue::Colour && value->type->components() == 3) {
    const Expression* channels[] = {value, context.make_integer(ScalarKind::Int, value->range, 1)};
    return construct(context, float4, channels, value->range);
  }
  return convert(context, value, type);
}

const Expression* check_value(Context& context, const syntax::Expression& written, StateValue wanted) {
  const Override names(context.state_value, is_object(wanted) ? StateValue::Uint : wanted);
  if (!is_object(wanted)) return check_number(context, written, wanted);
  const Type* type = nullptr;
  const Expression* number = check_object_path(context, written, wanted, type);
  const bool takes_arrays = wanted == StateValue::View;
  if (!number->is_error() && type && type->is(TypeKind::Array) && !takes_arrays)
    return context.error(written.range, msg::state_takes_no_array);
  return number;
}

const StateInfo* find_state(const Context& context, const syntax::State& state, std::optional<StateOwner> owner) {
  const std::string_view name = context.text(state.name.symbol);
  for (const StateInfo& known : effect_states()) {
    if (known.owner != owner.value_or(known.owner) || known.is_call != state.is_call) continue;
    if (state.is_call ? known.name == name : same_but_for_case(known.name, name)) return &known;
  }
  return nullptr;
}

void report_unknown_state(Context& context, const syntax::State& state, std::optional<StateOwner> owner) {
  const std::string_view name = context.text(state.name.symbol);
  Suggester suggester(name);
  for (const StateInfo& known : effect_states()) {
    if (known.owner == owner.value_or(known.owner)) suggester.consider(known.name);
  }
  context.error(state.name.location, msg::unknown_state(name, did_you_mean(suggester)));
}

bool check_argument_count(Context& context, const syntax::State& state, const StateInfo& info) {
  const size_t wanted = 1U + (info.second != StateValue::None) + (info.third != StateValue::None);
  const size_t given = state.arguments.size();
  if (info.value == StateValue::View ? given >= 2 && given <= 9 : given == wanted) return true;
  if (info.value == StateValue::View) context.error(state.name.location, msg::bad_render_targets(info.name));
  if (info.value != StateValue::View)
    context.error(state.name.location, msg::state_argument_count(info.name, wanted, wanted == 1 ? "" : "s"));
  return false;
}

const Expression* check_index(Context& context, const syntax::State& state) {
  if (state.index->kind != Syntax::Number) return context.error(state.index->range, msg::state_index_not_number);
  return convert(context, check_expression(context, *state.index), context.types.scalar(ScalarKind::Uint));
}

std::optional<StateEntry> check_entry(Context& context, const syntax::State& state, StateOwner owner) {
  const StateInfo* info = find_state(context, state, owner);
  if (!info) report_unknown_state(context, state, owner);
  if (!info || !check_argument_count(context, state, *info)) return std::nullopt;
  const Expression* index = state.index ? check_index(context, state) : nullptr;
  // Direct3D 10.0 blends all targets alike.
  const bool is_shared_by_targets = info->value == StateValue::BlendFactor10 ||
                                    (owner == StateOwner::BlendState && info->value == StateValue::BlendOperation);
  const uint32_t count = is_shared_by_targets && !context.options.profile.at_least(4, 1) ? 0 : info->index_count;
  if (index && evaluate_integer(context, index) >= count) {
    index = count ? context.error(index->range, msg::state_index_range(info->name, count - 1))
                  : context.error(index->range, msg::state_takes_no_index(info->name));
  }
  bool is_valid = !index || !index->is_error();
  SmallVector<const Expression*, 4> arguments;
  for (const syntax::Expression& argument : state.arguments) {
    const StateValue kinds[] = {info->value, info->second, info->third};
    arguments.push_back(
        check_value(context, argument, info->value == StateValue::View ? info->value : kinds[arguments.size()]));
    is_valid = is_valid && !arguments.back()->is_error();
  }
  if (!is_valid) return std::nullopt;
  return StateEntry{{context.intern(info->name), state.name.location}, index, context.arena.copy(arguments)};
}

void check_loose_value(Context& context, const syntax::Expression& written) {
  const Nested nested(context, written.location);
  if (written.kind == Syntax::List) {
    for (const syntax::Expression* item = written.right; item; item = item->next) check_loose_value(context, *item);
  } else if (is_shader_expression(context, written)) {
    check_shader(context, written);
  } else if (written.kind == Syntax::States) {
    check_states(context, context.parser.parse_states(*written.states), std::nullopt, {}, nullptr);
  } else if (written.kind == Syntax::Name &&
             context.parser.meaning(written.name->word.symbol).word_class == WordClass::Numeric) {
    context.error(written.range, msg::type_as_state_value);
  } else {
    check_expression(context, written);
  }
}

// Without an owner the states are not checked: any state name is accepted, and an unknown name in a value is an
// integer.
void check_loose_entry(Context& context, const syntax::State& state) {
  const Override names(context.state_value, StateValue::None);
  if (state.is_call) {
    const StateInfo* info = find_state(context, state, std::nullopt);
    if (!info) return report_unknown_state(context, state, std::nullopt);
    check_argument_count(context, state, *info);
  }
  if (state.index) check_index(context, state);
  for (const syntax::Expression& argument : state.arguments) check_loose_value(context, argument);
}

}  // namespace

const Expression* find_state_value(Context& context, const syntax::Expression& name, bool is_declared) {
  if (!context.state_value || name.name->qualifier) return nullptr;
  const std::string_view word = context.text(name.name->word.symbol);
  const auto values = named_values(*context.state_value);
  for (const auto names : {values, is_declared ? decltype(values){} : named_values(StateValue::Bool)}) {
    const auto found = std::find_if(names.begin(), names.end(),
                                    [&](const NamedValue& known) { return is_same_word(known.name, word); });
    if (found != names.end()) return context.make_integer(ScalarKind::Uint, name.range, found->value);
  }
  if (is_declared) return nullptr;
  if (context.state_value == StateValue::None) return context.make_integer(ScalarKind::Int, name.range, 0);
  if (values.empty()) return nullptr;
  Suggester suggester(word);
  std::string list;
  for (const NamedValue& known : values) {
    suggester.consider(known.name);
    list.append(list.empty() ? "" : ", ").append(known.name);
  }
  return context.error(name.range, msg::unknown_state_value(word, suggester.best().empty() ? ", which takes " + list
                                                                                           : did_you_mean(suggester)));
}

std::optional<uint32_t> check_states(Context& context, const syntax::List<syntax::State>& states,
                                     std::optional<StateOwner> owner, syntax::Word name, Variable* variable) {
  const bool is_strict = context.is_effect() && owner;
  const bool is_kept = is_strict || owner == StateOwner::Sampler;
  SmallVector<StateEntry> entries;
  for (const syntax::State& state : states) {
    if (!is_strict && context.rules.checks_effect_syntax) check_loose_entry(context, state);
    if (!is_kept || !owner) continue;
    std::optional<Diagnostics::Trap> trap;
    if (!is_strict) trap.emplace(context.diagnostics);
    if (const auto entry = check_entry(context, state, *owner)) entries.push_back(*entry);
  }
  if (!is_kept) return std::nullopt;
  context.program.state_blocks.push_back({name, variable, context.arena.copy(entries)});
  return static_cast<uint32_t>(context.program.state_blocks.size() - 1);
}

}  // namespace hlslc::frontend
