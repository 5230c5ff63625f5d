// A C++17 wrapper around hlslc.h, which describes the functions.

#ifndef HLSLC_HLSLC_HPP
#define HLSLC_HLSLC_HPP

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlslc.h"

namespace hlslc {

struct Request {
  std::vector<std::string> arguments;
  std::optional<std::string_view> source;  // or none to read the file that the arguments name
  uint32_t outputs = 0;
  // Returns the file's text, or none if there is no such file. Without one, includes come from disk.
  std::function<std::optional<std::string>(const char* path)> on_include;
  std::function<void(hlslc_binding&)> on_binding;
};

class Result {
 public:
  explicit Result(hlslc_result* result) : result_(result, hlslc_result_destroy) {}

  explicit operator bool() const { return hlslc_result_succeeded(result_.get()) != 0; }
  std::string text(hlslc_output output) const { return hlslc_result_text(result_.get(), output); }
  std::string messages() const { return text(HLSLC_OUTPUT_MESSAGES); }

  std::vector<uint32_t> module() const {
    size_t count = 0;
    const uint32_t* words = hlslc_result_module(result_.get(), &count);
    return {words, words + count};
  }

  // Their strings live as long as this result.
  std::vector<hlslc_diagnostic> diagnostics() const {
    std::vector<hlslc_diagnostic> all;
    while (const hlslc_diagnostic* next = hlslc_result_diagnostic(result_.get(), all.size())) all.push_back(*next);
    return all;
  }

  std::vector<std::string> files() const {
    std::vector<std::string> all;
    while (const char* next = hlslc_result_file(result_.get(), all.size())) all.emplace_back(next);
    return all;
  }

 private:
  std::unique_ptr<hlslc_result, void (*)(hlslc_result*)> result_;
};

// Any number of threads may share one. A callback that throws makes the compilation fail.
class Compiler {
 public:
  Result compile(const Request& request) const {
    std::vector<const char*> arguments;
    arguments.reserve(request.arguments.size());
    for (const std::string& argument : request.arguments) arguments.push_back(argument.c_str());
    hlslc_request plain{};
    plain.struct_size = sizeof plain;
    plain.arguments = arguments.data();
    plain.argument_count = arguments.size();
    if (request.source) {
      plain.source = request.source->empty() ? "" : request.source->data();
      plain.source_size = request.source->size();
    }
    plain.outputs = request.outputs;
    if (request.on_include) plain.on_include = include;
    if (request.on_binding) plain.on_binding = bind;
    plain.user_data = const_cast<Request*>(&request);
    return Result(hlslc_compile(context_.get(), &plain));
  }

 private:
  static void include(void* request, const char* path, hlslc_include* include) {
    const std::optional<std::string> text = static_cast<const Request*>(request)->on_include(path);
    if (text) hlslc_include_provide(include, text->data(), text->size());
  }

  static void bind(void* request, hlslc_binding* binding) {
    static_cast<const Request*>(request)->on_binding(*binding);
  }

  std::shared_ptr<hlslc_context> context_{hlslc_context_create(), hlslc_context_destroy};
};

}  // namespace hlslc

#endif
