#include <algorithm>
#include <utility>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr uint32_t kCostBudget = 120;
constexpr uint32_t kMostIterations = 3;

Statement simple_jump(std::string text, Flow flow) {
  return {std::move(text), [flow](Machine&) { return flow; }};
}

}  // namespace

Statement Generator::sequence(std::vector<Statement> statements) {
  std::string text;
  for (Statement& statement : statements) text += std::exchange(statement.text, {});
  return {text, [statements = std::move(statements)](Machine& machine) {
            for (const Statement& statement : statements) {
              if (const Flow flow = statement.run(machine); flow != Flow::Next) return flow;
            }
            return Flow::Next;
          }};
}

Statement Generator::assignment(const Place& place, const Expression& value) {
  return {format_text("{} = {};\n", place.text, value.text),
          [addresses = place.addresses, value = value.evaluate](Machine& machine) {
            write(machine, addresses(machine), value(machine));
            return Flow::Next;
          }};
}

Statement Generator::declaration(const Type* type) {
  const Expression initial = chance(50) ? initialiser(type, 1) : value(type, 2);
  Statement statement = assignment(whole(add_local(type, chance(85))), initial);
  statement.text = type->name + ' ' + statement.text;
  return statement;
}

Statement Generator::any_assignment() {
  const Place place = any_place(true, 1);
  const Expression operand = value(place.type, 3);
  const bool is_integer = place.type->kind == Kind::Number && place.type->scalar <= Scalar::Int;
  if (!is_integer || chance(60)) return assignment(place, operand);
  const Expression sum{"", [old = read_of(place).evaluate, operand = operand.evaluate](Machine& machine) {
                         Words lanes = old(machine);
                         std::ranges::transform(lanes, operand(machine), lanes.begin(), std::plus<>());
                         return lanes;
                       }};
  return {format_text("{} += {};\n", place.text, operand.text), assignment(place, sum).run};
}

// Adds one scalar of the place to the trace.
Statement Generator::record(Place place) {
  while (!place.type->members.empty()) place = member_of(place, 0);
  if (place.type->size > 1) place = lanes_of(place, 1, 0);
  const bool is_buffer = place.type->kind == Kind::Buffer;
  return {format_text("Record(uint(int({}{})));\n", place.text, is_buffer ? "[id]" : ""),
          [is_buffer, value = read_of(place).evaluate](Machine& machine) {
            const uint32_t word = value(machine)[0];
            machine.trace = machine.trace * 31 + (is_buffer ? machine.program.inputs[word][machine.thread] : word);
            return Flow::Next;
          }};
}

Statement Generator::block(int depth, bool may_jump) {
  const size_t outer_scope = scope_.size();
  std::vector<Statement> statements;
  for (uint32_t count = below(2 + static_cast<size_t>(depth)) + static_cast<uint32_t>(depth); count > 0; --count) {
    statements.push_back(statement(depth));
  }
  if (statements.empty() || chance(40)) statements.push_back(any_assignment());
  for (size_t i = outer_scope; i < scope_.size(); ++i) {
    if (chance(70)) statements.push_back(record(whole(scope_[i])));
  }
  if (may_jump && chance(40)) statements.push_back(jump());
  scope_.resize(outer_scope);
  Statement result = sequence(std::move(statements));
  result.text = "{\n" + result.text + "}\n";
  return result;
}

Statement Generator::statement(int depth) {
  cost_ += repeats_;
  if (depth > 0 && cost_ < kCostBudget && chance(40)) {
    if (chance(50)) return if_statement(depth - 1);
    return chance(65) ? loop(depth - 1) : switch_statement(depth - 1);
  }
  if (!functions_.empty() && chance(25)) {
    const Function& callee = functions_[below(functions_.size())];
    if (cost_ + repeats_ * callee.cost < kCostBudget) return call(callee);
  }
  if (chance(25)) return declaration(any_type());
  return chance(70) ? any_assignment() : record(any_place(false, 1));
}

Statement Generator::jump() {
  if (may_continue_ && chance(35)) return simple_jump("continue;\n", Flow::Continue);
  if (may_break_ && chance(60)) return simple_jump("break;\n", Flow::Break);
  return may_return_ ? return_statement() : simple_jump("", Flow::Next);
}

Statement Generator::return_statement() {
  if (!result_type_) return simple_jump("return;\n", Flow::Return);
  const Expression result = value(result_type_, 2);
  return {format_text("return {};\n", result.text), [result = result.evaluate](Machine& machine) {
            machine.returned = result(machine);
            return Flow::Return;
          }};
}

Statement Generator::if_statement(int depth) {
  const char* hint = chance(85) ? "" : chance(50) ? "[branch] " : "[flatten] ";
  const Expression test = condition(3);
  const Statement yes = block(depth, true);
  const Statement no = chance(45) ? block(depth, true) : simple_jump("", Flow::Next);
  return {format_text("{}if ({}) {}{}{}", hint, test.text, yes.text, no.text.empty() ? "" : "else ", no.text),
          [test = test.evaluate, yes = yes.run, no = no.run](Machine& machine) {
            return test(machine)[0] ? yes(machine) : no(machine);
          }};
}

