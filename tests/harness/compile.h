#pragma once

#include <map>

#include "driver/pipeline.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {

class MemoryFileSystem : public FileSystem {
 public:
  std::shared_ptr<const SourceFile> open(const std::string& path) override;

  std::map<std::string, std::string> files;
  std::vector<std::string> requests;
};

// Each compiles with the IR verifier on and a listing made. `flags` are split as a response file is.
driver::Result compile_text(std::string_view source, std::string_view flags, FileSystem& file_system);
driver::Result compile_text(std::string_view source, std::string_view flags = "-T ps_6_0");
// `compile_file`'s messages name files relative to the test's folder. It adds each lowered intrinsic's row to
// `lowered`.
using IntrinsicRows = std::vector<const frontend::Intrinsic*>;
driver::Result compile_file(const TestFile& file, std::string_view flags, IntrinsicRows* lowered = nullptr);

// Ends the test case, showing the messages, unless the compilation succeeded.
void require_success(const driver::Result& result);

}  // namespace hlslc::testing
