#include "ir/portable_math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#ifdef __MINGW32__
#include <emmintrin.h>
#endif

// Only operations that IEEE 754 defines exactly are used here.
namespace hlslc::ir::portable {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
// Below this, sin, tan, asin, sinh and tanh all round to their argument.
constexpr double kTiny = 0x1p-28;

// A double-double: the sum of two doubles, of which `high` is that sum rounded.
struct Wide {
  constexpr Wide(double high_part, double low_part = 0) : high(high_part), low(low_part) {}

  double high;
  double low;
};

constexpr Wide kHalfPi(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54);
constexpr Wide kLogOfTwo(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);

Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Dekker's product. The factors must be far from overflow and underflow.
Wide exact_product(double a, double b) {
  const auto upper_half = [](double x) {
    const double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
  };
  const double a1 = upper_half(a);
  const double b1 = upper_half(b);
  const double a2 = a - a1;
  const double b2 = b - b1;
  return {a * b, ((a1 * b1 - a * b) + a1 * b2 + a2 * b1) + a2 * b2};
}

Wide operator-(Wide a) { return {-a.high, -a.low}; }

Wide operator+(Wide a, Wide b) {
  const Wide highs = exact_sum(a.high, b.high);
  return exact_sum(highs.high, highs.low + (a.low + b.low));
}

Wide operator-(Wide a, Wide b) { return a + -b; }

Wide operator*(Wide a, Wide b) {
  const Wide highs = exact_product(a.high, b.high);
  return exact_sum(highs.high, highs.low + (a.high * b.low + a.low * b.high));
}

Wide operator/(Wide a, Wide b) {
  const double estimate = a.high / b.high;
  return exact_sum(estimate, (a - b * estimate).high / b.high);
}

Wide scaled(Wide a, int exponent) { return {std::ldexp(a.high, exponent), std::ldexp(a.low, exponent)}; }

Wide wide_sqrt(Wide a) {
  const double root = sqrt(a.high);
  return root == 0 ? root : exact_sum(root, (a - exact_product(root, root)).high / (2 * root));
}

// t + t * ratio / 3 + t * ratio^2 / 5 + ..., which is atanh t if `ratio` is t^2, and atan t if it is -t^2.
Wide odd_series(Wide t, Wide ratio) {
  Wide sum = 0;
  for (int n = 39; n > 0; n -= 2) sum = sum * ratio + Wide(1) / n;
  return sum * t;
}

// e^x is `fraction` * 2^`exponent`, which may be beyond a double's range.
struct Power {
  Wide fraction;
  int exponent;

