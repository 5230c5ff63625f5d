#include <hlslc/hlslc.h>

#include "driver/compiler.h"
#include "driver/effect/evaluate.h"
#include "driver/file_cache.h"
#include "driver/options/command_line.h"
#include "driver/version.h"
#include "support/messages/driver.h"

struct hlslc_context {
  hlslc::driver::FileCache files;
  hlslc::driver::Compiler compiler;
};

struct hlslc_include {
  const std::string& path;
  hlslc::FileSystem& disk;
  std::shared_ptr<const hlslc::SourceFile> file;
  bool ran_out_of_memory = false;
};

struct hlslc_result {
  hlslc::driver::Result compiled;
  std::string messages;
  std::vector<hlslc_diagnostic> diagnostics;
};

namespace hlslc::driver {
namespace {

// The size of hlslc_request in the first release. Later releases only append to it.
constexpr size_t kSmallestRequest = offsetof(hlslc_request, user_data) + sizeof(void*);

static_assert(HLSLC_NOTE == static_cast<int>(Severity::Note) && HLSLC_ERROR == static_cast<int>(Severity::Error));

class CallbackFileSystem : public FileSystem {
 public:
  CallbackFileSystem(const hlslc_request& request, FileSystem& disk) : request_(request), disk_(disk) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override {
    if (!request_.on_include) return disk_.open(path);
    hlslc_include include{path, disk_};
    request_.on_include(request_.user_data, path.c_str(), &include);
    if (include.ran_out_of_memory) throw std::bad_alloc();
    return include.file;
  }

  std::vector<std::string> list(const std::string& folder) override {
    return request_.on_include ? std::vector<std::string>() : disk_.list(folder);
  }

