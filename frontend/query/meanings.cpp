// What a name stands for, and what a call can take.

#include <algorithm>

#include "frontend/check/builtin.h"
#include "frontend/preprocess/preprocessor.h"
#include "frontend/queries.h"
#include "frontend/query/entity_text.h"
#include "frontend/query/intrinsic_text.h"
#include "frontend/query/skimmer.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

constexpr size_t kLongestMacroText = 2000;
constexpr size_t kLongestExpansion = 400;  // in tokens

// From the macro's name to the end of its last line.
std::string definition_text(std::string_view text) {
  size_t end = text.find('\n');
  while (end != text.npos && end > 0 && text[end - 1] == '\\') end = text.find('\n', end + 1);
  text = text.substr(0, end);
  return format_text("#define {}{}", text.substr(0, kLongestMacroText), text.size() > kLongestMacroText ? " ..." : "");
}

// None for a macro that takes no arguments.
std::optional<CallSignature> macro_signature(std::string_view text, size_t name_length) {
  if (!text.substr(name_length).starts_with('(')) return std::nullopt;
  CallSignature signature{std::string(text.substr(0, name_length + 1))};
  text = text.substr(0, text.find(')')).substr(name_length + 1);
  signature.is_variadic = text.find("...") != text.npos;
  while (!text.empty()) {
    std::string parameter(take_until(text, ','));
    std::erase_if(parameter, [](char c) { return !is_word_character(c) && c != '.'; });
    if (!parameter.empty()) signature.add_parameter(parameter);
  }
  signature.text += ')';
  return signature;
}

}  // namespace

Meaning Queries::meaning_of_macro(const PreprocessorTrace::MacroName& use) const {
  Meaning meaning{.kind = NameKind::Macro, .declared_at = position_of(sources_, use.definition)};
  meaning.declaration = use.definition ? definition_text(sources_.text_from(use.definition))
                                       : format_text("// {} is not defined", symbols_.text(use.name));
  if (!use.is_expanded || sources_.expansion_of(use.range.first)) return meaning;
  const SourceRange written = sources_.file_range(use.range);
  // A token comes from this use if it, or a use of a macro that made it, is written within it.
  const auto is_from_use = [&](const Token& token) {
    const uint32_t index = sources_.file_range(token.location).first.index;
    return token.kind != TokenKind::EndOfFile && index >= written.first.index && index <= written.last.index;
  };
  const auto first = std::ranges::find_if(tokens_, is_from_use);
  const std::span<const Token> expansion(first, std::find_if_not(first, tokens_.end(), is_from_use));
  meaning.value = spell_tokens(expansion.first(std::min(expansion.size(), kLongestExpansion)), symbols_);
  if (expansion.size() > kLongestExpansion) meaning.value += " ...";
  return meaning;
}

Meaning Queries::meaning_of_intrinsic(FilePosition position) const {
  Meaning meaning{NameKind::Intrinsic};
  for (const CallSignature& signature : signatures_at(position)) {
    if (signature.declared_at.line) continue;
    meaning.declaration.append(meaning.declaration.empty() ? "" : "\n").append(signature.text);
    meaning.summary = signature.summary;
  }
  return meaning;
}

std::vector<Meaning> Queries::meanings_at(FilePosition position) const {
  std::vector<Meaning> meanings;
  bool has_intrinsic = false;
  for (const Occurrence* occurrence : occurrences_at(position)) {
    Meaning meaning{.kind = occurrence->kind, .declared_at = sources_.file_position(occurrence->location)};
    if (occurrence->macro) {
      // A macro in another's body has a use for each expansion, all alike.
      if (std::ranges::count(meanings, position_of(sources_, occurrence->macro->definition), &Meaning::declared_at))
        continue;
      meaning = meaning_of_macro(*occurrence->macro);
    } else if (occurrence->entity) {
      meaning.declaration = declaration_text(*context_, *occurrence->entity);
      meaning.declared_at = position_of(sources_, occurrence->entity->location);
      const Variable* variable = entity_as<Variable>(occurrence->entity);
      if (variable && variable->constant.is_constant() && variable->type.type)
        meaning.value = value_text(*context_, module_, variable->constant, variable->type.type);
    } else if (occurrence->kind == NameKind::Intrinsic) {
      if (std::exchange(has_intrinsic, true)) continue;
      meaning = meaning_of_intrinsic(meaning.declared_at);
    } else {
      const std::string_view keyword = occurrence->kind == NameKind::Buffer      ? "cbuffer"
                                       : occurrence->kind == NameKind::Technique ? "technique"
                                                                                 : "pass";
      const std::optional<uint32_t> token = token_at(meaning.declared_at);
      meaning.declaration = format_text("{} {}", token > 0U ? spelling_of(tokens_[*token - 1], symbols_) : keyword,
                                        symbols_.text(occurrence->text));
    }
    if (!meaning.declaration.empty() && !std::ranges::count(meanings, meaning.declaration, &Meaning::declaration))
      meanings.push_back(std::move(meaning));
  }
  const std::optional<uint32_t> token = meanings.empty() ? token_at(position) : std::nullopt;
  for (const NamedConstant& constant : token ? builtin_constants() : std::span<const NamedConstant>()) {
    if (constant.name.substr(constant.name.rfind(':') + 1) == symbols_.text(tokens_[*token].spelling))
      meanings.push_back(
          {NameKind::Constant, format_text("uint {}", constant.name), format_text("{}", constant.value)});
  }
  return meanings;
}

std::vector<CallSignature> Queries::signatures_at(FilePosition position) const {
  std::vector<CallSignature> signatures;
  const std::optional<uint32_t> token = token_at(position);
  if (!token) {
    for (const Occurrence* occurrence : occurrences_at(position)) {
      if (!occurrence->macro || !occurrence->macro->definition) continue;
      const SourceLocation definition = occurrence->macro->definition;
      std::optional<CallSignature> signature =
          macro_signature(sources_.text_from(definition), symbols_.text(occurrence->text).size());
      if (!signature) continue;
      signature->declared_at = position_of(sources_, definition);
      return {std::move(*signature)};
    }
    return signatures;
  }
  const auto call = std::ranges::find_if(mentions_.names, [&](const Mentions::Name& name) {
    return name.role == Mentions::Role::Call && name.word.location == tokens_[*token].location;
  });
  Skimmer skimmer(*context_, mentions_);
  skimmer.move_to(*token);
  for (const Entity* entity : skimmer.candidates_for(*token)) {
    std::optional<CallSignature> signature = signature_of(*context_, *entity);
    if (!signature) continue;
    signature->is_chosen = call != mentions_.names.end() && call->entity && call->entity->location == entity->location;
    signatures.push_back(std::move(*signature));
  }
  std::ranges::reverse(signatures);
  const Skimmer::Intrinsics intrinsics = skimmer.intrinsics_for(*token);
  for (const Intrinsic& row : intrinsics.rows) {
    if (!intrinsics.object || is_method_of(row, intrinsics.object->object))
      signatures.push_back(signature_of(*context_, row, intrinsics.object));
  }
  return signatures;
}

}  // namespace hlslc::frontend
