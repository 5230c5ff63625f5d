// The globals, the entry point, and the bytes of the buffers before and after.

#include <numeric>
#include <utility>

#include "tests/random/generator.h"

namespace hlslc::testing::random {
namespace {

constexpr uint8_t kPadding = 0xEE;

// Adding and taking away 2^25 rounds to a multiple of four, unless the compiler ignores `precise`.
constexpr std::string_view kPrologue = R"(static uint id;
static uint trace;
void Record(uint value) { trace = trace * 31u + value; }
uint Fold(uint64_t x) { return uint(x) + uint(x >> 32); }
float Raise(float x) { return abs(x) + 33554432.0f; }
float Coarsen(float x) { precise float rounded = Raise(x) - 33554432.0f; return rounded; }
)";

void store_cell(std::vector<uint8_t>& bytes, uint32_t start, Cell cell, Word word) {
  for (uint32_t i = 0; i < traits(cell.scalar).bits / 8; ++i) {
    bytes[start + cell.offset + i] = static_cast<uint8_t>(word >> 8 * i);
  }
}

Word bits_of(Scalar scalar, Word word) {
  return traits(scalar).is_float ? encode_float(static_cast<double>(to_signed(word)), traits(scalar).bits) : word;
}

}  // namespace

void Generator::bring_into_scope(const Place& place, bool is_writable) {
  scope_.push_back({place.type, [place](int) { return place; }, is_writable});
  scope_.back().is_parameter = place.storage == Storage::Parameter;
}

Place Generator::add_local(const Type* type, bool is_writable) {
  Place place = private_place(format_text("v{}", slot_count_), type, slot_count_);
  slot_count_ += type->size;
  bring_into_scope(place, is_writable);
  return place;
}

// Fills it with random values, and returns its address.
Word Generator::add_buffer(std::string name, const Type* element, uint32_t count, BufferUse use) {
  buffers_.push_back(
      {std::move(name), next_binding_, shared_memory_.size(), count, lay_out(*element, use, layout_options_)});
  for (uint32_t i = 0; i < count; ++i) {
    for (const Cell& cell : buffers_.back().element.cells) shared_memory_.push_back(any_scalar(cell.scalar));
  }
  return buffers_.back().address;
}

// There is a constant of every data type, so there is always a value of that type to read.
void Generator::declare_constants() {
  std::vector<const Type*> types = aggregates_;
  types.push_back(number_type(Scalar::Uint, 4));
  for (uint32_t count = 1 + below(4); count > 0; --count) types.push_back(any_number_type());
  std::vector<const Type*> members;
  for (const Word index : shuffled(static_cast<uint32_t>(types.size()))) members.push_back(types[index]);
  const Type* block = add_type(Kind::Struct, "Block", members);
  const bool is_object = chance(30);
  constexpr std::string_view kPatterns[] = {
      "[[vk::binding({0})]] cbuffer constants {{{1} }};\n",
      "struct Block {{{1} }};\n[[vk::binding({0})]] ConstantBuffer<Block> constants;\n"};
  source_ += format_text(fmt::runtime(kPatterns[is_object]), next_binding_, fields_of(block, "c"));
  Word address = add_buffer("constants", block, 1, BufferUse::Constant);
  ++next_binding_;
  for (size_t i = 0; i < members.size(); address += members[i++]->size) {
    bring_into_scope(shared_place(format_text("{}c{}", is_object ? "constants." : "", i), members[i], address), false);
    scope_.back().is_uniform = true;
  }
}

