#include "tools/lsp/features/rename.h"

#include <algorithm>

#include "frontend/intrinsics/intrinsic.h"
#include "support/path.h"
#include "support/text.h"
#include "tools/lsp/features/rename_hazards.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;

void check_new_name(const std::string& name) {
  if (name.empty() || is_ascii_digit(name[0]) || !std::ranges::all_of(name, is_word_character))
    throw Refusal{format_text("'{}' is not a name", name)};
  if (frontend::meaning_of(name).word_class != frontend::WordClass::Ordinary || name == "defined")
    throw Refusal{format_text("'{}' is a keyword or a built-in type", name)};
}

// The build's command lines name these, and a rename does not reach them.
void check_build(Workspace& workspace, const Usage& usage, const std::string& word, const std::string& new_name) {
  for (const Usage::Witness& witness : usage.witnesses) {
    for (const Command& command : workspace.commands.for_source(witness.setup.command.source)) {
      const Options options = make_setup(command).options;
      const std::string origin = command.origin.empty() ? "the build" : std::string(file_name_of(command.origin));
      if (usage.kind == NameKind::Function && options.entry_point == word)
        throw Refusal{format_text("'{}' is an entry point, which {} knows by that name", word, origin)};
      if (usage.kind == NameKind::Macro && std::ranges::count(options.defines, word, &MacroDefinition::name))
        throw Refusal{format_text("'{}' is defined by {}", word, origin)};
      if (std::ranges::count(options.defines, new_name, &MacroDefinition::name))
        throw Refusal{format_text("'{}' would be confused with the macro that {} defines", new_name, origin)};
    }
  }
}

void check_places(Workspace& workspace, const Usage& usage, const std::string& word) {
  if (usage.is_built_in) throw Refusal{format_text("'{}' is built in, or is defined by the build", word)};
  if (std::ranges::none_of(usage.places, &Usage::Place::is_declaration))
    throw Refusal{format_text("'{}' is not declared in the workspace", word)};
  for (const Usage::Place& place : usage.places) {
    if (place.is_pasted || place.span.view() != word)
      throw Refusal{format_text("a macro makes the name '{}' with ## at {}", word, place_text(place.span))};
    if (!workspace.listing.holds(place.span.text->path))
      throw Refusal{format_text("'{}' is also in {}, which is outside the workspace", word, place.span.text->path)};
  }
}

// The files as they would be after the rename.
class RenamedFiles {
 public:
  RenamedFiles(const Usage& usage, std::string old_name, std::string new_name)
      : old_name_(std::move(old_name)), new_name_(std::move(new_name)) {
    for (const Usage::Place& place : usage.places) {
      offsets_[place.span.text->path].insert(place.span.begin);
      texts_[place.span.text->path] = place.span.text;
    }
    for (auto& [path, text] : texts_) text = rename_in(*text);
    for (const auto& [path, offsets] : offsets_) {
      size_t count = 0;
      for (const uint32_t offset : offsets) {
        new_places_.emplace(path, static_cast<uint32_t>(offset + count * new_name_.size() - count * old_name_.size()));
        ++count;
      }
    }
  }

  // Analyses the witness again, to see that each name still means what it did.
  void check(Workspace& workspace, const Usage::Witness& witness, driver::Focus::Kind scope) const {
    Snapshot replacements = texts_;
    for (const auto& [path, text] : witness.replacements) replacements[path] = rename_in(*text);
    const UnitPtr after = workspace.analyse(witness.setup, {scope, {}, new_name_}, std::move(replacements));
    for (const std::vector<frontend::WrittenName>& thing : after->queries().things_named(new_name_)) {
      const auto is_renamed = [&](const frontend::WrittenName& name) {
        const std::optional<Span> span = after->span_of(name);
        return span && new_places_.contains({span->text->path, span->begin});
      };
      const auto other = std::ranges::find_if_not(thing, is_renamed);
      if (std::ranges::none_of(thing, is_renamed) || (other == thing.end() && thing[0].kind != NameKind::Intrinsic))
        continue;
      const std::optional<Span> span = other == thing.end() ? std::nullopt : after->span_of(*other);
      throw Refusal{format_text("'{}' would be confused with the one {}", new_name_,
                                span ? "at " + place_text(*span) : "that is built in")};
    }
    // Text that is forced to be active has errors of its own.
    if (after->error_count() == 0 || !witness.replacements.empty()) return;
    const UnitPtr before = workspace.analyse(witness.setup, {}, {});
    std::multiset<std::pair<std::string, uint32_t>> old_errors;
    for (const driver::Message& message : before->analysis.messages()) old_errors.emplace(message.file, message.line);
    for (const driver::Message& message : after->analysis.messages()) {
      if (message.severity == Severity::Error && !old_errors.contains({message.file, message.line}))
        throw Refusal{format_text("it would cause an error at {}:{}: {}", file_name_of(message.file), message.line,
                                  message.text)};
    }
  }

