// Variables, buffers and their parts.

#include <algorithm>
#include <numeric>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

// Whether the type, some part of it or a swizzle of one is the wanted type.
bool contains(const Type* type, const Type* wanted) {
  if (type->kind == Kind::Number && wanted->kind == Kind::Number) {
    return type->scalar == wanted->scalar && type->size >= wanted->size;
  }
  return type == wanted ||
         std::ranges::any_of(type->members, [&](const Type* member) { return contains(member, wanted); });
}

// A row of a matrix in a raw buffer is spread out, so no one load reads it.
bool is_spread(const Place& place) {
  return place.is_raw() && place.raw_cells != lay_out(*place.type, BufferUse::Raw, {}).cells;
}

}  // namespace

// The field of a struct, or else the element, row or lane at the index.
Place Generator::part_at(const Place& place, const Expression& index, uint32_t field) const {
  const std::vector<const Type*>& members = place.type->members;
  const bool is_field = place.type->kind == Kind::Struct;
  Place part = place;
  part.type = members.empty() ? number_type(place.type->scalar) : members[field];
  uint32_t first = 0;
  for (uint32_t i = 0; is_field && i < field; ++i) first += members[i]->size;
  const uint32_t size = part.type->size;
  part.addresses = [=, outer = place.addresses, index = index.evaluate](Thread& thread) {
    const Words all = outer(thread);
    const auto start = all.begin() + (is_field ? first : to_signed(index(thread)[0]) * size);
    return Words(start, start + size);
  };
  if (!place.is_raw()) {
    part.text += is_field ? format_text(".m{}", field) : '[' + index.text + ']';
    if (place.text == "this" && field % 2) part.text = format_text("m{}", field);
    return part;
  }
  const uint32_t offset = place.raw_cells[first].offset;
  const uint32_t stride = size < place.raw_cells.size() ? place.raw_cells[size].offset : 0;
  part.text += is_field ? format_text(" + {}", offset) : format_text(" + ({}) * {}", index.text, stride);
  part.raw_cells.assign(place.raw_cells.begin() + first, place.raw_cells.begin() + first + size);
  for (Cell& cell : part.raw_cells) cell.offset -= offset;
  return part;
}

Place Generator::any_part(const Place& place, int depth, const Type* wanted) {
  const std::vector<const Type*>& members = place.type->members;
  if (place.type->is_vector() && !place.is_raw() && chance(60)) return any_swizzle(place, 1);
  if (place.type->kind == Kind::Matrix && !place.is_raw() && chance(20))
    return any_swizzle(place, wanted ? wanted->size : 1 + below(4));
  if (place.type->kind != Kind::Struct) {
    return part_at(place,
                   index_below(members.empty() ? place.type->size : static_cast<uint32_t>(members.size()), depth), 0);
  }
  uint32_t field = below(members.size());
  while (wanted && !contains(members[field], wanted)) field = below(members.size());
  return part_at(place, field);
}

Words Generator::shuffled(uint32_t count) {
  Words order(count);
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = count; i > 1; --i) std::swap(order[i - 1], order[below(i)]);
  return order;
}

Place Generator::any_swizzle(const Place& place, uint32_t count) {
  Words picks = shuffled(place.type->size);
  picks.resize(count);
  return swizzle(place, picks);
}

// Of a vector or a matrix.
Place Generator::swizzle(const Place& place, const Words& picks) const {
  Place lanes = place;
  lanes.type = number_type(place.type->scalar, static_cast<uint32_t>(picks.size()));
  lanes.is_cells = place.is_cells || (place.type->kind == Kind::Matrix && picks.size() > 1);
  lanes.text += '.';
  const uint32_t columns = place.type->is_vector() ? 0 : place.type->members[0]->size;
  for (const Word pick : picks) {
    lanes.text += columns ? format_text("_m{}{}", pick / columns, pick % columns) : std::string(1, "xyzw"[pick]);
  }
  lanes.addresses = [picks, outer = place.addresses](Thread& thread) {
    const Words all = outer(thread);
    Words picked = picks;
    for (Word& pick : picked) pick = all[pick];
    return picked;
  };
  return lanes;
}

// The place, or a part of it if it cannot be read or written whole.
Place Generator::accessible(Place place) {
  while (is_spread(place)) place = any_part(place, 0);
  return place;
}

