#pragma once

#include <initializer_list>

#include "driver/options/command_line.h"

namespace hlslc::driver {

class FlagParser;

// One row of a command line's table. It drives parsing, suggestions and --help.
struct Flag {
  enum class Form : uint8_t {
    Heading,   // starts a section of --help
    Switch,    // -name
    Short,     // -Nvalue or -N value
    Long,      // -name=value or -name value; `apply` takes any further values itself
    Optional,  // -name or -name=value
    Prefix,    // -Nvalue
  };

  Form form;
  std::string_view names;   // with their dashes, and separated by spaces
  std::string_view values;  // as --help shows them
  std::string_view help;
  void (*apply)(FlagParser&) = nullptr;  // null if it means nothing for SPIR-V; `help` then says why
  bool only_for_program = false;         // neither a cook nor a library can honour it
};

constexpr bool kOnlyForProgram = true;
constexpr std::string_view kMeaninglessHeading = "Options that mean nothing here";
constexpr std::string_view kRefusedHeading = "Options of DXC that are errors";

// One tool's command line.
struct Spelling {
  std::string_view usage;
  std::span<const Flag> flags;
  void (*finish)(FlagParser&);  // fills in defaults and checks the flags against each other
};

Spelling dxc_spelling();
Spelling glslc_spelling();
Spelling glslang_spelling();
// hlslc's own flags, which every spelling takes.
std::span<const Flag> common_flags();

template <typename T>
struct Choice {
  std::string_view name;
  T value;
};

// A binding flag of glslang's. It may apply to only one stage, so it is kept until the shader's stage is known.
struct StageSetting {
  std::optional<Stage> stage;
  std::optional<GlslangBindings::Base> base;
  std::optional<RegisterBinding> binding;
  std::optional<uint32_t> set_for_all;
};

class FlagParser {
 public:
  FlagParser(CommandLine& command_line, std::span<const std::string> arguments)
      : line(command_line), options(command_line.options), rest_(arguments) {}

  void parse(const Spelling& spelling);

  // Each call consumes one value of the current flag.
  std::string_view value();
  uint32_t number();
  std::string_view path();
  std::optional<std::string_view> peek() const;
  std::string_view flag_name() const { return flag_name_; }

  template <typename T>
  T choice(std::initializer_list<Choice<T>> choices) {
    const std::string_view given = value();
    std::vector<std::string_view> names;
    for (const Choice<T>& candidate : choices) {
      if (candidate.name == given) return candidate.value;
      names.push_back(candidate.name);
    }
    reject_value(given, names);
    return choices.begin()->value;
  }

  void define_macro(std::string_view definition);
  void undefine_macro(std::string_view name);
  void add_include_folder(std::string_view folder);

  void error(MessageText text) { line.errors.push_back(make_message(std::move(text))); }

  // `flags` are names, separated by spaces.
  void warn_of_no_effect(std::string_view flags, std::string_view circumstance);

  CommandLine& line;
  Options& options;

  // What was given explicitly, for `Spelling::finish` to tell from defaults.
  struct Given {
    std::vector<std::string> inputs;
    std::optional<size_t> input_after_preprocess;
    bool profile = false;
    bool language_version = false;
    bool row_major = false;
    bool column_major = false;
    bool debug = false;
    bool debug_selection = false;
    bool strips_debug = false;
    bool strips_reflection = false;
    bool dependencies = false;
    bool only_dependencies = false;
    bool assembly = false;
    bool compile_only = false;
    bool hlsl = false;
    std::optional<Environment> spirv_version;
    std::vector<StageSetting> stage_settings;
    std::string output;
    std::string source_entry_point;
  } given;

 private:
  struct Match {
    const Flag* flag = nullptr;
    std::string_view name;
    std::optional<std::string_view> joined_value;
  };

  Match match(std::string_view argument, const Spelling& spelling) const;
  void reject_flag(std::string_view argument, const Spelling& spelling);
  void reject_value(std::string_view given_value, std::span<const std::string_view> names);

  std::span<const std::string> rest_;
  std::string_view flag_name_;
  std::string_view flag_values_;
  std::optional<std::string_view> joined_value_;
  bool lacks_value_ = false;
};

// As in "-T PROFILE".
std::string synopsis_of(const Flag& flag);

// Takes the value of -Oconfig.
void configure_optimiser(FlagParser& p);

std::optional<Profile> parse_profile(std::string_view text);

// `path` with its last extension, if any, replaced.
std::string with_extension(std::string_view path, std::string_view extension);

// Replaces each `@file` by the arguments in that file, and adds it to `files`.
std::vector<std::string> expand_response_files(std::span<const std::string> arguments, std::vector<std::string>& files,
                                               std::vector<Message>& errors);
std::vector<std::string> split_arguments(std::string_view text);

}  // namespace hlslc::driver
