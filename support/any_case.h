#pragma once

#include "support/source_file.h"

namespace hlslc {

// The paths under `folder` that equal `name` when letter case is ignored. Sources written on Windows often get the case
// wrong. A match may be a folder.
std::vector<std::string> paths_in_any_case(FileSystem& file_system, std::string_view folder, std::string_view name);

}  // namespace hlslc
