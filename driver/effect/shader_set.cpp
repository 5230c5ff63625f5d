#include "driver/effect/shader_set.h"

#include <algorithm>

#include "backend/backend.h"
#include "backend/interface/semantics.h"
#include "backend/validate.h"
#include "driver/link/mismatch.h"
#include "driver/module_build.h"
#include "frontend/analysis.h"
#include "ir/optimise.h"
#include "support/messages/link.h"
#include "support/text.h"

namespace hlslc::driver {

uint32_t ShaderSet::add(uint32_t shader, backend::Linkage& linkage, uint64_t written) {
  linkage.unwritten_inputs = ~written;
  std::pair key{shader, linkage};
  if (const auto known = compiled_.find(key); known != compiled_.end()) {
    linkage = known->second.linkage;
    return known->second.module;
  }
  ModuleBuild build(compilation_, inspector_);
  build.translate(tokens_, shader);
  build.optimise(&linkage);
  Module module{build.emit(), build.reflect()};
  const auto index =
      static_cast<uint32_t>(std::ranges::find(modules_, module.words, &Module::words) - modules_.begin());
  if (index == modules_.size()) {
    build.validate(module.words);
    if (products_.listing) module.listing = backend::disassemble(compilation_, module.words);
    modules_.push_back(std::move(module));
  }
  compiled_.emplace(std::move(key), Compiled{index, linkage});
  return index;
}

// An unwritten input becomes a constant zero, so it takes another compilation to see whether the shader reads it.
backend::reflection::Shader ShaderSet::reflect_with_all_inputs(uint32_t shader, backend::Linkage linkage) {
  linkage.unwritten_inputs = 0;
  const Diagnostics::Trap silence(compilation_.diagnostics);
  ir::Module module(compilation_);
  frontend::analyse(tokens_, module, {.effect_shader = shader}).lower();
  backend::Backend backend(module, &linkage);
  backend.build_interface();
  ir::optimise(module, {});
  backend.emit();
  return backend.reflect();
}

// Direct3D accepts most mismatches when it compiles an effect, so they are only advice. The exception is a change of
// scalar type from Direct3D 10 on, with which no draw succeeds.
void ShaderSet::check_link(uint32_t producer, uint32_t consumer, uint32_t shader, const backend::Linkage& linkage) {
  if (!checked_links_.emplace(producer, consumer).second) return;
  const backend::reflection::Shader* reader = &modules_[consumer].reflection;
  backend::reflection::Shader with_all_inputs;
  const auto is_unwritten = [](const backend::reflection::Varying& input) {
    // A struct that two stages share has a position, which a Direct3D 9 pixel shader cannot read.
    return !input.location && !input.built_in &&
           !same_but_for_case(backend::split_semantic(input.semantic).name, "POSITION");
  };
  if (std::ranges::any_of(reader->entry_points[0].inputs, is_unwritten))
    reader = &(with_all_inputs = reflect_with_all_inputs(shader, linkage));
  const bool is_direct3d9 = compilation_.options.profile.major < 4;
  const LinkRules rules{.is_effect = true, .input_may_be_narrower = true, .input_may_be_wider = is_direct3d9};
  for (Mismatch& mismatch : find_varying_mismatches(modules_[producer].reflection, *reader, rules)) {
    const bool is_advice =
        mismatch.text.row->level == MessageLevel::Error && (is_direct3d9 || !mismatch.changes_scalar);
    compilation_.diagnostics.report(mismatch.here,
                                    is_advice ? msg::link_in_effect(mismatch.text.text) : std::move(mismatch.text));
    compilation_.diagnostics.report(mismatch.there,
                                    msg::note_link_declaration(modules_[producer].reflection.entry_points[0].stage));
  }
}

uint64_t ShaderSet::outputs(uint32_t module) const {
  uint64_t locations = 0;
  for (const backend::reflection::Varying& output : modules_[module].reflection.entry_points[0].outputs) {
    uint64_t count = std::max(output.type.rows, 1U);
    for (const backend::reflection::Dimension& dimension : output.type.array) count *= dimension.length;
    for (uint64_t i = 0; output.location && i < count && *output.location + i < 64; ++i) {
      locations |= uint64_t{1} << (*output.location + i);
    }
  }
  return locations;
}

}  // namespace hlslc::driver
