#pragma once

#include "tests/harness/file_test.h"

namespace hlslc::testing {

// The whole command line of each shader in one run of an execution test.
std::vector<std::string> flags_of_stages(const TestFile& file, const std::string& flags, std::string_view level);

}  // namespace hlslc::testing
