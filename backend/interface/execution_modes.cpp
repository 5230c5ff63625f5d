#include "backend/interface/execution_modes.h"

#include <algorithm>

#include "backend/interface/signature.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"
#include "support/text.h"

namespace hlslc::backend {
namespace {

using ir::AttributeKind;
using ir::ParameterRole;

constexpr uint32_t kNoMode = ~0U;
constexpr uint32_t kMaxControlPoints = 32;

struct Choice {
  std::string_view word;
  uint32_t mode;
};

constexpr Choice kDomains[] = {
    {"tri", spv::ExecutionModeTriangles}, {"quad", spv::ExecutionModeQuads}, {"isoline", spv::ExecutionModeIsolines}};
constexpr Choice kPartitionings[] = {{"integer", spv::ExecutionModeSpacingEqual},
                                     {"fractional_even", spv::ExecutionModeSpacingFractionalEven},
                                     {"fractional_odd", spv::ExecutionModeSpacingFractionalOdd}};
constexpr Choice kHullTopologies[] = {{"point", spv::ExecutionModePointMode},
                                      {"line", kNoMode},
                                      {"triangle_cw", spv::ExecutionModeVertexOrderCw},
                                      {"triangle_ccw", spv::ExecutionModeVertexOrderCcw}};
// Ordered by the number of vertices in a primitive.
constexpr Choice kMeshTopologies[] = {{"point", spv::ExecutionModeOutputPoints},
                                      {"line", spv::ExecutionModeOutputLinesEXT},
                                      {"triangle", spv::ExecutionModeOutputTrianglesEXT}};

struct PixelAttribute {
  AttributeKind kind;
  uint32_t mode;
};

constexpr PixelAttribute kPixelAttributes[] = {
    {AttributeKind::EarlyDepthStencil, spv::ExecutionModeEarlyFragmentTests},
    {AttributeKind::PostDepthCoverage, spv::ExecutionModePostDepthCoverage},
    {AttributeKind::EarlyAndLateTests, spv::ExecutionModeEarlyAndLateFragmentTestsAMD},
    {AttributeKind::DepthUnchanged, spv::ExecutionModeDepthUnchanged},
    {AttributeKind::WaveOpsIncludeHelperLanes, spv::ExecutionModeMaximallyReconvergesKHR},
    {AttributeKind::WaveOpsIncludeHelperLanes, spv::ExecutionModeRequireFullQuadsKHR},
};
constexpr PixelAttribute kStencilAttributes[2][3] = {
    {{AttributeKind::StencilRefUnchangedFront, spv::ExecutionModeStencilRefUnchangedFrontAMD},
     {AttributeKind::StencilRefGreaterEqualFront, spv::ExecutionModeStencilRefGreaterFrontAMD},
     {AttributeKind::StencilRefLessEqualFront, spv::ExecutionModeStencilRefLessFrontAMD}},
    {{AttributeKind::StencilRefUnchangedBack, spv::ExecutionModeStencilRefUnchangedBackAMD},
     {AttributeKind::StencilRefGreaterEqualBack, spv::ExecutionModeStencilRefGreaterBackAMD},
     {AttributeKind::StencilRefLessEqualBack, spv::ExecutionModeStencilRefLessBackAMD}},
};

struct InputPrimitive {
  ParameterRole role;
  uint32_t mode;
  uint32_t vertices;
};

constexpr InputPrimitive kInputPrimitives[] = {
    {ParameterRole::Point, spv::ExecutionModeInputPoints, 1},
    {ParameterRole::Line, spv::ExecutionModeInputLines, 2},
    {ParameterRole::Triangle, spv::ExecutionModeTriangles, 3},
    {ParameterRole::LineAdjacent, spv::ExecutionModeInputLinesAdjacency, 4},
    {ParameterRole::TriangleAdjacent, spv::ExecutionModeInputTrianglesAdjacency, 6},
};

class EntryDescriber {
 public:
  EntryDescriber(ir::Module& module, Features& features, const ir::EntryPoint& entry_point)
      : module_(module),
        features_(features),
        diagnostics_(module.compilation.diagnostics),
        entry_point_(entry_point),
        function_(module.functions[entry_point.source_function]),
        declaration_(module[function_.declaration]) {}

