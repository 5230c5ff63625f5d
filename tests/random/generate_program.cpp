#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr std::string_view kScalarNames[] = {"uint", "int", "float", "bool"};
constexpr uint32_t kLargestType = 24;

// Adding and taking away 2^25 rounds to a multiple of four, unless the compiler ignores `precise`.
constexpr std::string_view kPrologue = R"(
[[vk::binding(0)]] StructuredBuffer<uint> first;
[[vk::binding(1)]] StructuredBuffer<uint> second;
[[vk::binding(2)]] cbuffer Constants { uint4 table[4]; };
[[vk::binding(4)]] RWStructuredBuffer<uint> output;
static uint id;
static uint trace;
void Record(uint value) { trace = trace * 31u + value; }
float Raise(float x) { return abs(x) + 33554432.0f; }
float Coarsen(float x) { precise float rounded = Raise(x) - 33554432.0f; return rounded; }
)";

}  // namespace

Words read(const Machine& machine, const Words& addresses) {
  Words value;
  for (const uint32_t address : addresses) value.push_back(machine.memory[address]);
  return value;
}

void write(Machine& machine, const Words& addresses, const Words& value) {
  for (size_t i = 0; i < addresses.size(); ++i) machine.memory[addresses[i]] = value[i];
}

const Type* Generator::any_number_type() {
  constexpr Scalar kWeighted[] = {Scalar::Uint, Scalar::Uint, Scalar::Int, Scalar::Float, Scalar::Float, Scalar::Bool};
  const Scalar scalar = kWeighted[below(std::size(kWeighted))];
  return number_type(scalar, chance(45) ? 1 : 2 + below(3));
}

const Type* Generator::any_type() { return chance(65) ? any_number_type() : aggregates_[below(aggregates_.size())]; }

const Type* Generator::add_type(Kind kind, std::string name, std::vector<const Type*> members) {
  Type type{kind, Scalar::Float, std::move(name), kind == Kind::Buffer, std::move(members), kind == Kind::Buffer};
  for (const Type* member : type.members) {
    type.size += member->size;
    type.has_buffer = type.has_buffer || member->has_buffer;
  }
  aggregates_.push_back(&types_.emplace_back(std::move(type)));
  return aggregates_.back();
}

void Generator::declare_types() {
  for (uint32_t scalar = 0; scalar < std::size(kScalarNames); ++scalar) {
    for (uint32_t lanes = 1; lanes <= 4; ++lanes) {
      const std::string suffix = lanes == 1 ? "" : std::to_string(lanes);
      types_.push_back({Kind::Number, static_cast<Scalar>(scalar), std::string(kScalarNames[scalar]) + suffix, lanes});
    }
  }
  const uint32_t rows = 2 + below(3);
  const uint32_t columns = 2 + below(3);
  add_type(Kind::Matrix, format_text("float{}x{}", rows, columns), {rows, number_type(Scalar::Float, columns)});
  buffer_type_ = add_type(Kind::Buffer, "StructuredBuffer<uint>", {});
  for (uint32_t i = 0, count = is_large_ ? 2 + below(3) : 1; i < count; ++i) {
    const bool is_array = chance(50);
    std::vector<const Type*> members;
    for (uint32_t size = 0, wanted = 2 + below(3); members.size() < wanted && size < kLargestType;
         size += members.back()->size) {
      members.push_back(is_array && !members.empty() ? members[0] : any_type());
    }
    const Type* type = add_type(is_array ? Kind::Array : Kind::Struct, format_text("T{}", i), members);
    if (is_array) {
      source_ += format_text("typedef {} {}[{}];\n", members[0]->name, type->name, members.size());
      continue;
    }
    source_ += format_text("struct {} {{", type->name);
    for (size_t field = 0; field < members.size(); ++field) {
      const bool is_row_major = members[field]->kind == Kind::Matrix && chance(50);
      source_ += format_text(" {}{} m{};", is_row_major ? "row_major " : "", members[field]->name, field);
    }
    source_ += " };\n";
  }
}

Variable Generator::add_variable(std::string name, const Type* type, bool is_writable) {
  scope_.push_back({std::move(name), type, memory_size_, is_writable});
  memory_size_ += type->size;
  return scope_.back();
}

Variable Generator::add_local(const Type* type, bool is_writable) {
  return add_variable(format_text("v{}", memory_size_), type, is_writable);
}

