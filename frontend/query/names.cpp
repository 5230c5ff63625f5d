// The index of names: where each is declared and used.

#include "frontend/queries.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "frontend/preprocess/scanner.h"
#include "frontend/query/entity_text.h"
#include "frontend/query/skimmer.h"
#include "frontend/syntax/parser.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Role = Mentions::Role;

// An instance repeats its template's declaration, so only the first kind at each position is kept.
std::vector<WrittenName> sorted_and_distinct(std::vector<WrittenName> names) {
  const auto place = [](const WrittenName& name) { return std::pair(name.position, name.text); };
  std::ranges::stable_sort(names, {}, place);
  names.erase(std::unique(names.begin(), names.end(), [&](auto& a, auto& b) { return place(a) == place(b); }),
              names.end());
  return names;
}

uint32_t token_length(std::string_view text) {
  const char* end = text.data();
  match_token(end);
  return static_cast<uint32_t>(end - text.data());
}

NameKind kind_of(const Mentions::Name& name) {
  switch (name.role) {
    case Role::Buffer: return NameKind::Buffer;
    case Role::Technique: return NameKind::Technique;
    case Role::Pass: return NameKind::Pass;
    default: return name.entity ? kind_of(*name.entity) : NameKind::Intrinsic;
  }
}

}  // namespace

Queries::Queries(const ir::Module& module, Context* context, Mentions mentions, const PreprocessorTrace* trace)
    : module_(module),
      sources_(module.compilation.sources),
      symbols_(module.compilation.symbols),
      context_(context),
      tokens_(context ? context->parser.tokens() : std::span<const Token>()),
      mentions_(std::move(mentions)),
      trace_(trace),
      has_errors_(module.compilation.diagnostics.error_count() > 0) {}

const std::vector<Queries::Occurrence>& Queries::occurrences() const {
  if (std::exchange(is_indexed_, true)) return occurrences_;
  add_macros();
  add_names(mentions_.names);
  if (context_) add_names(Skimmer(*context_, mentions_).find_unchecked_names(has_errors_));
  return occurrences_;
}

std::optional<Queries::Occurrence> Queries::locate(syntax::Word word) const {
  if (!word.symbol || !word.location) return std::nullopt;
  const std::string_view text = symbols_.text(word.symbol);
  Occurrence found{sources_.spelling_location(word.location), word.location, static_cast<uint32_t>(text.size()),
                   word.symbol};
  if (sources_.text_from(found.location).starts_with(text)) return found;
  if (!is_word_character(text.front())) return std::nullopt;  // the checker's name for an anonymous namespace
  found.is_pasted = true;
  found.location = sources_.file_range(word.location).first;
  found.length = token_length(sources_.text_from(found.location));
  return found;
}

void Queries::add_names(std::span<const Mentions::Name> names) const {
  // An overloaded operator's call has the location of its left operand, where no name of the function is written.
  const auto is_operator_call = [&](const Mentions::Name& name) {
    const std::string_view text = symbols_.text(name.word.symbol);
    return name.role == Role::Call && name.entity && text.starts_with("operator") && name.word.location &&
           !sources_.text_from(sources_.spelling_location(name.word.location)).starts_with(text);
  };
  std::unordered_set<uint32_t> calls;
  for (const Mentions::Name& name : names) {
    if (name.role == Role::Call && !is_operator_call(name)) calls.insert(name.word.location.index);
  }
  for (const Mentions::Name& name : names) {
    if (name.role == Role::Lookup ? calls.contains(name.word.location.index) : is_operator_call(name)) continue;
    std::optional<Occurrence> found = locate(name.word);
    if (!found) continue;
    const auto first = mentions_.first_declarations.find(name.entity);
    found->entity = first == mentions_.first_declarations.end() ? name.entity : first->second;
    found->kind = kind_of(name);
    found->is_declaration = name.role != Role::Lookup && name.role != Role::Call;
    found->identity = {found->is_declaration ? found->location.index : 0, name.word.symbol.index};
    if (found->entity)
      found->identity = {sources_.spelling_location(found->entity->location).index, found->entity->name.index};
    occurrences_.push_back(*found);
  }
}

void Queries::add_macros() const {
  if (!trace_) return;
  for (const PreprocessorTrace::MacroName& macro : trace_->macro_names) {
    std::optional<Occurrence> found = locate({macro.name, macro.range.first});
    if (!found) continue;
    found->kind = NameKind::Macro;
    found->is_declaration = macro.range.first == macro.definition;
    found->identity = {UINT32_MAX, macro.name.index};
    found->macro = &macro;
    occurrences_.push_back(*found);
  }
}

std::vector<const Queries::Occurrence*> Queries::occurrences_at(FilePosition position) const {
  std::vector<const Occurrence*> found;
  for (const SourceLocation location : sources_.locations_at(position)) {
    for (const Occurrence& occurrence : occurrences()) {
      if (location.index - occurrence.location.index < occurrence.length) found.push_back(&occurrence);
    }
  }
  // The name that is written hides those that `##` makes from it.
  const auto is_pasted = [](const Occurrence* occurrence) { return occurrence->is_pasted; };
  if (!std::ranges::all_of(found, is_pasted)) std::erase_if(found, is_pasted);
  return found;
}

