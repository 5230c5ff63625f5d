#include <algorithm>
#include <map>

#include "backend/interface/access_path.h"
#include "backend/interface/interface.h"
#include "backend/interface/signature.h"
#include "backend/interface/stage_io.h"
#include "backend/interface/task_payload.h"
#include "ir/passes/copier.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

using ir::Builder;
using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::Type;
using ir::TypeKind;
using ir::Value;

bool reads_input_elsewhere(Op op) {
  return op == Op::InterpolateAtCentroid || op == Op::InterpolateAtSample || op == Op::InterpolateAtOffset ||
         op == Op::AttributeAtVertex;
}

bool reads_combined_sampler(const ir::Instruction& instruction) {
  return instruction.op == Op::Sample && instruction.immediate >> ir::kDimensionShift;
}

bool compares_floats(const ir::Instruction& instruction) {
  return instruction.op == Op::AtomicCompareExchange && instruction.type == ir::kFloat;
}

class LateLowering {
 public:
  LateLowering(ir::Module& module, Interface& interface)
      : module_(module), interface_(interface), diagnostics_(module.compilation.diagnostics) {}

  void run() {
    merge_descriptor_dimensions();
    ir::Workspace workspace(module_);
    for (uint32_t index = 0; index < module_.functions.size(); ++index) {
      ir::Body& body = module_.functions[index].body;
      if (!needs_lowering(body)) continue;
      const auto owner = std::ranges::find(module_.entry_points, index, &ir::EntryPoint::function);
      entry_point_ =
          owner == module_.entry_points.end() ? 0 : static_cast<uint32_t>(owner - module_.entry_points.begin());
      task_payload_ = {};
      if (is_stage(Stage::Amplification) && !interface_.features.uses_nv_mesh_shaders())
        move_payload_out_of_groupshared(module_, index);
      ir::Copier out(workspace, body);
      out.copy_all([&](const ir::Instruction& instruction, std::span<Value> operands) {
        return lower(out, instruction, operands);
      });
    }
  }

 private:
  // A combined image sampler on the same binding as this sampler.
  Value combined_view(Value sampler, Type image) {
    Value& view = combined_views_[{sampler.index(), image.index}];
    if (view) return view;
    const ir::Global global = module_.globals[sampler.index()];
    ir::Declaration declaration = module_[global.declaration];
    const ir::Attribute combined[] = {{ir::AttributeKind::CombinedImageSampler}};
    declaration.attributes = module_.compilation.arena.copy(std::span(combined));
    const ir::TypeInfo outer = module_.types[global.type];
    declaration.type = outer.kind == TypeKind::Array ? module_.types.with_element(global.type, image) : image;
    view = module_.add_global(Space::Descriptor, declaration.type, module_.add_declaration(declaration));
    Descriptor& descriptor = *std::ranges::find(interface_.descriptors, sampler, &Descriptor::global);
    descriptor.has_combined_view = true;
    interface_.descriptors.push_back({view, descriptor.slot});
    return view;
  }

  Value sample_combined(Builder& builder, const ir::Instruction& instruction, std::span<Value> operands) {
    const Value sampler = std::exchange(operands[1], {});
    const bool is_loaded = sampler.is_instruction() && builder.body[sampler].op == Op::Load;
    const AccessPath path =
        access_path(builder.body, is_loaded ? builder.body.operand(builder.body[sampler], 0) : Value{});
    if (!path.root.is_global() || module_.globals[path.root.index()].space != Space::Descriptor)
      diagnostics_.fatal(builder.location, msg::sampler_never_assigned);
    const auto dimension = static_cast<ir::ImageDimension>(instruction.immediate >> ir::kDimensionShift);
    Value pointer = combined_view(
        path.root, module_.types.resource({ir::ResourceKind::Image, dimension}, ir::numeric_type(Scalar::F32, 4)));
    for (const Value index : path.indices) pointer = builder.access(pointer, index);
    operands[0] = builder.load(pointer);
    return builder.emit(Op::Sample, instruction.type, operands);
  }

