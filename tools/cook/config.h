#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "driver/message.h"
#include "tools/cook/inputs.h"

namespace hlslc::cook {

constexpr uint64_t kPermutationLimit = 10'000'000;

// One line of a config, with a choice made in each of its braces.
struct Permutation {
  uint32_t line = 0;
  std::string file;
  std::string stage;
  std::string model;
  std::string entry = "main";
  std::vector<std::string> defines;
  std::vector<std::string> flags;
  std::string output_folder;
  std::string suffix;
  std::vector<std::string> pipelines;
  bool no_shifts = false;  // this and `compiler` are only in ShaderMake's dialect
  std::string compiler;
  MessageText error;  // if the line is bad

  std::string profile(const std::string& default_model) const;
};

// ShaderMake's lets a line undo what its own command line sets up, which the cook's does not have.
enum class ConfigDialect : uint8_t { Cook, ShaderMake };

// A config in ShaderMake's syntax. Permutations are numbered, and expanded on demand.
class Config {
 public:
  using Completion = std::function<void(Permutation&)>;

  // `#ifdef` tests `macros`.
  Config(std::string path, std::string_view text, std::span<const MacroDefinition> macros,
         std::vector<driver::Message>& errors, ConfigDialect dialect = ConfigDialect::Cook);

  const std::string& path() const { return path_; }
  size_t size() const { return size_; }
  // A digest of the permutations alone. Comments, the encoding and inactive lines do not affect it.
  Digest digest() const;
  std::string text_of(size_t index) const;
  Permutation operator[](size_t index) const;
  // The indices of each line's first permutations, at most `count` for a line.
  std::vector<size_t> first_of_each_line(size_t count) const;
  // The index of the permutation at this position in ShaderMake's order.
  size_t with_last_choice_fastest(size_t position) const;
  // A copy that passes each good permutation through `completion`.
  Config completed_by(Completion completion) const;

  driver::Message at_line(uint32_t line, driver::Message message) const;

 private:
  struct Line {
    uint32_t number;
    size_t first_index;
    std::vector<std::vector<std::string>> pieces;  // the choices for each; plain text is a piece with one
  };

  const Line& line_of(size_t index) const;
  // Returns what is wrong with the line, if anything.
  MessageText add_line(uint32_t number, std::string_view text);

  std::string path_;
  ConfigDialect dialect_;
  std::vector<Line> lines_;
  size_t size_ = 0;
  Completion completion_;
};

// Throws if the file cannot be read.
Config read_config(const std::string& path, Inputs& inputs, std::span<const MacroDefinition> macros,
                   std::vector<driver::Message>& errors, ConfigDialect dialect = ConfigDialect::Cook);

// Whether a relative path stays inside the folder that it is relative to.
bool stays_inside(std::string_view path);

}  // namespace hlslc::cook
