#include "driver/effect/field_value.h"

#include <algorithm>

#include "driver/effect/evaluate.h"

namespace hlslc::driver {
namespace {

using frontend::StateValue;

// VkBlendFactor, indexed by D3DBLEND minus 1. The two values that set both factors give the source factor here.
constexpr uint32_t kBlendFactors[] = {0, 1, 2, 3, 6, 7, 8, 9, 4, 5, 14, 6, 7, 10, 11, 15, 16, 17, 18};

bool is_expression(const Json& value) { return value.contains("op") || value.contains("element"); }

// Direct3D counts its enumerants from 1.
Json from_one(const Json& value, size_t count) {
  if (value.is_number() && (value < 1 || value > count)) return nullptr;
  return apply_operation("sub", "uint", {value, 1});
}

void move_expressions(Json& fields, const std::string& path, Json& expressions) {
  std::vector<std::string> moved;
  for (const auto& [key, value] : fields.items()) {
    const std::string inner = path + '/' + key;
    if (is_expression(value) || (value.is_array() && std::any_of(value.begin(), value.end(), is_expression))) {
      expressions[inner] = std::move(value);
      moved.push_back(key);
    } else if (value.is_structured()) {
      move_expressions(value, inner, expressions);
    }
  }
  for (const std::string& key : moved) fields.erase(key);
}

}  // namespace

Json vulkan_value(const State& state) {
  const Json& value = state.arguments[0];
  switch (state.info->value) {
    case StateValue::Bool: return as_flag(value);
    case StateValue::DepthBuffer:
    case StateValue::DepthWriteMask: return as_flag(apply_operation("ne", "bool", {value, 0}));
    case StateValue::Comparison:
    case StateValue::StencilOperation: return from_one(value, 8);
    case StateValue::BlendOperation:
    case StateValue::Address: return from_one(value, 5);
    case StateValue::Cull9:
    case StateValue::Cull10: return from_one(value, 3);
    case StateValue::Fill: return from_one(value, 3).is_null() ? Json() : apply_operation("sub", "uint", {3, value});
    case StateValue::BlendFactor9:
    case StateValue::BlendFactor10: {
      Json index = from_one(value, std::size(kBlendFactors));
      if (index.is_object()) return {{"table", kBlendFactors}, {"element", std::move(index)}};
      return index.is_null() ? index : Json(kBlendFactors[index.get<size_t>()]);
    }
    case StateValue::WriteMask: return apply_operation("and", "uint", {value, 15});
    case StateValue::Colour: return as_colour(value);
    default: return value;
  }
}

Json vulkan_value(const States& states, std::string_view name) {
  const State* state = find_state(states, name);
  return state ? vulkan_value(*state) : Json();
}

Json written_value(const States& states, std::string_view name, Json otherwise) {
  const State* state = find_state(states, name);
  if (state) return state->arguments[0];
  return otherwise;
}

Json as_flag(const Json& value) { return value.is_number() ? Json(value != 0) : value; }

Json choose(const Json& condition, Json if_true, Json if_false, std::string_view type) {
  if (condition.is_number()) return condition != 0 ? if_true : if_false;
  if (if_true == if_false) return if_true;
  if (if_true.is_null() || if_false.is_null()) return nullptr;
  return apply_operation("select", type, {condition, std::move(if_true), std::move(if_false)});
}

Json as_colour(const Json& value) {
  if (value.is_array()) return value;
  const auto channel = [&](uint32_t shift) {
    const Json level = apply_operation("and", "uint", {apply_operation("shr", "uint", {value, shift}), 0xFF});
    return apply_operation("div", "double", {level, 255});
  };
  return Json::array({channel(16), channel(8), channel(0), channel(24)});
}

void set_field(Json& fields, std::string_view path, Json value) {
  if (!value.is_null()) fields[Json::json_pointer(std::string(path))] = std::move(value);
}

Json changed_fields(const std::function<Json(const States&)>& fields_of, const States& earlier, const States& pass,
                    const Json& defaults) {
  const Json before = fields_of(earlier);
  const Json alone = fields_of(pass);
  const Json after = fields_of(overridden(earlier, pass));
  Json changed = Json::object();
  for (const auto& [name, value] : after.items()) {
    if (value != before.value(name, Json()) || value == alone.value(name, Json())) changed[name] = value;
  }
  for (const auto& [name, value] : defaults.items()) {
    if (before.contains(name) && !after.contains(name)) changed[name] = value;
  }
  return changed;
}

void add_fields(Json& owner, Json fields) {
  Json expressions;
  move_expressions(fields, "", expressions);
  owner["vulkan"] = std::move(fields);
  if (!expressions.is_null()) owner["vulkan_expressions"] = std::move(expressions);
}

}  // namespace hlslc::driver
