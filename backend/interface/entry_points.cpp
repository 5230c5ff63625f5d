// Builds the function that Vulkan calls: it loads the stage inputs, calls the user's function and stores the outputs.

#include <algorithm>

#include "backend/interface/execution_modes.h"
#include "backend/interface/interface.h"
#include "backend/interface/resources.h"
#include "backend/interface/signature.h"
#include "backend/interface/stage_io.h"
#include "backend/interface/task_payload.h"
#include "ir/reach.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

using ir::Op;
using ir::ParameterRole;
using ir::Space;
using ir::Type;
using ir::Value;

constexpr uint32_t kMaxStreams = 4;

// How one parameter of the user's function gets its value and passes on its output.
struct Argument {
  const ir::Declaration* parameter;
  std::optional<Bundle> input;
  std::optional<Bundle> output;
  Value global;  // a global passed as the argument: a payload, hit attributes, a stream, a mesh output or a node port
  bool is_nv_payload = false;
};

struct CallPlan {
  uint32_t function;
  std::optional<Bundle> result;
  std::vector<Argument> arguments;
};

struct StagePorts {
  uint32_t input;
  uint32_t vertex_input;
  uint32_t output;
};

StagePorts ports_of(Stage stage) {
  switch (stage) {
    case Stage::Vertex: return {port::VertexIn, 0, port::VertexOut};
    case Stage::Hull: return {port::HullIn, port::HullPointIn, port::HullPointOut};
    case Stage::Domain: return {port::DomainIn, port::DomainPointIn, port::DomainOut};
    case Stage::Geometry: return {port::GeometryIn, port::GeometryVertexIn, port::GeometryOut};
    case Stage::Pixel: return {port::PixelIn, 0, port::PixelOut};
    case Stage::Amplification: return {port::TaskIn, 0, port::ComputeOut};
    case Stage::Mesh: return {port::MeshIn, 0, port::ComputeOut};
    case Stage::CoalescingNode: return {port::CoalescingNodeIn, 0, port::ComputeOut};
    case Stage::ThreadNode: return {port::ThreadNodeIn, 0, port::ComputeOut};
    default: return {port::ComputeIn, 0, port::ComputeOut};
  }
}

bool is_ray_stage(Stage stage) { return stage >= Stage::RayGeneration && stage <= Stage::Callable; }

bool role_suits_stage(ParameterRole role, Stage stage) {
  switch (role) {
    case ParameterRole::Plain: return true;
    case ParameterRole::InputPatch: return stage == Stage::Hull;
    case ParameterRole::OutputPatch: return stage == Stage::Domain;
    case ParameterRole::Vertices:
    case ParameterRole::Indices:
    case ParameterRole::Primitives:
    case ParameterRole::Payload: return stage == Stage::Mesh;
    case ParameterRole::NodeInput:
    case ParameterRole::NodeOutput: return is_node(stage);
    default: return stage == Stage::Geometry;
  }
}

class WrapperBuilder {
 public:
  WrapperBuilder(ir::Module& module, Interface& interface, uint32_t index)
      : module_(module),
        interface_(interface),
        diagnostics_(module.compilation.diagnostics),
        index_(index),
        entry_point_(module.entry_points[index]),
        declaration_(module[module.functions[entry_point_.source_function].declaration]),
        signature_(module, interface, index),
        first_varying_(interface.varyings.size()),
        builder_(module, body_),
        io_(builder_, interface, index) {}

  void run() {
    if (entry_point_.stage == Stage::Hull) {
      control_points_ = integer_argument(*declaration_.find(ir::AttributeKind::OutputControlPoints));
    }
    const CallPlan main = is_ray_stage(entry_point_.stage) ? plan_ray_call() : plan_main_call();
    std::optional<CallPlan> patch_constants;
    if (entry_point_.stage == Stage::Hull) patch_constants = plan_patch_constant_call(main);
    signature_.finish();
    survey_source();
    if (diagnostics_.error_count()) return;
    interface_.entry_points[index_].first_varying = static_cast<uint32_t>(first_varying_);
    interface_.entry_points[index_].varying_count = static_cast<uint32_t>(varyings().size());
    add_modes_for_outputs();
    if (entry_point_.stage == Stage::Pixel && uses_ordered_view()) add_interlock_mode();

    builder_.location = declaration_.location;
    if (module_.initialiser_function) builder_.emit(Op::Call, ir::kVoid, {}, *module_.initialiser_function);
    if (patch_constants) {
      build_hull_calls(main, *patch_constants);
    } else {
      build_call(main, {});
    }
    builder_.emit(Op::Return, ir::kVoid);
    entry_point_.function = static_cast<uint32_t>(module_.functions.size());
    module_.functions.push_back({.name = entry_point_.name, .body = std::move(body_)});
  }

