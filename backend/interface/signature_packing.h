#pragma once

#include <vector>

#include "backend/interface/interface.h"

namespace hlslc::backend {

// Lets stage variables share locations, for -pack-optimized. Two stages that declare the same values must get the same
// locations, so nothing here depends on the stage.
class LocationPacker {
 public:
  explicit LocationPacker(ir::Module& module) : module_(module) {}

  // Gives the variable the lowest run of `location_count` locations that has room.
  void place(const Varying& varying, uint32_t location_count, StageVariable& variable);

 private:
  // Vulkan lets only variables that agree in all of this share a location.
  struct Kind {
    ir::Scalar scalar;
    StageDecorations decorations;
    uint32_t stream;

    bool operator==(const Kind&) const = default;
  };

  struct Location {
    uint32_t used_components = 0;  // a mask
    Kind kind{};
    const Varying* holder = nullptr;
  };

  Kind kind_of(const Varying& varying) const;
  bool has_room(uint32_t first, uint32_t count, uint32_t components, const Kind& kind) const;
  void take(uint32_t first, uint32_t count, uint32_t components, const Varying& varying);

  ir::Module& module_;
  std::vector<Location> locations_;
};

}  // namespace hlslc::backend
