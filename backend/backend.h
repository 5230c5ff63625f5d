#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backend/reflection.h"
#include "ir/module.h"

namespace hlslc::backend {

struct Interface;

// Takes one module from the front end to SPIR-V. The optimiser runs between the two calls.
class Backend {
 public:
  explicit Backend(ir::Module& module);
  ~Backend();

  // Fixes what engines see, from the declarations alone, and builds each entry point's `function`.
  void build_interface();
  std::vector<uint32_t> emit();
  // After `emit` has succeeded.
  reflection::Shader reflect() const;

 private:
  ir::Module& module_;
  std::unique_ptr<Interface> interface_;
};

}  // namespace hlslc::backend
