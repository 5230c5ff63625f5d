#include "driver/version.h"

#include <build_identity.h>

#include "backend/validate.h"

namespace hlslc::driver {

const char* version() { return HLSLC_VERSION; }

const char* commit() { return HLSLC_COMMIT; }

uint32_t commit_count() { return HLSLC_COMMIT_COUNT; }

std::string version_text() {
  return format_text("hlslc {}\ncommit {}\nSPIRV-Tools {}\n", version(), commit(), backend::validator_version());
}

std::string compiler_identity() { return format_text("{} {}", HLSLC_SOURCE_DIGEST, backend::validator_version()); }

}  // namespace hlslc::driver
