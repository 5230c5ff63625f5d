#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

Word magnitude(Word a) { return to_signed(a) < 0 ? 0 - a : a; }

Expression minimum(Scalar scalar, const Expression& a, const Expression& b) {
  return combine("min({}, {})", a, b, [scalar](Word x, Word y) { return is_less(scalar, x, y) ? x : y; });
}

Expression maximum(Scalar scalar, const Expression& a, const Expression& b) {
  return combine("max({}, {})", a, b, [scalar](Word x, Word y) { return is_less(scalar, x, y) ? y : x; });
}

Expression sum_of_lanes(const Expression& vector) {
  return {vector.text, [vector = vector.evaluate](Thread& thread) {
            const Words lanes = vector(thread);
            return Words{std::accumulate(lanes.begin(), lanes.end(), Word{0})};
          }};
}

}  // namespace

Expression Generator::index_below(uint32_t bound, int depth) {
  if (depth < 0 || chance(55)) return constant(below(bound));
  return transform(format_text("{{}} % {}u", bound), number(number_type(Scalar::Uint), depth - 1),
                   [bound](Word word) { return word % bound; });
}

// An expression that is the same for every thread.
Expression Generator::uniformly(const std::function<Expression()>& generate) {
  const bool outer = std::exchange(wants_uniform_, true);
  Expression expression = generate();
  wants_uniform_ = outer;
  return expression;
}

Word Generator::any_scalar(Scalar scalar) {
  if (scalar == Scalar::Bool) return below(2);
  if (!is_integer(scalar) || chance(80)) return wrap(scalar, chance(50) ? Word{below(4)} - 1 : Word{below(33)} - 8);
  const Word high = engine_();
  return wrap(scalar, high << 32 | engine_());
}

Expression Generator::literal(const Type* type) {
  if (!type->is_scalar()) {
    std::vector<Expression> parts;
    for (const Type* member : type->members) parts.push_back(literal(member));
    if (type->kind != Kind::Number) return concatenate("{", parts, '}');
    const bool is_splat = chance(50);
    while (parts.size() < type->size)
      parts.push_back(is_splat && !parts.empty() ? parts[0] : literal(number_type(type->scalar)));
    return concatenate(type->name + '(', parts, ')');
  }
  const Word word = any_scalar(type->scalar);
  switch (type->scalar) {
    case Scalar::Uint: return constant(format_text("{}u", word), word);
    case Scalar::Uint64: return constant(format_text("{}ull", word), word);
    case Scalar::Float: return constant(format_text("({}.0f)", to_signed(word)), word);
    case Scalar::Bool: return constant(word ? "true" : "false", word);
    default: return constant(format_text("{}({})", type->name, to_signed(word)), word);
  }
}

Expression Generator::initialiser(const Type* type, int depth) {
  if (type->members.empty() || (!type->has_buffer && type->size > 8 && chance(70))) return value(type, depth);
  if (!type->has_buffer && chance(20)) return literal(type);
  std::vector<Expression> parts;
  for (const Type* member : type->members) parts.push_back(initialiser(member, depth));
  return concatenate("{", parts, '}');
}

Expression Generator::value(const Type* type, int depth) {
  if (type->kind == Kind::Number) return number(type, depth);
  if (type->kind == Kind::Buffer) return any_buffer(region_of(type), depth);
  if (type->kind != Kind::Matrix || depth <= 0 || chance(60)) return read_of(place_of(type, false, depth).value());
  std::vector<Expression> rows;
  for (const Type* row : type->members) rows.push_back(number(row, depth - 1));
  return concatenate(type->name + '(', rows, ')');
}

Expression Generator::number(const Type* type, int depth) {
  const bool may_be_input = type == number_type(Scalar::Uint) && !wants_uniform_;
  if (depth <= 0 || chance(15)) {
    if (may_be_input && chance(20)) return thread_id();
    const std::optional<Place> place = chance(75) ? place_of(type, false, depth) : std::nullopt;
    return place ? read_of(*place) : literal(type);
  }
  --depth;
  if (type->size > 1 && chance(25)) return construction(type, depth);
  if (chance(15)) return conversion(type, depth);
  if (chance(8)) return choice(type, depth);
  if (may_be_input && chance(25)) return input(depth);
  if (type->scalar == Scalar::Bool) return bool_operation(type, depth);
  if (!is_integer(type->scalar)) return float_operation(type, depth);
  return transform("{}", integer_operation(type, depth), [type](Word word) { return wrap(type->scalar, word); });
}

