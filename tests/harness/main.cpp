#define CATCH_CONFIG_RUNNER
#include <iostream>

#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

int main(int count, char** values) {
  const int status = Catch::Session().run(count, values);
  // Catch2 2 has no skipped tests, and counts them as passed.
  if (const size_t skipped = hlslc::testing::skipped_test_count())
    std::cerr << skipped
              << " of these test cases did not run. docs/testing.md says how to get a newer Vulkan driver.\n";
#ifdef HLSLC_NO_NATIVE_TESTS
  std::cerr << "This build has none of the tests that need a Vulkan driver or other programs. See docs/testing.md.\n";
#endif
  return status;
}
