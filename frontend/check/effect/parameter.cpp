#include "frontend/check/conversion.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/expression.h"
#include "frontend/check/type_name.h"
#include "frontend/syntax/parser.h"
#include "support/messages/effect.h"
#include "support/messages/warnings.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Kind = ir::EffectObjectKind;
using Syntax = syntax::ExpressionKind;

constexpr uint64_t kMaxObjectsInArray = 1 << 16;

Kind kind_of(const Context& context, const Type* element) {
  if (element->is_resource())
    return info_of(element->object).resource.kind == ir::ResourceKind::Sampler ? Kind::Sampler : Kind::Texture;
  if (!element->is(TypeKind::Ignored)) return Kind::Null;
  const std::string_view name = context.text(element->name);
  if (same_but_for_case(name, "texture")) return Kind::Texture;
  if (name == "BlendState") return Kind::BlendState;
  if (name == "DepthStencilState") return Kind::DepthStencilState;
  if (name == "RasterizerState") return Kind::RasterizerState;
  if (name.ends_with("View")) return Kind::View;
  return name.size() > 6 && same_but_for_case(name.substr(name.size() - 6), "shader") ? Kind::Shader : Kind::Null;
}

std::optional<StateOwner> owner_of(Kind kind) {
  switch (kind) {
    case Kind::Sampler: return StateOwner::Sampler;
    case Kind::BlendState: return StateOwner::BlendState;
    case Kind::DepthStencilState: return StateOwner::DepthStencilState;
    case Kind::RasterizerState: return StateOwner::RasterizerState;
    default: return std::nullopt;
  }
}

void flatten(const syntax::Expression& written, SmallVector<const syntax::Expression*>& leaves, uint32_t depth = 0) {
  if (written.kind != Syntax::List || depth > kMaxTypeDepth) return leaves.push_back(&written);
  for (const syntax::Expression* item = written.right; item; item = item->next) flatten(*item, leaves, depth + 1);
}

bool is_null(const Context& context, const syntax::Expression& written) {
  return written.kind == Syntax::Name && context.text(written.name->word.symbol) == "NULL";
}

// FXC lets the list that gives a uniform its default hold shaders and sampler states, and then drops the whole list.
bool is_dropped_default(const Context& context, const Variable& variable, const syntax::Expression& initialiser) {
  if (!context.rules.checks_effect_syntax || variable.storage != Storage::BlockMember ||
      initialiser.kind != Syntax::List)
    return false;
  SmallVector<const syntax::Expression*> leaves;
  flatten(initialiser, leaves);
  return std::ranges::any_of(leaves, [&](const syntax::Expression* leaf) {
    return leaf->kind == Syntax::States || is_shader_expression(context, *leaf);
  });
}

std::vector<Symbol> strings_of(const Expression* value) {
  std::vector<Symbol> strings;
  if (value->kind == ExpressionKind::String) strings.push_back(value->text);
  for (const Expression* operand : value->operands) {
    if (operand->kind == ExpressionKind::String) strings.push_back(operand->text);
  }
  return strings;
}

ir::EffectParameter& add_parameter(Context& context, Variable& variable) {
  ir::Effect& effect = context.effect;
  const Type* element = variable.type->without_arrays();
  const uint64_t count = leaf_count(variable.type.type) / std::max<uint64_t>(leaf_count(element), 1);
  const bool is_array = element != variable.type.type;
  if (const Kind kind = kind_of(context, element); kind != Kind::Null && count > 0 && count <= kMaxObjectsInArray) {
    variable.first_object = static_cast<uint32_t>(effect.objects.size());
    for (uint32_t i = 0; i < count; ++i)
      effect.objects.push_back({kind, variable.name, is_array ? std::optional(i) : std::nullopt});
  }
  variable.is_effect_parameter = true;
  return effect.parameters.emplace_back(
      ir::EffectParameter{.name = variable.name,
                          .type_name = context.intern(context.text(element)),
                          .semantic = variable.annotations->semantic,
                          .location = variable.location,
                          .array_size = is_array ? static_cast<uint32_t>(count) : 0,
                          .is_shared = variable.modifiers.has(syntax::Modifier::Shared),
                          .first_object = variable.first_object,
                          .strings = variable.initialiser ? strings_of(variable.initialiser) : std::vector<Symbol>{}});
}

