#include "ir/portable_math.h"

#include <bit>
#include <cmath>
#include <random>

#include "support/float_text.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

namespace portable = ir::portable;

struct MathFunction {
  const char* name;
  double (*ours)(double, double);
  double (*library)(double, double);
};

#define HLSLC_UNARY(f)                                                                              \
  {                                                                                                 \
#f, [](double x, double) { return portable::f(x); }, [](double x, double) { return std::f(x); } \
  }
#define HLSLC_BINARY(f)                                              \
  {                                                                  \
#f, portable::f, [](double x, double y) { return std::f(x, y); } \
  }

const MathFunction kMathFunctions[] = {HLSLC_UNARY(sqrt), HLSLC_UNARY(exp),  HLSLC_UNARY(exp2), HLSLC_UNARY(log),
                                       HLSLC_UNARY(log2), HLSLC_UNARY(sin),  HLSLC_UNARY(cos),  HLSLC_UNARY(tan),
                                       HLSLC_UNARY(asin), HLSLC_UNARY(acos), HLSLC_UNARY(atan), HLSLC_UNARY(sinh),
                                       HLSLC_UNARY(cosh), HLSLC_UNARY(tanh), HLSLC_BINARY(pow), HLSLC_BINARY(atan2)};

double random_operand(std::mt19937_64& random) {
  const double edges[] = {0, -0.0, 1, -1, 2, 0.5, -3, HUGE_VAL, -HUGE_VAL, std::nan(""), 1e308, 5e-324, 710, -745};
  const uint64_t bits = random();
  switch (random() % 4) {
    case 0: return edges[bits % std::size(edges)];
    case 1: return std::bit_cast<double>(bits);
    default: return std::ldexp(static_cast<double>(static_cast<int64_t>(bits)), -56 - static_cast<int>(bits % 16));
  }
}

uint64_t bits_of(double number) { return std::isnan(number) ? 1 : std::bit_cast<uint64_t>(number); }

// Windows' C library is the less accurate of the two.
#ifndef _WIN32
TEST_CASE("folded functions agree with the C library's to its last places", "[math]") {
  std::mt19937_64 random(1);
  std::string faults;
  for (int i = 0; i < 2000; ++i) {
    const double x = random_operand(random);
    const double y = random_operand(random);
    for (const MathFunction& f : kMathFunctions) {
      if (bits_of(f.ours(x, y)) - bits_of(f.library(x, y)) + 2 > 4) faults += format_text("{}({}, {})\n", f.name, x, y);
    }
    const double z = i % 2 ? -x * y : random_operand(random);
    if (bits_of(portable::fma(x, y, z)) - bits_of(std::fma(x, y, z)) + 1 > (std::fabs(z) < 1e-290 ? 2U : 1U))
      faults += format_text("fma({}, {}, {})\n", x, y, z);
  }
  CHECK(faults == "");
}
#endif

TEST_CASE("folded functions give the same bits on every platform", "[math]") {
  std::mt19937_64 random(2);
  uint64_t digest = 0;
  const auto add = [&](double result) { digest = (std::rotl(digest, 7) ^ bits_of(result)) * 0x9E3779B97F4A7C15; };
  for (int i = 0; i < 2000; ++i) {
    const double x = random_operand(random);
    const double y = random_operand(random);
    for (const MathFunction& f : kMathFunctions) add(f.ours(x, y));
    add(portable::fma(x, y, -x * y));
    // These come from the C library, since IEEE 754 leaves it no choice.
    for (const double exact : {std::fmod(x, y), std::nearbyint(x), std::floor(x), std::ceil(x), std::trunc(x)})
      add(exact);
  }
  CHECK(digest == 0x058CD11F72A77D6E);
}

TEST_CASE("a folded function whose result is exact gives just that", "[math]") {
  CHECK(portable::pow(10, 22) == 1e22);
  CHECK(portable::pow(-3, 5) == -243);
  CHECK(portable::pow(81, 0.25) == 3);
  CHECK(portable::exp2(-1074) == 5e-324);
  CHECK(portable::log2(0x1p-149) == -149);
  CHECK(portable::acos(-1) == 0x1.921fb54442d18p+1);
  CHECK(portable::fma(0.1, 10, -1) == 0x1p-54);
  // Of all doubles, this is the nearest to a multiple of pi/2.
  CHECK(portable::cos(0x1.6ac5b262ca1ffp+849) == -0x1.14ae72e6ba22fp-61);
  // Rounding first to the x87's precision gives 1.
  CHECK(portable::sqrt(0x1.fffffffffffffp-1) == 0x1.fffffffffffffp-1);
}

TEST_CASE("a NaN that folding makes has one pattern", "[math]") {
  for (const char* value : {"inf - inf", "dot(float2(inf, inf), float2(1, -1))", "sqrt(-inf)",
                            "cross(float3(inf, inf, inf), 1).x", "determinant(float2x2(inf, inf, 1, 1))"}) {
    INFO(value);
    const driver::Result result = compile_text(
        format_text("static const float inf = 1.#INF; uint main() : SV_Target {{ return asuint({}); }}", value));
    require_success(result);
    CHECK(result.listing.find("OpConstant %uint 2143289344") != std::string::npos);
  }
}

TEST_CASE("floats are read as std::from_chars reads them", "[math]") {
  const auto read = [](std::string_view text, auto value, std::chars_format format = std::chars_format::general) {
    const std::from_chars_result end = float_from_chars(text.data(), text.data() + text.size(), value, format);
    return end.ec == std::errc{} ? format_text("{}|{}", value, end.ptr) : format_text("refused|{}", end.ptr);
  };
  CHECK(read("1.5e3f", 0.0) == "1500|f");
  CHECK(read("1.#INF", 0.0) == "1|#INF");
  CHECK(read("2e", 0.0) == "2|e");
  CHECK(read("1.8p1h", 0.0, std::chars_format::hex) == "3|h");
  CHECK(read("1.00000005960464477539062501", 0.0F) == "1.0000001|");
  CHECK(read("1e-45", 0.0F) == "1e-45|");
  CHECK(read("5e-324", 0.0) == "5e-324|");
  CHECK(read("1e39f", 0.0F) == "refused|f");
  CHECK(read("1e-999", 0.0) == "refused|");
  CHECK(read("p", 0.0, std::chars_format::hex) == "refused|p");
}

}  // namespace
}  // namespace hlslc::testing
