#pragma once

#include "backend/reflection.h"
#include "support/json.h"

// The reflection format of docs/reflection.md.
namespace hlslc::backend::reflection {

std::string as_json_text(const Shader& shader);
Json as_json(const Needs& needs);
Json as_json(const Shader& shader);
Json as_json(const EntryPoint& entry_point);

}  // namespace hlslc::backend::reflection
