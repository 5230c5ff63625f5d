#pragma once

#include <nlohmann/json.hpp>

namespace hlslc::driver {

using Json = nlohmann::ordered_json;

inline std::string json_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace hlslc::driver
