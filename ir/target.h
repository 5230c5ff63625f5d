#pragma once

#include <algorithm>
#include <string_view>

#include "support/options.h"

namespace hlslc::ir {

// The x of SPIR-V 1.x.
constexpr uint32_t spirv_minor_version(Environment environment) {
  switch (environment) {
    case Environment::Vulkan1_0: return 0;
    case Environment::Vulkan1_1: return 3;
    case Environment::Vulkan1_1Spirv1_4: return 4;
    case Environment::Vulkan1_2:
    case Environment::Universal1_5: return 5;
    case Environment::Vulkan1_3:
    case Environment::Vulkan1_4: break;
  }
  return 6;
}

// Whether -fspv-extension names this extension itself.
inline bool extension_is_listed(const Options& options, std::string_view name) {
  const std::vector<std::string>& listed = options.target.extensions;
  return std::find(listed.begin(), listed.end(), name) != listed.end();
}

// Whether `discard` and `clip` demote the invocation to a helper instead of ending it.
inline bool discard_demotes(const Options& options) {
  return spirv_minor_version(options.target.environment) >= 6 ||
         extension_is_listed(options, "SPV_EXT_demote_to_helper_invocation");
}

// Whether `dot4add_*packed` may be one instruction.
inline bool has_integer_dot_product(const Options& options) {
  return spirv_minor_version(options.target.environment) >= 6 ||
         extension_is_listed(options, "SPV_KHR_integer_dot_product");
}

}  // namespace hlslc::ir
