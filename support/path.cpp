#include "support/path.h"

#include "support/text.h"

namespace hlslc {
namespace {

constexpr std::string_view kSlashes = "/\\";

bool is_slash(char c) { return c == '/' || c == '\\'; }

void append_parts(std::string& result, std::string_view path, bool cancel_parents) {
  if (result.empty() && !path.empty() && is_slash(path[0])) result = path.size() > 1 && is_slash(path[1]) ? "//" : "/";
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of(kSlashes));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    if (part.empty() || part == ".") continue;
    const std::string_view last = file_name_of(result);
    if (cancel_parents && part == ".." && !last.empty() && last != "..") {
      result.resize(result.size() - last.size());
      if (result.size() > 1) result.pop_back();
      continue;
    }
    if (!last.empty()) result += '/';
    result += part;
  }
}

}  // namespace

bool is_absolute_path(std::string_view path) {
  if (path.size() > 2 && is_ascii_letter(path[0]) && path[1] == ':') path.remove_prefix(2);
  return !path.empty() && is_slash(path[0]);
}

std::string_view folder_of(std::string_view path) { return path.substr(0, path.find_last_of(kSlashes) + 1); }

std::string_view file_name_of(std::string_view path) { return path.substr(path.find_last_of(kSlashes) + 1); }

std::string join_path(std::string_view folder, std::string_view name) {
  std::string result;
  result.reserve(folder.size() + name.size() + 1);
  if (!is_absolute_path(name)) append_parts(result, folder, false);
  append_parts(result, name, false);
  return result;
}

std::string simplify_path(std::string_view path) {
  std::string result;
  append_parts(result, path, true);
  return result;
}

std::string map_path(std::string_view path, std::span<const PathMapping> mappings) {
  for (size_t i = mappings.size(); i-- > 0;) {
    if (path.starts_with(mappings[i].from)) return mappings[i].to + std::string(path.substr(mappings[i].from.size()));
  }
  return std::string(path);
}

}  // namespace hlslc
