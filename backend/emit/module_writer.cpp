#include "backend/emit/module_writer.h"

#include <algorithm>

#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

// hlslc has no registered generator number.
constexpr uint32_t kGenerator = 0;

}  // namespace

ModuleWriter::ModuleWriter(ir::Module& ir_module, Features& module_features)
    : module(ir_module), features(module_features) {
  names.reserve(256);
  decorations.reserve(256);
  declarations.reserve(512);
  types_.reserve(64);
}

SpirvId ModuleWriter::intern_type(uint32_t opcode, std::span<const uint32_t> operands, uint32_t stride) {
  uint64_t hash = hash_combine(opcode, uint64_t{stride} << 16);
  for (const uint32_t operand : operands) hash = hash_combine(hash, operand);
  const uint32_t first_word = static_cast<uint32_t>(operands.size() + 2) << 16 | opcode;
  const uint32_t found = type_index_.find(hash, [&](uint32_t number) {
    const InternedType known = types_[number - 1];
    return known.stride == stride && declarations[known.position] == first_word &&
           std::ranges::equal(operands, declarations.all().subspan(known.position + 2, operands.size()));
  });
  if (found) return declarations[types_[found - 1].position + 1];
  const SpirvId id = new_id();
  types_.push_back({static_cast<uint32_t>(declarations.size()), stride});
  type_index_.insert(hash, static_cast<uint32_t>(types_.size()));
  declarations.open(opcode, {id}).add(operands).close();
  if (stride) decorate(id, spv::DecorationArrayStride, stride);
  return id;
}

SpirvId ModuleWriter::instruction_set(std::string_view name) {
  const auto found = std::ranges::find(instruction_sets_, name, &NamedId::text);
  if (found != instruction_sets_.end()) return found->id;
  instruction_sets_.push_back({name, new_id()});
  return instruction_sets_.back().id;
}

SpirvId ModuleWriter::string(std::string_view text) {
  uint64_t hash = 0;
  for (const char letter : text) hash = hash_combine(hash, static_cast<uint8_t>(letter));
  const uint32_t found = string_index_.find(hash, [&](uint32_t number) { return strings_[number - 1].text == text; });
  if (found) return strings_[found - 1].id;
  const SpirvId id = new_id();
  strings_.push_back({text, id});
  string_index_.insert(hash, static_cast<uint32_t>(strings_.size()));
  sources.open(spv::OpString, {id}).add_string(text).close();
  return id;
}

void ModuleWriter::name(SpirvId id, std::string_view text) {
  if (text.empty() || module.compilation.options.strips_names) return;
  names.open(spv::OpName, {id}).add_string(text).close();
}

void ModuleWriter::name_member(SpirvId id, uint32_t member, std::string_view text) {
  if (text.empty() || module.compilation.options.strips_names) return;
  names.open(spv::OpMemberName, {id, member}).add_string(text).close();
}

void ModuleWriter::decorate(SpirvId id, uint32_t decoration) {
  decorations.instruction(spv::OpDecorate, {id, decoration});
}

void ModuleWriter::decorate(SpirvId id, uint32_t decoration, uint32_t operand) {
  decorations.instruction(spv::OpDecorate, {id, decoration, operand});
}

void ModuleWriter::decorate_member(SpirvId id, uint32_t member, uint32_t decoration) {
  decorations.instruction(spv::OpMemberDecorate, {id, member, decoration});
}

void ModuleWriter::decorate_member(SpirvId id, uint32_t member, uint32_t decoration, uint32_t operand) {
  decorations.instruction(spv::OpMemberDecorate, {id, member, decoration, operand});
}

void ModuleWriter::decorate_with_string(SpirvId id, uint32_t decoration, std::string_view text) {
  if (features.version() < 4) features.require(Extension::HlslFunctionality);
  decorations.open(spv::OpDecorateString, {id, decoration}).add_string(text).close();
}

void ModuleWriter::check_size() const {
  constexpr SpirvId kMostIds = 4'194'303;
  if (next_id_ <= kMostIds) return;
  module.compilation.diagnostics.fatal(location, msg::too_many_ids(kMostIds));
}

std::vector<uint32_t> ModuleWriter::finish() {
  check_size();
  const Words* const sections[] = {&entry_points, &execution_modes, &sources,      &names,
                                   &processes,    &decorations,     &declarations, &functions};
  size_t size = 128;
  for (const Words* section : sections) {
    size += section->size();
    if (!section->overflowed()) continue;
    module.compilation.diagnostics.fatal({}, msg::instruction_too_long(kMaxInstructionWords));
  }
  Words words;
  words.reserve(size);
  words.add(spv::MagicNumber).add(1 << 16 | features.version() << 8).add(kGenerator).add(next_id_).add(0);
  features.write(words);
  for (const NamedId& set : instruction_sets_) words.open(spv::OpExtInstImport, {set.id}).add_string(set.text).close();
  const bool is_physical = features.has(spv::CapabilityPhysicalStorageBufferAddresses);
  const bool is_vulkan = features.has(spv::CapabilityVulkanMemoryModel);
  words.instruction(spv::OpMemoryModel,
                    {is_physical ? spv::AddressingModelPhysicalStorageBuffer64 : spv::AddressingModelLogical,
                     is_vulkan ? spv::MemoryModelVulkan : spv::MemoryModelGLSL450});
  for (const Words* section : sections) words.add(section->all());
  return words.take();
}

}  // namespace hlslc::backend
