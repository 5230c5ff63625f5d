#include "frontend/preprocess/built_in_headers.h"

namespace hlslc::frontend {
namespace {

// clang-format off
constexpr BuiltInHeader kBuiltInHeaders[] = {
  {"enable_if",
#include "frontend/preprocess/headers/enable_if.inc"
  },
  {"type_traits",
#include "frontend/preprocess/headers/type_traits.inc"
  },
  {"vector_utils",
#include "frontend/preprocess/headers/vector_utils.inc"
  },
  {"dx/linalg.h",
#include "frontend/preprocess/headers/linalg.inc"
  },
  {"vk/spirv.h",
#include "frontend/preprocess/headers/spirv.inc"
  },
  {"vk/opcode_selector.h",
#include "frontend/preprocess/headers/opcode_selector.inc"
  },
  {"vk/khr/cooperative_matrix.h",
#include "frontend/preprocess/headers/cooperative_matrix.inc"
  },
};
// clang-format on

}  // namespace

// A header without an extension may be asked for with `.h`.
const BuiltInHeader* find_built_in_header(std::string_view name) {
  for (const BuiltInHeader& header : kBuiltInHeaders) {
    if (header.name == name || (name.ends_with(".h") && header.name == name.substr(0, name.size() - 2))) return &header;
  }
  return nullptr;
}

}  // namespace hlslc::frontend
