#pragma once

#include <vector>

#include "backend/interface/interface.h"
#include "ir/builder.h"

namespace hlslc::backend {

// Splits global structs of resources, and arrays under -fspv-flatten-resource-arrays, into one global per binding.
class DescriptorFlattener {
 public:
  DescriptorFlattener(ir::Module& module, Interface& interface) : module_(module), interface_(interface) {}

  // Whether a global of this type is split into several variables.
  bool splits(ir::Type type) const;
  // How many bindings it takes when each array element has its own.
  uint32_t binding_count(ir::Type type) const;
  // Adds a descriptor for each part, numbered from `first`.
  void split(ir::Value global, BindingSlot first);
  // Makes every function use the parts.
  void redirect_uses();

 private:
  struct Split {
    ir::Value global;
    uint32_t first_part;  // in Interface::descriptors
  };

  uint32_t part_count(ir::Type type) const;
  void add_parts(ir::Type type, ir::Declaration declaration, BindingSlot& next);
  const Split* find_split(ir::Value root) const;
  ir::Value load(ir::Builder& builder, ir::Type type, uint32_t part, std::span<const ir::Value> indices);
  ir::Value load_chosen(ir::Builder& builder, ir::Type array, uint32_t part, std::span<const ir::Value> indices);
  uint32_t first_part_of_member(ir::Type type, uint32_t index) const;

  ir::Module& module_;
  Interface& interface_;
  std::vector<Split> splits_;
};

}  // namespace hlslc::backend
