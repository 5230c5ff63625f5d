#include "tests/fuzz/shader_input.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "driver/options/flag_parser.h"
#include "support/path.h"

namespace hlslc::fuzz {
namespace {

constexpr std::string_view kFlagsMark = "// flags:";
constexpr std::string_view kFileMark = "\n// file: ";

std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + separator.size(), text.size()));
  return part;
}

class InputFiles : public FileSystem {
 public:
  explicit InputFiles(std::string_view sections) {
    while (!sections.empty()) {
      std::string_view section = take_until(sections, kFileMark);
      const std::string name(take_until(section, "\n"));
      files_[name] = std::make_shared<const SourceFile>(std::string(section));
    }
  }

  std::shared_ptr<const SourceFile> open(const std::string& path) override {
    const auto found = files_.find(simplify_path(path));
    return found == files_.end() ? nullptr : found->second;
  }

  std::vector<std::string> list(const std::string& /*folder*/) override {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& [name, file] : files_) names.push_back(name);
    return names;
  }

 private:
  std::map<std::string, std::shared_ptr<const SourceFile>> files_;
};

driver::CommandLine read_flags(std::string_view input) {
  const std::string_view line = take_until(input, "\n");
  std::vector<std::string> arguments;
  if (line.starts_with(kFlagsMark)) arguments = driver::split_arguments(line.substr(kFlagsMark.size()));
  remove_response_files(arguments);
  arguments.emplace_back("main.hlsl");
  return driver::parse_command_line(arguments);
}

// Inline SPIR-V is passed on unchecked, so that there the validator is what finds the user's errors.
bool has_inline_spirv(std::string_view input) {
  return std::ranges::any_of(std::array{"vk::ext_", "vk::Spirv", "vk::spvexecutionmode"},
                             [&](const char* word) { return input.find(word) != input.npos; });
}

std::string find_fault_in_result(const driver::Result& result, std::string_view input) {
  bool has_error = false;
  for (const driver::Message& message : result.messages) {
    if (message.severity != Severity::Error) continue;
    has_error = true;
    if (!message.file.empty()) continue;
    const bool is_invalid = message.text.starts_with("the generated SPIR-V is invalid") && !has_inline_spirv(input);
    if (is_invalid || message.text.starts_with("internal error")) return message.text;
  }
  if (has_error == result.succeeded) return has_error ? "success, with an error" : "failure, with no error";
  for (const std::string* json : {&result.reflection, &result.effect_manifest}) {
    if (!json->empty() && !nlohmann::json::accept(*json)) return "an output is not JSON";
  }
  return find_fault_in_messages(result.messages);
}

}  // namespace

std::string find_fault(std::string_view input, Job job) {
  driver::CommandLine line = read_flags(input);
  if (!line.errors.empty()) return find_fault_in_messages(line.errors);
  line.options.validate = true;
  if (job == Job::CompileEffect) line.options.profile.stage = Stage::Effect;
  const driver::Products products{.only_preprocess = job == Job::Preprocess,
                                  .listing = true,
                                  .reflection = true,
                                  .reflection_header = true,
                                  .verify_ir = true};
  std::string_view sections = input;
  const auto source = std::make_shared<const SourceFile>(std::string(take_until(sections, kFileMark)));
  InputFiles files(sections);
  const auto compile = [&] { return driver::compile(line.options, products, "main.hlsl", source, files); };
  const driver::Result result = compile();
  if (job == Job::Preprocess) {
    // The second reader of a file replays a shared scan of it.
    const driver::Result again = compile();
    if (again.preprocessed != result.preprocessed ||
        driver::format_messages(again.messages) != driver::format_messages(result.messages)) {
      return "a shared scan gives another result";
    }
  }
  return find_fault_in_result(result, input);
}

std::string find_fault_in_messages(std::span<const driver::Message> messages) {
  if (messages.empty()) return {};
  const std::string text = driver::format_messages(messages);
  if (std::any_of(text.begin(), text.end(), [](char c) { return c != '\n' && c >= 0 && c < ' '; })) {
    return "a message holds a control character";
  }
  return nlohmann::json::accept(driver::format_sarif(messages)) ? "" : "the SARIF log is not JSON";
}

void remove_response_files(std::vector<std::string>& arguments) {
  std::erase_if(arguments, [](const std::string& argument) { return argument.starts_with('@'); });
}

void require_no_fault(std::string_view fault) {
  if (fault.empty()) return;
  platform::write_stream(platform::Stream::Error, format_text("FAULT: {}\n", fault));
  std::abort();
}

}  // namespace hlslc::fuzz
