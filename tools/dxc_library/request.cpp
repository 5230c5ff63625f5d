#include "tools/dxc_library/request.h"

#include <cstring>

#include "backend/validate.h"
#include "driver/options/command_line.h"
#include "driver/real_dxc.h"
#include "support/compilation.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "tools/dxc_library/blob.h"
#include "tools/dxc_library/real_library.h"

namespace hlslc::dxc {
namespace {

using driver::TextEncoding;

std::shared_ptr<const SourceFile> read_source(const Buffer& buffer, TextEncoding usual) {
  const TextEncoding assumed = buffer.encoding == kUnknownEncoding ? usual : TextEncoding::Utf8;
  return std::make_shared<const SourceFile>(driver::assume_encoding(decode(buffer), assumed));
}

class HandlerFileSystem : public FileSystem {
 public:
  HandlerFileSystem(IncludeHandler* handler, TextEncoding encoding) : handler_(handler), encoding_(encoding) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override {
    // DXC puts "./" before a relative path, and include handlers may rely on it.
    const std::wstring name = widen(is_absolute_path(path) || path.starts_with("../") ? path : "./" + path);
    Blob* found = nullptr;
    if (!handler_ || handler_->load_source(name.c_str(), &found) < 0 || !found) return nullptr;
    const Reference<Blob> blob(found);
    return read_source(buffer_of(*blob), encoding_);
  }

 private:
  IncludeHandler* handler_;
  TextEncoding encoding_;
};

struct Output {
  OutputKind kind;
  Reference<TextBlob> blob;
  Reference<TextBlob> name;  // from -Fo, -Fi or -Fe, for a client that saves it
};

// The first output is the product, which is empty after a failure. Arguments that are wrong give only messages.
class Outcome final : public Object<Result> {
 public:
  explicit Outcome(Status status) : status_(status) {}

  void add(OutputKind kind, Reference<TextBlob> blob, std::string_view name = {}) {
    outputs_.push_back({kind, std::move(blob), name.empty() ? nullptr : make_text_blob(name, driver::kWideText)});
  }

  Status HLSLC_COM_CALL get_status(Status* status) override {
    if (!status) return kNullPointer;
    *status = status_;
    return kOk;
  }

  Status HLSLC_COM_CALL get_result(Blob** result) override { return share(find(primary_output()), result); }
  Status HLSLC_COM_CALL get_errors(EncodedBlob** errors) override { return share(find(OutputKind::Errors), errors); }
  int HLSLC_COM_CALL has_output(OutputKind kind) override { return find(kind) != nullptr; }

  Status HLSLC_COM_CALL get_output(OutputKind kind, const Guid& id, void** output, TextBlob** name) override {
    if (name) *name = nullptr;
    return guard(output, [&] {
      const Output* found = find(kind);
      if (!found) return kInvalidArgument;
      const Status status = found->blob->query_interface(id, output);
      if (name && status == kOk && found->name) *name = query<TextBlob>(*found->name, TextBlob::kWideId).release();
      return status;
    });
  }

  uint32_t HLSLC_COM_CALL output_count() override { return static_cast<uint32_t>(outputs_.size()); }
  OutputKind HLSLC_COM_CALL output_at(uint32_t index) override {
    return index < outputs_.size() ? outputs_[index].kind : OutputKind::None;
  }
  OutputKind HLSLC_COM_CALL primary_output() override {
    return outputs_[0].kind == OutputKind::Errors ? OutputKind::None : outputs_[0].kind;
  }

 private:
  const Output* find(OutputKind kind) const {
    const auto found = std::ranges::find(outputs_, kind, &Output::kind);
    return found == outputs_.end() ? nullptr : &*found;
  }

  template <typename Interface>
  static Status share(const Output* output, Interface** blob) {
    if (!blob) return kNullPointer;
    *blob = output ? output->blob.get() : nullptr;
    if (output) output->blob->add_reference();
    return kOk;
  }