 private:
  std::span<const Varying> varyings() const { return std::span(interface_.varyings).subspan(first_varying_); }

  CallPlan plan_result(uint32_t function_index, uint32_t port, uint32_t vertex_count) {
    const ir::Function& function = module_.functions[function_index];
    CallPlan plan{function_index};
    if (!function.result_type) return plan;
    ir::Declaration result = module_[function.result_declaration];
    result.kind = ir::DeclarationKind::Result;
    result.parent = function.declaration;
    if (!result.location) result.location = module_[function.declaration].location;
    plan.result = signature_.add(module_.add_declaration(result), function.result_type, port, vertex_count);
    return plan;
  }

  Bundle add_vertices(ir::DeclarationId id, uint32_t port) {
    const ir::TypeInfo array = module_.types[module_[id].type];
    return signature_.add(id, array.element, port, array.count);
  }

  Value defer(ir::DeclarationId id, Space space, const Bundle& bundle) {
    const Value stand_in = module_.add_global(space, module_[id].type, id);
    interface_.deferred_outputs.push_back({stand_in, bundle});
    return stand_in;
  }

  Value plan_stream(ir::DeclarationId id) {
    const ir::Declaration& parameter = module_[id];
    const auto streams = [&](ir::DeclarationId other) { return is_stream(module_.types, module_[other].type); };
    const bool has_several =
        std::ranges::count_if(module_.functions[entry_point_.source_function].parameters, streams) > 1;
    if (has_several && (stream_count_ == kMaxStreams ||
                        module_.types.resource_info(parameter.type).kind != ir::ResourceKind::PointStream)) {
      diagnostics_.report(parameter.location, msg::too_many_streams(kMaxStreams));
    }
    const uint32_t stream = stream_count_++;
    const Value stand_in = defer(
        id, Space::Descriptor, signature_.add(id, module_.types[parameter.type].element, port::GeometryOut, 0, stream));
    if (has_several) interface_.deferred_outputs.back().stream = stream;
    return stand_in;
  }

  CallPlan plan_main_call() {
    const StagePorts ports = ports_of(entry_point_.stage);
    const uint32_t result_port = entry_point_.stage == Stage::Geometry ? uint32_t{port::ComputeOut} : ports.output;
    CallPlan plan = plan_result(entry_point_.source_function, result_port, control_points_);
    for (const ir::DeclarationId id : module_.functions[plan.function].parameters) {
      plan.arguments.push_back(plan_argument(id, ports));
    }
    return plan;
  }

