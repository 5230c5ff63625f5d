#pragma once

#include <span>

#include "backend/interface/interface.h"
#include "ir/builder.h"
#include "support/small_vector.h"

namespace hlslc::backend {

// Moves values between the types that the shader declared and its stage variables.
class StageIo {
 public:
  StageIo(ir::Builder& builder, Interface& interface, uint32_t entry_point)
      : builder_(builder), module_(builder.module), interface_(interface), entry_point_(entry_point) {}

  // The whole parameter, which is an array if the bundle has vertices.
  ir::Value load(const Bundle& bundle);
  // `path` indexes into the whole parameter, starting with the vertex if it has them.
  void store(const Bundle& bundle, std::span<const ir::Value> path, ir::Value value);
  // Like Builder::extract, but takes the member straight from a construct or insert where it can.
  ir::Value member(ir::Value composite, uint32_t index);
  ir::Value adapt(ir::Value value, ir::Type type);

 private:
  uint32_t varying_count(ir::Type type) const;
  ir::Value assemble(ir::Type type, const Varying*& next, const ir::Value*& contents, uint32_t vertex);
  ir::Value at_sample(ir::Value position);
  ir::Value decode(const Varying& varying, ir::Value contents);
  ir::Value subtract_base(ir::Value index, uint32_t built_in);
  void scatter(ir::Type type, const Varying* first, ir::Value vertex, std::span<const ir::Value> path, ir::Value value);
  void store_varying(const Varying& varying, ir::Value vertex, std::span<const ir::Value> path, ir::Value value);
  void store_scalars(ir::Value array, ir::Value first, ir::Type type, std::span<const ir::Value> path, ir::Value value);
  ir::Value invert_y(std::span<const ir::Value> path, ir::Value value);
  void collect_scalars(ir::Value value, SmallVector<ir::Value>& scalars);
  ir::Value build_from_scalars(ir::Type type, std::span<const ir::Value>& scalars);

  ir::Builder& builder_;
  ir::Module& module_;
  Interface& interface_;
  uint32_t entry_point_;
};

}  // namespace hlslc::backend
