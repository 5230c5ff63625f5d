#pragma once

#include <functional>

#include "driver/effect/states.h"

// The value of one Vulkan field. It is a constant, an expression of the parameters, or null if no state gives it.
namespace hlslc::driver {

// A state's argument in Vulkan's numbers. Null if it is a constant that is out of range.
Json vulkan_value(const State& state);
Json vulkan_value(const States& states, std::string_view name);
// The first argument in Direct3D's numbers, or `otherwise` if the state is absent.
Json written_value(const States& states, std::string_view name, Json otherwise = {});

// Makes a constant into one of JSON's booleans.
Json as_flag(const Json& value);
// Null if the result may be a null argument.
Json choose(const Json& condition, Json if_true, Json if_false, std::string_view type = "uint");
// Four channels. A single number is Direct3D 9's 0xAARRGGBB.
Json as_colour(const Json& value);

// Does nothing with null. `path` is a JSON pointer.
void set_field(Json& fields, std::string_view path, Json value);
// For fields that depend on several states, which different passes may set: those that `pass` sets or changes.
// `fields_of` gives a flat object, without the fields that its states leave open. One that the pass leaves open again
// goes back to its value in `defaults`.
Json changed_fields(const std::function<Json(const States&)>& fields_of, const States& earlier, const States& pass,
                    const Json& defaults);
// Adds the constant fields to `owner` as `vulkan`, and the others, by their paths, as `vulkan_expressions`.
void add_fields(Json& owner, Json fields);

}  // namespace hlslc::driver
