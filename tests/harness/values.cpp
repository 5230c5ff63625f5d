#include "tests/harness/values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "support/format.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

struct ValueType {
  std::string_view name;
  size_t size;
  bool is_float;
};

constexpr ValueType kTypes[] = {{"float", 4, true},   {"half", 2, true},   {"double", 8, true},  {"int", 4, false},
                                {"uint", 4, false},   {"int16", 2, false}, {"uint16", 2, false}, {"int64", 8, false},
                                {"uint64", 8, false}, {"byte", 1, false}};

struct ListedValue {
  ValueType type;
  std::string text;

  bool is_ignored() const { return text == "_"; }
};

std::vector<ListedValue> parse_list(std::string_view list) {
  std::vector<ListedValue> values;
  ValueType type = kTypes[0];
  for (const std::string& word : split_words(list)) {
    const auto* named =
        std::find_if(std::begin(kTypes), std::end(kTypes), [&](const ValueType& t) { return t.name == word; });
    const size_t star = word.find('*');
    if (named != std::end(kTypes)) {
      type = *named;
    } else {
      values.insert(values.end(), star == word.npos ? 1 : std::stoul(word.substr(star + 1)),
                    {type, word.substr(0, star)});
    }
  }
  return values;
}

double decode_half(uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double infinite = fraction == 0 ? INFINITY : NAN;
  const double finite = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  return (bits >> 15 ? -1 : 1) * (exponent == 31 ? infinite : finite);
}

// Rounds away from zero, by searching upwards: a half's magnitude grows with its bits. The search ends at a NaN.
uint64_t encode_half(double value) {
  uint64_t bits = 0;
  while (bits < 0x7E00 && !(decode_half(bits) >= std::abs(value))) ++bits;
  return bits | (std::signbit(value) ? 0x8000 : 0);
}

double decode_float(uint64_t bits, size_t size) {
  if (size == 2) return decode_half(bits);
  return size == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

uint64_t bits_of(const ListedValue& value) {
  if (value.is_ignored()) return 0;
  const size_t size = value.type.size;
  char* end = nullptr;
  const double number = value.type.is_float ? std::strtod(value.text.c_str(), &end) : 0;
  const uint64_t integer = value.type.is_float ? 0 : std::strtoull(value.text.c_str(), &end, 0);
  if (*end != '\0')
    throw std::runtime_error(format_text("'{}' is not a value of type {}", value.text, value.type.name));
  if (!value.type.is_float) return integer & (~uint64_t{0} >> (64 - 8 * size));
  if (size == 2) return encode_half(number);
  return size == 4 ? std::bit_cast<uint32_t>(static_cast<float>(number)) : std::bit_cast<uint64_t>(number);
}

bool is_near(double expected, double actual, double tolerance) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (std::isinf(expected)) return expected == actual;
  return std::abs(expected - actual) <= tolerance * std::max(1.0, std::abs(expected));
}

std::string describe(uint64_t bits, const ValueType& type) {
  if (type.is_float) return format_text("{:.9g}", decode_float(bits, type.size));
  const size_t unused = 64 - 8 * type.size;
  if (type.name.starts_with("int")) return format_text("{}", static_cast<int64_t>(bits << unused) >> unused);
  return format_text("{0} ({0:#x})", bits);
}

}  // namespace

Bytes encode_values(std::string_view list) {
  Bytes bytes;
  for (const ListedValue& value : parse_list(list)) {
    const uint64_t bits = bits_of(value);
    for (size_t i = 0; i < value.type.size; ++i) bytes.push_back(static_cast<uint8_t>(bits >> (8 * i)));
  }
  return bytes;
}

std::string compare_values(std::string_view expected_list, const Bytes& actual, double tolerance) {
  std::string differences;
  size_t offset = 0;
  size_t index = 0;
  for (const ListedValue& value : parse_list(expected_list)) {
    const size_t size = value.type.size;
    if (offset + size > actual.size()) return differences + format_text("there are only {} bytes\n", actual.size());
    uint64_t bits = 0;
    std::memcpy(&bits, &actual[offset], size);
    const bool same = value.type.is_float
                          ? is_near(decode_float(bits_of(value), size), decode_float(bits, size), tolerance)
                          : bits == bits_of(value);
    if (!same && !value.is_ignored()) {
      differences += format_text("value {} is {}, not {}\n", index, describe(bits, value.type), value.text);
    }
    offset += size;
    ++index;
  }
  return differences;
}

}  // namespace hlslc::testing