 private:
  const hlslc_request& request_;
  FileSystem& disk_;
};

void resolve_binding(void* context, const BindingQuery& query, BindingSlot& slot) {
  const auto& request = *static_cast<const hlslc_request*>(context);
  const std::string name(query.name);
  const int32_t number = query.register_number ? static_cast<int32_t>(*query.register_number) : -1;
  hlslc_binding binding{name.c_str(), query.register_class, number, query.space, query.is_counter,
                        slot.set,     slot.binding};
  request.on_binding(request.user_data, &binding);
  slot = {binding.set, binding.binding};
}

Result failure(MessageText text) { return {.messages = {driver::make_message(std::move(text))}}; }

CommandLine read_request(hlslc_request& request) {
  std::vector<std::string> arguments;
  for (const char* argument : std::span(request.arguments, request.argument_count)) {
    if (argument) arguments.emplace_back(argument);
  }
  CommandLine line =
      parse_command_line(arguments, Compatibility::Dxc, (request.outputs & HLSLC_OUTPUT_PREPROCESSED) != 0);
  line.warn_of_program_flags({"-Cc", "-No"});
  line.products.listing = (request.outputs & HLSLC_OUTPUT_LISTING) != 0;
  line.products.reflection = (request.outputs & HLSLC_OUTPUT_REFLECTION) != 0;
  line.products.reflection_header = (request.outputs & HLSLC_OUTPUT_REFLECTION_HEADER) != 0;
  if (request.on_binding) line.options.bindings.resolver = {resolve_binding, &request};
  return line;
}

Result compile_request(const CommandLine& line, const hlslc_request& request, hlslc_context* context) {
  if (!line.errors.empty()) return {.messages = line.errors};
  if (line.action != CommandLine::Action::Compile) return failure(msg::action_only_for_program);
  DiskFileSystem disk;
  CallbackFileSystem files(request, context ? context->files : disk);
  const auto compile_source = [&](const std::string& path, std::shared_ptr<const SourceFile> source) {
    if (context) return context->compiler.compile(line.options, line.products, path, std::move(source), files);
    return compile(line.options, line.products, path, std::move(source), files);
  };
  if (request.source) {
    Result result =
        compile_source(line.input.empty() ? "<source>" : line.input,
                       std::make_shared<const SourceFile>(std::string(request.source, request.source_size)));
    result.files_read.erase(result.files_read.begin());
    return result;
  }
  if (line.input.empty()) return failure(msg::request_without_source);
  std::shared_ptr<const SourceFile> source = files.open(line.input);
  if (!source) return failure(msg::cannot_read(line.input));
  return compile_source(line.input, std::move(source));
}

void fill_result(hlslc_result& result, hlslc_context* context, const hlslc_request* given) {
  CommandLine line;
  try {
    if (!given || given->struct_size < kSmallestRequest) {
      result.compiled = failure(msg::bad_request);
    } else {
      hlslc_request request = *given;
      line = read_request(request);
      result.compiled = compile_request(line, request, context);
      result.compiled.messages = line.all_messages(std::move(result.compiled.messages));
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& exception) {
    result.compiled = failure(msg::exception_with_cause(exception.what()));
  } catch (...) {
    result.compiled = failure(msg::unknown_exception);
  }
  result.messages = format_messages(result.compiled.messages, line.message_format, line.colour.value_or(false));
  for (const Message& message : result.compiled.messages) {
    result.diagnostics.push_back({static_cast<hlslc_severity>(message.severity), message.text.c_str(),
                                  message.warning_name.c_str(), message.file.c_str(), message.line, message.column,
                                  message.end_column});
  }
}

template <typename Open>
void answer(hlslc_include* include, Open&& open) {
  try {
    include->file = open();
  } catch (const std::exception&) {
    include->ran_out_of_memory = true;
  }
}

}  // namespace
}  // namespace hlslc::driver

const char* hlslc_version() { return hlslc::driver::version(); }

hlslc_context* hlslc_context_create() { return new (std::nothrow) hlslc_context; }

void hlslc_context_destroy(hlslc_context* context) { delete context; }

hlslc_result* hlslc_compile(hlslc_context* context, const hlslc_request* request) {
  try {
    auto result = std::make_unique<hlslc_result>();
    hlslc::driver::fill_result(*result, context, request);
    return result.release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void hlslc_include_provide(hlslc_include* include, const char* text, size_t size) {
  hlslc::driver::answer(
      include, [&] { return std::make_shared<const hlslc::SourceFile>(std::string(std::string_view(text, size))); });
}

void hlslc_include_from_disk(hlslc_include* include) {
  hlslc::driver::answer(include, [&] { return include->disk.open(include->path); });
}

int hlslc_result_succeeded(const hlslc_result* result) { return result && result->compiled.succeeded; }

const uint32_t* hlslc_result_module(const hlslc_result* result, size_t* word_count) {
  const size_t count = result ? result->compiled.module.size() : 0;
  if (word_count) *word_count = count;
  return count ? result->compiled.module.data() : nullptr;
}

const uint32_t* hlslc_result_effect_module(const hlslc_result* result, size_t index, size_t* word_count) {
  const bool exists = result && index < result->compiled.effect_modules.size();
  if (word_count) *word_count = exists ? result->compiled.effect_modules[index].words.size() : 0;
  return exists ? result->compiled.effect_modules[index].words.data() : nullptr;
}

int hlslc_evaluate(const char* expression, hlslc_parameter_callback read, void* user_data, double* value) {
  if (!expression || !read || !value) return 0;
  try {
    const std::optional<double> found = hlslc::driver::evaluate_expression(
        expression,
        [&](const std::string& parameter, uint32_t element) { return read(user_data, parameter.c_str(), element); });
    if (found) *value = *found;
    return found.has_value();
  } catch (...) {
    return 0;
  }
}

const char* hlslc_result_text(const hlslc_result* result, hlslc_output output) {
  if (!result) return output == HLSLC_OUTPUT_MESSAGES ? "hlslc: error: out of memory\n" : "";
  switch (output) {
    case HLSLC_OUTPUT_MESSAGES: return result->messages.c_str();
    case HLSLC_OUTPUT_PREPROCESSED: return result->compiled.preprocessed.c_str();
    case HLSLC_OUTPUT_EFFECT: return result->compiled.effect_manifest.c_str();
    case HLSLC_OUTPUT_LISTING: return result->compiled.listing.c_str();
    case HLSLC_OUTPUT_REFLECTION: return result->compiled.reflection.c_str();
    case HLSLC_OUTPUT_REFLECTION_HEADER: return result->compiled.reflection_header.c_str();
  }
  return "";
}

const hlslc_diagnostic* hlslc_result_diagnostic(const hlslc_result* result, size_t index) {
  return result && index < result->diagnostics.size() ? &result->diagnostics[index] : nullptr;
}

const char* hlslc_result_file(const hlslc_result* result, size_t index) {
  return result && index < result->compiled.files_read.size() ? result->compiled.files_read[index].c_str() : nullptr;
}

void hlslc_result_destroy(hlslc_result* result) { delete result; }