  bool needs_lowering(const ir::Body& body) const {
    if (!merged_arrays_.empty() || !interface_.deferred_outputs.empty()) return true;
    return std::ranges::any_of(body.instructions, [](const ir::Instruction& instruction) {
      return has_trait(instruction.op, ir::trait::InEntry) || compares_floats(instruction) ||
             reads_combined_sampler(instruction);
    });
  }

  std::optional<Value> lower(Builder& builder, const ir::Instruction& instruction, std::span<Value> operands) {
    if (reads_input_elsewhere(instruction.op)) {
      return read_elsewhere(builder, instruction.op, operands[0], operands.size() > 1 ? operands[1] : Value{});
    }
    if (reads_combined_sampler(instruction)) return sample_combined(builder, instruction, operands);
    if (compares_floats(instruction)) {
      const Value root = access_path(builder.body, operands[0]).root;
      if (root.is_global() && module_.globals[root.index()].space == Space::Workgroup)
        interface_.compared_as_bits.push_back(root);
    }
    switch (instruction.op) {
      case Op::Load: return lower_load(builder, operands[0]);
      case Op::Store: return lower_store(builder, operands[0], operands[1]);
      case Op::StreamAppend:
      case Op::StreamRestart: return lower_stream_operation(builder, instruction.op, operands);
      case Op::SetMeshOutputs: return set_mesh_outputs(builder, operands[0], operands[1]);
      case Op::DispatchMesh: return dispatch_mesh(builder, operands);
      default: return std::nullopt;
    }
  }

  // Vulkan's descriptor arrays have one dimension.
  void merge_descriptor_dimensions() {
    for (Descriptor& descriptor : interface_.descriptors) {
      const ir::Global global = module_.globals[descriptor.global.index()];
      const ir::TypeInfo outer = module_.types[global.type];
      if (outer.kind != TypeKind::Array || module_.types[outer.element].kind != TypeKind::Array) continue;
      uint32_t length = 1;
      Type element = global.type;
      for (; module_.types[element].kind == TypeKind::Array; element = module_.types[element].element) {
        require_fixed_length(module_, element, module_[global.declaration].location);
        length *= module_.types[element].count;
      }
      const Value merged = module_.add_global(global.space, module_.types.array(element, length), global.declaration);
      merged_arrays_[std::exchange(descriptor.global, merged).bits()] = merged;
    }
  }

  const DeferredOutput* find_deferred(Value root) const {
    const auto found = std::ranges::find(interface_.deferred_outputs, root, &DeferredOutput::stand_in);
    return found == interface_.deferred_outputs.end() ? nullptr : &*found;
  }

  std::optional<Value> lower_load(Builder& builder, Value pointer) {
    const AccessPath path = access_path(builder.body, pointer);
    const Type type = builder.info_of(pointer).element;
    if (find_deferred(path.root) && !is_stream(module_.types, type)) {
      diagnostics_.report(builder.location, msg::mesh_output_read);
      return module_.constants.undefined(type);
    }
    const auto array = merged_arrays_.find(path.root.bits());
    if (array == merged_arrays_.end()) return std::nullopt;
    Type dimension = module_.globals[path.root.index()].type;
    Value position;
    for (const Value index : path.indices) {
      const Value here = builder.convert(index, Scalar::U32);
      const Value length = module_.constants.uint32(module_.types[dimension].count);
      position = position ? builder.binary(Op::Add, builder.binary(Op::Multiply, position, length), here) : here;
      dimension = module_.types[dimension].element;
    }
    if (!position) return std::nullopt;
    return builder.load(builder.access(array->second, position));
  }

  std::optional<Value> lower_store(Builder& builder, Value pointer, Value value) {
    const AccessPath path = access_path(builder.body, pointer);
    const DeferredOutput* output = find_deferred(path.root);
    if (!output) return std::nullopt;
    StageIo(builder, interface_, entry_point_).store(output->bundle, path.indices, value);
    return Value{};
  }

