// Wave operations. Each is a statement of its own, since it needs to know which threads are active.

#include <algorithm>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

enum class Operands : uint8_t { Numbers, Integers, Unsigned, Condition };

struct Lane {
  uint32_t index;
  Word value;
};

// One component of the operand, in each active thread of a wave.
struct Wave {
  std::vector<Lane> lanes;
  Lane own;
  Scalar scalar;

  Word fold(const Lanewise& operation) const {
    Word total = lanes[0].value;
    for (size_t i = 1; i < lanes.size(); ++i) total = operation(total, lanes[i].value);
    return total;
  }

  Word fold_earlier(Word total, const Lanewise& operation) const {
    for (size_t i = 0; lanes[i].index != own.index; ++i) total = operation(total, lanes[i].value);
    return total;
  }

  Word least() const {
    return fold([this](Word a, Word b) { return is_less(scalar, a, b) ? a : b; });
  }

  Word greatest() const {
    return fold([this](Word a, Word b) { return is_less(scalar, a, b) ? b : a; });
  }

  Word ballot() const {
    Word bits = 0;
    for (const Lane& lane : lanes) bits |= lane.value << lane.index;
    return bits;
  }
};

struct WaveOperation {
  std::string_view pattern;
  Operands operands;
  std::optional<Scalar> result;  // if it is not the operand's
  Word (*compute)(const Wave&);
  bool needs_every_lane = false;
};

constexpr WaveOperation kWaveOperations[] = {
    {"WaveActiveSum({})", Operands::Numbers, {}, [](const Wave& wave) { return wave.fold(std::plus<>()); }},
    {"WaveActiveProduct({})", Operands::Integers, {}, [](const Wave& wave) { return wave.fold(std::multiplies<>()); }},
    {"WaveActiveMin({})", Operands::Numbers, {}, [](const Wave& wave) { return wave.least(); }},
    {"WaveActiveMax({})", Operands::Numbers, {}, [](const Wave& wave) { return wave.greatest(); }},
    {"WaveActiveBitAnd({})", Operands::Unsigned, {}, [](const Wave& wave) { return wave.fold(std::bit_and<>()); }},
    {"WaveActiveBitOr({})", Operands::Unsigned, {}, [](const Wave& wave) { return wave.fold(std::bit_or<>()); }},
    {"WaveActiveBitXor({})", Operands::Unsigned, {}, [](const Wave& wave) { return wave.fold(std::bit_xor<>()); }},
    {"WavePrefixSum({})", Operands::Numbers, {}, [](const Wave& wave) { return wave.fold_earlier(0, std::plus<>()); }},
    {"WavePrefixProduct({})",
     Operands::Integers,
     {},
     [](const Wave& wave) { return wave.fold_earlier(1, std::multiplies<>()); }},
    {"WaveActiveAllEqual({})", Operands::Integers, Scalar::Bool,
     [](const Wave& wave) { return Word{wave.least() == wave.greatest()}; }},
    {"WaveReadLaneFirst({})", Operands::Numbers, {}, [](const Wave& wave) { return wave.lanes[0].value; }},
    {"WaveReadLaneAt({}, 2)", Operands::Numbers, {}, [](const Wave& wave) { return wave.lanes[2].value; }, true},
    {"WaveReadLaneAt({}, WaveGetLaneIndex() ^ 3)",
     Operands::Numbers,
     {},
     [](const Wave& wave) { return wave.lanes[wave.own.index ^ 3].value; },
     true},
    {"WaveActiveAnyTrue({})", Operands::Condition, {}, [](const Wave& wave) { return wave.greatest(); }},
    {"WaveActiveAllTrue({})", Operands::Condition, {}, [](const Wave& wave) { return wave.least(); }},
    {"WaveActiveBallot({}).x", Operands::Condition, Scalar::Uint, [](const Wave& wave) { return wave.ballot(); }},
    {"WaveActiveCountBits({})", Operands::Condition, Scalar::Uint,
     [](const Wave& wave) { return wave.fold(std::plus<>()); }},
    {"WavePrefixCountBits({})", Operands::Condition, Scalar::Uint,
     [](const Wave& wave) { return wave.fold_earlier(0, std::plus<>()); }},
    {"(WaveIsFirstLane() != {})",
     Operands::Condition,
     {},
     [](const Wave& wave) { return wave.own.value ^ (wave.own.index == wave.lanes[0].index); }},
};

