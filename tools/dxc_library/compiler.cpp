#include <cstring>

#include "backend/validate.h"
#include "driver/options/command_line.h"
#include "support/compilation.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "tools/dxc_library/object.h"

namespace hlslc::dxc {
namespace {

class HandlerFileSystem : public FileSystem {
 public:
  explicit HandlerFileSystem(IncludeHandler* handler) : handler_(handler) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override {
    // DXC puts "./" before a relative path, and include handlers may rely on it.
    const std::wstring name = widen(is_absolute_path(path) || path.starts_with("../") ? path : "./" + path);
    Blob* found = nullptr;
    if (!handler_ || handler_->load_source(name.c_str(), &found) < 0 || !found) return nullptr;
    const Reference<Blob> blob(found);
    return std::make_shared<const SourceFile>(decode(buffer_of(*blob)));
  }

 private:
  IncludeHandler* handler_;
};

// Always has two outputs: the product, which is empty after a failure, and the messages.
class Outcome final : public Object<Result> {
 public:
  Outcome(bool succeeded, OutputKind kind, Reference<TextBlob> product, std::string messages,
          driver::OutputPaths names = {})
      : succeeded_(succeeded),
        kind_(kind),
        product_(std::move(product)),
        messages_(make_utf8_blob(std::move(messages))),
        names_(std::move(names)) {}

  Status HLSLC_COM_CALL get_status(Status* status) override {
    if (!status) return kNullPointer;
    *status = succeeded_ ? kOk : kFailed;
    return kOk;
  }

  Status HLSLC_COM_CALL get_result(Blob** result) override { return share(*product_, result); }

  Status HLSLC_COM_CALL get_errors(EncodedBlob** errors) override {
    // Clients test for a size of zero to see that there are no messages, so an empty text must have no terminator.
    return guard(errors, [&] { return share(messages_->length() ? *messages_ : *make_blob({}, kUtf8), errors); });
  }

  int HLSLC_COM_CALL has_output(OutputKind kind) override { return kind == kind_ || kind == OutputKind::Errors; }

  Status HLSLC_COM_CALL get_output(OutputKind kind, const Guid& id, void** output, TextBlob** name) override {
    if (name) *name = nullptr;
    return guard(output, [&] {
      if (!has_output(kind)) return kInvalidArgument;
      const std::string& path = kind == kind_ ? names_.module : names_.messages;
      Reference<TextBlob> wide_path = name && !path.empty() ? make_wide_blob(path) : nullptr;
      const Status status = (kind == kind_ ? product_ : messages_)->query_interface(id, output);
      if (name && status == kOk) *name = wide_path.release();
      return status;
    });
  }

  uint32_t HLSLC_COM_CALL output_count() override { return 2; }
  OutputKind HLSLC_COM_CALL output_at(uint32_t index) override {
    return index == 0 ? kind_ : index == 1 ? OutputKind::Errors : OutputKind::None;
  }
  OutputKind HLSLC_COM_CALL primary_output() override { return succeeded_ ? kind_ : OutputKind::Errors; }

 private:
  template <typename Interface>
  static Status share(TextBlob& blob, Interface** output) {
    if (!output) return kNullPointer;
    blob.add_reference();
    *output = &blob;
    return kOk;
  }

  bool first_serves(const Guid& id) const override { return id == Result::kId || id == OperationResult::kId; }

  bool succeeded_;
  OutputKind kind_;
  Reference<TextBlob> product_;
  Reference<TextBlob> messages_;
  driver::OutputPaths names_;  // from -Fo and -Fe, for a client that saves the outputs
};

// Empty if this library can do what the line asks.
MessageText find_refusal(const driver::CommandLine& line) {
  if (line.action != driver::CommandLine::Action::Compile) return msg::action_only_for_program;
  if (line.count_of("-M")) return msg::library_make_rule;
  if (line.products.only_preprocess) return {};
  // Without -spirv the client expects DXIL, and would pass the module to Direct3D.
  if (!line.count_of("-spirv")) return msg::dxil_requested;
  if (line.options.profile.stage == Stage::Effect) return msg::effect_in_dxc_library;
  return {};
}

Reference<Outcome> compile_buffer(const Buffer& source, const std::vector<std::string>& arguments,
                                  IncludeHandler* handler, bool only_preprocess) {
  driver::CommandLine line = driver::parse_command_line(arguments, Compatibility::Dxc, only_preprocess);
  only_preprocess = line.products.only_preprocess;
  if (MessageText refusal = find_refusal(line)) line.errors.push_back(driver::make_message(std::move(refusal)));
  line.warn_of_program_flags({"-Fo", "-Fe", "-Fi"});
  driver::Result result{.messages = line.errors};
  if (line.errors.empty()) {
    HandlerFileSystem files(handler);
    result = driver::compile(line.options, {.only_preprocess = only_preprocess, .verify_ir = line.products.verify_ir},
                             line.input.empty() ? "hlsl.hlsl" : line.input,
                             std::make_shared<const SourceFile>(decode(source)), files);
    result.messages = line.all_messages(std::move(result.messages));
  }
  if (only_preprocess && line.count_of("-Fi") + line.count_of("-Fo") > 0)
    line.outputs.module = line.outputs.preprocessed;
  Reference<TextBlob> product = only_preprocess
                                    ? make_utf8_blob(std::move(result.preprocessed))
                                    : make_blob(std::string(driver::bytes_of(result.module)), kUnknownEncoding);
  return Reference<Outcome>(
      new Outcome(result.succeeded, only_preprocess ? OutputKind::Hlsl : OutputKind::Object, std::move(product),
                  driver::format_messages(result.messages, line.message_format, line.colour.value_or(false)),
                  std::move(line.outputs)));
}

// Empty if the buffer is not a module.
std::string listing_of(const Buffer& buffer) {
  std::vector<uint32_t> words(buffer.size / sizeof(uint32_t));
  if (words.empty() || !buffer.data) return {};
  std::memcpy(words.data(), buffer.data, words.size() * sizeof(uint32_t));
  const Options options{.target = {.environment = Environment::Vulkan1_3}};
  Compilation compilation(options);
  return backend::disassemble(compilation, words);
}

class ShaderCompiler final : public Object<Compiler2, Compiler3, VersionInfo> {
 public:
  Status HLSLC_COM_CALL compile(const Buffer* source, WideList arguments, uint32_t argument_count,
                                IncludeHandler* handler, const Guid& id, void** result) override {
    return guard(result, [&] {
      if (!source || (!arguments && argument_count > 0)) return kInvalidArgument;
      const std::vector<std::string> joined =
          join_arguments(nullptr, nullptr, nullptr, arguments, argument_count, nullptr, 0);
      return compile_buffer(*source, joined, handler, false)->query_interface(id, result);
    });
  }

