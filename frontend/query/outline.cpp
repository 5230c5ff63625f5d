// What a source declares, and which of its functions are shaders.

#include <algorithm>
#include <unordered_map>

#include "frontend/queries.h"
#include "frontend/query/entity_text.h"
#include "frontend/query/token_shapes.h"
#include "frontend/syntax/parser.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using ir::AttributeKind;

// The semantics that a function reads or writes.
class SemanticSet {
 public:
  explicit SemanticSet(const Context& context) : context_(context) {}

  void add(const Annotations& annotations, const Type* type) {
    if (annotations.semantic) names_.push_back(context_.text(annotations.semantic));
    const Record* record = type->without_arrays()->record;
    if (!record || std::ranges::count(records_, record)) return;
    records_.push_back(record);
    if (record->base) add(kNoAnnotations, record->base);
    for (const Variable* field : record->fields) add(*field->annotations, field->type.type);
  }

  bool empty() const { return names_.empty(); }
  bool has(std::string_view prefix) const {
    return std::ranges::any_of(
        names_, [&](std::string_view name) { return same_but_for_case(name.substr(0, prefix.size()), prefix); });
  }

 private:
  const Context& context_;
  std::vector<std::string_view> names_;
  std::vector<const Record*> records_;
};

bool dispatches_mesh(Context& context, const Function& function) {
  return std::ranges::count(context.parser.words_in(*function.definition->body), context.intern("DispatchMesh")) > 0;
}

// A function with a `[shader]` attribute counts as a library's.
std::optional<Stage> likely_stage(Context& context, const Function& function) {
  const Annotations& annotations = *function.annotations;
  if (annotations.find(AttributeKind::Shader)) return Stage::Library;
  if (annotations.find(AttributeKind::PatchConstantFunction)) return Stage::Hull;
  if (annotations.find(AttributeKind::Domain)) return Stage::Domain;
  if (annotations.find(AttributeKind::MaxVertexCount)) return Stage::Geometry;
  if (annotations.find(AttributeKind::NumThreads)) {
    if (annotations.find(AttributeKind::OutputTopology)) return Stage::Mesh;
    return dispatches_mesh(context, function) ? Stage::Amplification : Stage::Compute;
  }
  SemanticSet inputs(context);
  SemanticSet outputs(context);
  outputs.add(annotations, function.result.type);
  for (const Variable* parameter : function.parameters)
    (parameter->passing == Passing::Out ? outputs : inputs).add(*parameter->annotations, parameter->type.type);
  if (outputs.has("SV_Target") || outputs.has("SV_Depth")) return Stage::Pixel;
  if (outputs.has("SV_Position")) return Stage::Vertex;
  if (context.text(function.name) != "main") return std::nullopt;
  if (outputs.empty() && inputs.has("SV_Position")) return Stage::Pixel;
  return inputs.has("SV_VertexID") ? std::optional(Stage::Vertex) : std::nullopt;
}

}  // namespace

std::vector<OutlineItem> Queries::outline_of(std::string_view file) const {
  std::vector<OutlineItem> items;
  std::unordered_map<uint32_t, size_t> by_token;
  for (const Occurrence* occurrence : occurrences_in(file)) {
    const Variable* variable = entity_as<Variable>(occurrence->entity);
    if (!occurrence->is_declaration || (variable && is_local(*variable))) continue;
    // A macro's body declares nothing until it is used, and an instance repeats its template.
    if (sources_.expansion_of(occurrence->token) && !occurrence->is_pasted) continue;
    if (!by_token.emplace(occurrence->token.index, items.size()).second) continue;
    OutlineItem& item = items.emplace_back(OutlineItem{describe(*occurrence)});
    item.begin = item.end = item.name.position;
    item.end.column += occurrence->length;
    if (occurrence->entity && item.name.kind != NameKind::Struct)
      item.detail = type_text(*context_, *occurrence->entity);
  }
  for (uint32_t i = 0; i < tokens_.size() && !items.empty(); ++i) {
    const auto found = by_token.find(tokens_[i].location.index);
    if (found == by_token.end()) continue;
    OutlineItem& item = items[found->second];
    // A template's parameter is no part of the outline.
    const TokenKind next = tokens_[std::min<size_t>(i + 1, tokens_.size() - 1)].kind;
    const uint32_t first = start_of_declaration(tokens_, i);
    if (spelling_of(tokens_[first], symbols_) == "template" &&
        (next == TokenKind::Greater || next == TokenKind::Comma || item.name.kind == NameKind::Constant)) {
      item.name.text = {};
      continue;
    }
    const Token& last = tokens_[last_of_declaration(tokens_, i)];
    const FilePosition begin = position_of(sources_, tokens_[first].location);
    FilePosition end = position_of(sources_, sources_.file_range(last.location).last);
    end.column += sources_.expansion_of(last.location) ? 1 : static_cast<uint32_t>(spelling_of(last, symbols_).size());
    if (begin.file == file) item.begin = std::min(item.begin, begin);
    if (end.file == file) item.end = std::max(item.end, end);
  }
  std::erase_if(items, [](const OutlineItem& item) { return item.name.text.empty(); });
  const auto place = [](const OutlineItem& item) { return std::pair(item.name.position, item.name.text); };
  std::ranges::stable_sort(items, {}, place);
  items.erase(std::unique(items.begin(), items.end(), [&](auto& a, auto& b) { return place(a) == place(b); }),
              items.end());
  return items;
}

std::vector<LikelyEntryPoint> Queries::likely_entry_points() const {
  std::vector<LikelyEntryPoint> found;
  for (const Function* function : context_ ? context_->program.functions : std::span<Function* const>()) {
    if (!function->definition || function->home->record) continue;
    if (const std::optional<Stage> stage = likely_stage(*context_, *function))
      found.push_back({std::string(symbols_.text(function->name)), position_of(sources_, function->location), *stage});
  }
  return found;
}

}  // namespace hlslc::frontend