// Returns what `main` starts with. Every aggregate type gets a static, so there is always a value of that type to read.
std::vector<Statement> Generator::declare_globals() {
  std::vector<Statement> setup;
  std::vector<Variable> statics;
  for (const Type* type : aggregates_) {
    const bool is_writable = type->has_buffer || chance(75);
    const Expression initial = is_writable ? initialiser(type, 0) : literal(type);
    const Variable global = add_local(type, is_writable);
    source_ +=
        format_text("static {}{} {} = {};\n", is_writable ? "" : "const ", type->name, global.name, initial.text);
    setup.push_back({"", assignment(whole(global), initial).run});
    if (!type->has_buffer) statics.push_back(global);
  }
  if (is_large_ || chance(15)) declare_shared_memory(statics, setup);
  return setup;
}

void Generator::declare_shared_memory(const std::vector<Variable>& statics, std::vector<Statement>& setup) {
  const Variable& stored = statics[below(statics.size())];
  const Variable& shared = statics[below(statics.size())];
  source_ += format_text("struct Scratch {{ uint padding; {} data; }};\n", stored.type->name);
  source_ += "[[vk::binding(3)]] RWStructuredBuffer<Scratch> scratch;\n";
  source_ += format_text("groupshared {} lanes[{}];\n", shared.type->name, RandomProgram::kThreads);
  setup.push_back(assignment(whole(add_variable("scratch[id].data", stored.type)), read_of(whole(stored))));
  setup.push_back(assignment(whole(add_variable("lanes[id]", shared.type)), read_of(whole(shared))));
  shared_variables_ = {scope_.back().address, scope_[scope_.size() - 2].address};
}

void Generator::declare_function() {
  constexpr std::string_view kDirections[] = {"", "out ", "inout "};
  const size_t outer_scope = scope_.size();
  Function function{format_text("F{}", functions_.size()), chance(75) ? any_type() : nullptr};
  std::string parameters;
  std::vector<Statement> statements;
  for (uint32_t count = below(4); count > 0; --count) {
    const Type* type = any_type();
    const auto direction = static_cast<Direction>(chance(50) ? 0 : 1 + below(2));
    const Expression initial = value(type, 1);
    function.parameters.push_back(add_local(type));
    function.directions.push_back(direction);
    if (direction == Direction::Out) statements.push_back(assignment(whole(scope_.back()), initial));
    parameters += format_text("{}{}{} {}", parameters.empty() ? "" : ", ", kDirections[static_cast<size_t>(direction)],
                              type->name, scope_.back().name);
  }
  result_type_ = function.result;
  may_return_ = true;
  cost_ = 0;
  statements.push_back(block(is_large_ ? 3 : 2, false));
  statements.push_back(return_statement());
  function.body = sequence(std::move(statements));
  function.cost = cost_;
  source_ +=
      format_text("\n{}{} {}({}) {{\n{}}}\n", chance(10) ? "[noinline] " : "",
                  function.result ? function.result->name : "void", function.name, parameters, function.body.text);
  functions_.push_back(std::move(function));
  scope_.resize(outer_scope);
}

RandomProgram Generator::generate() {
  RandomProgram program;
  for (Words& input : program.inputs) {
    for (uint32_t i = 0; i < RandomProgram::kInputWords; ++i) input.push_back(chance(60) ? below(8) : below(~0U));
  }
  source_ = kPrologue;
  declare_types();
  types_.push_back({Kind::Array, {}, "", RandomProgram::kInputWords, {4, number_type(Scalar::Uint, 4)}});
  const Variable table = add_variable("table", &types_.back(), false);
  std::vector<Statement> statements = declare_globals();
  const size_t global_count = scope_.size();
  const Variable id = add_variable("id", number_type(Scalar::Uint, 1), false);
  for (uint32_t count = is_large_ ? 1 + below(4) : 1; count > 0; --count) declare_function();

  may_return_ = false;
  cost_ = 0;
  for (uint32_t i = 0; i < (is_large_ ? 3 : 1); ++i) statements.push_back(declaration(any_type()));
  if (is_large_) statements.push_back(block(3, false));
  statements.push_back(call(functions_.back()));
  for (size_t i = 1; i < global_count; ++i) statements.push_back(record(whole(scope_[i])));
  const Statement body = sequence(std::move(statements));
  program.source = format_text(
      "{}\n[numthreads({}, 1, 1)]\nvoid main(uint thread : SV_GroupIndex) {{\nid = thread;\n{}output[id] = "
      "trace;\n}}\n",
      source_, RandomProgram::kThreads, body.text);

  for (uint32_t thread = 0; thread < RandomProgram::kThreads; ++thread) {
    Machine machine{program, thread, Words(memory_size_)};
    write(machine, whole(table).addresses(machine), program.inputs[2]);
    machine.memory[id.address] = thread;
    body.run(machine);
    program.expected.push_back(machine.trace);
  }
  return program;
}

}  // namespace hlslc::testing::random

hlslc::testing::RandomProgram hlslc::testing::generate_program(uint32_t seed, ProgramSize size) {
  return random::Generator(seed, size).generate();
}
