// Marks the places to which the list in docs/vulkan.md applies.

#include <algorithm>
#include <set>

#include "backend/advice/advice.h"
#include "backend/interface/image_formats.h"
#include "backend/interface/resources.h"
#include "ir/layout.h"
#include "ir/passes/structure.h"
#include "support/messages/differences.h"

namespace hlslc::backend {

using ir::Op;
using ir::TypeKind;

namespace {

class DifferenceMarker {
 public:
  DifferenceMarker(ir::Module& module, const Interface& interface)
      : module_(module),
        interface_(interface),
        options_(module.compilation.options),
        diagnostics_(module.compilation.diagnostics),
        is_written_(module.globals.size()) {}

  void run() {
    for (const ir::Function& function : module_.functions) {
      if (function.exported ||
          std::ranges::any_of(module_.entry_points,
                              [&](const ir::EntryPoint& entry_point) {
                                return &module_.functions[entry_point.function] == &function;
                              }) ||
          function.no_inline)
        mark_body(function.body);
    }
    for (const EntryInterface& entry : interface_.entry_points) {
      const auto varyings = std::span(interface_.varyings).subspan(entry.first_varying, entry.varying_count);
      for (const Varying& varying : varyings) mark_varying(varying, varyings);
    }
    for (uint32_t i = 0; i < interface_.used_globals.size(); ++i) {
      if (interface_.used_globals[i]) mark_global(module_.globals[i]);
    }
  }

 private:
  void mark_varying(const Varying& varying, std::span<const Varying> all) const {
    const ir::Declaration& declaration = module_[varying.declaration];
    const auto mark = [&](MessageText text) { diagnostics_.report(declaration.location, std::move(text)); };
    const auto interpolation = [](ir::Modifiers m) {
      return std::array<bool, 4>{m.no_interpolation, m.no_perspective, m.centroid, m.sample};
    };
    const std::string_view semantic = varying.semantic;
    if (varying.port == port::PixelIn) {
      const ir::TypeInfo element = module_.types[module_.types.without_arrays(varying.type)];
      const bool is_plain = varying.built_in == kNoBuiltIn;
      if (is_plain && interpolation(varying.modifiers) != interpolation(declaration.modifiers))
        mark(msg::unlike_dxc_inherited_interpolation(semantic));
      if (is_plain && module_.types[varying.type].kind == TypeKind::Array && element.kind <= TypeKind::Matrix &&
          element.scalar != ir::Scalar::F32 && element.scalar != ir::Scalar::F16 &&
          !declaration.modifiers.no_interpolation)
        mark(msg::unlike_dxc_flat_array(semantic));
      if (varying.built_in == spv::BuiltInFragCoord && varying.modifiers.sample)
        mark(msg::unlike_dxc_sample_position(semantic));
      if (varying.built_in == spv::BuiltInCullPrimitiveEXT) mark(msg::unlike_dxc_cull_primitive(semantic));
    }
    if (varying.stream) mark(msg::unlike_dxc_stream(varying.stream));
    if (is_output(varying) && varying.global && !is_written_[varying.global.index()] && !semantic.empty())
      mark(msg::unlike_dxc_unwritten_output(semantic));
    if ((varying.port & (port::ComputeIn | port::TaskIn | port::MeshIn)) &&
        &*std::ranges::find(all, varying.global, &Varying::global) != &varying)
      mark(msg::unlike_dxc_repeated_system_value(semantic));
  }

  void mark_global(const ir::Global& global) {
    const ir::Declaration& declaration = module_[global.declaration];
    if (!declaration.location) return;
    const auto mark = [&](MessageText text) { diagnostics_.report(declaration.location, std::move(text)); };
    const std::string_view name = module_.text(declaration.name);
    if (global.space == ir::Space::Workgroup && declaration.modifiers.is_volatile)
      mark(msg::unlike_dxc_volatile_groupshared(name));
    if (global.space == ir::Space::IncomingRayPayload) mark(msg::unlike_dxc_payload_in_place(name));
    if (global.space == ir::Space::TaskPayload && payload_count_++ > 0)
      mark(msg::unlike_dxc_second_block("task payload"));
    if (global.space == ir::Space::PushConstant && push_constant_count_++ > 0)
      mark(msg::unlike_dxc_second_block("block of push constants"));
    if (global.space == ir::Space::PushConstant || global.space == ir::Space::ShaderRecord)
      mark_members(global.type, declaration, ir::BufferClass::Storage);

    const std::optional<ir::ResourceInfo> info = resource_info(module_.types, global.type);
    if (global.space != ir::Space::Descriptor || !info || info->kind >= ir::ResourceKind::AccelerationStructure ||
        info->kind == ir::ResourceKind::Sampler)
      return;
    const bool is_constant = info->kind == ir::ResourceKind::ConstantBuffer;
    const bool is_coherent = declaration.modifiers.globally_coherent;
    if (info->rasterizer_ordered && !is_coherent) mark(msg::unlike_dxc_ordered_view(name));
    if (options_.resources_may_alias && !is_constant) mark(msg::unlike_dxc_aliased(name));
    const auto has_group = [](const EntryInterface& entry) { return entry.workgroup_size[0] != 0; };
    if (options_.target.vulkan_memory_model && info->writable && !is_coherent &&
        std::ranges::any_of(interface_.entry_points, has_group))
      mark(msg::unlike_dxc_group_visibility(name));
    mark_members(module_.types[module_.types.without_arrays(global.type)].element, declaration,
                 is_constant ? ir::BufferClass::Constant : ir::BufferClass::Storage);
  }

