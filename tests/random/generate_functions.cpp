// Functions, methods and calls.

#include <algorithm>
#include <utility>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

// Gives the value of an `in` argument, and the addresses of any other.
using Argument = Closure<Words, Thread&>;

struct CopyBack {
  Thread* thread;
  Words from;
  Words to;
};

// `this`, and an argument that other threads can see, are passed by reference. The rest are copied in and out.
Mask invoke(const Function& callee, const std::vector<Argument>& arguments, Group& group, Mask active) {
  std::vector<CopyBack> copies;
  std::vector<Words> own_addresses;
  for (const Thread& thread : group.threads) own_addresses.push_back(thread.addresses);
  group.for_each(active, [&](Thread& thread) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      const Parameter& parameter = callee.parameters[i];
      const Words argument = arguments[i](thread);
      const auto slots = thread.addresses.begin() + parameter.first_slot;
      const Words own(slots, slots + parameter.type->size);
      if (parameter.direction == Direction::In) {
        thread.write(own, argument);
      } else if (parameter.direction == Direction::This || argument[0] < group.shared_size) {
        std::ranges::copy(argument, slots);
      } else {
        thread.write(own, thread.read(argument));
        copies.push_back({&thread, own, argument});
      }
    }
  });
  callee.body.run(group, active);
  for (const CopyBack& copy : copies) copy.thread->write(copy.to, copy.thread->read(copy.from));
  for (Thread& thread : group.threads) thread.addresses = std::move(own_addresses[thread.id]);
  return active;
}

// The language leaves open which of two arguments is copied back last. Several cells of a shared matrix are copied,
// which the model does not do.
bool has_one_meaning_as_output(const Place& place, bool is_first) {
  if (place.is_raw() || (place.is_cells && place.storage != Storage::Private)) return false;
  return is_first || place.storage == Storage::Shared;
}

}  // namespace

Place Generator::add_parameter(Function& function, const Type* type, Direction direction) {
  function.parameters.push_back({type, direction, slot_count_});
  Place place =
      private_place(direction == Direction::This ? "this" : format_text("v{}", slot_count_), type, slot_count_);
  slot_count_ += type->size;
  if (direction != Direction::In) place.storage = Storage::Parameter;
  return place;
}

void Generator::define(Function& function) {
  constexpr std::string_view kDirections[] = {"", "out ", "inout "};
  const Type* owner = nullptr;
  std::string parameters;
  for (const Parameter& parameter : function.parameters) {
    if (parameter.direction == Direction::This) {
      owner = parameter.type;
      continue;
    }
    parameters +=
        format_text("{}{}{} v{}", parameters.empty() ? "" : ", ", kDirections[static_cast<size_t>(parameter.direction)],
                    parameter.type->name, parameter.first_slot);
  }
  function.name = format_text("F{}", function_count_++);
  const std::string result = function.result ? function.result->name : "void";
  if (owner) method_declarations_[owner] += format_text(" {} {}({});", result, function.name, parameters);
  source_ += format_text("\n{}{} {}{}({}) {{\n{}}}\n", chance(10) ? "[noinline] " : "", result,
                         owner ? owner->name + "::" : "", function.name, parameters, function.body.text);
}

// A method takes and returns only numbers, since other types may be declared after its own.
void Generator::declare_function() {
  const std::vector<Variable> outer_scope = scope_;
  const bool has_barriers = chance(40);
  Function function{"", nullptr, {has_barriers, has_barriers || chance(50), has_barriers || chance(70)}};
  if (!function.needs.regions) scope_ = globals_;
  const Type* owner = one_of(aggregates_);
  const bool is_method = owner->kind == Kind::Struct && chance(60);
  if (is_method) bring_into_scope(add_parameter(function, owner, Direction::This), true);
  if (chance(75)) function.result = is_method ? any_number_type() : any_type();
  context_ = {.allows = function.needs, .result_type = function.result, .may_return = true};
  cost_ = 0;

  std::vector<Statement> statements;
  for (uint32_t count = below(4); count > 0; --count) {
    const Type* type = is_method ? any_number_type() : chance(30) ? regions_.back().element : any_type();
    const auto direction = static_cast<Direction>(chance(45) ? 0 : 1 + below(2));
    const Place parameter = add_parameter(function, type, direction);
    if (direction == Direction::Out) statements.push_back(assignment(parameter, value(type, 1)));
    bring_into_scope(parameter, true);
  }
  statements.push_back(block(is_large_ ? 3 : 2, false));
  if (has_barriers && cost_ < cost_budget()) statements.push_back(phase(0));
  statements.push_back(return_statement());
  function.body = sequence(std::move(statements));
  function.cost = cost_;
  define(function);
  functions_.push_back(std::move(function));
  scope_ = outer_scope;
}