  EntryInterface run() {
    describe_stage();
    add_option_modes();
    for (const ir::Attribute& attribute : declaration_.attributes) {
      if (attribute.kind == AttributeKind::SpirvExecutionMode) add(integer_argument(attribute));
    }
    for (const ir::ExecutionMode& mode : module_.execution_modes) {
      const auto sets_size = [](const ir::ExecutionMode& other) {
        return other.mode == spv::ExecutionModeLocalSize || other.mode == spv::ExecutionModeLocalSizeId;
      };
      // HLSL requires [numthreads] even where inline SPIR-V gives the size. The inline size replaces it.
      if (sets_size(mode)) std::erase_if(entry_.modes, sets_size);
      entry_.modes.push_back(mode);
    }
    return std::move(entry_);
  }

 private:
  void add(uint32_t mode, std::initializer_list<uint32_t> operands = {}) { add_mode(module_, entry_, mode, operands); }

  const ir::Attribute* required(AttributeKind kind, std::string_view spelling) const {
    const ir::Attribute* attribute = declaration_.find(kind);
    if (!attribute) {
      diagnostics_.report(declaration_.location,
                          msg::stage_attribute_missing(backend::describe_stage(entry_point_.stage),
                                                       module_.text(declaration_.name), spelling));
    }
    return attribute;
  }

  // Adds the mode that a required attribute's word picks.
  const Choice* choose(AttributeKind kind, std::string_view spelling, std::span<const Choice> choices) {
    const ir::Attribute* attribute = required(kind, spelling);
    if (!attribute) return nullptr;
    const std::string_view word = module_.text(attribute->arguments[0].text);
    std::string expected;
    for (const Choice& choice : choices) {
      if (same_but_for_case(choice.word, word)) {
        if (choice.mode != kNoMode) add(choice.mode);
        return &choice;
      }
      expected += format_text("{}\"{}\"", expected.empty() ? "" : ", ", choice.word);
    }
    diagnostics_.report(attribute->location, msg::unknown_stage_mode(spelling, word, expected));
    return nullptr;
  }

  void describe_stage() {
    const SourceLocation where = declaration_.location;
    switch (entry_point_.stage) {
      case Stage::Vertex: entry_.execution_model = spv::ExecutionModelVertex; return;
      case Stage::Pixel: return describe_pixel();
      case Stage::Hull: return describe_hull();
      case Stage::Geometry: return describe_geometry();
      case Stage::Domain:
        entry_.execution_model = spv::ExecutionModelTessellationEvaluation;
        features_.require(spv::CapabilityTessellation);
        choose(AttributeKind::Domain, "domain", kDomains);
        return;
      case Stage::Compute: entry_.execution_model = spv::ExecutionModelGLCompute; return add_workgroup_size();
      case Stage::BroadcastingNode:
      case Stage::CoalescingNode:
      case Stage::ThreadNode: return describe_node();
      case Stage::Amplification: return describe_mesh_pipeline(spv::ExecutionModelTaskEXT, spv::ExecutionModelTaskNV);
      case Stage::Mesh:
        describe_mesh_pipeline(spv::ExecutionModelMeshEXT, spv::ExecutionModelMeshNV);
        return describe_mesh_outputs();
      default:
        entry_.execution_model = spv::ExecutionModelRayGenerationKHR + static_cast<uint32_t>(entry_point_.stage) -
                                 static_cast<uint32_t>(Stage::RayGeneration);
        features_.require_ray_tracing(where);
    }
  }

  void add_option_modes() {
    const Options& options = module_.compilation.options;
    if (options.target.maximal_reconvergence) add(spv::ExecutionModeMaximallyReconvergesKHR);
    if (options.ieee_strict) add(spv::ExecutionModeSignedZeroInfNanPreserve, {32});
    if (options.target.denormals == TargetOptions::Denormals::Preserve) add(spv::ExecutionModeDenormPreserve, {32});
    if (options.target.denormals == TargetOptions::Denormals::FlushToZero) {
      add(spv::ExecutionModeDenormFlushToZero, {32});
    }
  }

