#pragma once

// Hints that MSVC and the other compilers spell differently. clang-cl takes GCC's.
#if defined(_MSC_VER) && !defined(__clang__)
#define HLSLC_NOINLINE __declspec(noinline)
#define HLSLC_ALWAYS_INLINE __forceinline
#else
#define HLSLC_NOINLINE [[gnu::noinline]]
#define HLSLC_ALWAYS_INLINE [[gnu::always_inline]]
#endif