  double rounded() const { return std::ldexp(fraction.high, exponent); }
  Wide wide() const { return scaled(fraction, exponent); }
};

constexpr double kLargestLogarithm = 800;

Power power_of_e(Wide x) {
  if (std::fabs(x.high) > kLargestLogarithm) x = std::copysign(kLargestLogarithm, x.high);
  const double twos = std::floor(x.high / kLogOfTwo.high + 0.5);
  const Wide rest = x - kLogOfTwo * twos;
  Wide sum = 1;
  for (int n = 21; n > 0; --n) sum = sum * rest / n + 1;
  return {sum, static_cast<int>(twos)};
}

// The natural logarithm of x / 2^`exponent`, which is near 1. x must be positive and finite.
Wide log_of_fraction(double x, int& exponent) {
  double fraction = std::frexp(x, &exponent);
  if (fraction < 0.7) {
    fraction *= 2;
    --exponent;
  }
  const Wide t = (fraction - 1) / exact_sum(fraction, 1);
  return odd_series(t, t * t) * 2;
}

Wide wide_log(double x) {
  int exponent = 0;
  const Wide rest = log_of_fraction(x, exponent);
  return kLogOfTwo * exponent + rest;
}

bool has_finite_log(double x) { return x > 0 && x < kInfinity; }
double special_log(double x) { return x == 0 ? -kInfinity : x > 0 ? x : kNan; }

// x is `quadrant` * pi/2 + `rest`, less whole turns.
struct Angle {
  uint64_t quadrant;
  Wide rest;
};

// Payne and Hanek's reduction: multiplies by only those bits of 2/pi that decide the quadrant and the fraction.
Angle reduce_angle(double x) {
  constexpr uint32_t kTwoOverPi[] = {0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB,
                                     0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
                                     0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B,
                                     0xBDF9283B, 0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7,
                                     0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1,
                                     0x1F8D5D08, 0x56033046, 0xFC7B6BAB, 0xF0CFBC20};
  constexpr uint64_t kLimb = 0xFFFFFFFF;
  constexpr int kPlaces = 8;
  if (x < 0.78) return {0, x};

  int exponent = 0;
  const auto significand = static_cast<uint64_t>(std::ldexp(std::frexp(x, &exponent), 53));
  exponent -= 53;
  const int shift = exponent & 31;
  const std::array<uint64_t, 3> limbs{significand << shift & kLimb, significand >> (32 - shift) & kLimb,
                                      significand >> 32 >> (32 - shift)};
  // places[0] is the whole part, and each later one has the next 32 bits of the fraction.
  std::array<uint64_t, kPlaces> places{};
  for (int place = kPlaces - 1; place >= 0; --place) {
    uint64_t carry = 0;
    for (int limb = 0; limb < 3; ++limb) {
      const int index = limb + (exponent >> 5) + place - 1;
      const uint64_t product = index < 0 ? 0 : limbs[limb] * kTwoOverPi[index];
      places[place] += product & kLimb;
      carry += product >> 32;
    }
    if (place > 0) places[place - 1] = carry + (places[place] >> 32);
  }

  const bool rounds_up = (places[1] >> 31 & 1) != 0;
  Wide fraction = 0;
  for (int place = kPlaces - 1; place > 0; --place)
    fraction = (fraction + static_cast<double>((rounds_up ? ~places[place] : places[place]) & kLimb)) * 0x1p-32;
  return {places[0] + rounds_up, (rounds_up ? -fraction : fraction) * kHalfPi};
}

// The sine of the angle after `turns` more quarter turns.
Wide wide_sin(const Angle& angle, uint64_t turns) {
  const uint64_t quadrant = angle.quadrant + turns;
  const bool is_cosine = (quadrant & 1) != 0;
  const Wide square = angle.rest * angle.rest;
  Wide sum = 1;
  for (int n = is_cosine ? 26 : 27; n > 1; n -= 2) sum = 1 - sum * square / (n * (n - 1));
  if (!is_cosine) sum = sum * angle.rest;
  return (quadrant & 2) != 0 ? -sum : sum;
}

// For a ratio from 0 to 1. The angle is halved twice, so that the series converges quickly.
Wide wide_atan(Wide t) {
  for (int i = 0; i < 2; ++i) t = t / (1 + wide_sqrt(1 + t * t));
  return odd_series(t, -(t * t)) * 4;
}

// The angle of a point in the upper half of the plane, other than the origin.
double angle_of(Wide y, Wide x) {
  const bool is_left = std::signbit(x.high);
  if (is_left) x = -x;
  const bool is_steep = y.high > x.high;
  const Wide shorter = is_steep ? x : y;
  const Wide longer = is_steep ? y : x;
  Wide angle = shorter.high / longer.high;
  if (angle.high > 0x1p-100) {
    const int exponent = -std::ilogb(longer.high);
    angle = wide_atan(scaled(shorter, exponent) / scaled(longer, exponent));
  }
  if (is_steep) angle = kHalfPi - angle;
  return (is_left ? kHalfPi * 2 - angle : angle).high;
}

Wide other_side(double x) { return wide_sqrt(exact_sum(1, -x) * exact_sum(1, x)); }

// (e^x + sign * e^-x) / 2, for an x that is not negative.
double half_sum_of_powers(double x, double sign) {
  Power power = power_of_e(x);
  if (x < 40) power.fraction = power.fraction + scaled(sign / power.fraction, -2 * power.exponent);
  --power.exponent;
  return power.rounded();
}

}  // namespace

double fmin(double a, double b) { return b < a || std::isnan(a) ? b : a; }

double fmax(double a, double b) { return a < b || std::isnan(a) ? b : a; }

double sqrt(double x) {
#ifdef __MINGW32__
  // MinGW's sqrt rounds twice, first to the x87's precision.
  return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(x)));
#else
  return std::sqrt(x);
#endif
}

