#include "frontend/queries.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "frontend/check/scope.h"
#include "frontend/preprocess/scanner.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Role = Mentions::Role;

NameKind kind_of(const Variable& variable) {
  switch (variable.storage) {
    case Storage::Parameter: return NameKind::Parameter;
    case Storage::Field: return NameKind::Field;
    case Storage::Constant: return NameKind::Constant;
    default: return NameKind::Variable;
  }
}

NameKind kind_of(const Template& origin) {
  switch (origin.form) {
    case Template::Form::Struct:
    case Template::Form::Builtin:
    case Template::Form::Placeholder: return NameKind::Struct;
    case Template::Form::Function: return origin.home->record ? NameKind::Method : NameKind::Function;
    case Template::Form::Alias: return NameKind::Alias;
    case Template::Form::Variable: break;
  }
  return NameKind::Variable;
}

NameKind kind_of(const Entity* entity) {
  if (!entity) return NameKind::Intrinsic;
  switch (entity->kind) {
    case EntityKind::Variable: return kind_of(static_cast<const Variable&>(*entity));
    case EntityKind::Function:
      return static_cast<const Function*>(entity)->owner ? NameKind::Method : NameKind::Function;
    case EntityKind::Record:
      return static_cast<const Record*>(entity)->type->is(TypeKind::Enum) ? NameKind::Enum : NameKind::Struct;
    case EntityKind::Alias: return NameKind::Alias;
    case EntityKind::Template: return kind_of(static_cast<const Template&>(*entity));
    case EntityKind::Namespace: break;
  }
  return NameKind::Namespace;
}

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

}  // namespace

Queries::Queries(const Compilation& compilation, const TypeTable* types, Mentions mentions)
    : sources_(compilation.sources), symbols_(compilation.symbols), types_(types), values_(std::move(mentions.values)) {
  // An overloaded operator's call has the location of its left operand, where no name of the function is written.
  std::erase_if(mentions.names, [&](const Mentions::Name& name) {
    return !name.word.symbol || !name.word.location || name.role > Role::Call ||
           (name.role == Role::Call && name.entity && symbols_.text(name.word.symbol).starts_with("operator") &&
            !sources_.text_from(sources_.spelling_location(name.word.location))
                 .starts_with(symbols_.text(name.word.symbol)));
  });
  std::unordered_set<uint32_t> calls;
  for (const Mentions::Name& name : mentions.names) {
    if (name.role == Role::Call) calls.insert(name.word.location.index);
  }
  for (const Mentions::Name& name : mentions.names) {
    if (name.role == Role::Lookup && calls.contains(name.word.location.index)) continue;
    const auto first = mentions.first_declarations.find(name.entity);
    add(name, first == mentions.first_declarations.end() ? name.entity : first->second);
  }
}

void Queries::add(const Mentions::Name& name, const Entity* entity) {
  const std::string_view text = symbols_.text(name.word.symbol);
  SourceLocation location = sources_.spelling_location(name.word.location);
  auto length = static_cast<uint32_t>(text.size());
  if (!sources_.text_from(location).starts_with(text)) {
    if (!is_word_character(text.front())) return;  // the checker's name for an anonymous namespace
    location = sources_.file_range(name.word.location).first;
    length = token_length(sources_.text_from(location));
  }
  const Identity identity = entity ? Identity{sources_.spelling_location(entity->location).index, entity->name.index}
                                   : Identity{0, name.word.symbol.index};
  occurrences_.push_back({location, length, name.word.symbol, name.role == Role::Declaration, identity, entity});
}

std::vector<const Queries::Occurrence*> Queries::occurrences_at(FilePosition position) const {
  std::vector<const Occurrence*> found;
  for (const SourceLocation location : sources_.locations_at(position)) {
    for (const Occurrence& occurrence : occurrences_) {
      if (location.index - occurrence.location.index < occurrence.length) found.push_back(&occurrence);
    }
  }
  return found;
}

WrittenName Queries::describe(const Occurrence& occurrence) const {
  return {sources_.file_position(occurrence.location), symbols_.text(occurrence.text), kind_of(occurrence.entity)};
}

std::optional<WrittenName> Queries::name_at(FilePosition position) const {
  const std::vector<const Occurrence*> found = occurrences_at(position);
  return found.empty() ? std::nullopt : std::optional(describe(*found.front()));
}

std::vector<WrittenName> Queries::related_to(FilePosition position, bool wants_declarations) const {
  std::set<Identity> meanings;
  for (const Occurrence* occurrence : occurrences_at(position)) meanings.insert(occurrence->identity);
  std::vector<WrittenName> names;
  for (const Occurrence& occurrence : occurrences_) {
    if (occurrence.is_declaration == wants_declarations && meanings.contains(occurrence.identity))
      names.push_back(describe(occurrence));
  }
  return sorted_and_distinct(std::move(names));
}

std::vector<WrittenName> Queries::declarations_in(std::string_view file) const {
  std::vector<WrittenName> names;
  for (const Occurrence& occurrence : occurrences_) {
    if (!occurrence.is_declaration) continue;
    if (const WrittenName name = describe(occurrence); name.position.file == file) names.push_back(name);
  }
  return sorted_and_distinct(std::move(names));
}

std::string Queries::type_of(const Entity& entity) const {
  const auto text_of = [&](const Type* type) { return type->is_error() ? std::string() : types_->text(type); };
  switch (entity.kind) {
    case EntityKind::Variable: return text_of(static_cast<const Variable&>(entity).type.type);
    case EntityKind::Record: return text_of(static_cast<const Record&>(entity).type);
    case EntityKind::Alias: return text_of(static_cast<const Alias&>(entity).type.type);
    case EntityKind::Function: break;
    default: return {};
  }
  const auto& function = static_cast<const Function&>(entity);
  std::string parameters;
  for (const Variable* parameter : function.parameters) {
    if (parameter->type->is_error()) return {};
    parameters += parameters.empty() ? "" : ", ";
    parameters += parameter->passing == Passing::Out ? "out " : parameter->passing == Passing::InOut ? "inout " : "";
    parameters += text_of(parameter->type.type);
  }
  return function.result->is_error() ? "" : format_text("{}({})", text_of(function.result.type), parameters);
}

const Type* Queries::innermost_type(SourceLocation location) const {
  const Type* innermost = nullptr;
  uint32_t least_extent = UINT32_MAX;
  for (const Mentions::Value& value : values_) {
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
    return type_of(*occurrence->entity);
  }
  for (const SourceLocation location : sources_.locations_at(position)) {
    if (const Type* type = innermost_type(location)) return type->is_error() ? "" : types_->text(type);
  }
  return {};
}

}  // namespace hlslc::frontend
