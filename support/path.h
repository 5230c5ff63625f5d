#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/options.h"

// Paths as text: nothing here looks at the disk. Both kinds of slash separate folders.
namespace hlslc {

bool is_absolute_path(std::string_view path);
// Up to and including the last slash; empty for a bare name.
std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
// With forward slashes, none doubled, and no `.` parts. An absolute name ignores the folder.
std::string join_path(std::string_view folder, std::string_view name);
// Also removes each `folder/..`, which may name another file where `folder` is a link.
std::string simplify_path(std::string_view path);
// The last mapping whose prefix matches applies.
std::string map_path(std::string_view path, std::span<const PathMapping> mappings);

}  // namespace hlslc