  Argument plan_argument(ir::DeclarationId id, StagePorts ports) {
    const ir::Declaration& parameter = module_[id];
    const ir::TypeInfo type = module_.types[parameter.type];
    const bool streams = is_stream(module_.types, parameter.type);
    Argument argument{&parameter};
    if (!role_suits_stage(parameter.role, entry_point_.stage) || (streams && entry_point_.stage != Stage::Geometry)) {
      diagnostics_.report(parameter.location, msg::parameter_wrong_for_stage(describe_stage(entry_point_.stage),
                                                                             module_.text(parameter.name)));
      return argument;
    }
    if (streams) {
      argument.global = plan_stream(id);
      return argument;
    }
    switch (parameter.role) {
      case ParameterRole::Plain:
        if (parameter.modifiers.in) argument.input = signature_.add(id, parameter.type, ports.input);
        if (parameter.modifiers.out)
          argument.output = signature_.add(id, parameter.type, ports.output, control_points_);
        break;
      case ParameterRole::Vertices:
        argument.global = defer(id, Space::Output, add_vertices(id, port::MeshVertexOut));
        break;
      case ParameterRole::Primitives:
        argument.global = defer(id, Space::Output, add_vertices(id, port::MeshPrimitiveOut));
        break;
      case ParameterRole::Indices:
        argument.global = defer(id, Space::Output, signature_.add_primitive_indices(id, type.element, type.count));
        break;
      case ParameterRole::Payload:
        if (parameter.modifiers.out) diagnostics_.report(parameter.location, msg::mesh_payload_not_in);
        argument.is_nv_payload = interface_.features.uses_nv_mesh_shaders();
        if (!argument.is_nv_payload) argument.global = module_.add_global(Space::TaskPayload, parameter.type, id);
        break;
      case ParameterRole::NodeInput:
      case ParameterRole::NodeOutput:
        argument.global = module_.add_global(
            Space::Descriptor,
            parameter.role == ParameterRole::NodeInput ? parameter.type : module_.types.member(parameter.type, 0), id);
        interface_.entry_points[index_].node_ports.push_back(argument.global);
        break;
      default: argument.input = add_vertices(id, ports.vertex_input);
    }
    return argument;
  }

  CallPlan plan_ray_call() {
    const Stage stage = entry_point_.stage;
    const ir::Function& function = module_.functions[entry_point_.source_function];
    const bool is_hit = stage == Stage::AnyHit || stage == Stage::ClosestHit;
    const size_t expected = is_hit ? 2 : stage == Stage::Miss || stage == Stage::Callable;
    if (function.result_type)
      diagnostics_.report(declaration_.location, msg::stage_must_return_void(describe_stage(stage)));
    if (function.parameters.size() != expected) {
      constexpr std::string_view kExpected[] = {"no parameters", "one 'inout' struct",
                                                "an 'inout' payload and the hit attributes"};
      diagnostics_.report(declaration_.location, msg::stage_parameters(describe_stage(stage), kExpected[expected]));
    }
    CallPlan plan{entry_point_.source_function};
    for (const ir::DeclarationId id : function.parameters) {
      const ir::Declaration& parameter = module_[id];
      const bool is_payload = plan.arguments.empty();
      if (module_.types[parameter.type].kind != ir::TypeKind::Struct ||
          module_.types.contains_resource(parameter.type)) {
        diagnostics_.report(parameter.location, msg::payload_not_plain_struct(module_.text(parameter.name)));
      } else if (parameter.modifiers.out != is_payload || !parameter.modifiers.in) {
        diagnostics_.report(parameter.location,
                            msg::parameter_direction(module_.text(parameter.name), is_payload ? "inout" : "in"));
      }
      const Space incoming = stage == Stage::Callable ? Space::IncomingCallableData : Space::IncomingRayPayload;
      plan.arguments.push_back(
          {.parameter = &parameter,
           .global = module_.add_global(is_payload ? incoming : Space::HitAttribute, parameter.type, id)});
    }
    return plan;
  }

  // The variables for a patch constant function's patch parameter: the hull shader's own InputPatch, or its outputs.
  std::optional<Bundle> shared_patch(const CallPlan& main, ir::DeclarationId id) {
    const ir::Declaration& parameter = module_[id];
    std::optional<Bundle> patch = main.result;
    if (parameter.role == ParameterRole::InputPatch) {
      const auto input = std::ranges::find(main.arguments, parameter.role,
                                           [](const Argument& argument) { return argument.parameter->role; });
      if (input == main.arguments.end()) return add_vertices(id, port::HullPointIn);
      patch = input->input;
    }
    for (const Argument& argument : main.arguments) patch = patch ? patch : argument.output;
    const ir::TypeInfo array = module_.types[parameter.type];
    if (!patch || scalar_count(module_.types, patch->type) != scalar_count(module_.types, array.element)) {
      diagnostics_.report(parameter.location, msg::patch_type_mismatch(module_.text(parameter.name)));
    } else if (patch->vertex_count != array.count) {
      diagnostics_.report(parameter.location,
                          msg::patch_size_mismatch(module_.text(parameter.name), array.count, patch->vertex_count));
    }
    return patch;
  }

