#pragma once

#include <optional>
#include <string_view>

#include "backend/interface/interface.h"

namespace hlslc::backend {

// Turns one entry point's parameters and results into stage variables. First `add` each, then `finish`.
class Signature {
 public:
  Signature(ir::Module& module, Interface& interface, uint32_t entry_point);

  // `type` is for one vertex when there is a `vertex_count`.
  Bundle add(ir::DeclarationId declaration, ir::Type type, uint32_t port, uint32_t vertex_count = 0,
             uint32_t stream = 0);
  // A mesh shader's `indices` parameter, whose elements are `type`.
  Bundle add_primitive_indices(ir::DeclarationId declaration, ir::Type type, uint32_t primitive_count);
  // Makes the variables and numbers their locations.
  void finish();

 private:
  // A semantic on a struct applies to all its leaves, with increasing indices.
  struct Inherited {
    std::optional<Semantic> semantic;
    std::string_view text;
    SourceLocation location;
  };

  void flatten(ir::DeclarationId id, ir::Type type, Varying context, Inherited& inherited);
  void add_varying(Varying varying, Inherited& inherited);
  const SystemValue* resolve(const Varying& varying, SourceLocation where) const;
  const SystemValue* legacy_meaning(const Varying& varying) const;
  void prefer_modern_position();
  const Varying& owner_of(const Varying& varying) const;
  bool is_linked(const Varying& varying) const;
  uint32_t linked_location(const Varying& varying) const;
  void check_type(const Varying& varying, SourceLocation where) const;
  void check_duplicates() const;
  ir::Type variable_type(const Varying& varying);
  ir::Type without_bools(ir::Type type);
  StageDecorations decorations(const Varying& varying) const;
  void make_variable(Varying& varying);
  void pack_distances(uint32_t built_in, bool is_output);
  void assign_locations(bool is_output);
  uint32_t location_count(ir::Type type) const;
  std::span<Varying> varyings() const { return std::span(interface_.varyings).subspan(first_varying_); }

  ir::Module& module_;
  Interface& interface_;
  Diagnostics& diagnostics_;
  uint32_t entry_point_;
  Stage stage_;
  size_t first_varying_;
  size_t first_variable_;
  const Rules& rules_;
  bool reads_vertices_ = false;  // GetAttributeAtVertex is called
};

// How many scalars a value of this type holds.
uint32_t scalar_count(const ir::TypeTable& types, ir::Type type);
// The entry point's variable for a built-in, which is made if it has none yet.
ir::Value built_in_variable(ir::Module& module, Interface& interface, uint32_t entry_point, uint32_t built_in,
                            ir::Space space, ir::Type type);

}  // namespace hlslc::backend
