#include "backend/validate.h"

#include <spirv-tools/libspirv.h>

#include <memory>
#include <optional>

#include "backend/spirv/reader.h"
#include "backend/spirv/words.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

using Context = std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)>;
using ValidatorOptions = std::unique_ptr<spv_validator_options_t, decltype(&spvValidatorOptionsDestroy)>;

bool has_capability(std::span<const uint32_t> words, uint32_t capability) {
  for (const SpirvInstruction instruction : SpirvReader(words)) {
    if (instruction.opcode != spv::OpCapability) break;
    if (instruction.operands[0] == capability) return true;
  }
  return false;
}

// Vulkan forbids the Linkage capability, so a library with exports is validated as plain SPIR-V.
spv_target_env validation_environment(Environment environment, std::span<const uint32_t> words) {
  if (has_capability(words, spv::CapabilityLinkage)) return SPV_ENV_UNIVERSAL_1_6;
  switch (environment) {
    case Environment::Vulkan1_0: return SPV_ENV_VULKAN_1_0;
    case Environment::Vulkan1_1: return SPV_ENV_VULKAN_1_1;
    case Environment::Vulkan1_1Spirv1_4: return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    case Environment::Vulkan1_2: return SPV_ENV_VULKAN_1_2;
    case Environment::Universal1_5: return SPV_ENV_UNIVERSAL_1_5;
    case Environment::Vulkan1_3: return SPV_ENV_VULKAN_1_3;
    case Environment::Vulkan1_4: break;
  }
  // A system's SPIRV-Tools may predate Vulkan 1.4. Every module that is valid for 1.3 is valid for 1.4.
  spv_target_env newest{};
  return spvParseTargetEnv("vulkan1.4", &newest) ? newest : SPV_ENV_VULKAN_1_3;
}

std::string take_message(spv_diagnostic diagnostic) {
  std::string message = diagnostic && diagnostic->error ? diagnostic->error : "";
  spvDiagnosticDestroy(diagnostic);
  while (message.ends_with('\n')) message.pop_back();
  return message;
}

// SPIRV-Tools has no call for this. So validate an otherwise valid module that declares the extension, and look for the
// validator's warning that it is unknown.
bool knows_extension(std::string_view name) {
  Words probe;
  probe.add(spv::MagicNumber).add(0x10600).add(0).add(1).add(0);
  probe.instruction(spv::OpCapability, {spv::CapabilityShader});
  probe.instruction(spv::OpCapability, {spv::CapabilityLinkage});
  probe.open(spv::OpExtension).add_string(name).close();
  probe.instruction(spv::OpMemoryModel, {spv::AddressingModelLogical, spv::MemoryModelGLSL450});
  const Context context(spvContextCreate(SPV_ENV_UNIVERSAL_1_6), spvContextDestroy);
  spv_diagnostic diagnostic = nullptr;
  spvValidateBinary(context.get(), probe.all().data(), probe.size(), &diagnostic);
  return take_message(diagnostic).find(name) == std::string::npos;
}

std::optional<std::string> find_unknown_extension(std::span<const uint32_t> words) {
  for (const SpirvInstruction instruction : SpirvReader(words)) {
    if (instruction.opcode == spv::OpMemoryModel) break;
    if (instruction.opcode != spv::OpExtension) continue;
    std::string name = read_string(instruction.operands);
    if (!knows_extension(name)) return name;
  }
  return std::nullopt;
}

bool run_validator(const TargetOptions& target, std::span<const uint32_t> words, spv_diagnostic* diagnostic) {
  const Context context(spvContextCreate(validation_environment(target.environment, words)), spvContextDestroy);
  const ValidatorOptions options(spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
  spvValidatorOptionsSetRelaxBlockLayout(options.get(), true);
  spvValidatorOptionsSetScalarBlockLayout(
      options.get(), target.layout == BufferLayout::DirectX || target.layout == BufferLayout::Scalar);
  spvValidatorOptionsSetAllowLocalSizeId(options.get(), true);
  spvValidatorOptionsSetFriendlyNames(options.get(), diagnostic != nullptr);
  spv_const_binary_t binary{words.data(), words.size()};
  return spvValidateWithOptions(context.get(), options.get(), &binary, diagnostic) == SPV_SUCCESS;
}

}  // namespace

const char* validator_version() { return spvSoftwareVersionString(); }

bool is_valid(const TargetOptions& target, std::span<const uint32_t> words) {
  return run_validator(target, words, nullptr);
}

void validate(Compilation& compilation, std::span<const uint32_t> words) {
  if (is_valid(compilation.options.target, words)) return;
  spv_diagnostic diagnostic = nullptr;
  run_validator(compilation.options.target, words, &diagnostic);
  const std::string message = take_message(diagnostic);
  if (const std::optional<std::string> extension = find_unknown_extension(words)) {
    compilation.diagnostics.report({}, msg::validator_too_old(*extension));
    return compilation.diagnostics.report({}, msg::note_skip_validation(message));
  }
  compilation.diagnostics.report({}, msg::invalid_module(message));
  compilation.diagnostics.report({}, msg::note_compiler_bug);
}

}  // namespace hlslc::backend