  void mark_members(ir::Type whole, const ir::Declaration& declaration, ir::BufferClass buffer) {
    const ir::Type type = module_.types.without_arrays(whole);
    const ir::TypeInfo info = module_.types[type];
    if (info.kind == TypeKind::Matrix && !is_float(info.scalar) && !declaration.shape.row_major)
      diagnostics_.report(declaration.location, msg::unlike_dxc_integer_matrix(module_.text(declaration.name)));
    if (info.kind != TypeKind::Struct || !marked_structs_.emplace(type.index, buffer).second) return;
    ir::LayoutEngine layout(module_, buffer);
    const std::span<const ir::Field> fields = module_.types.fields(type);
    for (size_t i = 0; i < fields.size(); ++i) {
      const ir::Declaration& field = module_[fields[i].declaration];
      mark_members(fields[i].type, field, buffer);
      const ir::TypeInfo element = module_.types[module_.types.without_arrays(fields[i].type)];
      if (layout.rule() != ir::LayoutRule::DirectXConstant || element.kind != TypeKind::Matrix ||
          !field.shape.row_major)
        continue;
      const uint32_t end = layout.field_offsets(type)[i] + layout.layout(fields[i].type, field.shape).size;
      const auto shares_register = [&](uint32_t offset) {
        return offset >= end && offset / ir::kRegisterSize == (end - 1) / ir::kRegisterSize;
      };
      if (std::ranges::any_of(layout.field_offsets(type), shares_register))
        diagnostics_.report(field.location, msg::unlike_dxc_matrix_as_rows(module_.text(field.name)));
    }
  }

  void mark_body(const ir::Body& body) {
    ir::Structure structure;
    structure.scan(body);
    for (const ir::Instruction& instruction : body.instructions) {
      if (instruction.op == Op::Loop && only_waits(body, structure, body.result(instruction).index()))
        diagnostics_.report(instruction.location, msg::unlike_dxc_waiting_loop);
      if (MessageText text = difference_of(body, instruction))
        diagnostics_.report(instruction.location, std::move(text));
      if (instruction.op != Op::Store) continue;
      if (const ir::Value root = pointer_root(body, body.operand(instruction, 0)); root.is_global())
        is_written_[root.index()] = true;
    }
  }

  bool only_waits(const ir::Body& body, const ir::Structure& structure, uint32_t loop) const {
    const uint32_t end = structure.end(loop);
    bool reads_shared = false;
    for (const ir::Instruction& instruction : std::span(body.instructions).subspan(loop, end - loop)) {
      if (has_trait(instruction.op, ir::trait::Effects)) return false;
      reads_shared = reads_shared || is_shared(memory_read_by(module_, body, instruction));
    }
    return reads_shared && body.instructions[end + 1].op != Op::Result;
  }

  MessageText difference_of(const ir::Body& body, const ir::Instruction& instruction) const {
    const auto type_of = [&](uint32_t operand) { return module_.type_of(body, body.operand(instruction, operand)); };
    const auto is_variable = [&](uint32_t operand) {
      return operand < instruction.operand_count && body.operand(instruction, operand).is_instruction();
    };
    switch (instruction.op) {
      case Op::Access:
        if (is_variable(1) && module_.types[module_.types[instruction.type].element].kind == TypeKind::Resource)
          return msg::unlike_dxc_descriptor_index;
        return {};
      case Op::ImageLoad: return is_variable(4) ? msg::unlike_dxc_load_offset() : MessageText{};
      case Op::ImageStore: {
        const ir::Value image = body.operand(instruction, 0);
        const ir::Value root =
            is_op(body, image, Op::Load) ? pointer_root(body, body.operand(body[image], 0)) : ir::Value{};
        if (!root.is_global()) return {};
        const uint32_t needed =
            component_count(image_format(module_, type_of(0), module_[module_.globals[root.index()].declaration]));
        const uint32_t given = module_.types[type_of(2)].count;
        return given < needed ? msg::unlike_dxc_texel_padded(needed, given) : MessageText{};
      }
      default: return {};
    }
  }

  ir::Module& module_;
  const Interface& interface_;
  const Options& options_;
  Diagnostics& diagnostics_;
  std::vector<bool> is_written_;
  std::set<std::pair<uint32_t, ir::BufferClass>> marked_structs_;
  uint32_t push_constant_count_ = 0;
  uint32_t payload_count_ = 0;
};

}  // namespace

void mark_dxc_differences(ir::Module& module, const Interface& interface) { DifferenceMarker(module, interface).run(); }

}  // namespace hlslc::backend
