#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backend/reflection.h"
#include "ir/module.h"

namespace hlslc::backend {

struct Interface;
struct Linkage;

// Takes one module from the front end to SPIR-V. Call `build_interface`, run the optimiser, then call `emit`.
class Backend {
 public:
  // A shader in an effect's pass has a `linkage`, which must outlive this object.
  explicit Backend(ir::Module& module, Linkage* linkage = nullptr);
  ~Backend();

  // Assigns bindings and locations from the declarations, used or not, and generates each entry point's wrapper
  // function.
  void build_interface();
  std::vector<uint32_t> emit();
  // Marks resources and variables as used only after `emit` has succeeded. A mesh shader's payload is for linking
  // alone, and would add to the structs that users see.
  reflection::Shader reflect(bool with_payload = false) const;

 private:
  void advise();

  ir::Module& module_;
  std::unique_ptr<Interface> interface_;
};

}  // namespace hlslc::backend