// Boldo and Melquiond's method. MinGW's fma does not always round correctly.
double fma(double a, double b, double c) {
  if (!std::isfinite(a) || !std::isfinite(b) || a == 0 || b == 0) return a * b + c;
  if (!std::isfinite(c)) return c;
  if (c == 0) return a * b;
  constexpr int kOutOfReach = 200;
  std::array<int, 3> exponents{};
  const Wide product = exact_product(std::frexp(a, &exponents[0]), std::frexp(b, &exponents[1]));
  const double addend = std::frexp(c, &exponents[2]);
  const int exponent = exponents[0] + exponents[1];
  if (exponents[2] - exponent > kOutOfReach) return c;
  const Wide sum = exact_sum(std::ldexp(addend, std::max(exponents[2] - exponent, -kOutOfReach)), product.high);
  // Rounding the small terms to an odd number keeps them from making a false tie.
  const Wide rest = exact_sum(sum.low, product.low);
  auto bits = std::bit_cast<uint64_t>(rest.high);
  if (rest.low != 0 && bits % 2 == 0) bits = (rest.low > 0) == (rest.high > 0) ? bits + 1 : bits - 1;
  return std::ldexp(sum.high + std::bit_cast<double>(bits), exponent);
}

double exp(double x) { return std::isnan(x) ? x : power_of_e(x).rounded(); }

double exp2(double x) { return pow(2, x); }

double log(double x) { return has_finite_log(x) ? wide_log(x).high : special_log(x); }

double log2(double x) {
  if (!has_finite_log(x)) return special_log(x);
  int exponent = 0;
  const Wide rest = log_of_fraction(x, exponent);
  return (rest / kLogOfTwo + exponent).high;
}

double pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (std::isnan(x) || std::isnan(y)) return kNan;
  const bool is_whole = std::trunc(y) == y;
  if (x < 0 && std::isfinite(x) && !is_whole) return kNan;
  const double sign = std::signbit(x) && is_whole && std::trunc(y / 2) != y / 2 ? -1 : 1;
  x = std::fabs(x);
  if (x == 1) return sign;
  if (!has_finite_log(x) || std::fabs(y) > 0x1p70) return sign * ((x > 1) == (y > 0) ? kInfinity : 0);
  return sign * power_of_e(wide_log(x) * y).rounded();
}

double sin(double x) {
  if (!std::isfinite(x)) return kNan;
  if (std::fabs(x) < kTiny) return x;
  return std::copysign(1.0, x) * wide_sin(reduce_angle(std::fabs(x)), 0).high;
}

double cos(double x) { return std::isfinite(x) ? wide_sin(reduce_angle(std::fabs(x)), 1).high : kNan; }

double tan(double x) {
  if (!std::isfinite(x)) return kNan;
  if (std::fabs(x) < kTiny) return x;
  const Angle angle = reduce_angle(std::fabs(x));
  return std::copysign(1.0, x) * (wide_sin(angle, 0) / wide_sin(angle, 1)).high;
}

double asin(double x) {
  if (std::fabs(x) < kTiny) return x;
  return std::fabs(x) <= 1 ? std::copysign(angle_of(std::fabs(x), other_side(x)), x) : kNan;
}

double acos(double x) { return std::fabs(x) <= 1 ? angle_of(std::fabs(x) == 1 ? 0 : other_side(x), x) : kNan; }

double atan(double x) { return atan2(x, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNan;
  if (std::isinf(x) && std::isinf(y)) return atan2(std::copysign(1.0, y), std::copysign(1.0, x));
  return std::copysign(angle_of(std::fabs(y), y == 0 ? std::copysign(1.0, x) : x), y);
}

double sinh(double x) {
  return std::isnan(x) || std::fabs(x) < kTiny ? x : std::copysign(half_sum_of_powers(std::fabs(x), -1), x);
}

double cosh(double x) { return std::isnan(x) ? x : half_sum_of_powers(std::fabs(x), 1); }

double tanh(double x) {
  if (std::isnan(x) || std::fabs(x) < kTiny) return x;
  const Wide square = power_of_e(2 * std::min(std::fabs(x), 40.0)).wide();
  return std::copysign(((square - 1) / (square + 1)).high, x);
}

}  // namespace hlslc::ir::portable
