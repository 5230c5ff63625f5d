#include "driver/options/flag_parser.h"

#include <utility>

#include "support/messages/driver.h"
#include "support/suggestion.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

std::string_view without_dashes(std::string_view name) { return name.substr(name.starts_with("--") ? 2 : 1); }

// DXC accepts '_' in place of '-' in many flags.
bool starts_with_name(std::string_view text, std::string_view name) {
  return text.size() >= name.size() && std::equal(name.begin(), name.end(), text.begin(),
                                                  [](char a, char b) { return a == b || (a == '-' && b == '_'); });
}

bool is_macro_name(std::string_view name) {
  name = name.substr(0, name.find('('));
  return !name.empty() && !is_ascii_digit(name[0]) &&
         std::all_of(name.begin(), name.end(), [](char c) { return is_word_character(c) || c == '$' || (c & 0x80); });
}

std::string_view without_leading_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

template <typename Visit>
void for_each_name(const Spelling& spelling, Visit&& visit) {
  for (const std::span<const Flag> table : {spelling.flags, common_flags()}) {
    for (const Flag& flag : table) {
      for (std::string_view names = flag.names; !names.empty();) visit(flag, take_until(names, ' '));
    }
  }
}

}  // namespace

// The longest name wins, so that -Od is not -O with the value "d".
FlagParser::Match FlagParser::match(std::string_view argument, const Spelling& spelling) const {
  const std::string_view text = without_dashes(argument);
  const bool doubled_dash = argument.starts_with("--");
  Match best;
  size_t best_size = 0;
  for_each_name(spelling, [&](const Flag& flag, std::string_view full_name) {
    const std::string_view name = without_dashes(full_name);
    if (name.size() < best_size || (name.size() == best_size && argument != full_name) || !starts_with_name(text, name))
      return;
    const std::string_view tail = text.substr(name.size());
    const bool takes_joined = (flag.form == Flag::Form::Short || flag.form == Flag::Form::Prefix) && !doubled_dash;
    const bool takes_equals = flag.form == Flag::Form::Long || flag.form == Flag::Form::Optional;
    if (tail.empty() && flag.form != Flag::Form::Prefix) {
      best = {&flag, full_name};
    } else if (!tail.empty() && (takes_joined || (takes_equals && tail[0] == '='))) {
      best = {&flag, full_name, without_leading_spaces(tail.substr(takes_equals ? 1 : 0))};
    } else {
      return;
    }
    best_size = name.size();
  });
  return best;
}

void FlagParser::parse(const Spelling& spelling) {
  bool flags_ended = false;
  while (!rest_.empty()) {
    const std::string& argument = rest_.front();
    rest_ = rest_.subspan(1);
    if (argument.empty()) continue;
    if (argument == "--" && !std::exchange(flags_ended, true)) continue;
    const bool has_dash = !flags_ended && argument.size() > 1 && argument[0] == '-';
    const bool has_slash = !flags_ended && argument[0] == '/' && options.compatibility == Compatibility::Dxc;
    const Match found = has_dash || has_slash ? match(argument, spelling) : Match{};
    // "/Textures/a.hlsl" could be a path or -T with a value. It is a path if that file exists.
    if (!has_dash && (!found.flag || platform::stamp_file(argument))) {
      given.inputs.push_back(argument);
    } else if (!found.flag) {
      reject_flag(argument, spelling);
    } else {
      line.flags.push_back({found.name, found.flag->only_for_program});
      flag_name_ = found.name;
      flag_values_ = found.flag->values;
      joined_value_ = found.flag->form == Flag::Form::Optional ? found.joined_value.value_or("") : found.joined_value;
      lacks_value_ = false;
      if (found.flag->apply) {
        found.flag->apply(*this);
      } else if (found.flag->form != Flag::Form::Switch) {
        for (std::string_view values = flag_values_; !values.empty(); take_until(values, ' ')) value();
      }
    }
  }
  if (line.errors.empty() && line.action == CommandLine::Action::Compile) spelling.finish(*this);
}

void FlagParser::reject_flag(std::string_view argument, const Spelling& spelling) {
  Suggester suggester(argument.substr(0, argument.find('=')));
  for_each_name(spelling, [&](const Flag&, std::string_view name) { suggester.consider(name); });
  error(suggester.best().empty() ? msg::unknown_option(argument) : msg::misspelt_option(argument, suggester.best()));
}

void FlagParser::reject_value(std::string_view given_value, std::span<const std::string_view> names) {
  if (lacks_value_) return;
  std::string list;
  for (const std::string_view& name : names) {
    list.append(list.empty() ? "" : &name == &names.back() ? " or " : ", ").append(name);
  }
  error(msg::bad_option_value(flag_name_, list, given_value));
}

std::optional<std::string_view> FlagParser::peek() const {
  if (joined_value_ || rest_.empty()) return joined_value_;
  return rest_.front();
}

std::string_view FlagParser::value() {
  const std::optional<std::string_view> next = peek();
  if (!next) {
    if (!std::exchange(lacks_value_, true)) error(msg::option_needs(flag_name_, flag_values_));
    return {};
  }
  if (!joined_value_) rest_ = rest_.subspan(1);
  joined_value_.reset();
  return *next;
}

uint32_t FlagParser::number() {
  const std::string_view text = value();
  const std::optional<uint32_t> parsed = parse_decimal(text);
  if (!parsed && !lacks_value_) error(msg::bad_option_number(flag_name_, text));
  return parsed.value_or(0);
}

// An empty path, as from a build script's unset variable, is an error. It would otherwise silently turn the output off.
std::string_view FlagParser::path() {
  const std::string_view text = value();
  if (text.empty() && !lacks_value_) error(msg::option_needs(flag_name_, flag_values_));
  return text;
}

void FlagParser::warn_of_no_effect(std::string_view flags, std::string_view circumstance) {
  while (!flags.empty()) line.warn_of_no_effect(take_until(flags, ' '), circumstance);
}

void FlagParser::define_macro(std::string_view definition) {
  const size_t equals = definition.find('=');
  std::string_view name = definition.substr(0, equals);
  name = name.substr(0, name.find_last_not_of(' ') + 1);
  if (!is_macro_name(name) && !lacks_value_) error(msg::bad_define(definition));
  options.defines.push_back(
      {std::string(name), std::string(equals == definition.npos ? "1" : definition.substr(equals + 1))});
}

void FlagParser::undefine_macro(std::string_view name) {
  std::erase_if(options.defines, [&](const MacroDefinition& definition) { return definition.name == name; });
  const bool is_name = is_macro_name(name) && name.find('(') == name.npos;
  if (!is_name && !lacks_value_) error(msg::bad_undefine(name));
  options.undefines.emplace_back(name);
}

void FlagParser::add_include_folder(std::string_view folder) { options.include_folders.emplace_back(folder); }

}  // namespace hlslc::driver
