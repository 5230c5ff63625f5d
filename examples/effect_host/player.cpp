#include "player.h"

#include <cctype>
#include <stdexcept>

namespace example {
namespace {

// Each `get` gives Direct3D's default, for a field that no pass has set.

VkPipelineRasterizationStateCreateInfo rasterization(const Fields& state) {
  const std::string in = "/rasterization/";
  constexpr float kDepthSteps = 1 << 24;  // of a float's mantissa, near the far plane
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthClampEnable = state.get(in + "depthClampEnable"),
          .polygonMode = state.get(in + "polygonMode", VK_POLYGON_MODE_FILL),
          .cullMode = state.get<VkCullModeFlags>(in + "cullMode", VK_CULL_MODE_BACK_BIT),
          .frontFace = state.get(in + "frontFace", VK_FRONT_FACE_CLOCKWISE),
          .depthBiasEnable = state.get(in + "depthBiasEnable"),
          .depthBiasConstantFactor = state.get(in + "depthBiasConstantFactor",
                                               kDepthSteps * state.get<float>(in + "depth_bias_in_depth_units")),
          .depthBiasClamp = state.get<float>(in + "depthBiasClamp"),
          .depthBiasSlopeFactor = state.get<float>(in + "depthBiasSlopeFactor"),
          .lineWidth = 1};
}

VkStencilOpState stencil(const Fields& state, const std::string& in) {
  return {state.get(in + "failOp", VK_STENCIL_OP_KEEP),
          state.get(in + "passOp", VK_STENCIL_OP_KEEP),
          state.get(in + "depthFailOp", VK_STENCIL_OP_KEEP),
          state.get(in + "compareOp", VK_COMPARE_OP_ALWAYS),
          state.get(in + "compareMask", 0xFFU),
          state.get(in + "writeMask", 0xFFU),
          state.get(in + "reference")};
}

VkPipelineDepthStencilStateCreateInfo depth_stencil(const Fields& state, bool is_direct3d9) {
  const std::string in = "/depth_stencil/";
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
          .depthTestEnable = state.get(in + "depthTestEnable", VK_TRUE),
          .depthWriteEnable = state.get(in + "depthWriteEnable", VK_TRUE),
          .depthCompareOp =
              state.get(in + "depthCompareOp", is_direct3d9 ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_LESS),
          .stencilTestEnable = state.get(in + "stencilTestEnable"),
          .front = stencil(state, in + "front/"),
          .back = stencil(state, in + "back/")};
}

VkPipelineColorBlendAttachmentState blending(const Fields& state) {
  const std::string in = "/blend/attachments/0/";
  return {state.get(in + "blendEnable"),
          state.get(in + "srcColorBlendFactor", VK_BLEND_FACTOR_ONE),
          state.get(in + "dstColorBlendFactor", VK_BLEND_FACTOR_ZERO),
          state.get(in + "colorBlendOp", VK_BLEND_OP_ADD),
          state.get(in + "srcAlphaBlendFactor", VK_BLEND_FACTOR_ONE),
          state.get(in + "dstAlphaBlendFactor", VK_BLEND_FACTOR_ZERO),
          state.get(in + "alphaBlendOp", VK_BLEND_OP_ADD),
          state.get(in + "colorWriteMask", 15U)};
}

VkSamplerCreateInfo sampling(const Fields& state) {
  if (state.get("/borderColor") > VK_BORDER_COLOR_INT_OPAQUE_WHITE || state.get("/srgb_view"))
    throw std::runtime_error("this host has neither custom border colours nor sRGB textures");
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = state.get<VkFilter>("/magFilter"),
          .minFilter = state.get<VkFilter>("/minFilter"),
          .mipmapMode = state.get<VkSamplerMipmapMode>("/mipmapMode"),
          .addressModeU = state.get<VkSamplerAddressMode>("/addressModeU"),
          .addressModeV = state.get<VkSamplerAddressMode>("/addressModeV"),
          .addressModeW = state.get<VkSamplerAddressMode>("/addressModeW"),
          .mipLodBias = state.get<float>("/mipLodBias"),
          .anisotropyEnable = state.get("/anisotropyEnable"),
          .maxAnisotropy = state.get("/maxAnisotropy", 1.0F),
          .compareEnable = state.get("/compareEnable"),
          .compareOp = state.get<VkCompareOp>("/compareOp"),
          .minLod = state.get<float>("/minLod"),
          .maxLod = state.get<float>("/maxLod"),
          .borderColor = state.get<VkBorderColor>("/borderColor")};
}

