#include <algorithm>
#include <utility>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr uint32_t kMostIterations = 3;

Statement jump_to(std::string text, Mask Group::*target) {
  return {std::move(text), [target](Group& group, Mask active) {
            group.*target |= active;
            return Mask{0};
          }};
}

}  // namespace

Statement Generator::declaration(const Type* type) {
  const Expression initial = chance(50) ? initialiser(type, 1) : value(type, 2);
  Statement statement = assignment(add_local(type, chance(85)), initial);
  statement.text = type->name + ' ' + statement.text;
  return statement;
}

Statement Generator::update(const Place& place) {
  const Expression operand = value(place.type, is_large_ ? 3 : 2);
  const Scalar scalar = place.type->scalar;
  if (place.type->kind != Kind::Number || !is_integer(scalar) || place.is_raw() || chance(60)) {
    return assignment(place, operand);
  }
  const Expression sum =
      combine("{} += {};\n", read_of(place), operand, [scalar](Word a, Word b) { return wrap(scalar, a + b); });
  return {sum.text, assignment(place, sum).run};
}

// Adds one scalar of the place to the trace. A buffer is known by its contents, if the thread may read them.
Statement Generator::record(Place place) {
  while (!place.type->is_scalar()) {
    if (place.type->kind != Kind::Buffer) {
      place = any_part(place, 0);
      continue;
    }
    const Region& region = region_of(place.type);
    if (region.is_writable && !context_.allows.regions) return text_only("");
    place = element_of(region, read_of(place), thread_id());
  }
  const bool is_long = is_integer(place.type->scalar) && traits(place.type->scalar).bits == 64;
  const Expression word = transform(is_long ? "Record(Fold({}));\n" : "Record(uint(int({})));\n", read_of(place),
                                    [is_long](Word a) { return is_long ? a + (a >> 32) : a; });
  return for_each_thread(word.text, [word = word.evaluate](Thread& thread) {
    thread.trace = thread.trace * 31 + static_cast<uint32_t>(word(thread)[0]);
  });
}

Statement Generator::block(int depth, bool may_jump) {
  const size_t outer_scope = scope_.size();
  std::vector<Statement> statements;
  for (uint32_t count = below(2 + static_cast<size_t>(depth)) + static_cast<uint32_t>(depth); count > 0; --count) {
    statements.push_back(statement(depth));
  }
  if (statements.empty() || chance(40)) statements.push_back(update(any_place(true, 1)));
  for (size_t i = outer_scope; i < scope_.size(); ++i) {
    if (chance(70)) statements.push_back(record(scope_[i].place(0)));
  }
  if (may_jump && chance(40)) statements.push_back(jump());
  scope_.resize(outer_scope);
  return braced(std::move(statements));
}

Statement Generator::statement(int depth) {
  cost_ += context_.repeats;
  if (cost_ < cost_budget()) {
    if (context_.allows.barriers && context_.allows.regions && chance(20)) return phase(std::max(depth - 1, 0));
    if (depth > 0 && chance(40)) {
      const Context outer = context_;
      Statement construct = chance(50)   ? if_statement(depth - 1)
                            : chance(65) ? loop(depth - 1)
                                         : switch_statement(depth - 1);
      context_ = outer;
      return construct;
    }
  }
  if (!functions_.empty() && chance(35)) {
    if (const Function& callee = one_of(functions_); may_call(callee)) return call(callee);
  }
  if (context_.allows.waves && chance(18)) return wave_statement();
  if (chance(12)) {
    if (const std::optional<Statement> atomic = uncontended_atomic()) return *atomic;
  }
  if (chance(25)) return declaration(any_type());
  return chance(70) ? update(any_place(true, 1)) : record(any_place(false, 1));
}

Statement Generator::jump() {
  if (context_.may_continue && chance(35)) return jump_to("continue;\n", &Group::continued);
  if (context_.may_break && chance(60)) return jump_to("break;\n", &Group::broken);
  return context_.may_return ? return_statement() : text_only("");
}

Statement Generator::return_statement() {
  const Expression result = context_.result_type ? value(context_.result_type, 2) : constant("", 0);
  return {format_text("return {};\n", result.text), [result = result.evaluate](Group& group, Mask active) {
            group.for_each(active, [&](Thread& thread) { thread.returned = result(thread); });
            return Mask{0};
          }};
}

// What a construct branches on. Where that may split the group, the construct gets no barrier and no jump that could
// miss a later one.
Expression Generator::controlling(const std::function<Expression()>& generate) {
  if (!context_.allows.barriers) return generate();
  if (chance(60)) return uniformly(generate);
  context_.allows.barriers = context_.may_return = context_.may_break = context_.may_continue = false;
  return generate();
}

