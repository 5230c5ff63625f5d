#include "frontend/check/checker.h"

#include <algorithm>

#include "frontend/check/builtin.h"
#include "frontend/check/declaration.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/expression.h"
#include "frontend/check/function.h"
#include "frontend/check/lookup.h"
#include "frontend/check/node.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

using ir::AttributeKind;

// In the order of Stage.
constexpr std::string_view kStageNames[] = {
    "vertex", "hull", "domain",        "geometry",     "pixel",  "compute",    "amplification", "mesh",    "node",
    "node",   "node", "raygeneration", "intersection", "anyhit", "closesthit", "miss",          "callable"};

std::optional<Stage> declared_stage(Context& context, const Function& function) {
  std::optional<Stage> stage;
  for (const ir::Attribute& attribute : function.annotations->attributes) {
    if (attribute.kind != AttributeKind::Shader) continue;
    const std::string_view name = context.text(attribute.arguments[0].text);
    const auto* found = std::find(std::begin(kStageNames), std::end(kStageNames), name);
    const Stage named =
        name == "node" ? launch_of(context, function) : static_cast<Stage>(found - std::begin(kStageNames));
    if (found == std::end(kStageNames)) {
      Suggester suggester(name);
      for (const std::string_view known : kStageNames) suggester.consider(known);
      context.error(attribute.location, msg::unknown_shader_stage(name, did_you_mean(suggester)));
    } else if (stage.value_or(named) != named) {
      context.error(function.annotations->find(AttributeKind::Shader)->location,
                    msg::second_shader_stage(context.text(function.name)));
    } else {
      stage = named;
    }
  }
  return stage;
}

// The last definition of that name, which may be qualified by namespaces.
Function* find_function(Context& context, std::string_view name) {
  Scope* scope = context.global_scope;
  for (size_t separator = name.find("::"); separator != std::string_view::npos; separator = name.find("::")) {
    Found spaces;
    context.scopes.find_member(scope, context.intern(name.substr(0, separator)), Wanted::Types, spaces);
    if (spaces.empty() || !spaces[0]->as<Namespace>()) return nullptr;
    scope = spaces[0]->as<Namespace>()->members;
    name.remove_prefix(separator + 2);
  }
  Found found;
  context.scopes.find_member(scope, context.intern(name), Wanted::Values, found);
  for (Entity* entity : found) {
    if (Function* function = entity->as<Function>(); function && function->definition) return function;
  }
  const auto& functions = context.program.functions;
  const auto nested = std::find_if(functions.begin(), functions.end(), [&](const Function* function) {
    return function->definition && !function->owner && context.text(function->name) == name;
  });
  return nested == functions.end() ? nullptr : *nested;
}

void report_missing(Context& context, SourceLocation location, std::string_view role, std::string_view name) {
  if (is_lost(context, context.intern(name.substr(name.rfind(':') + 1)))) return;
  Suggester suggester(name);
  for (const Function* function : context.program.functions) {
    if (function->definition) suggester.consider(context.text(function->name));
  }
  context.error(location, msg::entry_point_undefined(role, name, did_you_mean(suggester)));
}

std::span<const Expression* const> declare_uniform_parameters(Context& context, const Function& function) {
  if (!context.rules.uniform_parameters_are_globals) return {};
  const auto arguments = context.arena.array<const Expression*>(function.parameters.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Variable& parameter = *function.parameters[i];
    const bool is_uniform =
        parameter.modifiers.has(syntax::Modifier::Uniform) || contains_resource(parameter.type.type);
    if (!is_uniform || parameter.passing != Passing::In) continue;
    arguments[i] = refer_to(context, declare_uniform(context, parameter), parameter.location);
  }
  return arguments;
}

// An entry point has no caller, so it cannot take parameters by reference, except a mesh shader's outputs.
void check_entry_parameters(Context& context, const Function& function, Stage stage) {
  using syntax::Modifier;
  refuse_model_6_9_types(context, function.result.type, function.location, "an entry point's result");
  for (const Variable* parameter : function.parameters) {
    refuse_model_6_9_types(context, parameter->type.type, parameter->location, "an entry point's parameter");
    if (parameter->passing != Passing::Reference || parameter->type->is_error()) continue;
    if (parameter->modifiers.has(Modifier::Vertices, Modifier::Indices, Modifier::Primitives)) {
      if (stage == Stage::Mesh && !parameter->type->is_patch()) continue;
      context.error(parameter->location, msg::mesh_modifier_misplaced);
      continue;
    }
    context.error(parameter->location, msg::bad_entry_parameter);
  }
}

void check_thread_count(Context& context, const ir::Attribute& attribute) {
  constexpr int64_t kMostThreads = 1024;
  int64_t count = 1;
  for (const ir::AttributeArgument& size : attribute.arguments) count *= std::clamp<int64_t>(size.integer, 0, 1 << 20);
  if (count > kMostThreads && context.rules.limits_thread_groups)
    context.error(attribute.location, msg::too_many_threads(count));
}