  CallPlan plan_patch_constant_call(const CallPlan& main) {
    if (!module_.compilation.rules.control_point_id_is_optional &&
        std::ranges::find(varyings(), uint32_t{spv::BuiltInInvocationId}, &Varying::built_in) == varyings().end()) {
      diagnostics_.report(declaration_.location, msg::control_point_id_missing(module_.text(declaration_.name)));
    }
    CallPlan plan = plan_result(*entry_point_.patch_constant_function, port::PatchOut, 0);
    for (const ir::DeclarationId id : module_.functions[plan.function].parameters) {
      const ir::Declaration& parameter = module_[id];
      Argument& argument = plan.arguments.emplace_back(Argument{&parameter});
      if (parameter.role == ParameterRole::InputPatch || parameter.role == ParameterRole::OutputPatch) {
        argument.input = shared_patch(main, id);
        continue;
      }
      if (parameter.modifiers.in) argument.input = signature_.add(id, parameter.type, port::PatchIn);
      if (parameter.modifiers.out) argument.output = signature_.add(id, parameter.type, port::PatchOut);
    }
    return plan;
  }

  // The checks that DXC makes on all reachable functions, dead code included. The emitter checks the rest after
  // optimisation.
  void survey_source() {
    const Stage stage = entry_point_.stage;
    const bool preserves = module_.compilation.options.target.preserve_interface;
    if (stage == Stage::Pixel && !preserves) return;
    for (const uint32_t index : reachable_functions(module_, entry_point_.source_function)) {
      if (index == entry_point_.patch_constant_function) {
        diagnostics_.report(declaration_.location, msg::patch_function_called(module_.text(declaration_.name)));
      }
      const ir::Body& body = module_.functions[index].body;
      for (const ir::Instruction& instruction : body.instructions) {
        if (stage != Stage::Pixel) check_image_use(body, instruction);
        if (preserves) preserve_built_ins(body, instruction);
      }
    }
  }

  void check_image_use(const ir::Body& body, const ir::Instruction& instruction) const {
    const Stage stage = entry_point_.stage;
    std::string_view action;
    if (ir::samples_with_derivatives(body, instruction) && !interface_.entry_points[index_].workgroup_size[0]) {
      action = "sample without a level or gradients; use SampleLevel or SampleGrad";
    } else if (instruction.op == Op::ImageLoad &&
               module_.types.resource_info(module_.type_of(body, body.operand(instruction, 0))).dimension ==
                   ir::ImageDimension::Subpass) {
      action = "read a subpass input";
    }
    if (action.empty()) return;
    diagnostics_.report(instruction.location,
                        msg::stage_cannot(describe_stage(stage), module_.text(entry_point_.name), action));
  }

  void preserve_built_ins(const ir::Body& body, const ir::Instruction& instruction) {
    if (instruction.op == Op::BuiltIn && !is_ray_stage(entry_point_.stage)) {
      built_in_variable(module_, interface_, index_, instruction.immediate, Space::Input, instruction.type);
    }
    for (const Value operand : body.operands(instruction)) {
      const Space space = operand.is_global() ? module_.globals[operand.index()].space : Space::Private;
      if (space == Space::Input || space == Space::Output)
        interface_.entry_points[index_].built_in_globals.push_back(operand);
    }
  }

  bool uses_ordered_view() const {
    const auto is_ordered = [&](Type type) {
      const std::optional<ir::ResourceInfo> info = resource_info(module_.types, type);
      return info && info->rasterizer_ordered;
    };
    if (std::ranges::none_of(module_.globals, is_ordered, &ir::Global::type)) return false;
    return std::ranges::any_of(reachable_functions(module_, entry_point_.source_function), [&](uint32_t index) {
      return std::ranges::any_of(module_.functions[index].body.instructions, is_ordered, &ir::Instruction::type);
    });
  }

