#include "tools/cook/config.h"

#include <algorithm>

#include "driver/options/flag_parser.h"
#include "support/messages/cook.h"
#include "support/messages/driver.h"
#include "support/messages/preprocess.h"
#include "support/path.h"
#include "support/text.h"
#include "tools/cook/product.h"

namespace hlslc::cook {
namespace {

// `//` starts a comment only at the start of a word, so that a path may contain it.
std::string_view without_comment(std::string_view line) {
  for (size_t at = line.find("//"); at != line.npos; at = line.find("//", at + 1)) {
    if (at == 0 || line[at - 1] == ' ') return line.substr(0, at);
  }
  return line;
}

// Replaces no-break spaces, in UTF-8 or Latin-1, which text pasted from a web page often has. Those in quotes stay,
// since they may be part of a name.
std::string with_plain_spaces(std::string_view line) {
  std::string plain;
  for (bool quoted = false; !line.empty();) {
    const std::string_view character = line.substr(0, std::max<size_t>(utf8_length(line), 1));
    line.remove_prefix(character.size());
    quoted ^= character == "\"";
    const bool is_space = character == "\u00A0" || character == "\xA0" || character == "\t" || character == "\f";
    plain += is_space && !quoted ? " " : character;
  }
  return plain;
}

class Conditionals {
 public:
  explicit Conditionals(std::span<const MacroDefinition> macros) : macros_(macros) {}

  bool active() const { return open_.empty() || (open_.back().outer_active && open_.back().chosen); }
  uint32_t unclosed_line() const { return open_.empty() ? 0 : open_.back().line; }

  // `words` follow the `#`. Returns what is wrong with them, if anything.
  MessageText apply(uint32_t line, const std::vector<std::string>& words) {
    const std::string name = words.empty() ? "" : words[0];
    const std::string operand = words.size() == 2 ? words[1] : "";
    if (name == "ifdef" && !operand.empty()) {
      const auto is_operand = [&](const MacroDefinition& macro) { return macro.name == operand; };
      open_.push_back({line, active(), std::any_of(macros_.begin(), macros_.end(), is_operand)});
    } else if (name == "if" && (operand == "0" || operand == "1")) {
      open_.push_back({line, active(), operand == "1"});
    } else if (name != "else" && name != "endif") {
      return msg::bad_config_directive;
    } else if (open_.empty()) {
      return msg::directive_without_if(name);
    } else if (name == "else") {
      open_.back().chosen = !open_.back().chosen;
    } else {
      open_.pop_back();
    }
    return {};
  }

 private:
  struct Open {
    uint32_t line;
    bool outer_active;
    bool chosen;
  };

  std::span<const MacroDefinition> macros_;
  std::vector<Open> open_;
};

// Returns what is wrong with the option, if anything.
MessageText apply_option(Permutation& permutation, std::string_view name, const std::string& value) {
  if (name == "-T" || name == "--profile") {
    permutation.stage = value;
  } else if (name == "-E" || name == "--entryPoint") {
    permutation.entry = value;
  } else if (name == "-D" || name == "--define") {
    permutation.defines.push_back(value);
  } else if (name == "-O" || name == "--optimization") {
    permutation.flags.push_back("-O" + value);
  } else if (name == "-m" || name == "--shaderModel") {
    permutation.model = value;
  } else if (name == "-o" || name == "--output") {
    permutation.output_folder = value;
  } else if (name == "-s" || name == "--outputSuffix") {
    permutation.suffix = value;
  } else if (name == "--pipeline") {
    permutation.pipelines.push_back(value);
  } else if (name == "--compilerSPIRV") {
    permutation.compiler = value;
  } else if (name == "-X" || name == "--compilerOptions" || name == "--compilerOptionsSPIRV") {
    for (std::string& flag : driver::split_arguments(value)) permutation.flags.push_back(std::move(flag));
  } else if (name != "--compilerOptionsDXIL" && name != "--compilerOptionsDXBC" && name != "--compilerDXIL" &&
             name != "--metalShaderConverterOptions") {
    return msg::unknown_config_option(name);
  }
  return {};
}

MessageText read_options(Permutation& permutation, std::span<const std::string> words, ConfigDialect dialect) {
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!word.starts_with('-')) return msg::expected_config_option(word);
    const bool is_long = word.starts_with("--");
    const size_t name_size = std::min(is_long ? word.find('=') : 2, word.size());
    const bool is_joined = name_size < word.size();
    const std::string_view name = std::string_view(word).substr(0, name_size);
    if (dialect == ConfigDialect::Cook && (name == "--noRegShifts" || name == "--compilerSPIRV"))
      return msg::config_option_needs_shadermake(name);
    if (name == "--noRegShifts") {
      if (is_joined) return msg::bad_option_value(name, "no value", word.substr(name_size + 1));
      permutation.no_shifts = true;
      continue;
    }
    const bool lacks_value = !is_joined && i + 1 == words.size();
    const std::string value = lacks_value ? "" : is_joined ? word.substr(name_size + (is_long ? 1 : 0)) : words[++i];
    if (MessageText error = apply_option(permutation, name, value); error) return error;
    if (lacks_value) return msg::option_needs_value(word);
  }
  // The cook does not track response files named here, so it would miss their changes.
  const auto names_file = [](const std::string& argument) { return argument.starts_with('@'); };
  if (std::ranges::any_of(permutation.flags, names_file) || std::ranges::any_of(permutation.defines, names_file) ||
      names_file(permutation.entry) || names_file(permutation.stage)) {
    return msg::response_file_in_config;
  }
  const size_t model_start = permutation.stage.find('_');
  if (model_start != std::string::npos && !permutation.model.empty() &&
      permutation.stage.substr(model_start + 1) != permutation.model) {
    return msg::shader_models_differ(permutation.stage, permutation.model);
  }
  return permutation.stage.empty() ? msg::config_line_without_stage : MessageText{};
}

}  // namespace