Statement Generator::if_statement(int depth) {
  const char* hint = chance(85) ? "" : chance(50) ? "[branch] " : "[flatten] ";
  const Expression test = controlling([&] {
    if (wants_uniform_ || chance(60)) return condition(3);
    return transform("({} & 1u) != 0u", input(1), [](Word word) { return word & 1; });
  });
  const Statement yes = block(depth, true);
  Statement statement = branch(test, yes, chance(45) ? block(depth, true) : text_only(""));
  statement.text.insert(0, hint);
  return statement;
}

// Every form counts from zero, and moves its counter on even when the body continues.
Statement Generator::loop(int depth) {
  enum class Form : uint8_t { For, While, DoWhile };
  const auto form = static_cast<Form>(chance(60) ? 0 : 1 + below(2));
  const char* hint = chance(40) ? "" : chance(80) ? "[unroll] " : "[loop] ";
  const Expression bound = controlling([&] {
    if (wants_uniform_ || chance(70)) return index_below(kMostIterations + 1, 2);
    return combine("{} % {}u", input(0), constant(kMostIterations + 1), std::modulus<>());
  });
  const Place counter = add_local(number_type(Scalar::Uint), false);
  scope_.back().is_uniform = context_.allows.barriers;
  context_.may_break = context_.may_continue = true;
  context_.repeats *= kMostIterations;
  const Statement body = block(depth, chance(15));
  scope_.pop_back();
  constexpr std::string_view kPatterns[] = {"{0}for (uint {1} = 0u; {1} < {2}; ++{1}) {3}",
                                            "uint {1} = 0u;\n{0}while ({1} < {2}) {{\n++{1};\n{3}}}\n",
                                            "uint {1} = 0u;\n{0}do {{\n++{1};\n{3}}} while ({1} < {2});\n"};
  return {format_text(fmt::runtime(kPatterns[static_cast<size_t>(form)]), hint, counter.text, bound.text, body.text),
          [form, counter = counter.addresses, bound = bound.evaluate, body = body.run](Group& group, Mask active) {
            const Mask outer_broken = std::exchange(group.broken, 0);
            const Mask outer_continued = std::exchange(group.continued, 0);
            for (Word count = 0; active; ++count) {
              const Mask staying = group.where(active, [&](Thread& thread) {
                thread.write(counter(thread), {count + (form != Form::For)});
                return (form == Form::DoWhile && count == 0) || count < bound(thread)[0];
              });
              group.broken |= active & ~staying;
              active = body(group, staying);
              active |= std::exchange(group.continued, 0);
            }
            group.continued = outer_continued;
            return std::exchange(group.broken, outer_broken);
          }};
}

// Threads that reach one case by different values need not run it together, so such a case has no wave operation.
Statement Generator::switch_statement(int depth) {
  const uint32_t count = 2 + below(3);
  const uint32_t fallback = below(count + 1);  // the case that is the default, if there is one
  const Expression selector = controlling([&] {
    if (wants_uniform_ || chance(40)) return index_below(count + 1, 2);
    return combine("{} % {}u", input(1), constant(count + 1), std::modulus<>());
  });
  context_.may_break = true;
  const bool allows_waves = context_.allows.waves;
  bool is_fallen_into = false;
  std::vector<Statement> cases;
  std::string text = format_text("switch ({}) {{\n", selector.text);
  for (uint32_t i = 0; i < count; ++i) {
    context_.allows.waves = allows_waves && (context_.allows.barriers || (!is_fallen_into && i != fallback));
    const Statement body = block(depth, chance(40));
    is_fallen_into = chance(35);
    cases.push_back(is_fallen_into ? body : sequence({body, jump_to("break;\n", &Group::broken)}));
    text +=
        (i == fallback ? std::string("default: ") : format_text("case {}: ", i)) + std::exchange(cases.back().text, {});
  }
  return {text + "}\n", [=, selector = selector.evaluate](Group& group, Mask active) {
            std::vector<Mask> entering(count + 1);
            group.for_each(active, [&](Thread& thread) {
              const Word picked = selector(thread)[0];
              entering[picked < count ? picked : fallback] |= 1U << thread.id;
            });
            const Mask outer_broken = std::exchange(group.broken, 0);
            Mask falling = 0;
            for (uint32_t i = 0; i < count; ++i) falling = cases[i].run(group, falling | entering[i]);
            return falling | entering[count] | std::exchange(group.broken, outer_broken);
          }};
}

}  // namespace hlslc::testing::random