Expression Generator::construction(const Type* type, int depth) {
  if (chance(35)) {
    const uint32_t lanes = 1 + below(4);
    const Expression vector = number(number_type(type->scalar, lanes), depth);
    std::string text = '(' + vector.text + ").";
    Words picks;
    while (picks.size() < type->size) text += "xyzw"[picks.emplace_back(below(lanes))];
    return {text, [picks, vector = vector.evaluate](Thread& thread) {
              const Words all = vector(thread);
              Words picked = picks;
              for (Word& pick : picked) pick = all[pick];
              return picked;
            }};
  }
  std::vector<Expression> parts;
  for (uint32_t left = type->size; left > 0;) {
    const uint32_t lanes = 1 + below(std::min(left, type->size - 1));
    parts.push_back(number(number_type(type->scalar, lanes), depth));
    left -= lanes;
  }
  return concatenate(type->name + '(', parts, ')');
}

// A float passes through `int`, since a negative one has no unsigned value.
Expression Generator::conversion(const Type* type, int depth) {
  const Scalar from = one_of(scalars_);
  const Scalar to = type->scalar;
  const Expression operand = number(number_type(from, type->size), depth);
  if (to == Scalar::Bool) return transform(type->name + "({})", operand, [](Word a) { return a != 0; });
  const auto wrapped = [to](Word a) { return wrap(to, a); };
  if (traits(from).is_float == traits(to).is_float) return transform(type->name + "({})", operand, wrapped);
  const std::string& integers = number_type(Scalar::Int, type->size)->name;
  if (traits(from).is_float) return transform(format_text("{}({}({{}}))", type->name, integers), operand, wrapped);
  return transform(format_text("{}({}({{}}) & 31)", type->name, integers), operand, [](Word a) { return a & 31; });
}

Expression Generator::choice(const Type* type, int depth) {
  const bool by_lane = type->size > 1 && chance(50);
  const Expression test = number(number_type(Scalar::Bool, by_lane ? type->size : 1), depth);
  const Expression yes = value(type, depth);
  const Expression no = value(type, depth);
  return {format_text(fmt::runtime(by_lane ? "select({}, {}, {})" : "({} ? {} : {})"), test.text, yes.text, no.text),
          [test = test.evaluate, yes = yes.evaluate, no = no.evaluate](Thread& thread) {
            const Words tests = test(thread);
            const Words others = no(thread);
            Words lanes = yes(thread);
            for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = tests[i % tests.size()] ? lanes[i] : others[i];
            return lanes;
          }};
}

// A uint that differs between threads.
Expression Generator::input(int depth) {
  const Expression buffer = any_buffer(regions_.front(), depth);
  const Expression index = combine("({} + {}) & 7u", number(number_type(Scalar::Uint), depth), thread_id(),
                                   [](Word a, Word b) { return (a + b) % kThreads; });
  return read_of(element_of(regions_.front(), buffer, index));
}

// The result is not yet wrapped.
Expression Generator::integer_operation(const Type* type, int depth) {
  const Scalar scalar = type->scalar;
  const bool has_sign = traits(scalar).is_signed;
  const Word shift_mask = traits(scalar).bits - 1;
  const Expression a = number(type, depth);
  const Type* right_type = chance(30) ? number_type(scalar) : type;
  const Expression b = chance(35) ? literal(right_type) : chance(10) ? a : number(right_type, depth);
  switch (below(15)) {
    case 0:
    case 1: return combine("({} + {})", a, b, std::plus<>());
    case 2:
    case 3: return combine("({} - {})", a, b, std::minus<>());
    case 4: return combine("({} * {})", a, b, std::multiplies<>());
    case 5: return combine("({} & {})", a, b, std::bit_and<>());
    case 6: return combine("({} | {})", a, b, std::bit_or<>());
    case 7: return combine("({} ^ {})", a, b, std::bit_xor<>());
    case 8: return combine("({} << {})", a, b, [=](Word x, Word y) { return x << (y & shift_mask); });
    case 9:
      return combine("({} >> {})", a, b, [=](Word x, Word y) {
        return has_sign ? Word(to_signed(x) >> (y & shift_mask)) : x >> (y & shift_mask);
      });
    case 10: return minimum(scalar, a, b);
    case 11: return maximum(scalar, a, b);
    case 12:
      if (!has_sign) return combine("({} % ({} | 1))", a, b, [](Word x, Word y) { return x % (y | 1); });
      return combine("({} / (({} & 15) + 1))", a, b,
                     [](Word x, Word y) { return Word(to_signed(x) / to_signed((y & 15) + 1)); });
    case 13: return transform("(~{})", a, std::bit_not<>());
    default:
      if (scalar != Scalar::Uint) return transform("(-{})", a, std::negate<>());
      return transform("countbits({})", a, [](Word x) { return Word(std::popcount(x)); });
  }
}

