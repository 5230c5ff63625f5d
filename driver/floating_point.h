#pragma once

#include <cfenv>

namespace hlslc::driver {

// Sets the default floating-point mode for a compilation. Games often make their threads flush denormals to zero, which
// would change folded constants.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatingPoint() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_;
};

}  // namespace hlslc::driver
