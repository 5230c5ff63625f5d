#include "backend/backend.h"

#include "backend/advice/advice.h"
#include "backend/emit/module_emitter.h"
#include "backend/interface/interface.h"
#include "backend/reflection/reflect.h"
#include "support/messages/differences.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

Backend::Backend(ir::Module& module, Linkage* linkage)
    : module_(module), interface_(std::make_unique<Interface>(module.compilation)) {
  interface_->linkage = linkage;
}

Backend::~Backend() = default;

void Backend::build_interface() {
  if (!module_.compilation.options.target.entry_point_name.empty() && module_.entry_points.size() != 1)
    module_.compilation.diagnostics.report({}, msg::entry_name_without_effect);
  bind_descriptors(module_, *interface_);
  check_resources(module_);
  build_entry_points(module_, *interface_);
}

std::vector<uint32_t> Backend::emit() {
  lower_after_inlining(module_, *interface_);
  if (module_.compilation.diagnostics.error_count()) return {};
  std::vector<uint32_t> words = emit_module(module_, *interface_);
  constexpr size_t kBoundWord = 3;
  const std::optional<uint32_t> limit = module_.compilation.options.id_limit;
  if (limit && words.size() > kBoundWord && words[kBoundWord] > *limit) {
    module_.compilation.diagnostics.report({}, msg::id_bound_exceeded(words[kBoundWord], *limit));
  }
  if (module_.compilation.diagnostics.error_count() == 0) advise();
  return words;
}

void Backend::advise() {
  advise_on_resources(module_, *interface_);
  for (uint32_t i = 0; i < module_.entry_points.size(); ++i) {
    advise_on_divergence(module_, *interface_, i);
    advise_on_bounds(module_, module_.functions[module_.entry_points[i].function].body);
  }
  if (module_.compilation.diagnostics.is_named(msg::unlike_dxc_lit.group)) mark_dxc_differences(module_, *interface_);
}

reflection::Shader Backend::reflect(bool with_payload) const {
  return reflect_module(module_, *interface_, with_payload);
}

}  // namespace hlslc::backend
