#pragma once

#include <functional>
#include <memory>

#include "tests/random/layout.h"

// Each piece of a random program is its HLSL text together with a closure that does what the text means.
// Every float is a whole number small enough that no order of operations can round it.
namespace hlslc::testing::random {

inline constexpr uint32_t kThreads = 8;
inline constexpr int64_t kLargestFloat = 64;

// A std::function that is cheap to copy, since each piece holds all the pieces inside it.
template <typename Result, typename... Parameters>
class Closure {
 public:
  Closure() = default;
  template <std::invocable<Parameters...> Callable>
  Closure(Callable callable) : function_(std::make_shared<std::function<Result(Parameters...)>>(std::move(callable))) {}

  Result operator()(Parameters... arguments) const { return (*function_)(arguments...); }

 private:
  std::shared_ptr<std::function<Result(Parameters...)>> function_;
};

// Nothing recurses, so every private variable has fixed slots. A parameter that is passed by reference has the
// addresses of its slots changed to those of its argument.
struct Thread {
  Words& memory;  // what the group shares, and then each thread's own
  uint32_t id;
  Words addresses;  // by slot
  uint32_t trace = 0;
  Words returned;

  Words read(const Words& from) const;
  void write(const Words& to, const Words& value);
};

using Mask = uint32_t;  // of threads

// Runs each statement for all the threads that reach it before it runs the next. That is one of the orders that a
// program without races allows, and it gives each wave operation the right set of threads.
struct Group {
  std::vector<Thread> threads;
  uint32_t wave_size;
  size_t shared_size;
  Mask broken = 0;  // those that have jumped out of the innermost loop or switch
  Mask continued = 0;

  template <typename Visit>
  void for_each(Mask mask, const Visit& visit) {
    for (Thread& thread : threads) {
      if (mask >> thread.id & 1) visit(thread);
    }
  }

  template <typename Test>
  Mask where(Mask mask, const Test& test) {
    Mask passed = 0;
    for_each(mask, [&](Thread& thread) { passed |= test(thread) ? 1U << thread.id : 0; });
    return passed;
  }
};

// It has no side effects.
struct Expression {
  std::string text;
  Closure<Words, Thread&> evaluate;
};

enum class Storage : uint8_t { Private, Parameter, Shared };  // a parameter may stand for either of the others

struct Place {
  std::string text;  // in a raw buffer, the byte offset
  const Type* type;
  Closure<Words, Thread&> addresses;
  Storage storage = Storage::Private;
  bool is_cells = false;  // several cells of a matrix, or some of those
  std::string raw_buffer;
  std::vector<Cell> raw_cells;

  bool is_raw() const { return !raw_buffer.empty(); }
};

struct Statement {
  std::string text;
  Closure<Mask, Group&, Mask> run;  // returns the threads that go on to the next statement
};

using Lanewise = std::function<Word(Word, Word)>;

Expression constant(std::string text, Word word);
Expression constant(uint32_t index);
Expression thread_id();
// `pattern` has a {} for each operand. A scalar right operand goes with every lane.
Expression combine(std::string_view pattern, const Expression& left, const Expression& right, Lanewise operation);
Expression transform(std::string_view pattern, const Expression& operand, std::function<Word(Word)> operation);
Expression concatenate(std::string_view opening, const std::vector<Expression>& parts, char closing);
// Brings floats back into the range that keeps them exact.
Expression clamped(const Expression& floats);
Expression read_of(const Place& place);

Place private_place(std::string text, const Type* type, uint32_t first_slot);
Place shared_place(std::string text, const Type* type, Word first_address);

Statement for_each_thread(std::string text, std::function<void(Thread&)> action);
Statement text_only(std::string text);
Statement sequence(std::vector<Statement> statements);
Statement braced(std::vector<Statement> statements);
Statement assignment(const Place& place, const Expression& value);
Statement branch(const Expression& test, const Statement& yes, const Statement& no = text_only(""));

}  // namespace hlslc::testing::random
