#include <algorithm>

#include "frontend/check/conversion.h"
#include "frontend/check/default_argument.h"
#include "frontend/check/effect/effect.h"
#include "frontend/check/expression.h"
#include "frontend/check/lookup.h"
#include "support/messages/effect.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Syntax = syntax::ExpressionKind;

std::string_view callee_of(const Context& context, const syntax::Expression& written) {
  return written.kind == Syntax::Call && written.left->kind == Syntax::Name
             ? context.text(written.left->name->word.symbol)
             : "";
}

// From vs_1_1 to ps_4_0_level_9_3. MonoGame's effects also name model 6.
std::optional<Stage> stage_of(const Context& context, std::string_view profile) {
  constexpr std::string_view kStageLetters = "vhdgpc";  // in the order of Stage
  const char newest = context.is_effect() ? '6' : '5';
  if (profile.size() < 6 || !same_but_for_case(profile.substr(1, 2), "s_") || profile[3] < '1' || profile[3] > newest ||
      profile[4] != '_')
    return std::nullopt;
  const size_t stage = kStageLetters.find(to_ascii_lower(profile[0]));
  return stage == std::string_view::npos ? std::nullopt : std::optional(static_cast<Stage>(stage));
}

bool is_uniform(const Variable* parameter) { return parameter->modifiers.has(syntax::Modifier::Uniform); }

bool takes_count(const Function& function, size_t count) {
  size_t most = 0;
  size_t least = 0;
  for (const Variable* parameter : function.parameters) {
    most += is_uniform(parameter);
    if (is_uniform(parameter) && !parameter->initialiser) least = most;
  }
  return count >= least && count <= most;
}

Function* choose_function(Context& context, const syntax::Expression& call, size_t count) {
  Lookup lookup;
  look_up(context, *call.left->name, Wanted::Values, lookup);
  for (Entity* entity : lookup.found) {
    if (Function* function = entity->as<Function>(); function && takes_count(*function, count)) return function;
  }
  if (lookup.found.empty()) {
    report_unknown(context, *call.left->name, lookup, Wanted::Values);
  } else {
    context.error(call.range, msg::uniform_argument_count(callee_of(context, call), count, count == 1 ? "" : "s"));
  }
  return nullptr;
}

std::optional<uint32_t> add_shader(Context& context, ir::EffectShader shader, ShaderRequest request) {
  context.effect.shaders.push_back(std::move(shader));
  context.program.shader_requests.push_back(request);
  return static_cast<uint32_t>(context.effect.shaders.size() - 1);
}

std::optional<uint32_t> check_compile(Context& context, syntax::Word profile, const syntax::Expression& call) {
  const auto stage = stage_of(context, context.text(profile.symbol));
  if (!stage || callee_of(context, call).empty()) {
    if (!stage) context.error(profile.location, msg::unknown_shader_profile(context.text(profile.symbol)));
    if (stage) context.error(call.range, msg::expected_shader_call);
    return std::nullopt;
  }
  Function* function = choose_function(context, call, syntax::List<const syntax::Expression>{call.right}.size());
  if (!function) return std::nullopt;
  // The arguments are ordinary shader expressions, so the names of the state's values are not in scope.
  const Override names(
      context.state_value,
      context.state_value ? std::optional(context.is_effect() ? StateValue::Bool : StateValue::None) : std::nullopt);
  const auto arguments = context.arena.array<const Expression*>(function->parameters.size());
  const syntax::Expression* given = call.right;
  for (size_t i = 0; i < arguments.size(); ++i) {
    Variable* parameter = function->parameters[i];
    if (!is_uniform(parameter)) continue;
    if (parameter->passing == Passing::InOut && context.is_effect()) {
      context.error(parameter->location, msg::inout_uniform);
    }
    arguments[i] = given ? convert(context, check_expression(context, *given), parameter->type.type)
                         : default_argument_of(context, *parameter, call.range.first);
    if (arguments[i]->is_error()) return std::nullopt;
    if (given) given = given->next;
  }
  const auto model = static_cast<uint8_t>(context.text(profile.symbol)[3] - '0');
  return add_shader(context, {function->name, profile.symbol, *stage, call.range.first, model}, {function, arguments});
}

std::optional<uint32_t> shader_of(Context& context, const syntax::Expression& written) {
  if (is_shader_expression(context, written)) return check_shader(context, written);
  Lookup lookup;
  if (written.kind == Syntax::Name) look_up(context, *written.name, Wanted::Values, lookup);
  Variable* variable = lookup.found.empty() ? nullptr : lookup.found[0]->as<Variable>();
  const auto shader = context.effect.objects[variable ? objects_of(context, *variable) : 0].shader;
  if (!shader && context.is_effect()) context.error(written.range, msg::expected_shader);
  return shader;
}

std::optional<uint32_t> check_stream_output(Context& context, const syntax::Expression& call) {
  constexpr size_t kStreams = 4;
  const size_t count = syntax::List<const syntax::Expression>{call.right}.size();
  if (count != 2 && count != kStreams + 2) {
    context.error(call.range, msg::bad_stream_output_call);
    return std::nullopt;
  }
  const auto source = shader_of(context, *call.right);
  if (!source || !context.is_effect()) return source;
  ir::EffectShader shader = context.effect.shaders[*source];
  shader.stream_output.clear();
  for (const syntax::Expression* argument = call.right->next; argument; argument = argument->next) {
    const bool is_null = argument->kind == Syntax::Name && context.text(argument->name->word.symbol) == "NULL";
    const Expression* value = is_null ? nullptr : check_expression(context, *argument);
    if (shader.stream_output.size() == kStreams) {
      if (value)
        shader.rasterised_stream =
            static_cast<uint32_t>(require_integer(context, value, "the rasterised stream").value_or(0));
    } else if (!value || value->kind == ExpressionKind::String) {
      shader.stream_output.push_back(value ? value->text : Symbol{});
    } else {
      context.error(argument->range, msg::bad_stream_declaration);
      return std::nullopt;
    }
  }
  return add_shader(context, std::move(shader), context.program.shader_requests[*source]);
}

}  // namespace

bool is_shader_expression(const Context& context, const syntax::Expression& written) {
  const std::string_view callee = callee_of(context, written);
  return written.kind == Syntax::Compile || callee == "CompileShader" || callee == "ConstructGSWithSO";
}

std::optional<uint32_t> check_shader(Context& context, const syntax::Expression& written) {
  const Nested nested(context, written.location);
  if (written.kind == Syntax::Compile && !written.left) {
    // Outside an effect, and in a technique that is left out, nothing would be made of it.
    if (context.is_effect() && context.state_value != StateValue::None)
      context.error(written.location, msg::assembly_shader);
    return std::nullopt;
  }
  if (written.kind == Syntax::Compile)
    return check_compile(context, {Symbol{written.text}, written.location}, *written.left);
  if (callee_of(context, written) != "CompileShader") return check_stream_output(context, written);
  const syntax::Expression* profile = written.right;
  if (profile && profile->kind == Syntax::Name && profile->next && !profile->next->next)
    return check_compile(context, profile->name->word, *profile->next);
  context.error(written.range, msg::bad_compile_shader_call);
  return std::nullopt;
}

}  // namespace hlslc::frontend