 private:
  TextPtr rename_in(const Text& text) const {
    std::string bytes;
    size_t copied = 0;
    const auto found = offsets_.find(text.path);
    for (const uint32_t offset : found == offsets_.end() ? std::set<uint32_t>() : found->second) {
      // A forced condition has lost its words, but the offsets after it must move as in the real file.
      const bool is_there = text.view().substr(offset, old_name_.size()) == old_name_;
      if (!is_there) return texts_.at(text.path);
      bytes.append(text.view().substr(copied, offset - copied)).append(new_name_);
      copied = offset + old_name_.size();
    }
    bytes.append(text.view().substr(copied));
    return std::make_shared<const Text>(text.path, std::make_shared<const SourceFile>(std::move(bytes)));
  }

  std::string old_name_;
  std::string new_name_;
  std::map<std::string, std::set<uint32_t>> offsets_;
  Snapshot texts_;
  std::set<std::pair<std::string, uint32_t>> new_places_;
};

void check_meaning(Workspace& workspace, const Usage& usage, const std::string& word, const std::string& new_name) {
  const Span& first = usage.places[0].span;
  if (usage.witnesses.empty()) {
    const auto [begin, end] = first.text->directive_around(first.text->token_from(first.begin));
    for (size_t i = begin + 3; i < end; ++i) {
      if (first.text->spelling(i) == new_name) throw Refusal{format_text("the macro already has a '{}'", new_name)};
    }
    return;
  }
  const RenamedFiles renamed(usage, word, new_name);
  renamed.check(workspace, usage.witnesses[0], driver::Focus::Kind::Everything);
  // A name that is new to the workspace can clash with nothing.
  std::set<std::string> at_risk;
  const IncludeGraph& graph = workspace.include_graph();
  for (const auto& [path, text] : graph.texts()) {
    if (text->find_word(new_name).empty()) continue;
    for (const std::string& includer : graph.includers_of(path)) at_risk.insert(includer);
  }
  const bool all_are_at_risk = !frontend::find_intrinsic(nullptr, new_name).empty() ||
                               std::ranges::any_of(usage.places, &Usage::Place::is_inferred);
  for (const Usage::Witness& witness : std::span(usage.witnesses).subspan(1)) {
    if (at_risk.contains(witness.setup.command.source) || all_are_at_risk)
      renamed.check(workspace, witness, driver::Focus::Kind::Word);
  }
  for (const Usage::Witness& witness : usage.witnesses) at_risk.erase(witness.setup.command.source);
  // A shader that never names our thing can still declare another of the new name.
  std::set<std::string> affected;
  for (const Usage::Place& place : at_risk.empty() ? std::vector<Usage::Place>() : usage.places) {
    if (!place.is_declaration) continue;
    for (const std::string& includer : graph.includers_of(place.span.text->path)) affected.insert(includer);
  }
  for (const std::string& source : at_risk) {
    if (!affected.contains(source) || !workspace.is_compiled(source)) continue;
    const UnitPtr unit =
        workspace.analyse(workspace.commands.for_source(source)[0], {driver::Focus::Kind::Declarations});
    renamed.check(workspace, {unit->setup}, driver::Focus::Kind::Word);
  }
}

}  // namespace

std::optional<Span> find_renamable(Workspace& workspace, const TextPtr& text, uint32_t offset) {
  const std::optional<size_t> word = text->word_at(offset);
  if (!word) return std::nullopt;
  const Span span = Span::of_token(text, *word);
  if (text->macro_parameter(*word)) return span;
  const UnitPtr unit = workspace.unit_at(text, span.begin);
  const std::optional<frontend::WrittenName> name = unit->queries().name_at(unit->position_of(*text, span.begin));
  if (name && name->kind == NameKind::Intrinsic) throw Refusal{format_text("'{}' is built in", span.view())};
  const bool is_in_unused_macro =
      text->directive_name(*word) == "define" && unit->queries().things_named(span.view()).size() == 1;
  return name || is_in_unused_macro ? std::optional(span) : std::nullopt;
}

Renaming plan_rename(Workspace& workspace, const TextPtr& text, uint32_t offset, const std::string& new_name) {
  check_new_name(new_name);
  const std::optional<Span> span = find_renamable(workspace, text, offset);
  const Usage usage = span ? find_usage(workspace, text, offset, Overloads::InEveryPermutation) : Usage();
  const auto is_at_cursor = [&](const Usage::Place& place) {
    return place.span.text->path == text->path && place.span.begin == span->begin;
  };
  if (std::ranges::none_of(usage.places, is_at_cursor)) throw Refusal{"there is no name here that can be renamed"};
  const std::string word(span->view());
  if (word == new_name) return {};
  check_places(workspace, usage, word);
  check_build(workspace, usage, word, new_name);
  check_second_roles(workspace, usage);
  check_meaning(workspace, usage, word, new_name);
  check_unseen_clashes(workspace, usage, new_name);
  Renaming renaming{.doubtful = usage.doubtful};
  for (const Usage::Place& place : usage.places) renaming.edits.push_back({place.span, new_name});
  return renaming;
}

}  // namespace hlslc::lsp