// A region of buffers has two that stand alone, and an array of two.
void Generator::declare_region(const Type* element, bool is_buffer, bool is_writable) {
  const bool is_raw = is_buffer && chance(40);
  // Threads that store the halves of one word are rare otherwise.
  if (is_raw && is_writable && traits(scalars_.back()).bits == 16 && chance(60))
    element = number_type(scalars_.back(), 1 + below(4));
  Region& region = regions_.emplace_back(
      Region{format_text("r{}", regions_.size()), element, nullptr, is_raw, is_writable, shared_memory_.size()});
  if (!is_buffer) {
    source_ += format_text("groupshared {} {}[{}];\n", element->name, region.name, kThreads);
    shared_memory_.resize(shared_memory_.size() + size_t{kThreads} * element->size);
    return;
  }
  const std::string kind = region.is_raw ? "ByteAddressBuffer" : format_text("StructuredBuffer<{} >", element->name);
  region.buffer = aggregates_.emplace_back(add_type(Kind::Buffer, (is_writable ? "RW" : "") + kind, {}));
  const BufferUse use = region.is_raw ? BufferUse::Raw : BufferUse::Structured;
  for (const std::string_view suffix : {"a", "b", "s[2]"}) {
    source_ += format_text("[[vk::binding({})]] {} {}{};\n", next_binding_, region.buffer->name, region.name, suffix);
    if (suffix.size() > 1) add_buffer(region.name + "s[0]", element, kThreads, use);
    add_buffer(region.name + std::string(suffix.size() > 1 ? "s[1]" : suffix), element, kThreads, use);
    ++next_binding_;
  }
}

// Returns what initialises them. A struct or array of buffers always gets one, so that there is a value to read.
std::vector<Statement> Generator::declare_statics() {
  std::vector<Statement> setup;
  std::vector<const Type*> types = {any_number_type()};
  for (const Type* type : aggregates_) {
    if ((type->has_buffer && type->kind != Kind::Buffer) || chance(is_large_ ? 60 : 20)) types.push_back(type);
  }
  for (const Type* type : types) {
    const bool is_writable = type->has_buffer || setup.empty() || chance(75);
    const Expression initial = is_writable ? uniformly([&] { return initialiser(type, 0); }) : literal(type);
    const Place global = add_local(type, is_writable);
    source_ +=
        format_text("static {}{} {} = {};\n", is_writable ? "" : "const ", type->name, global.text, initial.text);
    setup.push_back({"", assignment(global, initial).run});
    scope_.back().is_uniform = true;
  }
  // They were the same for every thread only until `main` began.
  for (Variable& variable : scope_) variable.is_uniform = !variable.is_writable;
  return setup;
}

// Groupshared memory is filled first. Usually it is copied to a buffer last, so that all of it is checked.
Statement Generator::main_body() {
  context_ = {.allows = {true, true, true}};
  cost_ = 0;
  std::vector<Statement> statements;
  std::vector<Statement> endings;
  for (const Region& region : regions_) {
    if (region.buffer) continue;
    const Place own = element_of(region, {}, thread_id());
    const std::vector<Variable> outer_scope = std::exchange(scope_, globals_);
    statements.push_back(assignment(own, value(region.element, 2)));
    scope_ = outer_scope;
    if (chance(30)) continue;
    Region copy{region.name + "copy", region.element};
    source_ +=
        format_text("[[vk::binding({})]] RWStructuredBuffer<{} > {};\n", next_binding_, copy.element->name, copy.name);
    copy.address = add_buffer(copy.name, copy.element, kThreads, BufferUse::Structured);
    ++next_binding_;
    endings.push_back(assignment(element_of(copy, {}, thread_id()), read_of(own)));
  }
  for (uint32_t i = 0; i < (is_large_ ? 3 : 1); ++i) statements.push_back(declaration(any_type()));
  if (is_large_) statements.push_back(block(3, false));
  statements.push_back(call(functions_.back()));
  if (is_large_ || !functions_.back().needs.barriers) statements.push_back(phase(is_large_ ? 1 : 0));
  for (const Variable& global : globals_) {
    if (global.is_writable) statements.push_back(record(global.place(0)));
  }
  Region output{"output", number_type(Scalar::Uint)};
  source_ += format_text("[[vk::binding({})]] RWStructuredBuffer<uint> output;\n", next_binding_);
  output.address = add_buffer(output.name, output.element, kThreads, BufferUse::Structured);
  endings.push_back(
      assignment(element_of(output, {}, thread_id()), {"trace", [](Thread& thread) { return Words{thread.trace}; }}));
  statements.push_back(sequence(std::move(endings)));
  return sequence(std::move(statements));
}

