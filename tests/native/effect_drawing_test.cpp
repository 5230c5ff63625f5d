// Draws shaders/lantern.fx knowing nothing of it but its manifest. HLSLC_EFFECT_PICTURE names a PPM file to save.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "driver/effect/evaluate.h"
#include "support/format.h"
#include "support/json.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/harness/values.h"
#include "tests/harness/vulkan/resources.h"

namespace hlslc::testing {
namespace {

constexpr uint32_t kSize = 256;
constexpr VkRect2D kArea{{0, 0}, {kSize, kSize}};
constexpr VkFormat kFormat = VK_FORMAT_R32G32B32A32_SFLOAT;

using Colour = std::array<float, 4>;

class EffectPlayer {
 public:
  // `job` has the textures by their parameters' names, and the vertex attributes by semantic.
  EffectPlayer(const driver::Result& effect, Job& job)
      : effect_(effect), manifest_(Json::parse(effect.effect_manifest)), job_(job), resources_(submission_, job) {}

  void set(const std::string& parameter, const Json& scalars) { find("parameters", parameter)["default"] = scalars; }

  void draw(size_t technique) {
    const VkImageView target = resources_.image("target", VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    bind_descriptors();
    const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                               .imageView = target,
                                               .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = kArea,
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &attachment};
    vkCmdBeginRendering(submission_.commands, &rendering);
    for (const Json& pass : manifest_["techniques"][technique]["passes"]) draw_pass(pass);
    vkCmdEndRendering(submission_.commands);
    submission_.barrier();
    resources_.record_read_back();
    submission_.submit_and_wait();
    resources_.read_back();
  }

 private:
  Json& find(const char* list, const Json& name) {
    Json& items = manifest_[list];
    return *std::find_if(items.begin(), items.end(), [&](const Json& item) { return item.value("name", "") == name; });
  }

  VkBuffer uniform_buffer(const Json& descriptor) {
    Bytes bytes(manifest_["structs"][descriptor["element"]["struct"].get<size_t>()]["size"].get<size_t>());
    for (const Json& parameter : manifest_["parameters"]) {
      if (parameter.value("buffer", "") != descriptor["name"]) continue;
      std::string list = parameter["layout"]["scalar"];
      for (const Json& scalar : parameter["default"]) list += ' ' + scalar.dump();
      std::ranges::copy(encode_values(list), bytes.begin() + parameter["offset"].get<int>());
    }
    return submission_.make_buffer(bytes.size(), bytes).handle;
  }

  VkDescriptorImageInfo combined_sampler(const Json& descriptor) {
    const Json& object = find("objects", descriptor["name"]);
    const Json& fields = object["vulkan"];
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = fields["magFilter"],
                                   .minFilter = fields["minFilter"],
                                   .mipmapMode = fields["mipmapMode"],
                                   .addressModeU = fields["addressModeU"],
                                   .addressModeV = fields["addressModeV"],
                                   .addressModeW = fields["addressModeW"],
                                   .mipLodBias = fields["mipLodBias"],
                                   .anisotropyEnable = fields["anisotropyEnable"].get<bool>(),
                                   .maxAnisotropy = fields["maxAnisotropy"],
                                   .minLod = fields["minLod"],
                                   .maxLod = fields["maxLod"],
                                   .borderColor = fields["borderColor"]};
    return {submission_.create(vkCreateSampler, vkDestroySampler, info),
            resources_.image(object["texture"], VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_USAGE_SAMPLED_BIT),
            VK_IMAGE_LAYOUT_GENERAL};
  }