  // Chooses the interlock's granularity to match the shading rate: per pixel, per sample or per coarse pixel.
  void add_interlock_mode() {
    uint32_t mode = spv::ExecutionModePixelInterlockOrderedEXT;
    for (const Varying& varying : varyings()) {
      if (varying.port != port::PixelIn) continue;
      if (varying.built_in == spv::BuiltInShadingRateKHR) {
        mode = spv::ExecutionModeShadingRateInterlockOrderedEXT;
        break;
      }
      if (varying.built_in == spv::BuiltInSampleId || varying.modifiers.sample)
        mode = spv::ExecutionModeSampleInterlockOrderedEXT;
    }
    add_mode(module_, interface_.entry_points[index_], mode);
  }

  void add_modes_for_outputs() {
    EntryInterface& entry = interface_.entry_points[index_];
    for (const Varying& varying : varyings()) {
      if (varying.built_in != spv::BuiltInFragDepth) continue;
      add_mode(module_, entry, spv::ExecutionModeDepthReplacing);
      if (varying.meaning->execution_mode) add_mode(module_, entry, varying.meaning->execution_mode);
    }
  }

  Value build_argument(const Argument& argument) {
    const ir::Declaration& parameter = *argument.parameter;
    const bool is_pointer = parameter.modifiers.out;
    if (argument.global && is_pointer && !module_.types.contains_resource(parameter.type)) return argument.global;
    Value value;
    if (argument.global) value = builder_.load(argument.global);
    if (parameter.role == ParameterRole::NodeOutput)
      value = builder_.construct(parameter.type, {value, module_.constants.uint32(0)});
    if (argument.input) value = io_.adapt(io_.load(*argument.input), parameter.type);
    if (argument.is_nv_payload) value = load_nv_task_payload(builder_, interface_, index_, parameter.type);
    if (!is_pointer) return value;
    const Value variable = builder_.variable(parameter.type);
    if (value) builder_.store(variable, value);
    return variable;
  }

  // `path` is the control point that a hull shader's outputs belong to, and otherwise empty.
  void build_call(const CallPlan& plan, std::span<const Value> path) {
    SmallVector<Value> values;
    for (const Argument& argument : plan.arguments) values.push_back(build_argument(argument));
    const Value result = builder_.emit(Op::Call, module_.functions[plan.function].result_type, values, plan.function);
    if (plan.result) io_.store(*plan.result, path, result);
    for (size_t i = 0; i < values.size(); ++i) {
      if (plan.arguments[i].output) io_.store(*plan.arguments[i].output, path, builder_.load(values[i]));
    }
  }

  // Every invocation writes its control point. After a barrier, invocation 0 runs the patch constant function.
  void build_hull_calls(const CallPlan& main, const CallPlan& patch_constants) {
    const Value invocation = builder_.load(
        built_in_variable(module_, interface_, index_, spv::BuiltInInvocationId, Space::Input, ir::kUint));
    build_call(main, {&invocation, 1});
    ir::ConstantTable& constants = module_.constants;
    builder_.emit(Op::ControlBarrier, ir::kVoid,
                  {constants.uint32(spv::ScopeWorkgroup), constants.uint32(spv::ScopeInvocation), constants.uint32(0)});
    const Value is_first =
        builder_.begin_if(builder_.compare(Op::Equal, invocation, constants.zero(builder_.type_of(invocation))));
    build_call(patch_constants, {});
    builder_.begin_else(is_first);
    builder_.end(is_first);
  }

  ir::Module& module_;
  Interface& interface_;
  Diagnostics& diagnostics_;
  uint32_t index_;
  ir::EntryPoint& entry_point_;
  const ir::Declaration& declaration_;
  Signature signature_;
  size_t first_varying_;
  uint32_t control_points_ = 0;
  uint32_t stream_count_ = 0;
  ir::Body body_;
  ir::Builder builder_;
  StageIo io_;
};

}  // namespace

void build_entry_points(ir::Module& module, Interface& interface) {
  Diagnostics& diagnostics = module.compilation.diagnostics;
  for (uint32_t i = 0; i < module.entry_points.size(); ++i) {
    const uint32_t earlier_errors = diagnostics.error_count();
    interface.entry_points.push_back(describe_entry_point(module, interface.features, module.entry_points[i]));
    if (diagnostics.error_count() == earlier_errors) WrapperBuilder(module, interface, i).run();
  }
}

}  // namespace hlslc::backend