void set_states(Context& context, Variable& variable, uint32_t element, const syntax::List<syntax::State>& states) {
  const auto owner = owner_of(kind_of(context, variable.type->without_arrays()));
  const bool is_global = variable.storage != Storage::Local && variable.storage != Storage::Field;
  const auto block =
      check_states(context, states, is_global ? owner : std::nullopt, {variable.name, variable.location}, &variable);
  if (const uint32_t first = block ? objects_of(context, variable) : 0)
    context.effect.objects[first + element].states = block;
}

void check_state_braces(Context& context, Variable& variable, const syntax::Deferred& braces) {
  const syntax::List<syntax::State> states = context.parser.parse_states(braces);
  const bool has_elements = !states.empty() && !states.first->name.symbol;
  const uint64_t wanted = leaf_count(variable.type.type);
  if ((has_elements ? states.size() : 1) != wanted &&
      (has_elements || !states.empty() || variable.type->is_aggregate())) {
    context.error(variable.location,
                  msg::state_block_count(context.text(variable.name), wanted, wanted == 1 ? "" : "s"));
  } else if (!has_elements) {
    set_states(context, variable, 0, states);
  } else {
    uint32_t element = 0;
    for (const syntax::State& block : states) set_states(context, variable, element++, block.element);
  }
}

void check_objects(Context& context, Variable& variable, const syntax::Expression& initialiser) {
  SmallVector<const syntax::Expression*> leaves;
  flatten(initialiser, leaves);
  const Kind kind = kind_of(context, variable.type->without_arrays());
  if (leaves.size() != leaf_count(variable.type.type)) {
    context.error(initialiser.range, msg::effect_value_count(context.text(variable.type.type),
                                                             leaf_count(variable.type.type), leaves.size()));
    return;
  }
  if (variable.storage == Storage::Local || context.at.function) {
    if (!is_null(context, initialiser)) context.error(initialiser.range, msg::effect_initialiser_not_global);
    return;
  }
  for (uint32_t i = 0; i < leaves.size(); ++i) {
    const syntax::Expression& leaf = *leaves[i];
    if (leaf.kind == Syntax::States && kind == Kind::Sampler) {
      set_states(context, variable, i, context.parser.parse_states(*leaf.states));
    } else if (kind == Kind::Shader && is_shader_expression(context, leaf)) {
      const auto shader = check_shader(context, leaf);
      if (const uint32_t first = objects_of(context, variable)) context.effect.objects[first + i].shader = shader;
    } else if (!is_null(context, leaf) && kind != Kind::Null && (&leaf == &initialiser || context.is_effect())) {
      context.error(leaf.range, msg::bad_effect_initialiser(context.text(variable.type->without_arrays())));
    }
  }
}

void check_annotation(Context& context, const syntax::Declarators& group, const syntax::Declarator& declarator,
                      std::vector<ir::Annotation>& annotations) {
  const Symbol name = declarator.name ? declarator.name->word.symbol : Symbol{};
  const Type* type = with_dimensions(context, resolve_type(context, *group.type).type, declarator.dimensions);
  const Type* element = type->without_arrays();
  if (type->is_error()) return;
  if ((!element->is_numeric() && !element->is(TypeKind::String)) ||
      group.type->modifiers.has(syntax::Modifier::Static)) {
    context.error(group.type->range, msg::bad_annotation);
    return;
  }
  for (const ir::Annotation& earlier : annotations) {
    if (earlier.name == name) context.error(declarator.location, msg::repeated_annotation(context.text(name)));
  }
  const Expression* value =
      declarator.initialiser ? check_initialiser(context, *declarator.initialiser, type) : nullptr;
  if (value && value->is_error()) return;
  ir::Annotation annotation{name, context.intern(context.text(element))};
  if (value) annotation = {name, annotation.type_name, evaluate(context, value), strings_of(value)};
  if (!annotation.value && annotation.strings.empty())
    context.error(declarator.location, msg::annotation_not_constant(context.text(name)));
  annotations.push_back(std::move(annotation));
}

}  // namespace

