#include <spirv-tools/libspirv.h>

#include <unordered_map>
#include <vector>

#include "backend/spirv/debug_enumerants.h"
#include "backend/spirv/reader.h"
#include "backend/validate.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"
#include "support/text.h"

namespace hlslc::backend {
namespace {

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_until(text, '\n'));
  return lines;
}

// Works out, from a module's debug information, which source line to quote before each instruction of its functions.
class SourceComments {
 public:
  SourceComments(const Compilation& compilation, std::span<const uint32_t> words)
      : main_file_(compilation.sources.main_file()) {
    for (const SpirvInstruction instruction : SpirvReader(words)) {
      if (instruction.opcode == spv::OpFunction || !comments_.empty()) comments_.emplace_back();
      read(instruction.opcode, instruction.operands);
    }
  }

  const std::vector<std::string>& by_instruction() const { return comments_; }

 private:
  struct File {
    std::string text;
    std::vector<std::string_view> lines;
  };

  void read(uint32_t opcode, std::span<const uint32_t> operands) {
    if (opcode == spv::OpString) {
      strings_[operands[0]] = read_string(operands.subspan(1));
    } else if (opcode == spv::OpSource && operands.size() > 3) {
      (open_file_ = &files_[operands[2]])->text = read_string(operands.subspan(3));
    } else if (opcode == spv::OpSourceContinued && open_file_) {
      open_file_->text += read_string(operands);
    } else if (opcode == spv::OpConstant) {
      numbers_[operands[1]] = operands[2];
    } else if (opcode == spv::OpLine) {
      quote(operands[0], operands[1]);
    } else if (opcode == spv::OpExtInstImport) {
      const std::string name = read_string(operands.subspan(1));
      if (name == debug::kNonSemanticSet || name == debug::kOpenClSet) debug_set_ = operands[0];
    } else if (opcode == spv::OpExtInst && operands[2] == debug_set_) {
      read_debug_instruction(operands[1], operands[3], operands.subspan(4));
    }
  }

  void read_debug_instruction(uint32_t id, uint32_t instruction, std::span<const uint32_t> operands) {
    if (instruction == debug::Source) {
      numbers_[id] = operands[0];
      if (operands.size() > 1) (open_file_ = &files_[operands[0]])->text = strings_[operands[1]];
    } else if (instruction == debug::SourceContinued && open_file_) {
      open_file_->text += strings_[operands[0]];
    } else if (instruction == debug::Line) {
      quote(numbers_[operands[0]], numbers_[operands[1]]);
    }
  }

  void quote(uint32_t file_name, uint32_t line) {
    if (comments_.empty() || (file_name == last_file_ && line == last_line_)) return;
    last_file_ = file_name;
    last_line_ = line;
    File& file = files_[file_name];
    if (file.lines.empty()) {
      file.lines = split_lines(strings_[file_name] == main_file_.file ? main_file_.file_text : file.text);
    }
    if (line == 0 || line > file.lines.size()) return;
    std::string_view text = file.lines[line - 1];
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (text.ends_with('\r')) text.remove_suffix(1);
    comments_.back() = format_text("; {}:{}: {}\n", strings_[file_name], line, text);
  }

  SourcePosition main_file_;
  std::unordered_map<uint32_t, std::string> strings_;
  std::unordered_map<uint32_t, uint32_t> numbers_;  // a constant's value, or the name of a debug source
  std::unordered_map<uint32_t, File> files_;        // by the id of the name
  File* open_file_ = nullptr;
  uint32_t debug_set_ = 0;
  uint32_t last_file_ = 0;
  uint32_t last_line_ = 0;
  std::vector<std::string> comments_;
};

// Functions come last in a module and take one line per instruction, so the comments pair with the text's last lines.
std::string interleave(std::string_view assembly, const std::vector<std::string>& comments) {
  const std::vector<std::string_view> lines = split_lines(assembly);
  std::string text;
  for (size_t i = 0; i < lines.size(); ++i) {
    const size_t from_end = lines.size() - i;
    if (from_end <= comments.size()) text += comments[comments.size() - from_end];
    text.append(lines[i]).push_back('\n');
  }
  return text;
}

}  // namespace

std::string disassemble(Compilation& compilation, std::span<const uint32_t> words) {
  const spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  if (compilation.options.colours_listing) options |= SPV_BINARY_TO_TEXT_OPTION_COLOR;
  if (compilation.options.lists_offsets) options |= SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET;
  spv_text assembly = nullptr;
  spv_diagnostic diagnostic = nullptr;
  std::string text;
  if (spvBinaryToText(context, words.data(), words.size(), options, &assembly, &diagnostic) == SPV_SUCCESS) {
    text = interleave({assembly->str, assembly->length}, SourceComments(compilation, words).by_instruction());
  } else {
    compilation.diagnostics.report({}, msg::cannot_disassemble(diagnostic ? diagnostic->error : ""));
  }
  spvTextDestroy(assembly);
  spvDiagnosticDestroy(diagnostic);
  spvContextDestroy(context);
  return text;
}

std::string capability_name(uint32_t capability) {
  constexpr uint32_t kVersion = 0x10000;
  const uint32_t words[] = {spv::MagicNumber, kVersion, 0, 1, 0, 2 << 16 | spv::OpCapability, capability};
  const spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_text assembly = nullptr;
  std::string name;
  if (spvBinaryToText(context, words, std::size(words), SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &assembly, nullptr) ==
      SPV_SUCCESS) {
    std::string_view line(assembly->str, assembly->length);
    take_until(line, ' ');
    name = take_until(line, '\n');
  }
  spvTextDestroy(assembly);
  spvContextDestroy(context);
  return name;
}

}  // namespace hlslc::backend