std::string Permutation::profile(const std::string& default_model) const {
  if (stage.find('_') != stage.npos) return stage;
  return stage + '_' + (model.empty() ? default_model : model);
}

bool stays_inside(std::string_view path) {
  if (is_absolute_path(path) || path.find(':') != path.npos) return false;
  const std::string simple = simplify_path(path);
  // Windows ignores trailing dots and spaces in a name, so ".. " also means the parent folder.
  for (std::string_view rest = simple; !rest.empty();) {
    if (take_until(rest, '/').find_first_not_of(". ") == rest.npos) return false;
  }
  return true;
}

Config::Config(std::string path, std::string_view text, std::span<const MacroDefinition> macros,
               std::vector<driver::Message>& errors, ConfigDialect dialect)
    : path_(std::move(path)), dialect_(dialect) {
  Conditionals conditionals(macros);
  for (uint32_t number = 1; !text.empty(); ++number) {
    const std::string plain = with_plain_spaces(take_until(text, '\n'));
    std::string_view line = without_comment(plain);
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    MessageText error;
    if (line.starts_with('#')) {
      error = conditionals.apply(number, driver::split_arguments(line.substr(1)));
    } else if (conditionals.active() && !driver::split_arguments(line).empty()) {
      error = add_line(number, line);
    }
    if (error) errors.push_back(at_line(number, driver::make_message(std::move(error))));
  }
  if (const uint32_t line = conditionals.unclosed_line())
    errors.push_back(at_line(line, driver::make_message(msg::unclosed_conditional)));
}

MessageText Config::add_line(uint32_t number, std::string_view text) {
  Line line{number, size_, {}};
  uint64_t count = 1;
  for (size_t open = text.find('{'); open != text.npos; open = text.find('{')) {
    const size_t close = text.find_first_of("{}", open + 1);
    if (close == text.npos || text[close] == '{') return msg::unclosed_choices;
    line.pieces.push_back({std::string(text.substr(0, open))});
    std::vector<std::string>& choices = line.pieces.emplace_back();
    const std::string list = std::string(text.substr(open + 1, close - open - 1)) + ',';
    for (std::string_view rest = list; !rest.empty();) choices.emplace_back(take_until(rest, ','));
    count = std::min(count * choices.size(), kPermutationLimit + 1);
    text.remove_prefix(close + 1);
  }
  if (size_ + count > kPermutationLimit) return msg::too_many_permutations(kPermutationLimit);
  line.pieces.push_back({std::string(text)});
  lines_.push_back(std::move(line));
  size_ += count;
  return (*this)[size_ - count].error;
}

Digest Config::digest() const {
  Encoder encoder;
  for (const Line& line : lines_) {
    encoder.put_number(line.pieces.size());
    for (const std::vector<std::string>& choices : line.pieces) {
      encoder.put_number(choices.size());
      for (const std::string& choice : choices) encoder.put_text(choice);
    }
  }
  return digest_of(encoder.bytes);
}

const Config::Line& Config::line_of(size_t index) const {
  return std::partition_point(lines_.begin(), lines_.end(),
                              [&](const Line& line) { return line.first_index <= index; })[-1];
}

std::vector<size_t> Config::first_of_each_line(size_t count) const {
  std::vector<size_t> indices;
  for (size_t i = 0; i < lines_.size(); ++i) {
    const size_t end =
        std::min(i + 1 < lines_.size() ? lines_[i + 1].first_index : size_, lines_[i].first_index + count);
    for (size_t index = lines_[i].first_index; index < end; ++index) indices.push_back(index);
  }
  return indices;
}

// The choice in the first braces varies fastest with the index.
std::string Config::text_of(size_t index) const {
  const Line& line = line_of(index);
  index -= line.first_index;
  std::string text;
  for (const std::vector<std::string>& choices : line.pieces) {
    text += choices[index % choices.size()];
    index /= choices.size();
  }
  return text;
}

Permutation Config::operator[](size_t index) const {
  Permutation permutation{line_of(index).number};
  const std::vector<std::string> words = driver::split_arguments(text_of(index));
  if (words.empty() || words[0].empty() || words[0].starts_with('-')) {
    permutation.error = msg::config_line_without_file;
  } else {
    permutation.file = words[0];
    permutation.error = read_options(permutation, std::span(words).subspan(1), dialect_);
  }
  if (completion_ && !permutation.error) completion_(permutation);
  return permutation;
}

size_t Config::with_last_choice_fastest(size_t position) const {
  const Line& line = line_of(position);
  position -= line.first_index;
  size_t index = 0;
  for (auto choices = line.pieces.rbegin(); choices != line.pieces.rend(); ++choices) {
    index = index * choices->size() + position % choices->size();
    position /= choices->size();
  }
  return line.first_index + index;
}

Config Config::completed_by(Completion completion) const {
  Config copy = *this;
  copy.completion_ = std::move(completion);
  return copy;
}

driver::Message Config::at_line(uint32_t line, driver::Message message) const {
  message.file = path_;
  message.line = line;
  return message;
}

Config read_config(const std::string& path, Inputs& inputs, std::span<const MacroDefinition> macros,
                   std::vector<driver::Message>& errors, ConfigDialect dialect) {
  const std::shared_ptr<const SourceFile> source = inputs.read(path, false).file;
  if (std::string bytes; !source) {
    check_file_error(platform::read_file(path, bytes), "read", path);
    throw CookError{msg::cannot_read(path)};
  }
  if (source->fault != TextFault::None) throw CookError{describe(source->fault, path)};
  return {path, source->text, macros, errors, dialect};
}

}  // namespace hlslc::cook
