#pragma once

#include <string_view>

namespace hlslc {

// Whether -W`flag`, or a pragma that names it, applies to a warning of this group.
bool flag_covers(std::string_view flag, std::string_view group);

}  // namespace hlslc
