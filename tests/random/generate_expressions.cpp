#include <algorithm>
#include <bit>
#include <numeric>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr int32_t kLargestFloat = 64;

using Lanewise = std::function<uint32_t(uint32_t, uint32_t)>;

int32_t to_signed(uint32_t word) { return static_cast<int32_t>(word); }
uint32_t signed_minimum(uint32_t a, uint32_t b) { return to_signed(a) < to_signed(b) ? a : b; }
uint32_t signed_maximum(uint32_t a, uint32_t b) { return to_signed(a) < to_signed(b) ? b : a; }
uint32_t magnitude(uint32_t a) { return signed_maximum(a, 0 - a); }

// `pattern` has a {} for each operand. A scalar right operand goes with every lane.
Expression combine(std::string_view pattern, const Expression& left, const Expression& right,
                   const Lanewise& operation) {
  return {format_text(fmt::runtime(pattern), left.text, right.text),
          [operation, left = left.evaluate, right = right.evaluate](Machine& machine) {
            Words lanes = left(machine);
            const Words others = right(machine);
            for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = operation(lanes[i], others[i % others.size()]);
            return lanes;
          }};
}

Expression transform(std::string_view pattern, const Expression& operand,
                     const std::function<uint32_t(uint32_t)>& operation) {
  return {format_text(fmt::runtime(pattern), operand.text), [operation, operand = operand.evaluate](Machine& machine) {
            Words lanes = operand(machine);
            for (uint32_t& lane : lanes) lane = operation(lane);
            return lanes;
          }};
}

Expression concatenate(std::string_view opening, const std::vector<Expression>& parts, char closing) {
  std::string text(opening);
  for (const Expression& part : parts) text += (&part == parts.data() ? "" : ", ") + part.text;
  return {text + closing, [parts](Machine& machine) {
            Words all;
            for (const Expression& part : parts) std::ranges::copy(part.evaluate(machine), std::back_inserter(all));
            return all;
          }};
}

Expression sum_of_lanes(std::string text, const Expression& vector) {
  return {std::move(text), [vector = vector.evaluate](Machine& machine) {
            const Words lanes = vector(machine);
            return Words{std::accumulate(lanes.begin(), lanes.end(), 0U)};
          }};
}

Expression constant(std::string text, uint32_t word) {
  return {std::move(text), [word](Machine&) { return Words{word}; }};
}

}  // namespace

Place Generator::whole(const Variable& variable) {
  Words addresses(variable.type->size);
  std::iota(addresses.begin(), addresses.end(), variable.address);
  return {variable.name, variable.type, [addresses](Machine&) { return addresses; }, variable.address};
}

Expression Generator::read_of(const Place& place) {
  return {place.text, [addresses = place.addresses](Machine& machine) { return read(machine, addresses(machine)); }};
}

Expression Generator::index_below(uint32_t bound, int depth) {
  const uint32_t fixed = below(bound);
  if (depth < 0 || chance(55)) return constant(std::to_string(fixed), fixed);
  return transform(format_text("{{}} % {}u", bound), number(number_type(Scalar::Uint, 1), depth - 1),
                   [bound](uint32_t word) { return word % bound; });
}

Place Generator::member_of(const Place& place, int depth) {
  const std::vector<const Type*>& members = place.type->members;
  const bool is_field = place.type->kind == Kind::Struct;
  const uint32_t field = below(members.size());
  const Expression index = is_field ? constant("", field) : index_below(static_cast<uint32_t>(members.size()), depth);
  return {is_field ? format_text("{}.m{}", place.text, field) : format_text("{}[{}]", place.text, index.text),
          members[field],
          [&members, outer = place.addresses, index = index.evaluate](Machine& machine) {
            const Words all = outer(machine);
            const uint32_t picked = index(machine)[0];
            auto first = all.begin();
            for (uint32_t i = 0; i < picked; ++i) first += members[i]->size;
            return Words(first, first + members[picked]->size);
          },
          place.variable};
}

Place Generator::lanes_of(const Place& place, uint32_t count, int depth) {
  std::vector<Expression> picks;
  std::string text = place.text;
  if (count == 1 && chance(40)) {
    picks.push_back(index_below(place.type->size, depth));
    text += '[' + picks[0].text + ']';
  } else {
    std::string unused = std::string("xyzw").substr(0, place.type->size);
    for (text += '.'; picks.size() < count; std::erase(unused, text.back())) {
      text += unused[below(unused.size())];
      picks.push_back(constant("", static_cast<uint32_t>(std::string_view("xyzw").find(text.back()))));
    }
  }
  return {text, number_type(place.type->scalar, count),
          [picks, outer = place.addresses](Machine& machine) {
            const Words all = outer(machine);
            Words picked;
            for (const Expression& pick : picks) picked.push_back(all[pick.evaluate(machine)[0]]);
            return picked;
          },
          place.variable};
}

