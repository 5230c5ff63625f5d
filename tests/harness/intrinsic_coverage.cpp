// Fails if a row in the tables of intrinsics is lowered by no execution or SPIR-V test.

#include <set>

#include "frontend/intrinsics/intrinsic.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/harness/execution_tests.h"

namespace hlslc::testing {
namespace {

using frontend::Intrinsic;

// Diagnostic tests check no generated code, so they count as coverage only for intrinsics that Vulkan cannot support.
bool expects_refusal(const TestFile& file, std::string_view name) {
  return file.expected.find(format_text("Vulkan has nothing like '{}'", name)) != std::string::npos ||
         file.expected.find(format_text("'{}' has no translation", name)) != std::string::npos;
}

std::set<const Intrinsic*> tested_rows() {
  std::set<const Intrinsic*> tested;
  for (const std::string_view folder : {"tests/execution", "tests/spirv", "tests/diagnostics"}) {
    for (const std::string& path : source_files(folder)) {
      if (!path.ends_with(".hlsl")) continue;
      const TestFile file(path);
      const bool executes = folder == "tests/execution";
      IntrinsicRows lowered;
      for (const std::string& run : file.runs(executes ? "" : "-T ps_6_0")) {
        for (const std::string& flags : executes ? flags_of_stages(file, run, "-O0") : std::vector{run})
          compile_file(file, flags, &lowered);
      }
      for (const Intrinsic* row : lowered) {
        if (folder != "tests/diagnostics" || expects_refusal(file, row->name)) tested.insert(row);
      }
    }
  }
  return tested;
}

TEST_CASE("every intrinsic has a test", "[coverage]") {
  const std::set<const Intrinsic*> tested = tested_rows();
  std::string list;
  for (const std::span<const Intrinsic> table : frontend::intrinsic_tables()) {
    for (const Intrinsic& row : table) {
      // The checker turns select() into a `?:`, so its row is never lowered.
      if (tested.contains(&row) || row.rule == frontend::Rule::Select) continue;
      const Intrinsic* first = &*std::ranges::find(table, row.name, &Intrinsic::name);
      list += format_text("{}, row {}\n", row.name, &row - first + 1);
    }
  }
  if (!list.empty()) FAIL("these have no test:\n" << list);
}

}  // namespace
}  // namespace hlslc::testing