std::vector<RandomBuffer> Generator::run(const Statement& body, uint32_t wave_size) const {
  Words memory = shared_memory_;
  Group group{{}, wave_size, memory.size()};
  for (uint32_t id = 0; id < kThreads; ++id) {
    Words addresses(slot_count_);
    std::iota(addresses.begin(), addresses.end(), memory.size());
    memory.resize(memory.size() + slot_count_);
    group.threads.push_back({memory, id, addresses});
  }
  body.run(group, (1U << kThreads) - 1);

  std::vector<RandomBuffer> results;
  for (const Buffer& buffer : buffers_) {
    const std::vector<uint8_t> padding(size_t{buffer.count} * buffer.element.size, kPadding);
    RandomBuffer result{buffer.name, buffer.binding, padding, padding, std::vector<uint8_t>(padding.size())};
    Word address = buffer.address;
    for (uint32_t start = 0; start < padding.size(); start += buffer.element.size) {
      for (const Cell& cell : buffer.element.cells) {
        store_cell(result.initial, start, cell, bits_of(cell.scalar, shared_memory_[address]));
        store_cell(result.expected, start, cell, bits_of(cell.scalar, memory[address]));
        const bool is_float_zero = memory[address++] == 0 && traits(cell.scalar).is_float;
        store_cell(result.open_bits, start, cell, Word{is_float_zero} << (traits(cell.scalar).bits - 1));
      }
    }
    results.push_back(std::move(result));
  }
  return results;
}

RandomProgram Generator::generate(uint32_t wave_size) {
  constexpr std::string_view kLayouts[] = {"", " -fvk-use-gl-layout", " -fvk-use-dx-layout", " -fvk-use-scalar-layout"};
  constexpr std::string_view kTargets[] = {"vulkan1.1",
                                           "vulkan1.1",
                                           "vulkan1.2",
                                           "vulkan1.3",
                                           "vulkan1.3 -Gis",
                                           "vulkan1.1 -fspv-debug=vulkan",
                                           "vulkan1.3 -fspv-use-vulkan-memory-model"};
  layout_options_ = {static_cast<LayoutFlag>(below(std::size(kLayouts))), chance(25)};
  RandomProgram program;
  program.flags =
      format_text("-T cs_6_6 -enable-16bit-types -fspv-target-env={}{}{}", one_of(kTargets),
                  kLayouts[static_cast<size_t>(layout_options_.flag)], layout_options_.defaults_to_rows ? " -Zpr" : "");

  source_ = kPrologue;
  choose_data_types();
  declare_constants();
  declare_region(number_type(Scalar::Uint), true, false);
  if (chance(is_large_ ? 60 : 20)) declare_region(any_data_type(), true, false);
  for (uint32_t count = is_large_ ? 2 + below(2) : 1; count > 0; --count) {
    const Type* element = any_data_type();
    declare_region(element, chance(65), true);
  }
  for (uint32_t count = below(is_large_ ? 3 : 2); count > 0; --count) add_aggregate(true);
  std::vector<Statement> statements = declare_statics();
  for (const Region& region : regions_) {
    if (region.is_writable || &region == &regions_.front()) continue;
    bring_elements_into_scope(region, false, [this](int depth) { return index_below(kThreads, depth); });
  }
  globals_ = scope_;
  for (const Region& region : regions_) {
    if (region.is_writable) bring_elements_into_scope(region, true, [](int) { return thread_id(); });
  }
  for (uint32_t count = is_large_ ? 1 + below(4) : 1; count > 0; --count) declare_function();
  statements.push_back(main_body());
  const Statement body = sequence(std::move(statements));
  program.source =
      format_text("{}{}\n[numthreads({}, 1, 1)]\nvoid main(uint thread : SV_GroupIndex) {{\nid = thread;\n{}}}\n",
                  declare_types(), source_, kThreads, body.text);
  program.buffers = run(body, wave_size);
  return program;
}

}  // namespace hlslc::testing::random

hlslc::testing::RandomProgram hlslc::testing::generate_program(uint32_t seed, ProgramSize size, uint32_t wave_size) {
  return random::Generator(seed, size).generate(wave_size);
}
