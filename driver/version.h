#pragma once

namespace hlslc::driver {

const char* version();

}  // namespace hlslc::driver