// Recent variables are the likeliest, so that locals are used as much as globals.
Place Generator::any_place(bool must_be_writable, int depth) {
  const Variable* variable = nullptr;
  while (!variable || (must_be_writable && !variable->is_writable)) {
    variable = &scope_[scope_.size() - 1 - below(chance(60) ? std::min<size_t>(scope_.size(), 5) : scope_.size())];
  }
  Place place = whole(*variable);
  while (!place.type->members.empty() && chance(75)) place = member_of(place, depth);
  const bool is_vector = place.type->kind == Kind::Number && place.type->size > 1;
  return is_vector && chance(45) ? lanes_of(place, 1 + below(place.type->size), depth) : place;
}

std::optional<Place> Generator::place_of(const Type* type, bool must_be_writable, int depth) {
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Place place = any_place(must_be_writable, attempt < 4 ? depth : -1);
    if (place.type == type) return place;
    const bool has_lanes = type->kind == Kind::Number && place.type->kind == Kind::Number &&
                           place.type->scalar == type->scalar && place.type->size > type->size;
    if (has_lanes) return lanes_of(place, type->size, -1);
  }
  for (const Variable& variable : scope_) {
    if (variable.type == type && (variable.is_writable || !must_be_writable)) return whole(variable);
  }
  return std::nullopt;
}

Expression Generator::literal(const Type* type) {
  if (type->kind != Kind::Number || type->size > 1) {
    std::vector<Expression> parts;
    for (const Type* member : type->members) parts.push_back(literal(member));
    if (type->kind != Kind::Number) return concatenate("{", parts, '}');
    const bool is_splat = chance(50);
    while (parts.size() < type->size)
      parts.push_back(is_splat && !parts.empty() ? parts[0] : literal(number_type(type->scalar, 1)));
    return concatenate(type->name + '(', parts, ')');
  }
  const uint32_t small = chance(60) ? below(4) - 1 : below(33) - 8;
  const uint32_t word = type->scalar != Scalar::Float && chance(10) ? below(~0U) : small;
  switch (type->scalar) {
    case Scalar::Uint: return constant(format_text("{}u", word), word);
    case Scalar::Int: return constant(format_text("int({})", to_signed(word)), word);
    case Scalar::Float: return constant(format_text("({}.0f)", to_signed(word)), word);
    default: return constant(word & 1 ? "true" : "false", word & 1);
  }
}

Expression Generator::initialiser(const Type* type, int depth) {
  if (type->members.empty()) return value(type, depth);
  if (!type->has_buffer && chance(20)) return literal(type);
  std::vector<Expression> parts;
  for (const Type* member : type->members) parts.push_back(initialiser(member, depth));
  return concatenate("{", parts, '}');
}

Expression Generator::value(const Type* type, int depth) {
  if (type->kind == Kind::Number) return number(type, depth);
  if (type == buffer_type_) {
    const std::optional<Place> place = chance(50) ? place_of(type, false, depth) : std::nullopt;
    return place ? read_of(*place) : chance(50) ? constant("first", 0) : constant("second", 1);
  }
  const std::optional<Place> place = place_of(type, false, depth);
  if (type->kind != Kind::Matrix || (place && (depth <= 0 || chance(60)))) return read_of(place.value());
  std::vector<Expression> rows;
  for (const Type* row : type->members) rows.push_back(number(row, depth - 1));
  return concatenate(type->name + '(', rows, ')');
}

Expression Generator::number(const Type* type, int depth) {
  if (depth <= 0 || chance(15)) {
    const std::optional<Place> place = chance(75) ? place_of(type, false, depth) : std::nullopt;
    return place ? read_of(*place) : literal(type);
  }
  --depth;
  if (type->size > 1 && chance(25)) return construction(type, depth);
  if (chance(12)) return conversion(type, depth);
  if (chance(8)) return choice(type, depth);
  if (type == number_type(Scalar::Uint, 1) && chance(25)) return buffer_read(depth);
  if (type->scalar == Scalar::Bool) return bool_operation(type, depth);
  return type->scalar == Scalar::Float ? float_operation(type, depth) : integer_operation(type, depth);
}

