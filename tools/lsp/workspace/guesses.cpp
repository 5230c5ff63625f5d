#include "tools/lsp/workspace/guesses.h"

#include <algorithm>

#include "support/messages/check.h"
#include "support/path.h"
#include "support/text.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kMostGuesses = 64;  // of each kind

bool is_spelled_like_macro(std::string_view name) {
  return name.size() > 2 && is_ascii_letter(name[0]) &&
         std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace

void guess_effect_profile(Command& command, const Text& text) {
  if (!same_but_for_case(extension_of(text.path), "fx") || make_setup(command).has_profile) return;
  command.arguments.insert(command.arguments.end(), {"-T", text.find_word("technique").empty() ? "fx_5_0" : "fx_2_0"});
}

bool guess_include_folders(Setup& setup, const Unit& unit, const Listing& listing) {
  std::vector<std::string>& folders = setup.options.include_folders;
  const size_t known = folders.size();
  for (const driver::SourceAnalysis::Include& include : unit.analysis.includes()) {
    if (!include.path.empty() || folders.size() > kMostGuesses) continue;
    const std::vector<std::string> found = listing.find_included(include.name, unit.analysis.position_of(include).file);
    const std::string name = simplify_path(include.name);
    if (found.empty() || name.starts_with("../")) continue;
    const std::string folder = found[0].substr(0, found[0].size() - name.size());
    if (!std::ranges::count(folders, folder)) folders.push_back(folder);
  }
  return folders.size() > known;
}

bool guess_16_bit_types(Setup& setup, const Unit& unit) {
  Options& options = setup.options;
  return !options.dialect.native_16bit_types && options.profile.at_least(6, 2) && options.dialect.version >= 2018 &&
         (options.dialect.native_16bit_types =
              std::ranges::count(unit.analysis.messages(), msg::needs_16_bit_types.id, &driver::Message::id) > 0);
}

bool guess_macros(Setup& setup, const Unit& unit, const std::function<bool(const std::string&)>& may_assume) {
  const size_t known = setup.assumed_macros.size();
  for (const driver::Message& message : unit.analysis.messages()) {
    if (message.id != msg::unknown_name.id || setup.assumed_macros.size() == kMostGuesses) continue;
    std::string_view rest = message.text;
    take_until(rest, '\'');
    const std::string name(take_until(rest, '\''));
    const bool is_called = message.excerpt.find(name + '(') != std::string::npos;
    if (message.text != msg::unknown_name("name", name, "").text || !is_spelled_like_macro(name) || is_called ||
        std::ranges::count(setup.assumed_macros, name) || !may_assume(name))
      continue;
    setup.assumed_macros.push_back(name);
    setup.options.defines.push_back({name, "1"});
  }
  return setup.assumed_macros.size() > known;
}

bool doubts_assumption(const Unit& unit) {
  return std::ranges::any_of(unit.analysis.messages(), [&](const driver::Message& message) {
    return message.severity != Severity::Note &&
           (message.severity == Severity::Error || message.id == "macro_redefined") &&
           std::ranges::any_of(unit.setup.assumed_macros,
                               [&](const std::string& name) { return message.excerpt.find(name) != name.npos; });
  });
}

void vary_assumptions(Setup& setup) {
  int value = 64;  // as an array's length, it suits most indices
  for (MacroDefinition& macro : std::span(setup.options.defines).last(setup.assumed_macros.size()))
    macro = {macro.name, std::to_string(value++)};
}

void drop_assumptions(Setup& setup) {
  setup.options.defines.resize(setup.options.defines.size() - setup.assumed_macros.size());
  setup.assumed_macros.clear();
}

}  // namespace hlslc::lsp
