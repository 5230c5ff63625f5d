#include "tests/random/model.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/format.h"

namespace hlslc::testing::random {
namespace {

// What follows `Load` or `Store`.
std::string raw_suffix(const Type* type) {
  if (type->kind != Kind::Number || type->scalar != Scalar::Uint) return '<' + type->name + '>';
  return type->size == 1 ? "" : std::to_string(type->size);
}

}  // namespace

Words Thread::read(const Words& from) const {
  Words value = from;
  for (Word& word : value) word = memory[word];
  return value;
}

void Thread::write(const Words& to, const Words& value) {
  for (size_t i = 0; i < to.size(); ++i) memory[to[i]] = value[i];
}

Expression constant(std::string text, Word word) {
  return {std::move(text), [word](Thread&) { return Words{word}; }};
}

Expression constant(uint32_t index) { return constant(std::to_string(index), index); }

Expression thread_id() {
  return {"id", [](Thread& thread) { return Words{thread.id}; }};
}

Expression combine(std::string_view pattern, const Expression& left, const Expression& right, Lanewise operation) {
  return {format_text(fmt::runtime(pattern), left.text, right.text),
          [operation = std::move(operation), left = left.evaluate, right = right.evaluate](Thread& thread) {
            Words lanes = left(thread);
            const Words others = right(thread);
            for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = operation(lanes[i], others[i % others.size()]);
            return lanes;
          }};
}

Expression transform(std::string_view pattern, const Expression& operand, std::function<Word(Word)> operation) {
  return {format_text(fmt::runtime(pattern), operand.text),
          [operation = std::move(operation), operand = operand.evaluate](Thread& thread) {
            Words lanes = operand(thread);
            for (Word& lane : lanes) lane = operation(lane);
            return lanes;
          }};
}

Expression concatenate(std::string_view opening, const std::vector<Expression>& parts, char closing) {
  std::string text(opening);
  for (const Expression& part : parts) text += (&part == parts.data() ? "" : ", ") + part.text;
  return {text + closing, [parts](Thread& thread) {
            Words all;
            for (const Expression& part : parts) std::ranges::copy(part.evaluate(thread), std::back_inserter(all));
            return all;
          }};
}

Expression clamped(const Expression& floats) {
  return transform(format_text("clamp({{}}, -{0}.0, {0}.0)", kLargestFloat), floats,
                   [](Word a) { return static_cast<Word>(std::clamp(to_signed(a), -kLargestFloat, kLargestFloat)); });
}

Expression read_of(const Place& place) {
  return {
      place.is_raw() ? format_text("{}.Load{}({})", place.raw_buffer, raw_suffix(place.type), place.text) : place.text,
      [addresses = place.addresses](Thread& thread) { return thread.read(addresses(thread)); }};
}

Place private_place(std::string text, const Type* type, uint32_t first_slot) {
  return {std::move(text), type, [first_slot, size = type->size](Thread& thread) {
            return Words(thread.addresses.begin() + first_slot, thread.addresses.begin() + first_slot + size);
          }};
}

Place shared_place(std::string text, const Type* type, Word first_address) {
  Words addresses(type->size);
  std::iota(addresses.begin(), addresses.end(), first_address);
  return {std::move(text), type, [addresses](Thread&) { return addresses; }, Storage::Shared};
}

Statement for_each_thread(std::string text, std::function<void(Thread&)> action) {
  return {std::move(text), [action = std::move(action)](Group& group, Mask active) {
            group.for_each(active, action);
            return active;
          }};
}

Statement text_only(std::string text) {
  return {std::move(text), [](Group&, Mask active) { return active; }};
}

Statement sequence(std::vector<Statement> statements) {
  std::string text;
  for (Statement& statement : statements) text += std::exchange(statement.text, {});
  return {text, [statements = std::move(statements)](Group& group, Mask active) {
            for (size_t i = 0; i < statements.size() && active; ++i) active = statements[i].run(group, active);
            return active;
          }};
}

Statement braced(std::vector<Statement> statements) {
  const Statement inside = sequence(std::move(statements));
  return {"{\n" + inside.text + "}\n", inside.run};
}

Statement assignment(const Place& place, const Expression& value) {
  return for_each_thread(place.is_raw() ? format_text("{}.Store{}({}, {});\n", place.raw_buffer, raw_suffix(place.type),
                                                      place.text, value.text)
                                        : format_text("{} = {};\n", place.text, value.text),
                         [addresses = place.addresses, value = value.evaluate](Thread& thread) {
                           thread.write(addresses(thread), value(thread));
                         });
}

Statement branch(const Expression& test, const Statement& yes, const Statement& no) {
  return {format_text("if ({}) {}{}{}", test.text, yes.text, no.text.empty() ? "" : "else ", no.text),
          [test = test.evaluate, yes = yes.run, no = no.run](Group& group, Mask active) {
            const Mask taken = group.where(active, [&](Thread& thread) { return test(thread)[0]; });
            const Mask after_yes = yes(group, taken);
            return after_yes | no(group, active & ~taken);
          }};
}

}  // namespace hlslc::testing::random