Expression Generator::construction(const Type* type, int depth) {
  if (chance(35)) {
    const uint32_t lanes = 1 + below(4);
    const Expression vector = number(number_type(type->scalar, lanes), depth);
    std::string text = '(' + vector.text + ").";
    Words picks;
    while (picks.size() < type->size) text += "xyzw"[picks.emplace_back(below(lanes))];
    return {text, [picks, vector = vector.evaluate](Machine& machine) {
              const Words all = vector(machine);
              Words picked;
              for (const uint32_t pick : picks) picked.push_back(all[pick]);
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

Expression Generator::conversion(const Type* type, int depth) {
  const auto from = static_cast<Scalar>(below(4));
  const Expression operand = number(number_type(from, type->size), depth);
  const std::string& integers = number_type(Scalar::Int, type->size)->name;
  if (type->scalar == Scalar::Bool) return transform(type->name + "({})", operand, [](uint32_t a) { return a != 0; });
  if (type->scalar == Scalar::Float) {
    return transform(format_text("{}({}({{}}) & 31)", type->name, integers), operand,
                     [](uint32_t a) { return a & 31; });
  }
  return transform(format_text("{}({}({{}}))", type->name, integers), operand, [](uint32_t a) { return a; });
}

Expression Generator::choice(const Type* type, int depth) {
  const bool by_lane = type->size > 1 && chance(50);
  const Expression test = number(number_type(Scalar::Bool, by_lane ? type->size : 1), depth);
  const Expression yes = number(type, depth);
  const Expression no = number(type, depth);
  return {format_text(fmt::runtime(by_lane ? "select({}, {}, {})" : "({} ? {} : {})"), test.text, yes.text, no.text),
          [test = test.evaluate, yes = yes.evaluate, no = no.evaluate](Machine& machine) {
            const Words tests = test(machine);
            const Words others = no(machine);
            Words lanes = yes(machine);
            for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = tests[i % tests.size()] ? lanes[i] : others[i];
            return lanes;
          }};
}

Expression Generator::buffer_read(int depth) {
  const Expression buffer = value(buffer_type_, depth);
  const Expression index = number(number_type(Scalar::Uint, 1), depth);
  return {format_text("{}[({} + id) & 15u]", buffer.text, index.text),
          [buffer = buffer.evaluate, index = index.evaluate](Machine& machine) {
            return Words{machine.program.inputs[buffer(machine)[0]][(index(machine)[0] + machine.thread) & 15]};
          }};
}

Expression Generator::integer_operation(const Type* type, int depth) {
  const bool has_sign = type->scalar == Scalar::Int;
  const Expression a = number(type, depth);
  const Type* right_type = chance(30) ? number_type(type->scalar, 1) : type;
  const Expression b = chance(35) ? literal(right_type) : chance(10) ? a : number(right_type, depth);
  using Word = uint32_t;
  switch (below(15)) {
    case 0:
    case 1: return combine("({} + {})", a, b, std::plus<>());
    case 2:
    case 3: return combine("({} - {})", a, b, std::minus<>());
    case 4: return combine("({} * {})", a, b, std::multiplies<>());
    case 5: return combine("({} & {})", a, b, std::bit_and<>());
    case 6: return combine("({} | {})", a, b, std::bit_or<>());
    case 7: return combine("({} ^ {})", a, b, std::bit_xor<>());
    case 8: return combine("({} << {})", a, b, [](Word x, Word y) { return x << (y & 31); });
    case 9:
      return combine("({} >> {})", a, b,
                     [=](Word x, Word y) { return has_sign ? Word(to_signed(x) >> (y & 31)) : x >> (y & 31); });
    case 10:
      return combine("min({}, {})", a, b,
                     [=](Word x, Word y) { return has_sign ? signed_minimum(x, y) : std::min(x, y); });
    case 11:
      return combine("max({}, {})", a, b,
                     [=](Word x, Word y) { return has_sign ? signed_maximum(x, y) : std::max(x, y); });
    case 12:
      if (!has_sign) return combine("({} % ({} | 1u))", a, b, [](Word x, Word y) { return x % (y | 1); });
      return combine("({} / (({} & 15) + 1))", a, b,
                     [](Word x, Word y) { return Word(to_signed(x) / to_signed((y & 15) + 1)); });
    case 13: return transform("(~{})", a, std::bit_not<>());
    default:
      if (has_sign) return transform("(-{})", a, std::negate<>());
      return transform("countbits({})", a, [](Word x) { return Word(std::popcount(x)); });
  }
}

Expression Generator::bool_operation(const Type* type, int depth) {
  if (chance(35)) {
    const bool is_scalar = type->size == 1;
    if (is_scalar && chance(25)) {
      const Expression lanes = number(number_type(Scalar::Bool, 2 + below(3)), depth);
      return transform("any({})", sum_of_lanes(lanes.text, lanes), [](uint32_t count) { return count != 0; });
    }
    const Expression a = number(type, depth);
    if (chance(25)) return transform("(!{})", a, std::logical_not<>());
    const Expression b = number(type, depth);
    if (chance(50)) return combine(is_scalar ? "({} && {})" : "and({}, {})", a, b, std::bit_and<>());
    return combine(is_scalar ? "({} || {})" : "or({}, {})", a, b, std::bit_or<>());
  }
  const Type* compared = number_type(static_cast<Scalar>(below(3)), type->size);
  const Expression a = number(compared, depth);
  const Expression b = number(compared, depth);
  constexpr std::string_view kTests[] = {"<", "==", "<=", ">", "!=", ">="};
  // One more than a test's place is a mask of what it accepts: less, equal, greater.
  const uint32_t test = below(std::size(kTests));
  const uint32_t bias = compared->scalar == Scalar::Uint ? 0 : 1U << 31;
  return combine(format_text("({{}} {} {{}})", kTests[test]), a, b, [=](uint32_t x, uint32_t y) {
    return ((test + 1) & (x == y ? 2 : x + bias < y + bias ? 1 : 4)) != 0;
  });
}

Expression Generator::float_operation(const Type* type, int depth) {
  if (chance(30)) {
    const Expression a = number(type, depth);
    if (chance(30)) return transform("(-{})", a, std::negate<>());
    if (chance(30)) return transform("abs({})", a, magnitude);
    if (type->size == 1 && chance(40)) {
      return transform("Coarsen({})", a, [](uint32_t x) { return (magnitude(x) + 1 + (magnitude(x) >> 2 & 1)) & ~3U; });
    }
    const Expression b = number(type, depth);
    return chance(50) ? combine("min({}, {})", a, b, signed_minimum) : combine("max({}, {})", a, b, signed_maximum);
  }
  return transform(
      format_text("clamp({{}}, -{0}.0f, {0}.0f)", kLargestFloat), float_polynomial(type, depth),
      [](uint32_t a) { return static_cast<uint32_t>(std::clamp(to_signed(a), -kLargestFloat, kLargestFloat)); });
}

// At most three factors of 64, which a float holds exactly.
Expression Generator::float_polynomial(const Type* type, int depth) {
  const Type* matrix = aggregates_[0];
  const bool fits_matrix = type == matrix->members[0] || type->size == matrix->members.size();
  if (fits_matrix && chance(25)) return matrix_product(type, depth);
  if (type->size == 1 && chance(20)) {
    const Type* vector = number_type(Scalar::Float, 2 + below(3));
    const Expression a = number(vector, depth);
    const Expression products = combine("dot({}, {})", a, number(vector, depth), std::multiplies<>());
    return sum_of_lanes(products.text, products);
  }
  Expression result = number(type, depth);
  for (uint32_t terms = 1 + below(2); terms > 0; --terms) {
    const Type* term_type = chance(35) ? number_type(Scalar::Float, 1) : type;
    const Expression term = chance(45) ? literal(term_type) : number(term_type, depth);
    switch (below(4)) {
      case 0: result = combine("({} + {})", result, term, std::plus<>()); break;
      case 1: result = combine("({} - {})", result, term, std::minus<>()); break;
      case 2: result = combine("({1} - {0})", result, term, [](uint32_t a, uint32_t b) { return b - a; }); break;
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
          [=, matrix = matrix.evaluate, vector = vector.evaluate](Machine& machine) {
            const Words entries = matrix(machine);
            const Words lanes = vector(machine);
            Words product(by_row_vector ? columns : rows);
            for (uint32_t i = 0; i < entries.size(); ++i) {
              product[by_row_vector ? i % columns : i / columns] +=
                  entries[i] * lanes[by_row_vector ? i / columns : i % columns];
            }
            return product;
          }};
}

}  // namespace hlslc::testing::random