  void bind_descriptors() {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Json& descriptor : manifest_["descriptors"]) {
      const VkDescriptorType type = descriptor["descriptor_type"] == "uniform_buffer"
                                        ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                        : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
      bindings.push_back({descriptor["binding"], type, 1, VK_SHADER_STAGE_ALL_GRAPHICS});
      sizes.push_back({type, 1});
    }
    const auto count = static_cast<uint32_t>(bindings.size());
    const VkDescriptorSetLayout set_layout =
        submission_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                           {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                            .bindingCount = count,
                            .pBindings = bindings.data()});
    layout_ = submission_.create(
        vkCreatePipelineLayout, vkDestroyPipelineLayout,
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout});
    const VkDescriptorPool pool = submission_.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                      .maxSets = 1,
                                                      .poolSizeCount = count,
                                                      .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                                 &set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(submission_.device.handle, &allocation, &set));
    for (uint32_t i = 0; i < count; ++i) write_descriptor(set, bindings[i], manifest_["descriptors"][i]);
    vkCmdBindDescriptorSets(submission_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &set, 0, nullptr);
  }

  void write_descriptor(VkDescriptorSet set, const VkDescriptorSetLayoutBinding& binding, const Json& descriptor) {
    const bool is_buffer = binding.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    const VkDescriptorBufferInfo buffer{is_buffer ? uniform_buffer(descriptor) : VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
    const VkDescriptorImageInfo image = is_buffer ? VkDescriptorImageInfo{} : combined_sampler(descriptor);
    const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     nullptr,
                                     set,
                                     binding.binding,
                                     0,
                                     1,
                                     binding.descriptorType,
                                     &image,
                                     &buffer};
    vkUpdateDescriptorSets(submission_.device.handle, 1, &write, 0, nullptr);
  }

  size_t choose_module(const Json& shader) {
    if (shader.contains("module")) return shader["module"];
    const std::optional<double> object =
        driver::evaluate_expression(shader["object"].dump(), [&](const std::string& name, uint32_t element) {
          return find("parameters", name)["default"][element].get<double>();
        });
    return shader["modules"].at(std::to_string(static_cast<uint32_t>(object.value())));
  }

  VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits bit, size_t index) {
    const std::vector<uint32_t>& words = effect_.effect_modules[index].words;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = bit,
            .module = submission_.create(vkCreateShaderModule, vkDestroyShaderModule,
                                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                          .codeSize = 4 * words.size(),
                                          .pCode = words.data()}),
            .pName = manifest_["modules"][index]["entry_point"].get_ref<const std::string&>().c_str()};
  }

  static VkPipelineColorBlendAttachmentState blending(const Json& fields) {
    const Json set = fields.value(Json::json_pointer("/blend/attachments/0"), Json::object());
    return {set.value("blendEnable", false),
            set.value("srcColorBlendFactor", VK_BLEND_FACTOR_ONE),
            set.value("dstColorBlendFactor", VK_BLEND_FACTOR_ZERO),
            set.value("colorBlendOp", VK_BLEND_OP_ADD),
            set.value("srcAlphaBlendFactor", VK_BLEND_FACTOR_ONE),
            set.value("dstAlphaBlendFactor", VK_BLEND_FACTOR_ZERO),
            set.value("alphaBlendOp", VK_BLEND_OP_ADD),
            set.value("colorWriteMask", 15U)};
  }

  void draw_pass(const Json& pass) {
    const size_t vertex_module = choose_module(pass["shaders"]["vertex"]);
    const VkPipelineShaderStageCreateInfo stages[] = {
        stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_module),
        stage(VK_SHADER_STAGE_FRAGMENT_BIT, choose_module(pass["shaders"]["pixel"]))};
    const Json& input = manifest_["modules"][vertex_module]["inputs"][0];
    const VkVertexInputBindingDescription stream{0, 2 * sizeof(float)};
    const VkVertexInputAttributeDescription attribute{input["location"], 0, VK_FORMAT_R32G32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, 1, &stream, 1, &attribute};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, kSize, kSize, 0, 1};
    const VkPipelineViewportStateCreateInfo viewports{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &kArea};
    const Json& rasterization = pass["vulkan"]["rasterization"];
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = rasterization["cullMode"],
        .frontFace = rasterization["frontFace"],
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState attachment = blending(pass["vulkan"]);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &attachment};
    const VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1,
                                                  &kFormat};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = 2,
                                            .pStages = stages,
                                            .pVertexInputState = &vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewports,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blend,
                                            .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(submission_.device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    vkCmdBindPipeline(submission_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      submission_.own(pipeline, vkDestroyPipeline));
    const Bytes& corners = job_.resources.at(input["semantic"]).bytes;
    const VkBuffer buffer = submission_.make_buffer(corners.size(), corners).handle;
    const VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(submission_.commands, 0, 1, &buffer, &offset);
    vkCmdDraw(submission_.commands, 3, 1, 0, 0);
  }

  const driver::Result& effect_;
  Json manifest_;
  Job& job_;
  Submission submission_;
  DeviceResources resources_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
};

std::vector<Colour> draw_lantern(int reach) {
  const driver::Result effect = compile_text(read_text(source_path("shaders/lantern.fx")), "-T fx_2_0");
  require_success(effect);
  Job job;
  job.resources["target"] = {.size = {kSize, kSize, 1}};
  job.resources["Tiles"] = {.bytes = encode_values("0.2 0.4 0.6 1  0.1 0.1 0.2 1  0.1 0.1 0.2 1  0.2 0.4 0.6 1"),
                            .size = {2, 2, 1}};
  job.resources["POSITION"].bytes = encode_values("-1 -1  3 -1  -1 3");
  EffectPlayer player(effect, job);
  player.set("Reach", Json::array({reach}));
  player.draw(0);
  std::vector<Colour> pixels(size_t{kSize} * kSize);
  std::memcpy(pixels.data(), job.resources["target"].bytes.data(), pixels.size() * sizeof(Colour));
  return pixels;
}

void save_picture(const std::vector<Colour>& pixels, const char* path) {
  std::string file = format_text("P6 {0} {0} 255\n", kSize);
  for (const Colour& pixel : pixels) {
    for (size_t i = 0; i < 3; ++i) file += static_cast<char>(std::lround(255 * std::clamp(pixel[i], 0.0F, 1.0F)));
  }
  write_text(path, file);
}

TEST_CASE("an effect draws two passes from its manifest alone", "[execution]") {
  const int reach = GENERATE(0, 1);
  const std::vector<Colour> pixels = draw_lantern(reach);
  double largest_error = 0;
  for (uint32_t y = 0; y < kSize; ++y) {
    for (uint32_t x = 0; x < kSize; ++x) {
      const double distance = std::hypot((x + 0.5) / kSize - 0.625, (y + 0.5) / kSize - 0.375);
      const double glow = std::max(1 - distance / (reach ? 0.5 : 0.25), 0.0);
      const bool is_light_tile = (x / (kSize / 8) + y / (kSize / 8)) % 2 == 0;
      const double expected[] = {(is_light_tile ? 0.1 : 0.05) + glow, (is_light_tile ? 0.2 : 0.05) + 0.6 * glow,
                                 (is_light_tile ? 0.3 : 0.1) + 0.2 * glow};
      for (size_t i = 0; i < 3; ++i)
        largest_error = std::max(largest_error, std::fabs(pixels[y * kSize + x][i] - expected[i]));
    }
  }
  // The alpha test drops a glow of less than half a level in 255.
  CHECK(largest_error < 0.003);
  if (const char* path = std::getenv("HLSLC_EFFECT_PICTURE")) save_picture(pixels, path);
}

}  // namespace
}  // namespace hlslc::testing