  void add_workgroup_size() {
    const bool is_optional =
        module_.compilation.rules.numthreads_is_optional || entry_point_.stage == Stage::ThreadNode;
    if (is_optional && !declaration_.find(AttributeKind::NumThreads)) {
      std::ranges::fill(entry_.workgroup_size, 1);
      return add(spv::ExecutionModeLocalSize, {1, 1, 1});
    }
    const ir::Attribute* threads = required(AttributeKind::NumThreads, "numthreads");
    if (!threads) return;
    ir::ExecutionMode size{spv::ExecutionModeLocalSize};
    for (size_t axis = 0; axis < 3; ++axis) {
      const ir::AttributeArgument& argument = threads->arguments[axis];
      const bool is_specialised = argument.value.is_global();
      const int64_t count =
          is_specialised
              ? static_cast<int64_t>(module_.constants[module_.globals[argument.value.index()].initialiser].bits)
              : argument.integer;
      if (count < 1 || count > INT32_MAX) {
        return diagnostics_.report(declaration_.location, msg::empty_thread_group(module_.text(declaration_.name)));
      }
      entry_.workgroup_size[axis] = static_cast<uint32_t>(count);
      size.operands.push_back(is_specialised ? argument.value : module_.constants.uint32(entry_.workgroup_size[axis]));
      size.operands_are_ids = size.operands_are_ids || is_specialised;
    }
    const auto [x, y, z] = entry_.workgroup_size;
    if (uint64_t{x} * y > UINT32_MAX / z) {
      diagnostics_.report(threads->location, msg::thread_group_too_large(x, y, z));
    }
    if (size.operands_are_ids) {
      size.mode = spv::ExecutionModeLocalSizeId;
      features_.require_version(6, "specialisation constants in [numthreads]", threads->location);
    }
    entry_.modes.push_back(std::move(size));
  }

  void add_node_mode(uint32_t mode, AttributeKind kind) {
    const ir::Attribute* attribute = declaration_.find(kind);
    if (!attribute) return;
    ir::ExecutionMode& added = entry_.modes.emplace_back(ir::ExecutionMode{mode, {}, true});
    for (const ir::AttributeArgument& argument : attribute->arguments)
      added.operands.push_back(node_operand(module_, argument));
  }

  // The index that may follow a node's name in an attribute.
  ir::Value node_index(const ir::Attribute* name) {
    return name && name->arguments.size() > 1 ? node_operand(module_, name->arguments[1]) : module_.constants.uint32(0);
  }

  // A thread node is a coalescing one, with one thread and one record.
  void describe_node() {
    entry_.execution_model = spv::ExecutionModelGLCompute;
    features_.require_version(4, "work graphs", declaration_.location);
    features_.require(spv::CapabilityShaderEnqueueAMDX, declaration_.location);
    add_workgroup_size();
    if (entry_point_.stage != Stage::BroadcastingNode) add(spv::ExecutionModeCoalescingAMDX);
    entry_.modes.push_back(
        {spv::ExecutionModeShaderIndexAMDX, {node_index(declaration_.find(AttributeKind::NodeId))}, true});
    if (const ir::Attribute* other = declaration_.find(AttributeKind::NodeShareInputOf))
      entry_.modes.push_back(
          {spv::ExecutionModeSharesInputWithAMDX, {node_index(other)}, true, other->arguments[0].text});
    add_node_mode(spv::ExecutionModeStaticNumWorkgroupsAMDX, AttributeKind::NodeDispatchGrid);
    add_node_mode(spv::ExecutionModeMaxNumWorkgroupsAMDX, AttributeKind::NodeMaxDispatchGrid);
    add_node_mode(spv::ExecutionModeMaxNodeRecursionAMDX, AttributeKind::NodeMaxRecursionDepth);
  }

