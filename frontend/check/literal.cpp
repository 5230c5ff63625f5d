#include <charconv>
#include <cmath>
#include <limits>

#include "frontend/check/builtin.h"
#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "frontend/check/warnings/warnings.h"
#include "support/float_text.h"
#include "support/messages/check.h"
#include "support/messages/warnings.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

const Expression* malformed(Context& context, std::string_view text, SourceRange range) {
  return context.error(range, msg::bad_number(text));
}

bool is_hexadecimal(std::string_view text) {
  return text.size() > 1 && text[0] == '0' && to_ascii_lower(text[1]) == 'x';
}

// HLSL 202x follows C with a 64-bit long, so that `-2147483648` is negative.
ScalarKind typed_integer(uint64_t value, bool is_decimal, bool is_unsigned, bool is_long) {
  if (!is_long && !is_unsigned && value <= INT32_MAX) return ScalarKind::Int;
  if (!is_long && (is_unsigned || !is_decimal) && value <= UINT32_MAX) return ScalarKind::Uint;
  return is_unsigned || value > INT64_MAX ? ScalarKind::Uint64 : ScalarKind::Int64;
}

const Expression* check_integer(Context& context, std::string_view text, SourceRange range) {
  int base = text.size() > 1 && text[0] == '0' ? 8 : 10;
  const char mark = base == 8 ? to_ascii_lower(text[1]) : '\0';
  if (mark == 'x' || mark == 'b') base = mark == 'x' ? 16 : 2;
  uint64_t value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data() + (base == 16 || base == 2 ? 2 : 0), last, value, base);
  if (error == std::errc::result_out_of_range) return context.error(range, msg::number_too_large(text));
  int unsigned_marks = 0;
  int long_marks = 0;
  for (const char* suffix = end; suffix != last; ++suffix) {
    unsigned_marks += to_ascii_lower(*suffix) == 'u';
    long_marks += to_ascii_lower(*suffix) == 'l';
  }
  if (error != std::errc{} || unsigned_marks + long_marks != last - end || unsigned_marks > 1 || long_marks > 2) {
    return malformed(context, text, range);
  }
  if (context.rules.literals_have_types) {
    return context.make_integer(typed_integer(value, base == 10, unsigned_marks, long_marks), range,
                                static_cast<int64_t>(value));
  }
  // As in C on Windows, a long has 32 bits unless its value needs more.
  const bool is_wide = long_marks == 2 || value > UINT32_MAX;
  ScalarKind scalar = ScalarKind::LiteralInt;
  if (long_marks) scalar = is_wide ? ScalarKind::Int64 : (value > INT32_MAX ? ScalarKind::Uint : ScalarKind::Int);
  if (unsigned_marks) scalar = is_wide ? ScalarKind::Uint64 : ScalarKind::Uint;
  if (long_marks && value > INT64_MAX) scalar = ScalarKind::Uint64;
  return context.make_integer(scalar, range, static_cast<int64_t>(value));
}

template <typename Number>
double parse_float(std::string_view digits, std::chars_format format) {
  Number value = 0;
  if (float_from_chars(digits.data(), digits.data() + digits.size(), value, format).ec !=
      std::errc::result_out_of_range)
    return value;
  if constexpr (std::is_same_v<Number, float>) return parse_float<double>(digits, format);
  return digits.find('-') == std::string_view::npos ? std::numeric_limits<double>::infinity() : 0;
}

std::optional<ScalarKind> sized_suffix(std::string_view suffix) {
  if (same_but_for_case(suffix, "f16")) return ScalarKind::Float16;
  if (same_but_for_case(suffix, "f32")) return ScalarKind::Float;
  if (same_but_for_case(suffix, "f64")) return ScalarKind::Double;
  return std::nullopt;
}

const Expression* check_float(Context& context, std::string_view text, SourceRange range) {
  const std::chars_format format = is_hexadecimal(text) ? std::chars_format::hex : std::chars_format::general;
  const char* first = text.data() + (format == std::chars_format::hex ? 2 : 0);
  const char* last = text.data() + text.size();
  double value = 0;
  std::string_view suffix(float_from_chars(first, last, value, format).ptr, last);
  const std::string_view digits(first, suffix.data());
  const bool is_infinity = suffix.starts_with("#INF");
  if (is_infinity) suffix.remove_prefix(4);

  ScalarKind scalar = ScalarKind::LiteralFloat;
  if (same_but_for_case(suffix, "f")) {
    scalar = ScalarKind::Float;
  } else if (same_but_for_case(suffix, "h")) {
    scalar = effective_scalar(context, ScalarKind::Half);
  } else if (same_but_for_case(suffix, "l") || same_but_for_case(suffix, "lf")) {
    scalar = ScalarKind::Double;
  } else if (!suffix.empty()) {
    const std::optional<ScalarKind> sized = sized_suffix(suffix);
    if (!sized) return malformed(context, text, range);
    scalar = *sized;
    if (scalar == ScalarKind::Float16 && !context.options.dialect.native_16bit_types)
      return context.error(range, msg::needs_16_bit_types(text));
    if (!context.rules.has_sized_float_suffixes)
      context.diagnostics.report(range, msg::sized_suffix_before_202x(suffix));
  }
  if (is_infinity) {
    value = std::numeric_limits<double>::infinity();
  } else if (scalar == ScalarKind::Float || value == 0) {
    // Parsed as a float, since rounding twice can miss the nearest one.
    value = scalar == ScalarKind::Float ? parse_float<float>(digits, format) : parse_float<double>(digits, format);
  }
  if (!is_infinity && (std::isinf(value) || (scalar == ScalarKind::Float && value > std::numeric_limits<float>::max())))
    warn(context, range, msg::literal_too_large(scalar == ScalarKind::Float ? "float" : "double"));
  const ir::Scalar lowered = ir_scalar(scalar);
  return context.make_constant(context.types.scalar(scalar), range,
                               context.constants.scalar(lowered, ir::bits_from_float(lowered, value)));
}

