#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hlslc::driver {

// These take the footprints of two compilations with the same options and fingerprint, whose reflections can therefore
// differ only in their lines.

bool have_same_lines(std::string_view earlier_footprint, std::string_view footprint);

// The later compilation's reflection, made from the earlier one's. None if what shared a line no longer does.
std::optional<std::string> move_lines(std::string_view reflection, std::string_view earlier_footprint,
                                      std::string_view footprint);

}  // namespace hlslc::driver