  // The lowered instruction's only operand is the stream's number, and it has none if there is a single stream.
  Value lower_stream_operation(Builder& builder, Op op, std::span<const Value> operands) {
    const Value stream = operands[0];
    const bool is_loaded = stream.is_instruction() && builder.body[stream].op == Op::Load;
    const DeferredOutput* output = is_loaded ? find_deferred(builder.body.operand(builder.body[stream], 0)) : nullptr;
    if (!output) {
      diagnostics_.report(builder.location, msg::foreign_stream);
      return {};
    }
    if (op == Op::StreamAppend) StageIo(builder, interface_, entry_point_).store(output->bundle, {}, operands[1]);
    return output->stream ? builder.emit(op, ir::kVoid, {module_.constants.uint32(*output->stream)})
                          : builder.emit(op, ir::kVoid);
  }

  void check_mesh_count(SourceLocation location, Value count, uint32_t limiting_mode, std::string_view things) const {
    const std::vector<ir::ExecutionMode>& modes = interface_.entry_points[entry_point_].modes;
    const auto mode = std::ranges::find(modes, limiting_mode, &ir::ExecutionMode::mode);
    if (!count.is_constant() || mode == modes.end()) return;
    const uint64_t wanted = module_.constants[count].bits;
    const uint64_t most = module_.constants[mode->operands[0]].bits;
    if (wanted > most) diagnostics_.report(location, msg::mesh_count_too_large(wanted, things, most));
  }

  std::optional<Value> set_mesh_outputs(Builder& builder, Value vertex_count, Value primitive_count) {
    if (!is_stage(Stage::Mesh)) return std::nullopt;
    if (!interface_.features.uses_nv_mesh_shaders()) {
      check_mesh_count(builder.location, vertex_count, spv::ExecutionModeOutputVertices, "vertices");
      check_mesh_count(builder.location, primitive_count, spv::ExecutionModeOutputPrimitivesEXT, "primitives");
      return std::nullopt;
    }
    builder.store(output_built_in(spv::BuiltInPrimitiveCountNV), primitive_count);
    return Value{};
  }

  bool is_stage(Stage stage) const {
    return !module_.entry_points.empty() && module_.entry_points[entry_point_].stage == stage;
  }

  Value output_built_in(uint32_t built_in) {
    return built_in_variable(module_, interface_, entry_point_, built_in, Space::Output, ir::kUint);
  }

  std::optional<Value> dispatch_mesh(Builder& builder, std::span<const Value> operands) {
    const Value payload = operands[3];
    if (!is_stage(Stage::Amplification)) return std::nullopt;
    const auto synchronise = [&] {
      const Value workgroup = module_.constants.uint32(spv::ScopeWorkgroup);
      const uint32_t semantics = spv::MemorySemanticsWorkgroupMemoryMask | spv::MemorySemanticsAcquireReleaseMask;
      builder.emit(Op::ControlBarrier, ir::kVoid, {workgroup, workgroup, module_.constants.uint32(semantics)});
    };
    synchronise();
    if (interface_.features.uses_nv_mesh_shaders()) {
      const Value count =
          builder.binary(Op::Multiply, operands[0], builder.binary(Op::Multiply, operands[1], operands[2]));
      builder.store(output_built_in(spv::BuiltInTaskCountNV), count);
      store_nv_task_payload(builder, interface_, entry_point_, payload);
      return Value{};
    }
    if (payload.is_global() && module_.globals[payload.index()].space == Space::TaskPayload) return std::nullopt;
    const Type type = builder.info_of(payload).element;
    if (!task_payload_) task_payload_ = module_.add_global(Space::TaskPayload, type, {});
    if (builder.info_of(task_payload_).element != type) {
      diagnostics_.report(builder.location, msg::dispatch_payloads_differ);
      return Value{};
    }
    builder.store(task_payload_, builder.load(payload));
    synchronise();
    return builder.emit(Op::DispatchMesh, ir::kVoid, {operands[0], operands[1], operands[2], task_payload_});
  }

  bool is_per_vertex(Value global) const {
    const auto found = std::ranges::find(interface_.stage_variables, global, &StageVariable::global);
    return found != interface_.stage_variables.end() && found->decorations.per_vertex;
  }