VkDescriptorType type_of(const Json& descriptor) {
  const std::string type = descriptor.at("descriptor_type");
  if (descriptor.at("count") != 1 || descriptor.at("set") != 0)
    throw std::runtime_error("this host has one set, and no arrays");
  if (type == "uniform_buffer") return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  if (type == "combined_image_sampler") return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  if (type == "sampled_image") return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  if (type == "sampler") return VK_DESCRIPTOR_TYPE_SAMPLER;
  throw std::runtime_error("this host cannot bind a " + type);
}

std::vector<VkVertexInputAttributeDescription> attributes_of(const Json& vertex_module) {
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const Json& input : vertex_module.at("inputs")) {
    if (!input.contains("location")) continue;
    std::string semantic = input.at("semantic");
    for (char& letter : semantic) letter = static_cast<char>(std::toupper(letter));
    size_t offset = semantic.starts_with("COLOR") ? offsetof(Vertex, colour) : offsetof(Vertex, texcoord);
    if (semantic.find("POSITION") != std::string::npos) offset = offsetof(Vertex, position);
    attributes.push_back({input["location"], 0, VK_FORMAT_R32G32B32A32_SFLOAT, static_cast<uint32_t>(offset)});
  }
  return attributes;
}

}  // namespace

Player::Player(Gpu& gpu, const Effect& effect, uint32_t width, uint32_t height)
    : gpu_(gpu),
      effect_(effect),
      area_{{0, 0}, {width, height}},
      colour_(gpu.make_image(kColourFormat, width, height)),
      depth_(gpu.make_image(kDepthFormat, width, height)) {
  begin_rendering(VK_ATTACHMENT_LOAD_OP_CLEAR);
  vkCmdEndRendering(gpu_.commands);
}

void Player::begin_rendering(VkAttachmentLoadOp load) const {
  const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = colour_.view,
                                         .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .loadOp = load};
  VkRenderingAttachmentInfo depth = colour;
  depth.imageView = depth_.view;
  depth.clearValue.depthStencil = {1, 0};
  const VkRenderingInfo info{VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, area_, 1, 0, 1, &colour, &depth, &depth};
  gpu_.barrier();
  vkCmdBeginRendering(gpu_.commands, &info);
}

VkDescriptorImageInfo Player::image_for(const Json& descriptor, const Fields& pass) {
  const Json& objects = effect_.manifest.at("objects");
  const Json* object = &named(objects, descriptor.at("name"));
  // A Direct3D 9 pass may change the sampler of a register.
  const std::string in = "/samplers/" + descriptor.value("register", "");
  if (const uint32_t other = pass.get(in + "/sampler_object")) object = &objects.at(other);
  Fields fields;
  effect_.apply_fields(*object, fields);
  for (const auto& [path, value] : pass.values) {
    if (path.starts_with(in + '/')) fields.values[path.substr(in.size())] = value;
  }
  std::string texture = object->value("texture", descriptor["name"]);
  if (const uint32_t other = fields.get("/texture_object")) texture = objects.at(other).at("name");

  VkDescriptorImageInfo info{
      gpu_.create(vkCreateSampler, vkDestroySampler, sampling(fields)), {}, VK_IMAGE_LAYOUT_GENERAL};
  if (type_of(descriptor) == VK_DESCRIPTOR_TYPE_SAMPLER) return info;
  if (!textures_.contains(texture)) throw std::runtime_error("no picture was given for " + texture);
  info.imageView = textures_[texture].view;
  return info;
}

VkPipelineLayout Player::bind_descriptors(const Fields& pass) {
  std::vector<const Json*> descriptors;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};  // a pool may not be empty
  for (const Json& descriptor : effect_.manifest.at("descriptors")) {
    if (descriptor.at("used") == false) continue;
    descriptors.push_back(&descriptor);
    bindings.push_back({descriptor.at("binding"), type_of(descriptor), 1, VK_SHADER_STAGE_ALL_GRAPHICS});
    sizes.push_back({type_of(descriptor), 1});
  }
  const auto count = static_cast<uint32_t>(bindings.size());
  const VkDescriptorSetLayout set_layout =
      gpu_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                  {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count, bindings.data()});
  const VkDescriptorPool pool =
      gpu_.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                  {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, count + 1, sizes.data()});
  const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                               &set_layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(gpu_.device, &allocation, &set));

  for (uint32_t i = 0; i < count; ++i) {
    VkDescriptorBufferInfo buffer{.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image{};
    if (bindings[i].descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
      buffer.buffer = gpu_.make_buffer(effect_.contents_of(*descriptors[i])).handle;
    } else {
      image = image_for(*descriptors[i], pass);
    }
    const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     nullptr,
                                     set,
                                     bindings[i].binding,
                                     0,
                                     1,
                                     bindings[i].descriptorType,
                                     &image,
                                     &buffer};
    vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
  }
  const VkPipelineLayout layout =
      gpu_.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                  {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout});
  vkCmdBindDescriptorSets(gpu_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, nullptr);
  return layout;
}

