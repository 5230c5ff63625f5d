#include "driver/effect/shader_set.h"

#include <algorithm>

#include "backend/backend.h"
#include "backend/validate.h"
#include "driver/module_build.h"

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