std::vector<const Queries::Occurrence*> Queries::occurrences_in(std::string_view file) const {
  std::vector<const Occurrence*> found;
  for (const SourceLocation start : sources_.locations_at({file, 1, 1})) {
    const size_t size = sources_.text_from(start).size();
    for (const Occurrence& occurrence : occurrences()) {
      if (occurrence.location.index - start.index < size) found.push_back(&occurrence);
    }
  }
  return found;
}

std::optional<uint32_t> Queries::token_at(FilePosition position) const {
  for (const SourceLocation location : sources_.locations_at(position)) {
    const auto found = std::ranges::find_if(tokens_, [&](const Token& token) {
      return sources_.spelling_location(token.location) == location && token.kind != TokenKind::EndOfFile;
    });
    if (found != tokens_.end()) return static_cast<uint32_t>(found - tokens_.begin());
  }
  return std::nullopt;
}

WrittenName Queries::describe(const Occurrence& occurrence) const {
  const Variable* variable = entity_as<Variable>(occurrence.entity);
  return {.position = sources_.file_position(occurrence.location),
          .text = symbols_.text(occurrence.text),
          .kind = occurrence.kind,
          .is_declaration = occurrence.is_declaration,
          .is_read_only = variable && variable->type.qualifiers.is_const,
          .is_local = variable && is_local(*variable),
          .is_pasted = occurrence.is_pasted};
}

std::optional<WrittenName> Queries::name_at(FilePosition position) const {
  const std::vector<const Occurrence*> found = occurrences_at(position);
  return found.empty() ? std::nullopt : std::optional(describe(*found.front()));
}

std::vector<WrittenName> Queries::related_to(FilePosition position, bool wants_declarations) const {
  std::set<Identity> meanings;
  for (const Occurrence* occurrence : occurrences_at(position)) meanings.insert(occurrence->identity);
  std::vector<WrittenName> names;
  for (const Occurrence& occurrence : occurrences()) {
    if (occurrence.is_declaration == wants_declarations && meanings.contains(occurrence.identity))
      names.push_back(describe(occurrence));
  }
  return sorted_and_distinct(std::move(names));
}

std::vector<WrittenName> Queries::definitions_of(FilePosition position) const {
  std::set<Identity> meanings;
  std::set<uint32_t> places;
  for (const Occurrence* occurrence : occurrences_at(position)) {
    meanings.insert(occurrence->identity);
    if (occurrence->macro) places.insert(occurrence->macro->definition.index);
    if (entity_as<Function>(occurrence->entity)) places.insert(occurrence->entity->location.index);
  }
  std::vector<WrittenName> names;
  for (const Occurrence& occurrence : occurrences()) {
    if (!occurrence.is_declaration || !meanings.contains(occurrence.identity)) continue;
    const bool is_forward = occurrence.kind == NameKind::Struct &&
                            sources_.text_from(occurrence.location).substr(occurrence.length).starts_with(';');
    if (places.empty() ? !is_forward : places.contains(occurrence.token.index)) names.push_back(describe(occurrence));
  }
  return names.empty() ? declarations_of(position) : sorted_and_distinct(std::move(names));
}

std::vector<WrittenName> Queries::names_in(std::string_view file) const {
  std::vector<WrittenName> names;
  for (const Occurrence* occurrence : occurrences_in(file)) names.push_back(describe(*occurrence));
  return sorted_and_distinct(std::move(names));
}

std::vector<WrittenName> Queries::declarations_in(std::string_view file) const {
  std::vector<WrittenName> names;
  for (const Occurrence* occurrence : occurrences_in(file)) {
    if (occurrence->is_declaration) names.push_back(describe(*occurrence));
  }
  return sorted_and_distinct(std::move(names));
}

std::vector<std::vector<WrittenName>> Queries::things_named(std::string_view word) const {
  const Symbol symbol = symbols_.intern(word);
  std::map<Identity, std::vector<WrittenName>> by_identity;
  for (const Occurrence& occurrence : occurrences()) {
    if (occurrence.text == symbol) by_identity[occurrence.identity].push_back(describe(occurrence));
  }
  std::vector<std::vector<WrittenName>> things;
  for (auto& [identity, names] : by_identity) things.push_back(sorted_and_distinct(std::move(names)));
  return things;
}

const Type* Queries::innermost_type(SourceLocation location) const {
  const Type* innermost = nullptr;
  uint32_t least_extent = UINT32_MAX;
  for (const Mentions::Value& value : mentions_.values) {
    const SourceRange range = sources_.file_range(value.range);
    const uint32_t extent = range.last.index - range.first.index;
    if (range.first.index > location.index || extent > least_extent) continue;
    // Only the last token's first byte is in the range. On a tie, as within one macro, the outer expression wins.
    if (location.index > range.last.index &&
        location.index - range.last.index >= token_length(sources_.text_from(range.last)))
      continue;
    innermost = value.type;
    least_extent = extent;
  }
  return innermost;
}

std::string Queries::type_at(FilePosition position) const {
  for (const Occurrence* occurrence : occurrences_at(position)) {
    if (!occurrence->entity || occurrence->entity->kind == EntityKind::Template) continue;
    return type_text(*context_, *occurrence->entity);
  }
  for (const SourceLocation location : sources_.locations_at(position)) {
    if (const Type* type = innermost_type(location)) return type->is_error() ? "" : context_->text(type);
  }
  return {};
}

}  // namespace hlslc::frontend
