#include "support/float_text.h"

#ifndef __cpp_lib_to_chars
#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>
#ifdef __APPLE__
#include <xlocale.h>
#endif
#endif

namespace hlslc {

template <typename Float>
std::from_chars_result float_from_chars(const char* first, const char* last, Float& value, std::chars_format format) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value, format);
#else
  static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", locale_t{});
  const std::string prefix = format == std::chars_format::hex ? "0x" : "";
  const std::string text = prefix + std::string(first, last);
  char* end = nullptr;
  errno = 0;
  const Float parsed = sizeof(Float) == sizeof(float) ? strtof_l(text.c_str(), &end, c_locale)
                                                      : static_cast<Float>(strtod_l(text.c_str(), &end, c_locale));
  const ptrdiff_t length = end - text.c_str() - std::ssize(prefix);
  if (length <= 0) return {first, std::errc::invalid_argument};
  // C reports a denormal as out of range too.
  if (errno == ERANGE && (parsed == 0 || std::isinf(parsed))) return {first + length, std::errc::result_out_of_range};
  value = parsed;
  return {first + length, std::errc{}};
#endif
}

template std::from_chars_result float_from_chars(const char*, const char*, float&, std::chars_format);
template std::from_chars_result float_from_chars(const char*, const char*, double&, std::chars_format);

}  // namespace hlslc