  void describe_pixel() {
    entry_.execution_model = spv::ExecutionModelFragment;
    add(spv::ExecutionModeOriginUpperLeft);
    for (const PixelAttribute& attribute : kPixelAttributes) {
      if (declaration_.find(attribute.kind)) add(attribute.mode);
    }
    for (const auto& face : kStencilAttributes) {
      uint32_t promises = 0;
      for (const PixelAttribute& attribute : face) {
        const ir::Attribute* found = declaration_.find(attribute.kind);
        if (!found) continue;
        add(attribute.mode);
        if (++promises == 2) diagnostics_.report(found->location, msg::repeated_stencil_mode);
      }
    }
  }

  void describe_hull() {
    entry_.execution_model = spv::ExecutionModelTessellationControl;
    features_.require(spv::CapabilityTessellation);
    // These two are optional here, since Vulkan accepts them on either tessellation stage.
    if (declaration_.find(AttributeKind::Domain)) choose(AttributeKind::Domain, "domain", kDomains);
    if (declaration_.find(AttributeKind::Partitioning))
      choose(AttributeKind::Partitioning, "partitioning", kPartitionings);
    choose(AttributeKind::OutputTopology, "outputtopology", kHullTopologies);
    if (const ir::Attribute* points = required(AttributeKind::OutputControlPoints, "outputcontrolpoints")) {
      if (integer_argument(*points) < 1 || integer_argument(*points) > kMaxControlPoints) {
        diagnostics_.report(points->location, msg::patch_size_range(kMaxControlPoints));
      }
      add(spv::ExecutionModeOutputVertices, {integer_argument(*points)});
    }
    required(AttributeKind::PatchConstantFunction, "patchconstantfunc");
  }

  void describe_geometry() {
    entry_.execution_model = spv::ExecutionModelGeometry;
    features_.require(spv::CapabilityGeometry);
    if (const ir::Attribute* count = required(AttributeKind::MaxVertexCount, "maxvertexcount")) {
      add(spv::ExecutionModeOutputVertices, {integer_argument(*count)});
    }
    const ir::Attribute* instances = declaration_.find(AttributeKind::Instance);
    add(spv::ExecutionModeInvocations, {instances ? integer_argument(*instances) : 1});

    uint32_t input = kNoMode;
    uint32_t output = kNoMode;
    const auto agree = [&](uint32_t& chosen, uint32_t mode, const ir::Declaration& parameter) {
      if (chosen != kNoMode && chosen != mode) {
        diagnostics_.report(parameter.location, msg::primitive_type_mismatch(module_.text(parameter.name)));
      }
      chosen = mode;
    };
    for (const ir::DeclarationId id : function_.parameters) {
      const ir::Declaration& parameter = module_[id];
      if (is_stream(module_.types, parameter.type)) {
        const auto kind = static_cast<uint32_t>(module_.types.resource_info(parameter.type).kind);
        agree(output, spv::ExecutionModeOutputPoints + kind - static_cast<uint32_t>(ir::ResourceKind::PointStream),
              parameter);
      }
      const auto* primitive = std::ranges::find(kInputPrimitives, parameter.role, &InputPrimitive::role);
      if (primitive == std::end(kInputPrimitives)) continue;
      agree(input, primitive->mode, parameter);
      const ir::TypeInfo array = module_.types[parameter.type];
      if (array.kind != ir::TypeKind::Array ||
          (array.count != primitive->vertices && scalar_count(module_.types, parameter.type))) {
        diagnostics_.report(parameter.location,
                            msg::primitive_vertex_count(module_.text(parameter.name), primitive->vertices));
      }
    }
    if (input == kNoMode || output == kNoMode) {
      return diagnostics_.report(
          declaration_.location,
          msg::geometry_parameter_missing(module_.text(declaration_.name),
                                          input == kNoMode ? "a point, line or triangle" : "an output stream"));
    }
    add(input);
    add(output);
  }

  void describe_mesh_pipeline(uint32_t model, uint32_t nv_model) {
    const bool is_nv = features_.uses_nv_mesh_shaders();
    entry_.execution_model = is_nv ? nv_model : model;
    if (!is_nv) features_.require_version(4, "SPV_EXT_mesh_shader's stages", declaration_.location);
    features_.require(is_nv ? spv::CapabilityMeshShadingNV : spv::CapabilityMeshShadingEXT, declaration_.location);
    add_workgroup_size();
  }

