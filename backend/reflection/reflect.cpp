#include "backend/reflection/reflect.h"

#include <algorithm>
#include <unordered_map>

#include "backend/interface/execution_modes.h"
#include "backend/interface/image_formats.h"
#include "backend/interface/resources.h"
#include "backend/interface/type_names.h"
#include "backend/spirv/reader.h"
#include "ir/layout.h"
#include "ir/reach.h"
#include "ir/spirv.h"

namespace hlslc::backend {
namespace {

using ir::AttributeKind;
using ir::BufferClass;
using ir::ResourceKind;
using ir::TypeKind;

class Reflector {
 public:
  Reflector(ir::Module& module, const Interface& interface, bool with_payload)
      : module_(module), interface_(interface), layouts_(module), with_payload_(with_payload) {}

  reflection::Shader run() {
    add_needs();
    for (uint32_t i = 0; i < module_.entry_points.size(); ++i) add_entry_point(i);
    for (const Descriptor& descriptor : interface_.descriptors) add_descriptor(descriptor);
    for (uint32_t i = 0; i < module_.globals.size(); ++i) {
      const ir::Space space = module_.globals[i].space;
      if (space == ir::Space::PushConstant) shader_.push_constants.push_back(block(ir::Value::global(i)));
      if (space == ir::Space::ShaderRecord) shader_.shader_records.push_back(block(ir::Value::global(i)));
      if (space == ir::Space::TaskPayload && with_payload_ && is_used(ir::Value::global(i)))
        shader_.entry_points[0].payload = block(ir::Value::global(i));
      if (space == ir::Space::Specialisation) add_specialisation_constant(ir::Value::global(i));
    }
    return std::move(shader_);
  }

 private:
  std::string text(Symbol symbol) const { return std::string(module_.text(symbol)); }
  ir::LayoutEngine* engine(BufferClass buffer, ir::Type contents) {
    return &layouts_[layouts_.choose(buffer, contents)];
  }
  bool is_used(ir::Value global) const {
    return (global.index() < interface_.used_globals.size() && interface_.used_globals[global.index()]);
  }

  void add_needs() {
    Words words;
    interface_.features.write(words);
    for (const auto [opcode, operands] : SpirvReader::without_header(words.all())) {
      if (opcode == spv::OpCapability) shader_.needs.capabilities.insert(operands[0]);
      if (opcode == spv::OpExtension) shader_.needs.extensions.insert(read_string(operands));
    }
  }

  void measure_groupshared(const ir::EntryPoint& entry_point, reflection::EntryPoint& result) const {
    const std::vector<bool> used = ir::globals_used_by(module_, entry_point.function);
    uint64_t& padded = result.groupshared_bytes_padded;
    for (uint32_t i = 0; i < used.size(); ++i) {
      const ir::Global& global = module_.globals[i];
      if (!used[i] || global.space != ir::Space::Workgroup) continue;
      result.groupshared_bytes += ir::LayoutEngine(module_, ir::kNaturalLayout).layout(global.type).size;
      // In SPIR-V a matrix's rows are whole vectors.
      const ir::Layout layout =
          ir::LayoutEngine(module_, ir::LayoutRule::Std430).layout(global.type, {.row_major = true});
      padded = (padded + layout.alignment - 1) / layout.alignment * layout.alignment + layout.size;
    }
  }

  reflection::Place place(const ir::Declaration& declaration) const {
    if (!declaration.location) return {};
    const SourcePosition position = module_.compilation.sources.position(declaration.location);
    return {std::string(position.file), position.line, declaration.location};
  }

  void append_numbers(ir::Value value, std::vector<reflection::Number>& numbers) {
    const ir::Constant constant = module_.constants[value];
    const ir::TypeInfo info = module_.types[constant.type];
    if (info.kind != TypeKind::Scalar) {
      for (uint32_t i = 0; i < info.count; ++i) append_numbers(module_.constants.member(value, i), numbers);
    } else if (info.scalar == ir::Scalar::Bool) {
      numbers.emplace_back(constant.bits != 0);
    } else if (ir::is_float(info.scalar)) {
      numbers.emplace_back(ir::float_from_bits(info.scalar, constant.bits));
    } else if (ir::is_signed(info.scalar)) {
      numbers.emplace_back(ir::integer_from_bits(info.scalar, constant.bits));
    } else {
      numbers.emplace_back(constant.bits);
    }
  }