bool Generator::may_call(const Function& callee) const {
  const Permissions& allows = context_.allows;
  return callee.needs.barriers <= allows.barriers && callee.needs.regions <= allows.regions &&
         callee.needs.waves <= allows.waves && cost_ + context_.repeats * callee.cost < cost_budget();
}

// `given` is the first argument. One that is written may alias an `in` argument or a global that the callee uses.
Statement Generator::call(const Function& callee, const std::optional<Place>& given) {
  cost_ += context_.repeats * callee.cost;
  std::vector<Statement> statements;
  std::vector<Argument> arguments;
  std::vector<Place> outputs;
  std::string object;
  std::string list;
  for (const Parameter& parameter : callee.parameters) {
    const char* separator = list.empty() ? "" : ", ";
    if (parameter.direction == Direction::In) {
      const Expression argument = value(parameter.type, 2);
      arguments.push_back(argument.evaluate);
      list += separator + argument.text;
      continue;
    }
    const bool is_given = given && arguments.empty();
    std::optional<Place> place = is_given ? given : place_of(parameter.type, true, 1);
    if (!is_given && !(place && has_one_meaning_as_output(*place, outputs.empty()))) {
      statements.push_back(declaration(parameter.type));
      place = scope_.back().place(0);
      scope_.pop_back();
    }
    outputs.push_back(*place);
    arguments.push_back(place->addresses);
    if (parameter.direction == Direction::This) {
      object = place->text + '.';
    } else {
      list += separator + place->text;
    }
  }
  const std::string text = format_text("{}{}({})", object, callee.name, list);
  statements.push_back(
      {"", [callee, arguments](Group& group, Mask active) { return invoke(callee, arguments, group, active); }});
  if (callee.result) {
    const Place result = add_local(callee.result);
    statements.push_back(text_only(callee.result->name + ' '));
    statements.push_back(assignment(result, {text, [](Thread& thread) { return thread.returned; }}));
    statements.push_back(record(result));
  } else {
    statements.push_back(text_only(text + ";\n"));
  }
  for (const Place& output : outputs) {
    if (output.storage == Storage::Private) statements.push_back(record(output));
  }
  return sequence(std::move(statements));
}

// Sometimes `use` gets a parameter of a new function, to which the place is passed. It is told if that is `out`.
Statement Generator::through_call(const Place& place, bool may_be_out,
                                  const std::function<Statement(const Place&, bool)>& use) {
  if (place.is_raw() || chance(45)) return use(place, false);
  const std::vector<Variable> outer_scope = std::exchange(scope_, globals_);
  const Direction direction = place.type->kind == Kind::Struct && chance(50) ? Direction::This
                              : may_be_out && chance(25)                     ? Direction::Out
                                                                             : Direction::InOut;
  Function function{"", nullptr, context_.allows};
  Place parameter = add_parameter(function, place.type, direction);
  parameter.storage = Storage::Shared;
  parameter.is_cells = place.is_cells;
  function.body = direction == Direction::Out || chance(60) ? use(parameter, direction == Direction::Out)
                                                            : through_call(parameter, may_be_out, use);
  define(function);
  scope_ = outer_scope;
  return call(function, place);
}

}  // namespace hlslc::testing::random
