#include "tests/harness/vulkan/job.h"

#include <algorithm>

#include "tests/harness/vulkan/ray_tracing.h"
#include "tests/harness/vulkan/resources.h"

namespace hlslc::testing {
namespace {

// In the order of Topology.
constexpr VkPrimitiveTopology kTopologies[] = {VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                               VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                               VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, VK_PRIMITIVE_TOPOLOGY_PATCH_LIST};

template <typename T>
uint32_t count_of(const std::vector<T>& items) {
  return static_cast<uint32_t>(items.size());
}

class JobRunner {
 public:
  explicit JobRunner(Job& job) : job_(job) {}

  void run() {
    create_stages();
    if (find_stage(Stage::Compute)) {
      dispatch();
    } else if (find_stage(Stage::Library)) {
      trace_rays(submission_, stages_, resources_.bind(interfaces_, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR),
                 job_.groups);
    } else {
      draw();
    }
    resources_.record_read_back();
    submission_.submit_and_wait();
    resources_.read_back();
  }

 private:
  const ModuleInterface* find_stage(Stage stage) const {
    for (size_t i = 0; i < job_.shaders.size(); ++i) {
      if (job_.shaders[i].stage == stage) return &interfaces_[i];
    }
    return nullptr;
  }

  void create_stages() {
    for (const auto& [id, bytes] : job_.specialisation) {
      constant_entries_.push_back({id, count_of(constant_bytes_), bytes.size()});
      constant_bytes_.insert(constant_bytes_.end(), bytes.begin(), bytes.end());
    }
    constants_ = {count_of(constant_entries_), constant_entries_.data(), constant_bytes_.size(),
                  constant_bytes_.data()};
    interfaces_.reserve(job_.shaders.size());
    for (const JobShader& shader : job_.shaders) {
      interfaces_.push_back(read_interface(shader.module));
      VkShaderModule module = submission_.create(vkCreateShaderModule, vkDestroyShaderModule,
                                                 {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                                  shader.module.size() * sizeof(uint32_t), shader.module.data()});
      for (const EntryPoint& entry : interfaces_.back().entry_points) {
        stages_.push_back({VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, entry.stage, module,
                           entry.name.c_str(), &constants_});
      }
    }
  }

  void dispatch() {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stages_.front(),
                                           .layout = resources_.bind(interfaces_, VK_PIPELINE_BIND_POINT_COMPUTE)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(submission_.device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    vkCmdBindPipeline(submission_.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                      submission_.own(pipeline, vkDestroyPipeline));
    vkCmdDispatch(submission_.commands, job_.groups[0], job_.groups[1], job_.groups[2]);
  }

  // Each attribute has a buffer of its own.
  VkPipelineVertexInputStateCreateInfo bind_vertex_inputs() {
    if (const ModuleInterface* vertex = find_stage(Stage::Vertex)) {
      for (const VertexInput& input : vertex->inputs) {
        vertex_bindings_.push_back({input.location, input.stride, VK_VERTEX_INPUT_RATE_VERTEX});
        vertex_attributes_.push_back({input.location, input.location, input.format, 0});
        const Buffer buffer = resources_.buffer(input.name);
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(submission_.commands, input.location, 1, &buffer.handle, &offset);
      }
    }
    return {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            nullptr,
            0,
            count_of(vertex_bindings_),
            vertex_bindings_.data(),
            count_of(vertex_attributes_),
            vertex_attributes_.data()};
  }

  void bind_graphics_pipeline(VkFormat format, const VkRect2D& area) {
    const VkPipelineVertexInputStateCreateInfo inputs = bind_vertex_inputs();
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = kTopologies[static_cast<size_t>(job_.topology)]};
    const VkPipelineTessellationStateCreateInfo tessellation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = job_.patch_size};
    const VkViewport viewport{0, 0, static_cast<float>(area.extent.width), static_cast<float>(area.extent.height),
                              0, 1};
    const VkPipelineViewportStateCreateInfo viewports{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area};
    const VkPipelineRasterizationStateCreateInfo rasterisation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState no_blending{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &no_blending};
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = 1,
                                                  .pColorAttachmentFormats = &format};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = count_of(stages_),
                                            .pStages = stages_.data(),
                                            .pVertexInputState = &inputs,
                                            .pInputAssemblyState = &assembly,
                                            .pTessellationState = &tessellation,
                                            .pViewportState = &viewports,
                                            .pRasterizationState = &rasterisation,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blending,
                                            .layout = resources_.bind(interfaces_, VK_PIPELINE_BIND_POINT_GRAPHICS)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(submission_.device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    vkCmdBindPipeline(submission_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      submission_.own(pipeline, vkDestroyPipeline));
  }

  void draw() {
    const JobResource& target = job_.resources["target"];
    const VkRect2D area{{0, 0}, {target.size[0], target.size[1]}};
    const VkRenderingAttachmentInfo attachment{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = resources_.image("target", VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    bind_graphics_pipeline(format_of(target), area);
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = area,
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &attachment};
    vkCmdBeginRendering(submission_.commands, &rendering);
    if (find_stage(Stage::Mesh)) {
      submission_.device.function<PFN_vkCmdDrawMeshTasksEXT>("vkCmdDrawMeshTasksEXT")(
          submission_.commands, job_.groups[0], job_.groups[1], job_.groups[2]);
    } else {
      vkCmdDraw(submission_.commands, job_.vertex_count, job_.instance_count, 0, 0);
    }
    vkCmdEndRendering(submission_.commands);
  }

  Job& job_;
  Submission submission_;
  DeviceResources resources_{submission_, job_};
  std::vector<ModuleInterface> interfaces_;
  std::vector<VkPipelineShaderStageCreateInfo> stages_;
  std::vector<VkSpecializationMapEntry> constant_entries_;
  Bytes constant_bytes_;
  VkSpecializationInfo constants_{};
  std::vector<VkVertexInputBindingDescription> vertex_bindings_;
  std::vector<VkVertexInputAttributeDescription> vertex_attributes_;
};

}  // namespace

void run_job(Job& job) { JobRunner(job).run(); }

}  // namespace hlslc::testing