void add_entry_point(Context& context, Function& function, Stage stage,
                     std::span<const Expression* const> uniform_arguments = {}) {
  if (declared_stage(context, function).value_or(stage) != stage) {
    context.error(function.annotations->find(AttributeKind::Shader)->location,
                  msg::stage_differs_from_profile(context.text(function.name)));
  }
  Function* patch_constants = nullptr;
  if (const ir::Attribute* named =
          stage == Stage::Hull ? function.annotations->find(AttributeKind::PatchConstantFunction) : nullptr) {
    const std::string_view name = context.text(named->arguments[0].text);
    patch_constants = find_function(context, name);
    if (!patch_constants) return report_missing(context, named->location, "the patch constant function", name);
  }
  if (const ir::Attribute* size = function.annotations->find(AttributeKind::WaveSize)) {
    if (stage != Stage::Compute && !is_node(stage)) {
      context.error(size->location, msg::wave_size_misplaced);
    } else if (!context.options.profile.at_least(6, size->arguments.size() > 1 ? 8 : 6)) {
      context.error(size->location, msg::wave_size_needs_model(size->arguments.size() > 1 ? 8 : 6));
    }
  }
  if (const ir::Attribute* threads = function.annotations->find(AttributeKind::NumThreads))
    check_thread_count(context, *threads);
  check_node_attributes(context, function, stage);
  check_entry_parameters(context, function, stage);
  if (patch_constants) check_entry_parameters(context, *patch_constants, stage);
  context.program.entry_points.push_back({&function, stage, patch_constants, uniform_arguments, function.name});
}

void find_effect_shader(Context& context) {
  if (!context.wanted_effect_shader || context.diagnostics.error_count() > 0) return;
  const ShaderRequest request = context.program.shader_requests[*context.wanted_effect_shader];
  const ir::EffectShader& shader = context.effect.shaders[*context.wanted_effect_shader];
  if (!request.function->definition)
    return report_missing(context, shader.location, "the shader", context.text(shader.function));
  add_entry_point(context, *request.function, shader.stage, request.arguments);
  context.program.model = shader.model;
}

void add_export(Context& context, Function& function, Symbol name) {
  if (const std::optional<Stage> stage = declared_stage(context, function)) {
    const size_t known = context.program.entry_points.size();
    add_entry_point(context, function, *stage);
    if (context.program.entry_points.size() > known) context.program.entry_points.back().name = name;
  } else if (!context.options.only_shaders) {
    context.program.exports.push_back({&function, name});
  }
}

void find_exports(Context& context) {
  const std::vector<Export>& listed = context.options.exports;
  std::vector<bool> is_found(listed.size());
  for (Function* function : context.program.functions) {
    if (!function->definition) continue;
    const bool is_marked =
        function->modifiers.has(syntax::Modifier::Export) || function->annotations->find(AttributeKind::Shader);
    if (listed.empty() && is_marked) add_export(context, *function, function->name);
    for (size_t i = 0; i < listed.size() && is_marked; ++i) {
      if (listed[i].function != context.text(function->name)) continue;
      add_export(context, *function, context.intern(listed[i].name));
      is_found[i] = true;
    }
  }
  for (size_t i = 0; i < listed.size(); ++i) {
    if (!is_found[i] && !is_lost(context, context.intern(listed[i].function)))
      context.error(SourceLocation{}, msg::unknown_export(listed[i].function));
  }
}

void find_entry_points(Context& context) {
  const Stage profile = context.options.profile.stage;
  if (profile == Stage::Effect) return find_effect_shader(context);
  context.program.model = context.options.profile.major;
  if (profile == Stage::Library) return find_exports(context);
  for (const Function* function : context.program.functions) {
    const std::optional<Stage> stage = declared_stage(context, *function);
    if (stage && !is_node(*stage)) check_node_attributes(context, *function, *stage);
  }
  if (Function* function = find_function(context, context.options.entry_point))
    return add_entry_point(context, *function, profile, declare_uniform_parameters(context, *function));
  if (!context.options.entry_point_is_optional)
    report_missing(context, {}, "the entry point", context.options.entry_point);
}

}  // namespace

void check_declarations(Context& context, const syntax::List<syntax::Declaration>& declarations) {
  for (const syntax::Declaration& declaration : declarations) {
    check_declaration(context, declaration, nullptr);
    check_pending_bodies(context);
  }
}

void replay_conditional_reports(Context& context) {
  for (const ConditionalReports& conditional : context.conditional_reports) {
    if (context.parser.may_be_called(conditional.function) == conditional.if_called)
      context.diagnostics.replay(conditional.reports);
  }
}

void check_unit(Context& context, const syntax::List<syntax::Declaration>& declarations) {
  replay_conditional_reports(context);
  check_declarations(context, declarations);
  check_wanted_instances(context);
  if (context.is_effect() && context.options.profile.major < 4 && context.effect.techniques.empty() &&
      context.diagnostics.error_count() == 0) {
    context.error(declarations.empty() ? SourceLocation{} : declarations.last->location, msg::effect_without_technique);
  }
  warn_of_left_out_techniques(context, declarations);
  find_entry_points(context);
}

}  // namespace hlslc::frontend
