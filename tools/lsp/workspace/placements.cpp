#include "tools/lsp/workspace/placements.h"

#include <algorithm>

namespace hlslc::lsp {
namespace {

namespace reflection = backend::reflection;

class PlacementList {
 public:
  PlacementList(const reflection::Shader& shader, const SourceManager& sources, const Inputs& inputs,
                const Setup& setup, std::vector<Placement>& placements)
      : shader_(shader),
        sources_(sources),
        inputs_(inputs),
        setup_(setup),
        placements_(placements),
        is_listed_(shader.structs.size()) {
    for (const Placement& placement : placements) known_.insert(key_of(placement));
  }

  void add_descriptor(const reflection::Descriptor& descriptor) {
    std::string brief = format_text("set {}, binding {}", descriptor.slot.set, descriptor.slot.binding);
    if (descriptor.counter) brief += format_text(", counter at binding {}", descriptor.counter->binding);
    // A resource's name is the same as its variable's, unless it is a part of one.
    const std::optional<Span> name = find_name(descriptor.place, descriptor.name);
    const bool is_part = name && name->view() != descriptor.name;
    if (name && !rests_on_assumption(*name))
      add({Placement::Kind::Binding, *name, std::move(brief), is_part ? format_text("for `{}`", descriptor.name) : ""});
    if (descriptor.element) add_members(*descriptor.element, descriptor.name);
  }

  void add_members(const reflection::Type& type, std::string_view buffer) {
    if (!type.definition || is_listed_[*type.definition]) return;
    is_listed_[*type.definition] = true;
    std::vector<const reflection::Member*> members;
    for (const reflection::Member& member : shader_.structs[*type.definition].members) members.push_back(&member);
    std::ranges::stable_sort(members, {}, &reflection::Member::offset);
    uint32_t end = 0;
    for (const reflection::Member* member : members) {
      std::string brief = format_text("offset {}", member->offset);
      if (member->offset > end) brief += format_text(", after {} bytes of padding", member->offset - end);
      end = std::max(end, member->offset + member->size);
      const std::optional<Span> name = member->is_base_class ? std::nullopt : find_name(member->place, member->name);
      // An array's length may be a macro's assumed value, and then no later offset is known.
      if (name && rests_on_assumption(*name)) return;
      if (name) add({Placement::Kind::Offset, *name, std::move(brief), format_text("in `{}`", buffer), member->size});
      add_members(member->type, buffer);
    }
  }

  void add_varyings(const reflection::EntryPoint& entry, std::span<const reflection::Varying> varyings,
                    std::string_view direction) {
    for (const reflection::Varying& varying : varyings) {
      const std::optional<Span> name = find_name(varying.place, varying.name);
      if (!name || !varying.location) continue;
      std::string brief = format_text("location {}", *varying.location);
      if (varying.component) brief += format_text(", component {}", varying.component);
      add({Placement::Kind::Location, *name, std::move(brief), format_text("as an {} of `{}`", direction, entry.name)});
    }
  }

 private:
  static std::tuple<const Text*, uint32_t, std::string> key_of(const Placement& placement) {
    const bool has_roles = placement.kind == Placement::Kind::Location;
    return {placement.name.text.get(), placement.name.begin, placement.brief + (has_roles ? placement.context : "")};
  }

  void add(Placement placement) {
    if (known_.insert(key_of(placement)).second) placements_.push_back(std::move(placement));
  }

  // The place may be that of a keyword or a macro before the name.
  std::optional<Span> find_name(const reflection::Place& place, std::string_view name) const {
    if (!place.location) return std::nullopt;
    const std::optional<Span> start =
        inputs_.span_of(sources_.file_position(sources_.file_range(place.location).first), 0);
    if (!start) return std::nullopt;
    const Text& text = *start->text;
    const size_t first = text.token_from(start->begin);
    for (size_t i = first; i < first + 8 && text.kind(i) != TokenKind::Semicolon && !name.empty(); ++i) {
      if (text.spelling(i) == name) return Span::of_token(start->text, i);
    }
    const bool is_own_word = text.kind(first) == TokenKind::Identifier && name != "$Globals";
    return is_own_word ? std::optional(Span::of_token(start->text, first)) : std::nullopt;
  }

  bool rests_on_assumption(const Span& name) const {
    const Text& text = *name.text;
    const auto is_in_item = [&](size_t i) {
      return i < text.tokens().size() && text.kind(i) != TokenKind::Semicolon && text.kind(i) != TokenKind::LeftBrace;
    };
    if (setup_.assumed_macros.empty()) return false;
    size_t i = text.token_from(name.begin);
    while (is_in_item(i - 1)) --i;
    for (; is_in_item(i); ++i) {
      if (std::ranges::count(setup_.assumed_macros, text.spelling(i))) return true;
    }
    return false;
  }

  const reflection::Shader& shader_;
  const SourceManager& sources_;
  const Inputs& inputs_;
  const Setup& setup_;
  std::vector<Placement>& placements_;
  std::vector<bool> is_listed_;
  std::set<std::tuple<const Text*, uint32_t, std::string>> known_;
};

}  // namespace

void add_placements(const reflection::Shader& shader, const SourceManager& sources, const Inputs& inputs,
                    const Setup& setup, std::vector<Placement>& placements) {
  PlacementList list(shader, sources, inputs, setup, placements);
  for (const reflection::Descriptor& descriptor : shader.descriptors) list.add_descriptor(descriptor);
  for (const reflection::Block& block : shader.push_constants) list.add_members(block.type, block.name);
  for (const reflection::Block& block : shader.shader_records) list.add_members(block.type, block.name);
  for (const reflection::EntryPoint& entry : shader.entry_points) {
    list.add_varyings(entry, entry.inputs, "input");
    list.add_varyings(entry, entry.outputs, "output");
  }
}

}  // namespace hlslc::lsp
