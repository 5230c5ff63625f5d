#pragma once

#include <string>

#include "tests/harness/vulkan/job.h"

// Lists of values as execution tests write them, such as `float 1 2.5 uint 7 0*4`. See docs/testing.md.
namespace hlslc::testing {

Bytes encode_values(std::string_view list);

// One line for each value that differs, or nothing. The tolerance is relative, or absolute below one.
std::string compare_values(std::string_view expected_list, const Bytes& actual, double tolerance);

}  // namespace hlslc::testing
