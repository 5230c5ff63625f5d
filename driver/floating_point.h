#pragma once

#include <cfenv>

#ifdef __MINGW32__
#include <xmmintrin.h>
#endif

namespace hlslc::driver {

// Sets the default floating-point mode for a compilation. Games often make their threads flush denormals to zero, which
// would change folded constants.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
#ifdef __MINGW32__
    // MinGW's fesetenv resets only the x87.
    _mm_setcsr(_MM_MASK_MASK);
#endif
  }
  ~DefaultFloatingPoint() {
    std::fesetenv(&saved_);
#ifdef __MINGW32__
    _mm_setcsr(saved_sse_);
#endif
  }

 private:
  std::fenv_t saved_;
#ifdef __MINGW32__
  unsigned saved_sse_ = _mm_getcsr();
#endif
};

}  // namespace hlslc::driver