  // The length of a mesh shader's output array, or 0 after an error.
  uint32_t mesh_output_length(const ir::Declaration& parameter) const {
    const ir::TypeInfo array = module_.types[parameter.type];
    if (parameter.modifiers.out && !parameter.modifiers.in && array.kind == ir::TypeKind::Array && array.count) {
      return array.count;
    }
    diagnostics_.report(parameter.location, msg::mesh_output_not_array(module_.text(parameter.name)));
    return 0;
  }

  void describe_mesh_outputs() {
    const Choice* topology = choose(AttributeKind::OutputTopology, "outputtopology", kMeshTopologies);
    if (!topology) return;
    const auto corners = static_cast<uint32_t>(topology - kMeshTopologies + 1);
    uint32_t vertices = 0;
    uint32_t indices = 0;
    uint32_t primitives = 0;
    uint32_t roles = 0;
    for (const ir::DeclarationId id : function_.parameters) {
      const ir::Declaration& parameter = module_[id];
      const uint32_t role_bit = 1U << static_cast<uint32_t>(parameter.role);
      if (parameter.role != ParameterRole::Plain && (std::exchange(roles, roles | role_bit) & role_bit)) {
        diagnostics_.report(parameter.location, msg::repeated_mesh_output(module_.text(parameter.name)));
      }
      if (parameter.role == ParameterRole::Vertices) vertices = mesh_output_length(parameter);
      if (parameter.role == ParameterRole::Primitives) primitives = mesh_output_length(parameter);
      if (parameter.role != ParameterRole::Indices) continue;
      indices = mesh_output_length(parameter);
      if (indices && module_.types[parameter.type].element != ir::numeric_type(ir::Scalar::U32, corners)) {
        diagnostics_.report(parameter.location, msg::mesh_index_type(topology->word, corners));
      }
    }
    if (diagnostics_.error_count()) return;
    if (!vertices || !indices) {
      return diagnostics_.report(declaration_.location, msg::mesh_output_missing(module_.text(declaration_.name),
                                                                                 vertices ? "indices" : "vertices"));
    }
    if (primitives && primitives != indices) {
      diagnostics_.report(declaration_.location, msg::mesh_output_sizes);
    }
    add(spv::ExecutionModeOutputVertices, {vertices});
    add(spv::ExecutionModeOutputPrimitivesEXT, {indices});
  }

  ir::Module& module_;
  Features& features_;
  Diagnostics& diagnostics_;
  const ir::EntryPoint& entry_point_;
  const ir::Function& function_;
  const ir::Declaration& declaration_;
  EntryInterface entry_;
};

}  // namespace

std::string_view describe_stage(Stage stage) {
  static constexpr std::string_view kNames[] = {"vertex",
                                                "hull",
                                                "domain",
                                                "geometry",
                                                "pixel",
                                                "compute",
                                                "amplification",
                                                "mesh",
                                                "broadcasting node",
                                                "coalescing node",
                                                "thread node",
                                                "ray generation",
                                                "intersection",
                                                "any hit",
                                                "closest hit",
                                                "miss",
                                                "callable",
                                                "library",
                                                "effect"};
  return kNames[static_cast<size_t>(stage)];
}

std::string_view exported_name(const ir::Module& module, const ir::EntryPoint& entry_point) {
  const std::string& renamed = module.compilation.options.target.entry_point_name;
  return !renamed.empty() && module.entry_points.size() == 1 ? renamed : module.text(entry_point.name);
}

void add_mode(ir::Module& module, EntryInterface& entry, uint32_t mode, std::initializer_list<uint32_t> operands) {
  if (std::ranges::find(entry.modes, mode, &ir::ExecutionMode::mode) != entry.modes.end()) return;
  ir::ExecutionMode& added = entry.modes.emplace_back(ir::ExecutionMode{mode});
  for (const uint32_t operand : operands) added.operands.push_back(module.constants.uint32(operand));
}

EntryInterface describe_entry_point(ir::Module& module, Features& features, const ir::EntryPoint& entry_point) {
  return EntryDescriber(module, features, entry_point).run();
}

}  // namespace hlslc::backend