std::vector<ir::Annotation> check_effect_annotations(Context& context,
                                                     const syntax::List<syntax::Declaration>& written) {
  std::vector<ir::Annotation> annotations;
  if (!context.rules.checks_effect_syntax) return annotations;
  for (const syntax::Declaration& declaration : written) {
    const auto& group = declaration.as<syntax::Declarators>();
    for (const syntax::Declarator& declarator : group.declarators)
      check_annotation(context, group, declarator, annotations);
  }
  return annotations;
}

uint32_t objects_of(Context& context, Variable& variable) {
  if (!variable.is_effect_parameter) add_parameter(context, variable);
  return variable.first_object;
}

bool is_effect_initialiser(const Context& context, const Variable& variable, const syntax::Expression& initialiser) {
  const Type* element = variable.type->without_arrays();
  if (element->is(TypeKind::Ignored) || is_dropped_default(context, variable, initialiser)) return true;
  const syntax::Expression* first = &initialiser;
  while (first->kind == Syntax::List && first->right) first = first->right;
  return first->kind == Syntax::States ||
         (element->is_resource() && context.rules.checks_effect_syntax && is_null(context, *first));
}

void check_effect_variable(Context& context, Variable& variable, const syntax::Declarator& declarator) {
  const bool has_objects = declarator.initialiser && is_effect_initialiser(context, variable, *declarator.initialiser);
  const bool has_sampler_states = has_objects && declarator.initialiser->kind == syntax::ExpressionKind::States;
  if (context.rules.has_dxc_warnings && (has_sampler_states || declarator.states || !declarator.annotations.empty())) {
    context.diagnostics.report(
        declarator.location,
        msg::effect_syntax_ignored(declarator.annotations.empty() ? "a state block" : "an annotation"));
  }
  if (!context.rules.checks_effect_syntax && !has_objects && !declarator.states) return;
  std::optional<Diagnostics::Trap> trap;
  if (!context.rules.checks_effect_syntax) trap.emplace(context.diagnostics);

  const bool is_global = context.at.scope->kind == Scope::Kind::Namespace;
  if (is_global && variable.storage != Storage::Static && variable.storage != Storage::GroupShared &&
      context.rules.checks_effect_syntax) {
    std::vector<ir::Annotation> annotations = check_effect_annotations(context, declarator.annotations);
    add_parameter(context, variable).annotations = std::move(annotations);
  } else if (!is_global && !declarator.annotations.empty()) {
    context.error(declarator.location, msg::annotation_not_global);
  }
  if (declarator.states) check_state_braces(context, variable, *declarator.states);
  if (has_objects && (context.rules.checks_effect_syntax || !variable.type->without_arrays()->is(TypeKind::Ignored))) {
    if (is_dropped_default(context, variable, *declarator.initialiser)) {
      context.diagnostics.report(declarator.initialiser->range, msg::default_not_constant(context.text(variable.name)));
    } else if (kind_of(context, variable.type->without_arrays()) == Kind::Null &&
               !variable.type->without_arrays()->is(TypeKind::Ignored)) {
      context.error(declarator.initialiser->range, msg::sampler_state_not_sampler);
    }
    check_objects(context, variable, *declarator.initialiser);
  }
}

void check_effect_buffer(Context& context, const syntax::Container& buffer) {
  if (!context.rules.checks_effect_syntax || !buffer.declarator->name) return;
  context.effect.parameters.push_back(
      {.name = buffer.declarator->name->word.symbol,
       .type_name = buffer.keyword.symbol,
       .location = buffer.location,
       .annotations = check_effect_annotations(context, buffer.declarator->annotations)});
}

}  // namespace hlslc::frontend