  bool first_serves(const Guid& id) const override { return id == Result::kId || id == OperationResult::kId; }

  Status status_;
  std::vector<Output> outputs_;
};

// Empty if this library can do what the line asks.
MessageText find_refusal(const driver::CommandLine& line) {
  if (line.action != driver::CommandLine::Action::Compile) return msg::action_only_for_program;
  // Without -spirv the client expects DXIL, and would pass the module to Direct3D.
  if (!line.count_of("-spirv") && (!line.products.only_preprocess || !driver::named_dxc().empty())) {
    if (MessageText problem = forwarding_problem()) return problem;
    return msg::dxil_requested;
  }
  if (line.options.profile.stage == Stage::Effect && !line.products.only_preprocess) return msg::effect_in_dxc_library;
  return {};
}

void add_product(Outcome& outcome, const driver::CommandLine& line, const driver::Result& result) {
  if (line.count_of("-M")) {
    const std::string rule = driver::format_dependencies(line.dependency_target, result.files_read);
    outcome.add(OutputKind::Text, make_text_blob(rule, line.encoding));
  } else if (line.products.only_preprocess) {
    outcome.add(OutputKind::Hlsl, make_text_blob(result.preprocessed, line.encoding), line.outputs.preprocessed);
  } else {
    outcome.add(OutputKind::Object, make_binary_blob(std::string(driver::bytes_of(result.module))),
                line.outputs.module);
  }
}

}  // namespace

Reference<Result> compile_buffer(driver::Compiler& compiler, const Buffer& source,
                                 const std::vector<std::string>& arguments, IncludeHandler* handler,
                                 bool only_preprocess) {
  driver::CommandLine line = driver::parse_command_line(arguments, Compatibility::Dxc, only_preprocess);
  if (MessageText refusal = find_refusal(line)) line.errors.push_back(driver::make_message(std::move(refusal)));
  line.warn_of_program_flags({"-Fo", "-Fe", "-Fi", "-M", "-MT", "-encoding"});
  driver::Result result{.messages = line.errors};
  if (line.errors.empty()) {
    HandlerFileSystem files(handler, line.encoding);
    const driver::Products products{.only_preprocess = line.products.only_preprocess,
                                    .verify_ir = line.products.verify_ir};
    result = compiler.compile(line.options, products, line.input.empty() ? "hlsl.hlsl" : line.input,
                              read_source(source, line.encoding), files);
    result.messages = line.all_messages(std::move(result.messages));
  }
  Reference<Outcome> outcome(new Outcome(result.succeeded ? kOk : line.errors.empty() ? kFailed : kInvalidArgument));
  if (line.errors.empty()) add_product(*outcome, line, result);
  const std::string messages =
      driver::format_messages(result.messages, line.message_format, line.colour.value_or(false));
  outcome->add(OutputKind::Errors, make_text_blob(messages, line.encoding), line.outputs.messages);
  return outcome;
}

bool is_spirv(const Buffer& buffer) {
  return buffer.data && buffer.size >= 4 && std::memcmp(buffer.data, "\x03\x02\x23\x07", 4) == 0;
}

Reference<Result> disassemble_buffer(const Buffer& module) {
  if (!is_spirv(module)) return nullptr;
  std::vector<uint32_t> words(module.size / sizeof(uint32_t));
  std::memcpy(words.data(), module.data, words.size() * sizeof(uint32_t));
  const Options options{.target = {.environment = Environment::Vulkan1_3}};
  Compilation compilation(options);
  const std::string listing = backend::disassemble(compilation, words);
  if (listing.empty()) return nullptr;
  Reference<Outcome> outcome(new Outcome(kOk));
  outcome->add(OutputKind::Disassembly, make_text_blob(listing));
  outcome->add(OutputKind::Errors, make_text_blob(""));
  return outcome;
}

}  // namespace hlslc::dxc
