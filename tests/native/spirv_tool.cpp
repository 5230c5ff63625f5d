#include "tests/native/spirv_tool.h"

#include <cstdlib>
#include <cstring>

#include "driver/output_text.h"
#include "support/format.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {

std::vector<uint32_t> run_spirv_tool(std::string_view command, const std::vector<std::vector<uint32_t>>& modules) {
  const TemporaryFolder folder;
  std::string line = format_text("{} -o '{}'", command, folder.path("out.spv"));
  for (size_t i = 0; i < modules.size(); ++i)
    line += format_text(" '{}'", folder.write(format_text("{}.spv", i), driver::bytes_of(modules[i])));
  INFO(line);
  REQUIRE(std::system(line.c_str()) == 0);
  const std::string bytes = read_text(folder.path("out.spv"));
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

}  // namespace hlslc::testing