VkPipeline Player::make_pipeline(const PassState& state, VkPipelineLayout layout) {
  // The parts of the alpha test that depend on parameters.
  std::vector<VkSpecializationMapEntry> constants;
  std::vector<uint32_t> numbers;
  for (const Json& constant : state.shaders.value(Json::json_pointer("/pixel/specialisation"), Json::array())) {
    constants.push_back({constant.at("id"), static_cast<uint32_t>(4 * numbers.size()), 4});
    numbers.push_back(static_cast<uint32_t>(effect_.evaluate(constant.at("value"))));
  }
  const VkSpecializationInfo specialisation{static_cast<uint32_t>(constants.size()), constants.data(),
                                            4 * numbers.size(), numbers.data()};

  static const std::map<std::string, VkShaderStageFlagBits> kStages{{"vertex", VK_SHADER_STAGE_VERTEX_BIT},
                                                                    {"geometry", VK_SHADER_STAGE_GEOMETRY_BIT},
                                                                    {"pixel", VK_SHADER_STAGE_FRAGMENT_BIT}};
  std::vector<VkPipelineShaderStageCreateInfo> stages;
  const Json* vertex_module = nullptr;
  for (const auto& [stage, shader] : state.shaders.items()) {
    const Json* module = effect_.module_for(shader);
    if (!module) continue;
    if (!kStages.contains(stage)) throw std::runtime_error("this host runs no " + stage + " shaders");
    if (stage == "vertex") vertex_module = module;
    const std::vector<uint32_t> words = effect_.words_of(*module);
    const VkShaderModule code =
        gpu_.create(vkCreateShaderModule, vkDestroyShaderModule,
                    {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, 4 * words.size(), words.data()});
    stages.push_back({VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kStages.at(stage), code,
                      module->at("entry_point").get_ref<const std::string&>().c_str(), &specialisation});
  }
  if (!vertex_module) throw std::runtime_error("the pass has no vertex shader");

  const VkVertexInputBindingDescription stream{0, sizeof(Vertex)};
  const std::vector<VkVertexInputAttributeDescription> attributes = attributes_of(*vertex_module);
  const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                   nullptr,
                                                   0,
                                                   1,
                                                   &stream,
                                                   static_cast<uint32_t>(attributes.size()),
                                                   attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                        nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  // Direct3D's y points up. Direct3D 9 also has its pixels' centres at whole numbers.
  const float shift = effect_.is_direct3d9() ? 0.5F : 0;
  const auto height = static_cast<float>(area_.extent.height);
  const VkViewport viewport{shift, height + shift, static_cast<float>(area_.extent.width), -height, 0, 1};
  const VkPipelineViewportStateCreateInfo viewports{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area_};

  const Fields& fields = state.fields;
  const VkPipelineRasterizationStateCreateInfo raster = rasterization(fields);
  const VkSampleMask mask = fields.get("/multisample/sampleMask", ~0U);
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
      .pSampleMask = &mask,
      .alphaToCoverageEnable = fields.get("/multisample/alphaToCoverageEnable")};
  const VkPipelineDepthStencilStateCreateInfo depth = depth_stencil(fields, effect_.is_direct3d9());
  const VkPipelineColorBlendAttachmentState attachment = blending(fields);
  VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                            .attachmentCount = 1,
                                            .pAttachments = &attachment};
  for (int i = 0; i < 4; ++i) blend.blendConstants[i] = fields.get("/blend/blendConstants/" + std::to_string(i), 1.0F);

  const VkPipelineRenderingCreateInfo formats{
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1, &kColourFormat, kDepthFormat, kDepthFormat};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = static_cast<uint32_t>(stages.size()),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewports,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return gpu_.own(pipeline, vkDestroyPipeline);
}

void Player::draw(const Json& technique, std::span<const Vertex> vertices) {
  const VkBuffer buffer = gpu_.make_buffer(std::as_bytes(vertices)).handle;
  const VkDeviceSize offset = 0;
  vkCmdBindVertexBuffers(gpu_.commands, 0, 1, &buffer, &offset);
  PassState state;
  for (const Json& pass : technique.at("passes")) {
    effect_.apply_pass(pass, state);
    vkCmdBindPipeline(gpu_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      make_pipeline(state, bind_descriptors(state.fields)));
    begin_rendering(VK_ATTACHMENT_LOAD_OP_LOAD);
    vkCmdDraw(gpu_.commands, static_cast<uint32_t>(vertices.size()), 1, 0, 0);
    vkCmdEndRendering(gpu_.commands);
  }
}

}  // namespace example
