#pragma once

#include <span>

#include "backend/reflection.h"
#include "support/json.h"

// The reflection format of docs/reflection.md.
namespace hlslc::backend::reflection {

std::string as_json_text(const Shader& shader);
Json as_json(const Needs& needs);
Json as_json(const Shader& shader);
Json as_json(const EntryPoint& entry_point);

struct MovedLine {
  std::string_view file;
  uint32_t from;
  uint32_t to;
};

// Changes the places in a result of `as_json_text`. None unless the moves give each of them exactly one new line.
std::optional<std::string> with_lines_moved(std::string_view text, std::span<const MovedLine> moves);

}  // namespace hlslc::backend::reflection
