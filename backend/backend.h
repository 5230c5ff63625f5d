#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backend/reflection.h"
#include "ir/module.h"

namespace hlslc::backend {

struct Interface;
struct Linkage;

// Takes one module from the front end to SPIR-V. The optimiser runs between the two calls.
class Backend {
 public:
  // A shader of an effect has a `linkage`, which must outlive this.
  explicit Backend(ir::Module& module, Linkage* linkage = nullptr);
  ~Backend();

  // Fixes what engines see, from the declarations alone, and builds each entry point's `function`.
  void build_interface();
  std::vector<uint32_t> emit();
  // Nothing counts as used until `emit` has succeeded.
  reflection::Shader reflect() const;

 private:
  ir::Module& module_;
  std::unique_ptr<Interface> interface_;
};

}  // namespace hlslc::backend
