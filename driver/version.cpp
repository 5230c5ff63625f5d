#include "driver/version.h"

namespace hlslc::driver {

const char* version() { return HLSLC_VERSION; }

}  // namespace hlslc::driver
