#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.h"

namespace hlslc::driver {

// Gives one scalar of a parameter.
using ParameterReader = std::function<double(const std::string& parameter, uint32_t element)>;

bool can_evaluate(std::string_view operation);
// The value of a manifest's expression, given as JSON text. None if it is malformed or indexes outside a table.
std::optional<double> evaluate_expression(std::string_view json, const ParameterReader& read);

// An expression that applies the operation, or its value if no argument depends on a parameter. A bool is 0 or 1.
Json apply_operation(std::string_view name, std::string_view type, Json::array_t arguments);

}  // namespace hlslc::driver
