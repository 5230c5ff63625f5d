// Numbers the stage variables that are not built in.

#include <algorithm>

#include "backend/interface/linked_locations.h"
#include "backend/interface/signature.h"
#include "backend/interface/signature_packing.h"
#include "support/messages/vulkan.h"
#include "support/small_vector.h"

namespace hlslc::backend {

using ir::AttributeKind;
using ir::Type;
using ir::TypeKind;

bool Signature::is_linked(const Varying& varying) const {
  return interface_.linkage && varying.built_in == kNoBuiltIn && !(varying.port & (port::VertexIn | port::PixelOut));
}

uint32_t Signature::linked_location(const Varying& varying) const {
  return link_location(*interface_.linkage, split_semantic(varying.semantic), varying.port & port::PerPatch,
                       location_count(varying.type));
}

uint32_t Signature::location_count(Type type) const {
  const ir::TypeInfo info = module_.types[type];
  if (info.kind == TypeKind::Array || info.kind == TypeKind::Matrix) return info.count * location_count(info.element);
  if (info.kind != TypeKind::Struct) return ir::bit_width(info.scalar) == 64 && info.count > 2 ? 2 : 1;
  uint32_t count = 0;
  for (const ir::Field& field : module_.types.fields(type)) count += location_count(field.type);
  return count;
}

void Signature::assign_locations(bool of_outputs) {
  struct Placed {
    const Varying* varying;
    StageVariable* variable;
    uint32_t count;
  };
  const auto find_attribute = [&](const Varying& varying, AttributeKind kind) {
    const ir::Declaration& declaration = module_[varying.declaration];
    const ir::Attribute* attribute = declaration.find(kind);
    const bool is_result = declaration.kind == ir::DeclarationKind::Result;
    return attribute || !is_result ? attribute : module_[declaration.parent].find(kind);
  };

  SmallVector<Placed, 16> placed;
  size_t explicit_count = 0;
  StageVariable* variable = interface_.stage_variables.data() + first_variable_;
  for (const Varying& varying : varyings()) {
    if (varying.built_in != kNoBuiltIn || is_output(varying) != of_outputs || !varying.global) continue;
    while (variable->global != varying.global) ++variable;
    placed.push_back({&varying, variable, location_count(varying.type)});
    if (const ir::Attribute* location = find_attribute(varying, AttributeKind::Location)) {
      variable->location = integer_argument(*location);
      ++explicit_count;
    } else if (is_linked(varying)) {
      variable->location = linked_location(varying);
    }
    if (const ir::Attribute* index = find_attribute(varying, AttributeKind::Index)) {
      variable->blend_index = integer_argument(*index);
      if (varying.port != port::PixelOut || *variable->blend_index > 1) {
        diagnostics_.report(index->location, msg::bad_output_index);
      }
    }
  }

  // A hull shader's outputs and a domain shader's inputs may be declared in different orders, so both are sorted by
  // semantic.
  if (module_.compilation.options.target.alphabetical_locations ||
      (!rules_.varyings_are_lax && stage_ == (of_outputs ? Stage::Hull : Stage::Domain))) {
    std::ranges::stable_sort(placed, {}, [](const Placed& item) { return item.varying->semantic; });
  }
  // glslang numbers a domain shader's patch constants last, to match the hull shader's outputs.
  if (rules_.varyings_are_lax && stage_ == Stage::Domain && !of_outputs)
    std::ranges::stable_sort(placed, {}, [](const Placed& item) { return item.varying->vertex_count == 0; });
  // A vertex attribute and a render target each need a location of their own.
  const bool packs = module_.compilation.options.target.pack_locations && !explicit_count &&
                     stage_ != (of_outputs ? Stage::Pixel : Stage::Vertex);
  LocationPacker packer(module_);
  uint32_t next = 0;
  for (const Placed& item : placed) {
    if (item.variable->location) continue;
    if (packs) {
      packer.place(*item.varying, item.count, *item.variable);
      continue;
    }
    if (explicit_count && !rules_.varyings_are_lax) {
      return diagnostics_.report(module_[item.varying->declaration].location,
                                 msg::location_missing(item.varying->semantic, of_outputs ? "outputs" : "inputs"));
    }
    const bool is_target = item.varying->meaning->adaptation == Adaptation::Target;
    item.variable->location = is_target ? split_semantic(item.varying->semantic).index : next;
    next = std::max(next, *item.variable->location + item.count);
  }

  if (!explicit_count && !(of_outputs && stage_ == Stage::Pixel)) return;
  const auto position = [](const Placed& item) {
    return uint64_t{item.variable->blend_index.value_or(0)} << 32 | *item.variable->location;
  };
  std::ranges::stable_sort(placed, {}, position);
  for (size_t i = 1; i < placed.size(); ++i) {
    if (position(placed[i]) >= position(placed[i - 1]) + placed[i - 1].count) continue;
    diagnostics_.report(module_[placed[i].varying->declaration].location,
                        msg::location_collision(placed[i].varying->semantic, placed[i - 1].varying->semantic,
                                                of_outputs ? "output" : "input", *placed[i].variable->location));
  }
}

}  // namespace hlslc::backend