// Every form counts from zero, and moves its counter on even when the body continues.
Statement Generator::loop(int depth) {
  enum class Form : uint8_t { For, While, DoWhile };
  const auto form = static_cast<Form>(chance(60) ? 0 : 1 + below(2));
  const char* hint = chance(40) ? "" : chance(80) ? "[unroll] " : "[loop] ";
  const Expression bound = index_below(kMostIterations + 1, 2);
  const Variable counter = add_local(number_type(Scalar::Uint, 1), false);
  const std::pair outer_jumps{std::exchange(may_break_, true), std::exchange(may_continue_, true)};
  repeats_ *= kMostIterations;
  const Statement body = block(depth, chance(15));
  repeats_ /= kMostIterations;
  std::tie(may_break_, may_continue_) = outer_jumps;
  scope_.pop_back();
  constexpr std::string_view kPatterns[] = {"{0}for (uint {1} = 0u; {1} < {2}; ++{1}) {3}",
                                            "uint {1} = 0u;\n{0}while ({1} < {2}) {{\n++{1};\n{3}}}\n",
                                            "uint {1} = 0u;\n{0}do {{\n++{1};\n{3}}} while ({1} < {2});\n"};
  return {format_text(fmt::runtime(kPatterns[static_cast<size_t>(form)]), hint, counter.name, bound.text, body.text),
          [form, address = counter.address, bound = bound.evaluate, body = body.run](Machine& machine) {
            uint32_t& count = machine.memory[address];
            for (count = 0; (form == Form::DoWhile && count == 0) || count < bound(machine)[0];
                 count += form == Form::For) {
              count += form != Form::For;
              const Flow flow = body(machine);
              if (flow == Flow::Return) return flow;
              if (flow == Flow::Break) break;
            }
            return Flow::Next;
          }};
}

Statement Generator::switch_statement(int depth) {
  const uint32_t count = 2 + below(3);
  const uint32_t fallback = below(count + 1);  // the case that is the default, if there is one
  const Expression selector = index_below(count + 1, 2);
  const bool outer_may_break = std::exchange(may_break_, true);
  std::vector<Statement> cases;
  std::string text = format_text("switch ({}) {{\n", selector.text);
  for (uint32_t i = 0; i < count; ++i) {
    const Statement body = block(depth, chance(40));
    cases.push_back(chance(65) ? sequence({body, simple_jump("break;\n", Flow::Break)}) : body);
    text +=
        (i == fallback ? std::string("default: ") : format_text("case {}: ", i)) + std::exchange(cases.back().text, {});
  }
  may_break_ = outer_may_break;
  return {text + "}\n", [=, selector = selector.evaluate](Machine& machine) {
            const uint32_t picked = selector(machine)[0];
            for (uint32_t i = picked < count ? picked : fallback; i < count; ++i) {
              const Flow flow = cases[i].run(machine);
              if (flow != Flow::Next) return flow == Flow::Break ? Flow::Next : flow;
            }
            return Flow::Next;
          }};
}

// An `out` argument may alias an `in` argument or a static that the callee uses, but not another `out` argument,
// since the language leaves open which is copied back last. Nor is it an aggregate that other threads can see,
// since those are passed in place.
Statement Generator::call(const Function& callee) {
  cost_ += repeats_ * callee.cost;
  std::vector<Statement> statements;
  std::vector<Expression> arguments;
  std::vector<Place> outputs;
  std::string list;
  for (size_t i = 0; i < callee.parameters.size(); ++i) {
    const Type* type = callee.parameters[i].type;
    if (callee.directions[i] == Direction::In) {
      arguments.push_back(value(type, 2));
    } else {
      std::optional<Place> place = place_of(type, true, 1);
      const bool is_shared =
          place && type->kind != Kind::Number && std::ranges::count(shared_variables_, place->variable);
      if (!place || is_shared || std::ranges::count(outputs, place->variable, &Place::variable)) {
        statements.push_back(declaration(type));
        place = whole(scope_.back());
      }
      outputs.push_back(*place);
      arguments.push_back(read_of(*place));
    }
    list += (i ? ", " : "") + arguments.back().text;
  }
  const Expression invocation{
      format_text("{}({})", callee.name, list), [&callee, arguments, outputs](Machine& machine) {
        std::vector<Words> targets;
        for (const Place& output : outputs) targets.push_back(output.addresses(machine));
        for (size_t i = 0; i < arguments.size(); ++i) {
          write(machine, whole(callee.parameters[i]).addresses(machine), arguments[i].evaluate(machine));
        }
        callee.body.run(machine);
        for (size_t i = 0, next = 0; i < arguments.size(); ++i) {
          if (callee.directions[i] == Direction::In) continue;
          write(machine, targets[next++], read_of(whole(callee.parameters[i])).evaluate(machine));
        }
        return machine.returned;
      }};
  if (callee.result) {
    const Place result = whole(add_local(callee.result));
    statements.push_back(assignment(result, invocation));
    statements.back().text.insert(0, callee.result->name + ' ');
    statements.push_back(record(result));
  } else {
    statements.push_back({invocation.text + ";\n", [invoke = invocation.evaluate](Machine& machine) {
                            invoke(machine);
                            return Flow::Next;
                          }});
  }
  return sequence(std::move(statements));
}

}  // namespace hlslc::testing::random
