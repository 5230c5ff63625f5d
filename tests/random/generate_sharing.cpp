// Phases and atomics. A phase lies between barriers, and during it the threads share one region in some way that has
// no race: all only read, each takes over a neighbour's element, each has one part of an object, or all apply the
// same commutative atomic.

#include <algorithm>
#include <numeric>
#include <utility>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr std::string_view kAtomicNames[] = {"Add", "And", "Or", "Xor", "Min", "Max", "Exchange", "CompareExchange"};
constexpr uint32_t kCommutativeAtomics = 6;
constexpr uint32_t kPhaseCost = 6;

uint32_t part_count(const Type* type) {
  return type->members.empty() ? type->size : static_cast<uint32_t>(type->members.size());
}

// A different thread's id for each thread.
Expression neighbour(uint32_t distance) {
  if (distance % 2) {
    return combine("({} + {}) & 7u", thread_id(), constant(distance),
                   [](Word a, Word b) { return (a + b) % kThreads; });
  }
  return combine("{} ^ {}", thread_id(), constant(distance), std::bit_xor<>());
}

Word apply(Atomic operation, Scalar scalar, Word old, const Words& operands) {
  const Word operand = operands.back();
  switch (operation) {
    case Atomic::Add: return wrap(scalar, old + operand);
    case Atomic::And: return old & operand;
    case Atomic::Or: return old | operand;
    case Atomic::Xor: return old ^ operand;
    case Atomic::Min: return is_less(scalar, old, operand) ? old : operand;
    case Atomic::Max: return is_less(scalar, old, operand) ? operand : old;
    case Atomic::Exchange: return operand;
    default: return old == operands[0] ? operand : old;
  }
}

}  // namespace

Statement Generator::barrier(const Region& region) {
  return text_only(format_text("{}MemoryBarrierWithGroupSync();\n", chance(20)      ? "All"
                                                                    : region.buffer ? "Device"
                                                                                    : "Group"));
}

Place Generator::follow(Place place, const Words& path) const {
  for (const Word step : path) {
    if (!place.type->is_scalar()) place = part_at(place, static_cast<uint32_t>(step % part_count(place.type)));
  }
  return place;
}

// One buffer and one path into its elements come up again and again, so that a stale value would show.
Statement Generator::phase(int depth) {
  cost_ += kPhaseCost * context_.repeats;
  const Region* region = &one_of(regions_);
  while (!region->is_writable) region = &one_of(regions_);
  const std::vector<Variable> outer_scope = scope_;
  const Context outer = context_;
  // A parameter might stand for this thread's element.
  std::erase_if(scope_, [&](const Variable& variable) { return variable.region == region || variable.is_parameter; });
  context_.allows.regions = context_.may_return = context_.may_break = context_.may_continue = false;

  const Expression buffer = any_buffer(*region, 1);
  Words path(below(4));
  for (Word& step : path) step = below(12);
  const Place own = follow(element_of(*region, buffer, thread_id()), path);
  std::vector<Statement> statements;
  if (chance(70)) statements.push_back(chance(60) ? update(accessible(own)) : record(own));
  statements.push_back(barrier(*region));
  for (uint32_t count = chance(30) ? 2 : 1; count > 0; --count) {
    const uint32_t way = below(100);
    const Place element =
        element_of(*region, buffer, chance(80) ? constant(below(kThreads)) : index_below(kThreads, 1));
    statements.push_back(way < 20   ? read_neighbours(*region, buffer, path, depth)
                         : way < 40 ? write_neighbours(*region, buffer, path, depth)
                         : way < 75 ? share_object(element, path, depth)
                                    : contend(*region, buffer));
    statements.push_back(barrier(*region));
  }
  statements.push_back(record(own));
  scope_ = outer_scope;
  context_ = outer;
  return braced(std::move(statements));
}

Statement Generator::read_neighbours(const Region& region, const Expression& buffer, const Words& path, int depth) {
  const Place other = element_of(region, buffer, neighbour(1 + below(kThreads - 1)));
  const Statement first = record(follow(other, path));
  bring_elements_into_scope(region, false, [this](int index_depth) { return index_below(kThreads, index_depth); });
  const Statement rest = block(depth, false);
  scope_.pop_back();
  return sequence({first, rest});
}

Statement Generator::write_neighbours(const Region& region, const Expression& buffer, const Words& path, int depth) {
  const Expression index = neighbour(1 + below(kThreads - 1));
  bring_elements_into_scope(region, true, [index](int) { return index; });
  const Statement first = update(accessible(follow(element_of(region, buffer, index), path)));
  const Statement rest = block(depth, false);
  scope_.pop_back();
  return sequence({first, rest});
}

Statement Generator::use_part(const Place& part, bool is_write_only, int depth) {
  const Place target = accessible(part);
  if (is_write_only) return braced({assignment(target, value(target.type, 2))});
  std::vector<Statement> statements = {
      through_call(target, false, [&](const Place& place, bool) { return update(place); })};
  if (chance(is_large_ ? 40 : 15)) {
    bring_into_scope(part, true);
    statements.push_back(block(depth, false));
    scope_.pop_back();
  }
  return braced(std::move(statements));
}

