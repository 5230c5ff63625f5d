#pragma once

#include <optional>
#include <span>
#include <vector>

#include "backend/backend.h"
#include "driver/inspector.h"
#include "frontend/preprocess/token.h"

namespace hlslc::driver {

// The phases that turn tokens into one module, to be called in this order. Each throws CompilationAborted after an
// error.
class ModuleBuild {
  std::optional<ir::Module> own_module_;

 public:
  ModuleBuild(Compilation& compilation, Inspector& inspector)
      : own_module_(std::in_place, compilation), module(*own_module_), inspector_(inspector) {}
  // Takes the place of `translate`, for a module that was lowered elsewhere.
  ModuleBuild(ir::Module& lowered, Inspector& inspector);

  // `effect_shader` picks one of an effect's shaders. Without it, only the effect's states and variables are
  // translated.
  void translate(std::span<const frontend::Token> tokens, std::optional<uint32_t> effect_shader = std::nullopt);
  // `optimise` does this first, if it has not been done.
  void build_interface(backend::Linkage* linkage = nullptr);
  void optimise(backend::Linkage* linkage = nullptr);
  std::vector<uint32_t> emit();
  void validate(std::span<const uint32_t> words);
  backend::reflection::Shader reflect(bool with_payload = false) { return backend_->reflect(with_payload); }

  ir::Module& module;

 private:
  void end_translation();

  Inspector& inspector_;
  std::optional<backend::Backend> backend_;
};

}  // namespace hlslc::driver