  // `layout` is null for a type that is not in a buffer.
  reflection::Type describe(ir::Type type, ir::SourceShape shape, ir::LayoutEngine* layout) {
    reflection::Type result;
    for (; module_.types[type].kind == TypeKind::Array; type = module_.types[type].element) {
      result.array.push_back({module_.types[type].count, layout ? layout->layout(type, shape).stride : 0});
    }
    const ir::TypeInfo info = module_.types[type];
    result.name = element_name(module_, type, shape);
    if (info.kind == TypeKind::Struct && layout) result.definition = define(type, *layout);
    if (info.kind == TypeKind::Address) result.scalar = scalar_name(ir::Scalar::U64);
    if (info.kind > TypeKind::Matrix) return result;
    result.scalar = scalar_name(info.scalar);
    result.rows = shape.rows;
    result.columns = shape.rows ? shape.columns : info.count;
    if (!shape.rows || !layout) return result;

    const ir::Layout measured = layout->layout(type, shape);
    result.matrix_stride = measured.stride ? measured.stride : measured.size;
    if (info.kind == TypeKind::Matrix) {
      result.row_major = shape.row_major;
    } else {
      result.row_major = measured.stride ? shape.row_major : shape.rows == 1;
    }
    return result;
  }

  uint32_t define(ir::Type type, ir::LayoutEngine& layout) {
    const uint64_t key = uint64_t{type.index} << 8 | static_cast<uint8_t>(&layout - &layouts_[BufferClass::Constant]);
    if (const auto known = definitions_.find(key); known != definitions_.end()) return known->second;
    reflection::Struct definition{text(module_.types.name(type)), layout.layout(type).size};
    const std::span<const ir::Field> fields = module_.types.fields(type);
    for (size_t i = 0; i < fields.size(); ++i) {
      const ir::Declaration& field = module_[fields[i].declaration];
      const bool is_base = field.kind == ir::DeclarationKind::BaseClass;
      reflection::Member member{is_base ? "" : text(field.name),
                                describe(fields[i].type, field.shape, &layout),
                                layout.field_offsets(type)[i],
                                layout.layout(fields[i].type, field.shape).size,
                                is_base,
                                field.is_bit_field,
                                {},
                                place(field)};
      if (field.default_value.is_constant()) append_numbers(field.default_value, member.default_value);
      definition.members.push_back(std::move(member));
    }
    shader_.structs.push_back(std::move(definition));
    return definitions_[key] = static_cast<uint32_t>(shader_.structs.size() - 1);
  }

  void add_descriptor(const Descriptor& descriptor) {
    if (descriptor.is_in_heap || (descriptor.has_combined_view && !is_used(descriptor.global))) return;
    const ir::Global global = module_.globals[descriptor.global.index()];
    const ir::Declaration& declaration = module_[global.declaration];
    const ir::TypeInfo outer = module_.types[global.type];
    reflection::Descriptor result{.name = text(declaration.name),
                                  .resource = "SpirvType",
                                  .descriptor_type = "unknown",
                                  .slot = {descriptor.slot.set, descriptor.slot.binding},
                                  .count = outer.kind == TypeKind::Array ? outer.count : 1,
                                  .is_used = is_used(descriptor.global),
                                  .place = place(declaration)};
    if (const std::optional<ir::Register>& bound = declaration.bound_register) {
      if (bound->register_class) result.hlsl_register = format_text("{}{}", bound->register_class, bound->number);
      result.space = bound->space.value_or(0);
    }
    if (descriptor.counter) result.counter = {descriptor.counter->set, descriptor.counter->binding};
    if (const ir::Attribute* index = declaration.find(AttributeKind::InputAttachmentIndex)) {
      result.input_attachment_index = integer_argument(*index);
    }
    const ir::Type resource = module_.types.without_arrays(global.type);
    if (module_.types[resource].kind == TypeKind::Resource) describe_resource(resource, declaration, result);
    shader_.descriptors.push_back(std::move(result));
  }

  void describe_resource(ir::Type resource, const ir::Declaration& declaration, reflection::Descriptor& result) {
    const ir::ResourceInfo info = module_.types.resource_info(resource);
    const ir::Type element = module_.types[resource].element;
    result.resource = resource_type_name(info);
    if (declaration.is_block) result.resource = info.kind == ResourceKind::ConstantBuffer ? "cbuffer" : "tbuffer";
    result.descriptor_type = descriptor_type(info, declaration);
    switch (info.kind) {
      case ResourceKind::Image:
        result.element = describe(element, declaration.shape, nullptr);
        if (info.writable) result.image_format = format_name(image_format(module_, resource, declaration));
        break;
      case ResourceKind::ConstantBuffer:
        result.element = describe(element, {}, engine(BufferClass::Constant, element));
        break;
      case ResourceKind::TextureBuffer:
        result.element = describe(element, {}, engine(BufferClass::Texture, element));
        break;
      case ResourceKind::StructuredBuffer:
      case ResourceKind::AppendBuffer:
      case ResourceKind::ConsumeBuffer:
        result.element = describe(element, declaration.shape, engine(BufferClass::Storage, element));
        result.stride =
            engine(BufferClass::Storage, element)->layout(module_.types.array(element, 0), declaration.shape).stride;
        break;
      default: break;
    }
  }

  reflection::Block block(ir::Value value) {
    const ir::Global global = module_.globals[value.index()];
    const ir::Declaration& declaration = module_[global.declaration];
    return {text(declaration.name), describe(global.type, {}, engine(BufferClass::Storage, global.type)),
            is_used(value), place(declaration)};
  }