// Each thread has one element of an array, one lane of a vector or one entry of a matrix.
Statement Generator::share_by_index(const Place& object, bool is_write_only, int depth) {
  const Expression index =
      chance(60) ? thread_id() : transform("({})", neighbour(1 + below(kThreads - 1)), std::identity());
  uint32_t count = part_count(object.type);
  Place part = part_at(object, index, 0);
  if (object.type->kind == Kind::Matrix && chance(75)) {
    const Expression columns = constant(part.type->size);
    part = part_at(part_at(object, combine("{} / {}", index, columns, std::divides<>()), 0),
                   combine("{} % {}", index, columns, std::modulus<>()), 0);
    count = object.type->size;
  }
  return branch(combine("{} < {}", index, constant(count), std::less<>()), use_part(part, is_write_only, depth));
}

// A few threads each have a part that is named outright.
Statement Generator::share_by_branch(const Place& object, bool is_write_only, int depth) {
  std::vector<Place> parts = {object};
  for (uint32_t splits = 1 + below(3); splits > 0; --splits) {
    const Place whole = parts.back();
    if (whole.type->is_scalar()) break;
    parts.pop_back();
    const bool has_lanes = whole.type->is_vector() || whole.type->kind == Kind::Matrix;
    const bool by_swizzle = has_lanes && !whole.is_raw() && chance(60);
    Words order = shuffled(by_swizzle ? whole.type->size : part_count(whole.type));
    while (!order.empty()) {
      const ptrdiff_t count = by_swizzle && order.size() > 2 && chance(40) ? 2 : 1;
      parts.push_back(by_swizzle ? swizzle(whole, Words(order.begin(), order.begin() + count))
                                 : follow(whole, {order[0]}));
      order.erase(order.begin(), order.begin() + count);
    }
  }
  const bool is_chain = chance(50);
  Statement statement = text_only("");
  for (uint32_t i = 0, first = below(kThreads); i < parts.size() && i < 3; ++i) {
    const Expression test = combine("{} == {}", thread_id(), constant((first + 3 * i) % kThreads), std::equal_to<>());
    const Statement use = use_part(parts[parts.size() - 1 - i], is_write_only, depth);
    statement = is_chain ? branch(test, use, statement) : sequence({statement, branch(test, use)});
  }
  return statement;
}

Statement Generator::share_object(const Place& element, const Words& path, int depth) {
  Place object = element;
  for (const Word step : path) {
    if (const Place part = follow(object, {step}); !part.type->is_scalar()) object = part;
  }
  const Permissions outer = context_.allows;
  context_.allows.barriers = false;
  Statement statement = through_call(object, true, [&](const Place& place, bool is_out) {
    const bool has_index = place.type->kind != Kind::Struct && !place.type->is_scalar();
    return has_index && chance(60) ? share_by_index(place, is_out, depth) : share_by_branch(place, is_out, depth);
  });
  context_.allows = outer;
  return statement;
}

const Type* Generator::any_atomic_type() {
  Scalar scalar = one_of(scalars_);
  while (!is_integer(scalar) || traits(scalar).bits == 16) scalar = one_of(scalars_);
  return number_type(scalar);
}

Statement Generator::atomic(const Place& place, Atomic operation, bool keeps_original) {
  std::vector<Expression> operands = {number(place.type, 2)};
  if (operation == Atomic::CompareExchange) {
    operands.insert(operands.begin(), chance(50) ? read_of(place) : literal(place.type));
  }
  Expression list = concatenate("", operands, ' ');
  list.text.pop_back();
  const Place original = add_local(place.type);
  scope_.pop_back();
  const std::string text = format_text("{}Interlocked{}{}({}, {}{});\n", place.is_raw() ? place.raw_buffer + '.' : "",
                                       kAtomicNames[static_cast<size_t>(operation)],
                                       place.is_raw() && traits(place.type->scalar).bits == 64 ? "64" : "", place.text,
                                       list.text, keeps_original ? ", " + original.text : "");
  const Statement statement = for_each_thread(text, [=, operands = list.evaluate](Thread& thread) {
    const Words address = place.addresses(thread);
    const Words old = thread.read(address);
    thread.write(address, {apply(operation, place.type->scalar, old[0], operands(thread))});
    thread.write(original.addresses(thread), old);
  });
  if (!keeps_original) return statement;
  return sequence({text_only(format_text("{} {};\n", place.type->name, original.text)), statement, record(original)});
}

Statement Generator::contend(const Region& region, const Expression& buffer) {
  const auto operation = static_cast<Atomic>(below(kCommutativeAtomics));
  std::vector<Statement> statements;
  for (uint32_t attempts = 6; attempts > 0 && statements.size() < 2; --attempts) {
    const Place element = element_of(region, buffer, index_below(chance(70) ? 2 : kThreads, 1));
    const std::optional<Place> place = narrow_to(element, any_atomic_type(), 1);
    if (!place) continue;
    const Statement use =
        through_call(*place, false, [&](const Place& target, bool) { return atomic(target, operation, false); });
    statements.push_back(chance(40) ? branch(condition(2), braced({use})) : use);
  }
  return statements.empty() ? share_object(element_of(region, buffer, constant(0)), {}, 0)
                            : sequence(std::move(statements));
}

// On what is the thread's own, any atomic will do, and the original value is known.
std::optional<Statement> Generator::uncontended_atomic() {
  const std::optional<Place> place = place_of(any_atomic_type(), true, 1);
  if (!place || place->storage != Storage::Shared || place->is_cells) return std::nullopt;
  return atomic(*place, static_cast<Atomic>(below(std::size(kAtomicNames))), true);
}

}  // namespace hlslc::testing::random
