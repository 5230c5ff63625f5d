#pragma once

#include "support/source_file.h"

namespace hlslc {

// The paths that are `name` in `folder` but for letter case, which files written on Windows often get wrong. Some may
// be folders.
std::vector<std::string> paths_in_any_case(FileSystem& file_system, std::string_view folder, std::string_view name);

}  // namespace hlslc