  void add_specialisation_constant(ir::Value value) {
    const ir::Global global = module_.globals[value.index()];
    const ir::Declaration& declaration = module_[global.declaration];
    std::vector<reflection::Number> numbers;
    append_numbers(global.initialiser, numbers);
    shader_.specialisation_constants.push_back(
        {text(declaration.name), integer_argument(*declaration.find(AttributeKind::ConstantId)),
         element_name(module_, global.type, {}), numbers[0], is_used(value), place(declaration)});
  }

  reflection::Node describe_node(const ir::EntryPoint& entry_point, const EntryInterface& entry) {
    const ir::Declaration& declaration = module_[module_.functions[entry_point.source_function].declaration];
    const ir::Attribute* id = declaration.find(AttributeKind::NodeId);
    reflection::Node node{text(id ? id->arguments[0].text : entry_point.name),
                          id && id->arguments.size() > 1 ? integer_argument(*id, 1) : 0,
                          declaration.find(AttributeKind::NodeIsProgramEntry) != nullptr};
    for (const ir::Value port : entry.node_ports) {
      const ir::Type handle = module_.globals[port.index()].type;
      const ir::Type record = module_.types[handle].element;
      if (record && module_.types.resource_info(handle).kind == ResourceKind::NodeInput)
        node.input_record = describe(record, {}, engine(BufferClass::NodeRecord, record));
    }
    return node;
  }

  void describe_for_linking(const Varying& varying, reflection::Varying& reflected) const {
    using Rate = reflection::Varying::Rate;
    const ir::Declaration& declaration = module_[varying.declaration];
    if (varying.port & port::PerPatch) reflected.rate = Rate::Patch;
    if (varying.port == port::MeshPrimitiveOut) reflected.rate = Rate::Primitive;
    reflected.vertex_count = varying.vertex_count;
    reflected.stream = varying.stream;
    reflected.has_explicit_location = declaration.find(AttributeKind::Location) != nullptr;
    const ir::Modifiers given = varying.modifiers;
    reflected.interpolation = given.sample ? "sample " : given.centroid ? "centroid " : "";
    reflected.interpolation += given.no_perspective ? "noperspective" : "linear";
    if (given.no_interpolation) reflected.interpolation = "nointerpolation";
  }

  void add_entry_point(uint32_t index) {
    const ir::EntryPoint& entry_point = module_.entry_points[index];
    const EntryInterface& entry = interface_.entry_points[index];
    reflection::EntryPoint result{.name = std::string(exported_name(module_, entry_point)),
                                  .stage = std::string(describe_stage(entry_point.stage)),
                                  .place = place(module_[module_.functions[entry_point.source_function].declaration])};
    std::ranges::replace(result.stage, ' ', '_');
    const auto [x, y, z] = entry.workgroup_size;
    if (x) result.workgroup_size = {x, y, z};
    if (x) measure_groupshared(entry_point, result);
    if (const ir::Attribute* domain =
            module_[module_.functions[entry_point.source_function].declaration].find(AttributeKind::Domain))
      result.domain = text(domain->arguments[0].text);
    if (is_node(entry_point.stage)) result.node = describe_node(entry_point, entry);
    for (const Varying& varying : std::span(interface_.varyings).subspan(entry.first_varying, entry.varying_count)) {
      const ir::Declaration& declaration = module_[varying.declaration];
      reflection::Varying reflected{
          .name = declaration.kind == ir::DeclarationKind::Result ? "" : text(declaration.name),
          .semantic = std::string(varying.semantic),
          .type = describe(varying.type, declaration.shape, nullptr),
          .is_used = varying.global ? is_used(varying.global) : varying.built_in != kNoBuiltIn,
          .place = place(declaration)};
      describe_for_linking(varying, reflected);
      if (varying.vertex_count) reflected.type.array.insert(reflected.type.array.begin(), {varying.vertex_count, 0});
      if (varying.built_in != kNoBuiltIn) {
        reflected.built_in = varying.built_in;
      } else if (varying.global) {
        const auto variable = std::ranges::find(interface_.stage_variables, varying.global, &StageVariable::global);
        reflected.location = variable->location;
        reflected.component = variable->component;
      }
      (varying.port & port::Outputs ? result.outputs : result.inputs).push_back(std::move(reflected));
    }
    shader_.entry_points.push_back(std::move(result));
  }

  ir::Module& module_;
  const Interface& interface_;
  ir::BufferLayouts layouts_;
  bool with_payload_;
  std::unordered_map<uint64_t, uint32_t> definitions_;
  reflection::Shader shader_;
};

}  // namespace

reflection::Shader reflect_module(ir::Module& module, const Interface& interface, bool with_payload) {
  return Reflector(module, interface, with_payload).run();
}

}  // namespace hlslc::backend
