#include "tests/harness/compile.h"

#include "driver/options/flag_parser.h"
#include "support/path.h"
#include "tests/harness/catch.h"

namespace hlslc::testing {
namespace {

class FolderFileSystem : public DiskFileSystem {
 public:
  explicit FolderFileSystem(std::string_view root) : root_(root) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override {
    // The expected messages are those of a file system that heeds case.
    if (!kNamesHaveCase && std::ranges::count(list(std::string(folder_of(path))), file_name_of(path)) == 0)
      return nullptr;
    return DiskFileSystem::open(join_path(root_, path));
  }
  std::vector<std::string> list(const std::string& folder) override {
    return DiskFileSystem::list(join_path(root_, folder));
  }

 private:
  std::string root_;
};

driver::Result compile_named(std::string_view name, std::string_view source, std::string_view flags,
                             FileSystem& file_system, IntrinsicRows* lowered = nullptr) {
  std::vector<std::string> arguments = driver::split_arguments(flags);
  arguments.emplace_back(name);
  driver::CommandLine line = driver::parse_command_line(arguments);
  if (!line.errors.empty()) return {.messages = line.errors};
  line.options.lowered_intrinsics = lowered;
  line.products.listing = true;
  line.products.verify_ir = true;
  return driver::compile(line.options, line.products, line.input, std::make_shared<SourceFile>(std::string(source)),
                         file_system);
}

}  // namespace

std::shared_ptr<const SourceFile> MemoryFileSystem::open(const std::string& path) {
  requests.push_back(path);
  const auto found = files.find(simplify_path(path));
  return found == files.end() ? nullptr : std::make_shared<SourceFile>(found->second);
}

driver::Result compile_text(std::string_view source, std::string_view flags, FileSystem& file_system) {
  return compile_named("test.hlsl", source, flags, file_system);
}

driver::Result compile_text(std::string_view source, std::string_view flags) {
  MemoryFileSystem no_files;
  return compile_text(source, flags, no_files);
}

driver::Result compile_file(const TestFile& file, std::string_view flags, IntrinsicRows* lowered) {
  FolderFileSystem file_system(folder_of(file.path));
  return compile_named(file_name_of(file.path), file.input, flags, file_system, lowered);
}

void require_success(const driver::Result& result) {
  INFO(driver::format_messages(result.messages));
  REQUIRE(result.succeeded);
}

}  // namespace hlslc::testing
