#include "tests/harness/vulkan/module_reader.h"

#include <map>
#include <spirv/unified1/spirv.hpp>

namespace hlslc::testing {
namespace {

using Words = std::span<const uint32_t>;

spv::Op opcode_of(Words instruction) { return static_cast<spv::Op>(instruction[0] & spv::OpCodeMask); }
std::string text_at(Words instruction, size_t index) { return reinterpret_cast<const char*>(&instruction[index]); }

VkShaderStageFlagBits stage_of(uint32_t model) {
  if (model == spv::ExecutionModelTaskEXT) return VK_SHADER_STAGE_TASK_BIT_EXT;
  if (model == spv::ExecutionModelMeshEXT) return VK_SHADER_STAGE_MESH_BIT_EXT;
  if (model == spv::ExecutionModelIntersectionKHR) return VK_SHADER_STAGE_INTERSECTION_BIT_KHR;
  if (model == spv::ExecutionModelRayGenerationKHR) return VK_SHADER_STAGE_RAYGEN_BIT_KHR;
  if (model == spv::ExecutionModelAnyHitKHR) return VK_SHADER_STAGE_ANY_HIT_BIT_KHR;
  if (model == spv::ExecutionModelClosestHitKHR) return VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
  if (model == spv::ExecutionModelMissKHR) return VK_SHADER_STAGE_MISS_BIT_KHR;
  if (model == spv::ExecutionModelCallableKHR) return VK_SHADER_STAGE_CALLABLE_BIT_KHR;
  return static_cast<VkShaderStageFlagBits>(1U << model);  // from vertex to compute, the two enums have the same order
}

VkImageViewType view_type_of(Words image) {
  const bool layered = image[5] != 0;
  switch (image[3]) {
    case spv::Dim1D: return layered ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    case spv::Dim3D: return VK_IMAGE_VIEW_TYPE_3D;
    case spv::DimCube: return layered ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
    default: return layered ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
  }
}

VkDescriptorType image_descriptor_type(Words image) {
  const bool writable = image[7] == 2;
  if (image[3] == spv::DimBuffer)
    return writable ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  return writable ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

class ModuleReader {
 public:
  ModuleInterface read(Words module) {
    constexpr size_t kHeaderWords = 5;
    for (Words rest = module.subspan(kHeaderWords); !rest.empty();
         rest = rest.subspan(rest[0] >> spv::WordCountShift)) {
      read_instruction(rest.first(rest[0] >> spv::WordCountShift));
    }
    return result_;
  }

 private:
  struct Facts {
    Words definition;
    std::string name;
    std::map<uint32_t, uint32_t> decorations;
  };

  void read_instruction(Words words) {
    const spv::Op op = opcode_of(words);
    if (op == spv::OpEntryPoint) result_.entry_points.push_back({text_at(words, 3), stage_of(words[1])});
    if (op == spv::OpName) ids_[words[1]].name = text_at(words, 2);
    if (op == spv::OpDecorate) ids_[words[1]].decorations[words[2]] = words.back();
    if (op == spv::OpConstant) ids_[words[2]].definition = words;
    if ((op >= spv::OpTypeVoid && op <= spv::OpTypePointer) || op == spv::OpTypeAccelerationStructureKHR)
      ids_[words[1]].definition = words;
    if (op != spv::OpVariable) return;
    Facts& variable = ids_[words[2]];
    const Words type = definition(definition(words[1])[3]);
    if (words[3] == spv::StorageClassPushConstant) result_.push_constants = variable.name;
    if (words[3] == spv::StorageClassInput && variable.decorations.contains(spv::DecorationLocation))
      add_input(variable, type);
    if (variable.decorations.contains(spv::DecorationBinding)) add_descriptor(variable, type, words[3]);
  }

  Words definition(uint32_t id) { return ids_[id].definition; }

  void add_input(Facts& variable, Words type) {
    const uint32_t lanes = opcode_of(type) == spv::OpTypeVector ? type[3] : 1;
    const Words scalar = lanes > 1 ? definition(type[2]) : type;
    // The 32-bit formats come in runs of unsigned, signed and float, one run for each number of lanes.
    const uint32_t kind = opcode_of(scalar) == spv::OpTypeInt ? scalar[3] : 2;
    const auto format = static_cast<VkFormat>(VK_FORMAT_R32_UINT + 3 * (lanes - 1) + kind);
    result_.inputs.push_back({variable.name, variable.decorations[spv::DecorationLocation], format, 4 * lanes});
  }

  void add_descriptor(Facts& variable, Words type, uint32_t storage_class) {
    Descriptor descriptor{variable.name, variable.decorations[spv::DecorationDescriptorSet],
                          variable.decorations[spv::DecorationBinding]};
    descriptor.is_array = opcode_of(type) == spv::OpTypeArray || opcode_of(type) == spv::OpTypeRuntimeArray;
    if (descriptor.is_array) {
      descriptor.count = opcode_of(type) == spv::OpTypeArray ? definition(type[3])[3] : 0;
      type = definition(type[2]);
    }
    switch (opcode_of(type)) {
      case spv::OpTypeStruct: {
        const bool is_storage = storage_class == spv::StorageClassStorageBuffer ||
                                ids_[type[1]].decorations.contains(spv::DecorationBufferBlock);
        descriptor.type = is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        break;
      }
      case spv::OpTypeImage:
        descriptor.type = image_descriptor_type(type);
        descriptor.view_type = view_type_of(type);
        break;
      case spv::OpTypeSampledImage:
        descriptor.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        descriptor.view_type = view_type_of(definition(type[2]));
        break;
      case spv::OpTypeAccelerationStructureKHR: descriptor.type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR; break;
      default: break;
    }
    result_.descriptors.push_back(descriptor);
  }

  std::map<uint32_t, Facts> ids_;
  ModuleInterface result_;
};

}  // namespace

ModuleInterface read_interface(std::span<const uint32_t> module) { return ModuleReader().read(module); }

}  // namespace hlslc::testing
