#include "driver/module_build.h"

#include "backend/validate.h"
#include "frontend/analysis.h"
#include "ir/optimise.h"

namespace hlslc::driver {

ModuleBuild::ModuleBuild(ir::Module& lowered, Inspector& inspector) : module(lowered), inspector_(inspector) {
  end_translation();
}

void ModuleBuild::translate(std::span<const frontend::Token> tokens, std::optional<uint32_t> effect_shader) {
  // The analysis is dropped at once, so that the later phases reuse the memory of its trees.
  frontend::analyse(tokens, module, {.effect_shader = effect_shader}).lower();
  end_translation();
}

void ModuleBuild::end_translation() {
  inspector_.end_phase("translate");
  inspector_.inspect("lower", module);
}

void ModuleBuild::build_interface(backend::Linkage* linkage) {
  backend_.emplace(module, linkage).build_interface();
  inspector_.end_phase("interface");
  inspector_.inspect("interface", module);
}

void ModuleBuild::optimise(backend::Linkage* linkage) {
  if (!backend_) build_interface(linkage);
  ir::optimise(module, inspector_.pass_observer(module));
  inspector_.end_phase("optimise");
  inspector_.inspect_final(module);
}

std::vector<uint32_t> ModuleBuild::emit() {
  std::vector<uint32_t> words = backend_->emit();
  inspector_.end_phase("emit");
  return words;
}

void ModuleBuild::validate(std::span<const uint32_t> words) {
  if (module.compilation.options.validate) backend::validate(module.compilation, words);
  inspector_.end_phase("validate");
}

}  // namespace hlslc::driver