std::optional<Place> Generator::narrow_to(Place place, const Type* wanted, int depth) {
  if (!contains(place.type, wanted)) return std::nullopt;
  while (place.type != wanted) {
    if (!place.type->is_vector() || wanted->is_scalar()) {
      place = any_part(place, depth, wanted);
    } else if (place.is_raw()) {
      return std::nullopt;
    } else {
      place = any_swizzle(place, wanted->size);
    }
  }
  return is_spread(place) ? std::nullopt : std::optional(place);
}

// Recent variables are the likeliest, so that locals are used as much as globals.
std::optional<Variable> Generator::any_variable(const Type* wanted, bool must_be_writable) {
  std::vector<const Variable*> candidates;
  for (const Variable& variable : scope_) {
    if ((must_be_writable && !variable.is_writable) || (wants_uniform_ && !variable.is_uniform)) continue;
    if (!wanted || contains(variable.type, wanted)) candidates.push_back(&variable);
  }
  if (candidates.empty()) return std::nullopt;
  const auto region = std::ranges::find_if(candidates, [](const Variable* variable) { return variable->region; });
  if (region != candidates.end() && chance(15)) return **region;
  const size_t range = chance(60) ? std::min<size_t>(candidates.size(), 3) : candidates.size();
  return *candidates[candidates.size() - 1 - below(range)];
}

Place Generator::any_place(bool must_be_writable, int depth) {
  Place place = any_variable(nullptr, must_be_writable).value().place(depth);
  while (!place.type->members.empty() && chance(75)) place = any_part(place, depth);
  if (!place.type->is_vector() || chance(55)) return accessible(place);
  return place.is_raw() || chance(50) ? any_part(place, depth) : any_swizzle(place, 1 + below(place.type->size));
}

std::optional<Place> Generator::place_of(const Type* type, bool must_be_writable, int depth) {
  const std::optional<Variable> variable = any_variable(type, must_be_writable);
  return variable ? narrow_to(variable->place(depth), type, depth) : std::nullopt;
}

const Region& Generator::region_of(const Type* buffer) const {
  return *std::ranges::find(regions_, buffer, &Region::buffer);
}

Expression Generator::any_buffer(const Region& region, int depth) {
  if (!region.buffer) return {};
  if (chance(50)) {
    if (const std::optional<Place> place = place_of(region.buffer, false, depth - 1)) return read_of(*place);
  }
  if (depth > 0 && chance(15)) return choice(region.buffer, depth - 1);
  const Word first = region.address;
  const Word size = Word{kThreads} * region.element->size;
  if (chance(70)) return chance(70) ? constant(region.name + 'a', first) : constant(region.name + 'b', first + size);
  const bool is_uniform = wants_uniform_ || depth <= 0 || chance(40);
  const Expression index =
      is_uniform ? uniformly([&] { return index_below(2, depth - 1); })
                 : transform("NonUniformResourceIndex({} & 1u)", input(depth - 1), [](Word word) { return word & 1; });
  return transform(region.name + "s[{}]", index, [=](Word element) { return first + (2 + element) * size; });
}

// `buffer` is ignored for a region that is one array.
Place Generator::element_of(const Region& region, const Expression& buffer, const Expression& index) const {
  const Expression array = region.buffer ? buffer : constant(region.name, region.address);
  Place place{array.text + '[' + index.text + ']', region.element,
              [size = region.element->size, array = array.evaluate, index = index.evaluate](Thread& thread) {
                Words addresses(size);
                std::iota(addresses.begin(), addresses.end(), array(thread)[0] + index(thread)[0] * size);
                return addresses;
              },
              Storage::Shared};
  if (!region.is_raw) return place;
  const Layout layout = lay_out(*region.element, BufferUse::Raw, {});
  place.text = format_text("({}) * {}", index.text, layout.size);
  place.raw_buffer = array.text;
  place.raw_cells = layout.cells;
  return place;
}

void Generator::bring_elements_into_scope(const Region& region, bool is_writable,
                                          const Closure<Expression, int>& index) {
  const auto place = [this, &region, index](int depth) {
    const Expression buffer = any_buffer(region, depth);
    return element_of(region, buffer, index(depth));
  };
  scope_.push_back({.type = region.element, .place = place, .is_writable = is_writable, .region = &region});
}

}  // namespace hlslc::testing::random