  // The pointer that an input's value was loaded from, if it is all of an input, or an element or row of one.
  std::optional<AccessPath> input_path(Builder& builder, Value value) {
    if (!value.is_instruction()) return std::nullopt;
    const ir::Instruction maker = builder.body[value];
    if (maker.op == Op::Load) {
      const AccessPath path = access_path(builder.body, builder.body.operand(maker, 0));
      if (path.root.is_global() && module_.globals[path.root.index()].space == Space::Input) return path;
    } else if (maker.op == Op::Extract && builder.info_of(builder.body.operand(maker, 0)).kind != TypeKind::Vector) {
      std::optional<AccessPath> path = input_path(builder, builder.body.operand(maker, 0));
      if (path) path->indices.push_back(module_.constants.uint32(maker.immediate));
      return path;
    }
    return std::nullopt;
  }

  // Rebuilds the expression that derives `value` from an input, with the input read at another position or vertex.
  Value read_elsewhere(Builder& builder, Op op, Value value, Value where) {
    if (value.is_constant()) return value;
    if (std::optional<AccessPath> path = input_path(builder, value))
      return read_input(builder, op, *path, value, where);
    const ir::Instruction maker = builder.body[value];
    const bool only_moves = maker.op == Op::Extract || maker.op == Op::Shuffle || maker.op == Op::Construct ||
                            maker.op == Op::Insert || maker.op == Op::Convert || maker.op == Op::Bitcast ||
                            maker.op == Op::ExtractDynamic;
    if (!only_moves) {
      diagnostics_.report(builder.location, msg::not_a_pixel_input);
      return value;
    }
    SmallVector<Value> operands(builder.body.operands(maker));
    for (size_t i = 0; i < (maker.op == Op::ExtractDynamic ? 1 : operands.size()); ++i) {
      const bool repeats = i && builder.body.operand(maker, static_cast<uint32_t>(i)) == builder.body.operand(maker, 0);
      operands[i] = repeats ? operands[0] : read_elsewhere(builder, op, operands[i], where);
    }
    return builder.emit(maker.op, maker.type, operands, maker.immediate);
  }

  Value read_input(Builder& builder, Op op, AccessPath& path, Value value, Value where) {
    const bool per_vertex = is_per_vertex(path.root);
    if (op == Op::AttributeAtVertex) {
      if (!per_vertex || path.indices.empty()) {
        diagnostics_.report(builder.location, msg::input_is_interpolated);
        return value;
      }
      path.indices[0] = where;
    } else if (per_vertex) {
      return value;
    }
    Value pointer = path.root;
    for (const Value index : path.indices) pointer = builder.access(pointer, index);
    return op == Op::AttributeAtVertex ? builder.load(pointer) : interpolate(builder, op, pointer, where);
  }

  Value interpolate(Builder& builder, Op op, Value pointer, Value where) {
    const Type type = builder.info_of(pointer).element;
    const ir::TypeInfo info = module_.types[type];
    if (info.kind == TypeKind::Scalar || info.kind == TypeKind::Vector) {
      // Integers and doubles are flat, so they have the same value at every position.
      if (!ir::is_float(info.scalar) || info.scalar == Scalar::F64) return builder.load(pointer);
      if (info.scalar == Scalar::F16) diagnostics_.report(builder.location, msg::evaluated_input_width);
      return where ? builder.emit(op, type, {pointer, where}) : builder.emit(op, type, {pointer});
    }
    SmallVector<Value> members;
    for (uint32_t i = 0; i < info.count; ++i)
      members.push_back(interpolate(builder, op, builder.access(pointer, i), where));
    return builder.emit(Op::Construct, type, members);
  }

  ir::Module& module_;
  Interface& interface_;
  Diagnostics& diagnostics_;
  std::map<uint32_t, Value> merged_arrays_;                        // by the bits of the declared global
  std::map<std::pair<uint32_t, uint32_t>, Value> combined_views_;  // by sampler and image type
  uint32_t entry_point_ = 0;
  Value task_payload_;  // the variable that this entry point copies its payloads to
};

}  // namespace

void lower_after_inlining(ir::Module& module, Interface& interface) { LateLowering(module, interface).run(); }

}  // namespace hlslc::backend