bool accepts(Operands operands, Scalar scalar) {
  switch (operands) {
    case Operands::Numbers: return scalar != Scalar::Bool;
    case Operands::Integers: return is_integer(scalar);
    case Operands::Unsigned: return is_integer(scalar) && !traits(scalar).is_signed;
    default: return scalar == Scalar::Bool;
  }
}

// Leaves each thread's result in `returned`.
void run_across_waves(const WaveOperation& operation, Scalar scalar, const Expression& operand, Group& group,
                      Mask active) {
  std::vector<Words> operands(kThreads);
  group.for_each(active, [&](Thread& thread) { operands[thread.id] = operand.evaluate(thread); });
  group.for_each(active, [&](Thread& thread) {
    thread.returned.clear();
    for (size_t i = 0; i < operands[thread.id].size(); ++i) {
      Wave wave{{}, {thread.id % group.wave_size, operands[thread.id][i]}, scalar};
      group.for_each(active, [&](const Thread& other) {
        if (other.id / group.wave_size != thread.id / group.wave_size) return;
        wave.lanes.push_back({other.id % group.wave_size, operands[other.id][i]});
      });
      thread.returned.push_back(wrap(operation.result.value_or(scalar), operation.compute(wave)));
    }
  });
}

}  // namespace

// The result is left for later statements to use, perhaps where fewer threads are active. Sometimes the same operation
// comes again in a branch, where its result is another.
Statement Generator::wave_statement() {
  const WaveOperation* operation = &one_of(kWaveOperations);
  while (operation->needs_every_lane && !context_.allows.barriers) operation = &one_of(kWaveOperations);
  const Type* type = operation->operands == Operands::Condition ? number_type(Scalar::Bool) : any_number_type();
  while (!accepts(operation->operands, type->scalar)) type = any_number_type();
  Expression operand = number(type, 2);
  if (type->is_scalar() && chance(60)) {
    const Word mask = type->scalar == Scalar::Bool ? 1 : 31;
    operand = transform(format_text("{}({{}} & {})", type->name, mask), input(0), [mask](Word a) { return a & mask; });
  }
  Expression result{format_text(fmt::runtime(operation->pattern), operand.text),
                    [](Thread& thread) { return thread.returned; }};
  const Type* result_type = number_type(operation->result.value_or(type->scalar), type->size);
  if (traits(result_type->scalar).is_float) result = clamped(result);
  const Statement across{"", [operation, type, operand](Group& group, Mask active) {
                           run_across_waves(*operation, type->scalar, operand, group, active);
                           return active;
                         }};
  const Expression test = transform("({} & 2u) != 0u", input(0), [](Word word) { return word & 2; });
  const Place local = add_local(result_type);
  const Statement assign = sequence({across, assignment(local, result)});
  std::vector<Statement> statements = {text_only(result_type->name + ' '), assign};
  if (!operation->needs_every_lane && chance(25)) {
    statements.push_back(record(local));
    statements.push_back(branch(test, braced({assign})));
    if (chance(50))
      statements.back().text = format_text("{0} = {1} ? {2} : {0};\n", local.text, test.text, result.text);
  } else if (chance(25)) {
    statements.push_back(branch(test, braced({record(local)})));
  }
  if (chance(60)) statements.push_back(record(local));
  return sequence(std::move(statements));
}

}  // namespace hlslc::testing::random