  Status HLSLC_COM_CALL disassemble(const Buffer* module, const Guid& id, void** result) override {
    return guard(result, [&] {
      const std::string listing = module ? listing_of(*module) : "";
      if (listing.empty()) return kInvalidArgument;
      return Reference<Outcome>(new Outcome(true, OutputKind::Disassembly, make_utf8_blob(listing), {}))
          ->query_interface(id, result);
    });
  }

  Status HLSLC_COM_CALL compile_blob(Blob* source, const wchar_t* source_name, const wchar_t* entry_point,
                                     const wchar_t* profile, WideList arguments, uint32_t argument_count,
                                     const Define* defines, uint32_t define_count, IncludeHandler* handler,
                                     OperationResult** result) override {
    return guard(result, [&] {
      if (!source || (!arguments && argument_count > 0) || (!defines && define_count > 0)) return kInvalidArgument;
      const std::vector<std::string> joined =
          join_arguments(source_name, entry_point, profile, arguments, argument_count, defines, define_count);
      *result = compile_buffer(buffer_of(*source), joined, handler, false).release();
      return kOk;
    });
  }

  Status HLSLC_COM_CALL preprocess_blob(Blob* source, const wchar_t* source_name, WideList arguments,
                                        uint32_t argument_count, const Define* defines, uint32_t define_count,
                                        IncludeHandler* handler, OperationResult** result) override {
    return guard(result, [&] {
      if (!source || (!arguments && argument_count > 0) || (!defines && define_count > 0)) return kInvalidArgument;
      const std::vector<std::string> joined =
          join_arguments(source_name, nullptr, nullptr, arguments, argument_count, defines, define_count);
      *result = compile_buffer(buffer_of(*source), joined, handler, true).release();
      return kOk;
    });
  }

  Status HLSLC_COM_CALL disassemble_blob(Blob* module, EncodedBlob** listing) override {
    return guard(listing, [&] {
      const std::string text = module ? listing_of(buffer_of(*module)) : "";
      if (text.empty()) return kInvalidArgument;
      *listing = make_utf8_blob(text).release();
      return kOk;
    });
  }

  // A SPIR-V module holds its own debug information.
  Status HLSLC_COM_CALL compile_blob_with_debug(Blob* source, const wchar_t* source_name, const wchar_t* entry_point,
                                                const wchar_t* profile, WideList arguments, uint32_t argument_count,
                                                const Define* defines, uint32_t define_count, IncludeHandler* handler,
                                                OperationResult** result, wchar_t** debug_name,
                                                Blob** debug_database) override {
    if (debug_name) *debug_name = nullptr;
    if (debug_database) *debug_database = nullptr;
    return compile_blob(source, source_name, entry_point, profile, arguments, argument_count, defines, define_count,
                        handler, result);
  }

  // As in __DXC_VERSION_MAJOR and __DXC_VERSION_MINOR.
  Status HLSLC_COM_CALL get_version(uint32_t* major, uint32_t* minor) override {
    if (!major || !minor) return kNullPointer;
    *major = 1;
    *minor = 9;
    return kOk;
  }

  Status HLSLC_COM_CALL get_flags(uint32_t* flags) override {
    if (!flags) return kNullPointer;
    *flags = 0;
    return kOk;
  }

 private:
  bool first_serves(const Guid& id) const override { return id == Compiler2::kId || id == Compiler::kId; }
};

Reference<Unknown> make_object(const Guid& kind) {
  if (kind == kCompilerClass) return Reference<Unknown>(static_cast<Compiler3*>(new ShaderCompiler));
  if (kind == kUtilsClass) return make_utils();
  return kind == kArgumentsClass ? make_arguments() : nullptr;
}

}  // namespace

#ifdef _WIN32
#define HLSLC_DXC_EXPORT extern "C" __declspec(dllexport)
#else
#define HLSLC_DXC_EXPORT extern "C" __attribute__((visibility("default")))
#endif

HLSLC_DXC_EXPORT Status HLSLC_COM_CALL DxcCreateInstance(const Guid& kind, const Guid& id, void** object) {
  return guard(object, [&] {
    const Reference<Unknown> made = make_object(kind);
    return made ? made->query_interface(id, object) : kUnknownClass;
  });
}

// The allocator is not used.
HLSLC_DXC_EXPORT Status HLSLC_COM_CALL DxcCreateInstance2(Allocator*, const Guid& kind, const Guid& id, void** object) {
  return DxcCreateInstance(kind, id, object);
}

}  // namespace hlslc::dxc