Expression Generator::bool_operation(const Type* type, int depth) {
  const Scalar compared = one_of(scalars_);
  if (compared == Scalar::Bool || chance(20)) {
    const bool is_scalar = type->size == 1;
    if (is_scalar && chance(25)) {
      const Expression lanes = number(number_type(Scalar::Bool, 2 + below(3)), depth);
      return transform("any({})", sum_of_lanes(lanes), [](Word count) { return count != 0; });
    }
    const Expression a = number(type, depth);
    if (chance(25)) return transform("(!{})", a, std::logical_not<>());
    const Expression b = number(type, depth);
    if (chance(50)) return combine(is_scalar ? "({} && {})" : "and({}, {})", a, b, std::bit_and<>());
    return combine(is_scalar ? "({} || {})" : "or({}, {})", a, b, std::bit_or<>());
  }
  const Expression a = number(number_type(compared, type->size), depth);
  const Expression b = number(number_type(compared, type->size), depth);
  constexpr std::string_view kTests[] = {"<", "==", "<=", ">", "!=", ">="};
  // One more than a test's place is a mask of what it accepts: less, equal, greater.
  const uint32_t test = below(std::size(kTests));
  return combine(format_text("({{}} {} {{}})", kTests[test]), a, b, [=](Word x, Word y) {
    return ((test + 1) & (x == y ? 2 : is_less(compared, x, y) ? 1 : 4)) != 0;
  });
}

Expression Generator::float_operation(const Type* type, int depth) {
  if (chance(70)) return clamped(float_polynomial(type, depth));
  const Expression a = number(type, depth);
  if (chance(30)) return transform("(-{})", a, std::negate<>());
  if (chance(30)) return transform("abs({})", a, magnitude);
  if (type == number_type(Scalar::Float) && chance(40)) {
    return transform("Coarsen({})", a, [](Word x) { return (magnitude(x) + 1 + (magnitude(x) >> 2 & 1)) & ~Word{3}; });
  }
  const Expression b = number(type, depth);
  return chance(50) ? minimum(type->scalar, a, b) : maximum(type->scalar, a, b);
}

// At most three factors of 64, which a float holds exactly. A half does not, so halves are only added.
Expression Generator::float_polynomial(const Type* type, int depth) {
  const Type* matrix = aggregates_[0];
  const bool fits_matrix = type->size == matrix->members[0]->size || type->size == matrix->members.size();
  if (type->scalar == Scalar::Float && fits_matrix && chance(25)) return matrix_product(type, depth);
  const bool may_multiply = type->scalar != Scalar::Half;
  if (may_multiply && type->size == 1 && chance(20)) {
    const Type* vector = number_type(type->scalar, 2 + below(3));
    const Expression a = number(vector, depth);
    return sum_of_lanes(combine("dot({}, {})", a, number(vector, depth), std::multiplies<>()));
  }
  Expression result = number(type, depth);
  for (uint32_t terms = 1 + below(2); terms > 0; --terms) {
    const Type* term_type = chance(35) ? number_type(type->scalar) : type;
    const Expression term = chance(45) ? literal(term_type) : number(term_type, depth);
    switch (below(may_multiply ? 4 : 3)) {
      case 0: result = combine("({} + {})", result, term, std::plus<>()); break;
      case 1: result = combine("({} - {})", result, term, std::minus<>()); break;
      case 2: result = combine("({1} - {0})", result, term, [](Word a, Word b) { return b - a; }); break;
      default: result = combine("({} * {})", result, term, std::multiplies<>());
    }
  }
  return result;
}

Expression Generator::matrix_product(const Type* type, int depth) {
  const Type* matrix_type = aggregates_[0];
  const auto rows = static_cast<uint32_t>(matrix_type->members.size());
  const uint32_t columns = matrix_type->members[0]->size;
  const bool by_row_vector = type->size == columns && (type->size != rows || chance(50));
  const Expression matrix = value(matrix_type, depth);
  const Expression vector = number(number_type(Scalar::Float, by_row_vector ? rows : columns), depth);
  const bool transposes = chance(30);
  const std::string matrix_text = transposes ? "transpose(" + matrix.text + ')' : matrix.text;
  return {by_row_vector != transposes ? format_text("mul({}, {})", vector.text, matrix_text)
                                      : format_text("mul({}, {})", matrix_text, vector.text),
          [=, matrix = matrix.evaluate, vector = vector.evaluate](Thread& thread) {
            const Words entries = matrix(thread);
            const Words lanes = vector(thread);
            Words product(by_row_vector ? columns : rows);
            for (uint32_t i = 0; i < entries.size(); ++i) {
              product[by_row_vector ? i % columns : i / columns] +=
                  entries[i] * lanes[by_row_vector ? i / columns : i % columns];
            }
            return product;
          }};
}

}  // namespace hlslc::testing::random