const Expression* check_number(Context& context, std::string_view text, SourceRange range) {
  const bool has_fraction = is_hexadecimal(text) ? text.find_first_of("pP") != std::string_view::npos
                                                 : std::any_of(text.begin(), text.end(),
                                                               [](char c) { return c == '.' || c == 'e' || c == 'E'; });
  return has_fraction ? check_float(context, text, range) : check_integer(context, text, range);
}

// Takes one character, perhaps an escape, off the front.
char take_character(std::string_view& text) {
  const auto take = [&] {
    const char first = text.front();
    text.remove_prefix(1);
    return first;
  };
  const char first = take();
  if (first != '\\' || text.empty()) return first;
  if (const bool is_hex = text.front() == 'x'; is_hex || is_ascii_digit(text.front())) {
    if (is_hex) take();
    unsigned code = 0;
    const size_t length = std::min<size_t>(text.size(), is_hex ? 2 : 3);
    text.remove_prefix(static_cast<size_t>(
        std::from_chars(text.data(), text.data() + length, code, is_hex ? 16 : 8).ptr - text.data()));
    return static_cast<char>(code);
  }
  const char letter = take();
  const size_t known = std::string_view("abfnrtv").find(letter);
  return known == std::string_view::npos ? letter : "\a\b\f\n\r\t\v"[known];
}

std::string unquote(std::string_view text) {
  std::string result;
  for (text = text.substr(1, text.size() - 2); !text.empty();) result += take_character(text);
  return result;
}

const Expression* check_string(Context& context, const syntax::Expression& written) {
  SmallVector<const syntax::Expression*> pieces;
  for (const syntax::Expression* piece = &written; piece; piece = piece->left) pieces.push_back(piece);
  std::string joined;
  for (; !pieces.empty(); pieces.pop_back()) joined += unquote(context.text(Symbol{pieces.back()->text}));
  Expression* node = context.make(ExpressionKind::String, context.types.intern({TypeKind::String}), written.range);
  node->is_constant = false;
  node->text = context.intern(joined);
  return node;
}

}  // namespace

const Expression* as_characters(Context& context, const Expression* value) {
  if (value->kind != ExpressionKind::String) return value;
  SmallVector<const Expression*> characters;
  for (const unsigned char character : context.text(value->text))
    characters.push_back(context.make_integer(ScalarKind::Uint, value->range, character));
  characters.push_back(context.make_integer(ScalarKind::Uint, value->range, 0));
  const Type* type = context.types.array(characters[0]->type, static_cast<uint32_t>(characters.size()));
  return context.make(ExpressionKind::Gather, type, value->range, characters);
}

const Expression* check_literal(Context& context, const syntax::Expression& written) {
  const std::string_view text = context.text(Symbol{written.text});
  switch (written.kind) {
    case syntax::ExpressionKind::Boolean: return context.make_integer(ScalarKind::Bool, written.range, text == "true");
    case syntax::ExpressionKind::String: return check_string(context, written);
    case syntax::ExpressionKind::Character: {
      const std::string characters = unquote(text);
      if (characters.size() != 1) return context.error(written.range, msg::bad_character_literal);
      return context.make_integer(ScalarKind::LiteralInt, written.range, static_cast<unsigned char>(characters[0]));
    }
    default: break;
  }
  const Expression* number = nullptr;
  const Context::Number known = context.numbers.get(Symbol{written.text}, 0, [&] {
    number = check_number(context, text, written.range);
    return number->is_error() ? Context::Number{} : Context::Number{number->type, number->constant};
  });
  if (!number) {
    number = known.type ? context.make_constant(known.type, written.range, known.value)
                        : check_number(context, text, written.range);
  }
  // HLSL 202x has no literal types.
  return context.rules.literals_have_types ? settle(context, number) : number;
}

}  // namespace hlslc::frontend
