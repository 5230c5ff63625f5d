// Runs tests/ir: each file is IR that names some passes, and ends with what they make of it.

#include "ir/optimise.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

std::string messages_of(const Compilation& compilation) {
  std::string text;
  for (const Diagnostic& diagnostic : compilation.diagnostics.all()) text += diagnostic.message.text + '\n';
  return text;
}

void run(const TestFile& file) {
  Options options;
  options.optimisation_level = static_cast<uint8_t>(std::stoi(file.value_of("level", "3")));
  options.debug.variables = file.value_of("debug") == "yes";
  Compilation compilation(options);
  ir::Module module(compilation);
  ir::parse(file.input, module);
  REQUIRE(messages_of(compilation) + ir::verify(module) == "");
  try {
    for (const std::string& pass : split_words(file.value_of("passes"))) {
      INFO("after " << pass);
      const bool exists = ir::run_pass(module, pass);
      REQUIRE(exists);
      REQUIRE(ir::verify(module) == "");
    }
  } catch (const CompilationAborted&) {
    return file.expect_output(messages_of(compilation), "");
  }
  const std::string text = ir::print(module);
  file.expect_output(messages_of(compilation) + text, "");

  ir::Module reread(compilation);
  REQUIRE(ir::parse(text, reread));
  CHECK(ir::print(reread) == text);
}

const FileTests kTests("ir", ".ir", run);

}  // namespace
}  // namespace hlslc::testing
