#include "backend/interface/signature_packing.h"

#include "support/messages/vulkan.h"

namespace hlslc::backend {

// Uses the source's modifiers rather than the decorations, since only some stages have those and all must pack alike.
LocationPacker::Kind LocationPacker::kind_of(const Varying& varying) const {
  const ir::Scalar declared = module_.types[module_.types.without_arrays(varying.type)].scalar;
  Kind kind{declared == ir::Scalar::Bool ? ir::Scalar::U32 : declared, {}, varying.stream};
  kind.decorations.patch = (varying.port & port::PerPatch) != 0;
  kind.decorations.flat = !ir::is_float(declared) || ir::bit_width(declared) == 64 ||
                          varying.modifiers.no_interpolation || varying.port == port::MeshPrimitiveOut;
  if (kind.decorations.flat) return kind;
  kind.decorations.no_perspective = varying.modifiers.no_perspective;
  kind.decorations.centroid = varying.modifiers.centroid;
  kind.decorations.sample = varying.modifiers.sample;
  return kind;
}

bool LocationPacker::has_room(uint32_t first, uint32_t count, uint32_t components, const Kind& kind) const {
  for (size_t i = first; i < std::min(size_t{first} + count, locations_.size()); ++i) {
    if ((locations_[i].used_components & components) || locations_[i].kind != kind) return false;
  }
  return true;
}

void LocationPacker::take(uint32_t first, uint32_t count, uint32_t components, const Varying& varying) {
  locations_.resize(std::max(size_t{first} + count, locations_.size()));
  for (Location& location : std::span(locations_).subspan(first, count)) {
    // The pixel shader cannot tell which inputs are per primitive, so it would pack these two together. Vulkan forbids
    // that.
    if (location.holder &&
        (location.holder->port == port::MeshPrimitiveOut) != (varying.port == port::MeshPrimitiveOut)) {
      module_.compilation.diagnostics.report(
          module_[varying.declaration].location,
          msg::packed_with_per_primitive(location.holder->semantic, varying.semantic));
    }
    location = {location.used_components | components, kind_of(varying), &varying};
  }
}

void LocationPacker::place(const Varying& varying, uint32_t location_count, StageVariable& variable) {
  constexpr uint32_t kComponents = 4;
  const ir::TypeInfo element = module_.types[module_.types.without_arrays(varying.type)];
  const uint32_t step = ir::bit_width(element.scalar) == 64 ? 2 : 1;
  // Only scalars, vectors and arrays of them can have a Component decoration.
  const uint32_t width = element.kind <= ir::TypeKind::Vector
                             ? std::min(std::max<uint32_t>(element.count, 1) * step, kComponents)
                             : kComponents;
  const Kind kind = kind_of(varying);
  for (uint32_t first = 0;; ++first) {
    for (uint32_t component = 0; component + width <= kComponents; component += step) {
      const uint32_t components = ((1U << width) - 1) << component;
      if (!has_room(first, location_count, components, kind)) continue;
      variable.location = first;
      variable.component = component;
      return take(first, location_count, components, varying);
    }
  }
}

}  // namespace hlslc::backend
