#pragma once

#include "backend/linkage.h"
#include "driver/effect/states.h"

// Direct3D 9's alpha test, which Vulkan lacks, so it is compiled into the pixel shader.
namespace hlslc::driver {

struct PassAlphaTest {
  std::optional<backend::AlphaTest> test;
  Json specialisation;  // the `id` and `value` of each part of the test that depends on a parameter; null if none does
};

bool sets_alpha_test(const States& pass);
PassAlphaTest read_alpha_test(const States& states);

}  // namespace hlslc::driver
