// Errors in what buffers and images are declared to hold, whether or not the shader uses them.

#include <algorithm>

#include "backend/interface/image_formats.h"
#include "backend/interface/interface.h"
#include "ir/layout.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

using ir::ResourceKind;
using ir::Type;
using ir::TypeKind;

class LayoutChecker {
 public:
  explicit LayoutChecker(const ir::Module& module) : module_(module), layouts_(module) {}

  void check(ir::BufferClass buffer, Type contents) {
    if (module_.types[module_.types.without_arrays(contents)].kind != TypeKind::Struct) return;
    check_members(layouts_.choose(buffer, contents), contents);
  }

 private:
  struct Extent {
    uint32_t begin;
    uint32_t end;
    const ir::Declaration* field;
  };

  void check_members(ir::BufferClass buffer, Type type) {
    type = module_.types.without_arrays(type);
    if (module_.types[type].kind != TypeKind::Struct) return;
    if (checked_.empty()) checked_.resize(module_.types.size());
    const auto class_bit = static_cast<uint8_t>(1U << static_cast<uint32_t>(buffer));
    if (checked_[type.index] & class_bit) return;
    checked_[type.index] |= class_bit;
    bool has_explicit_offsets = false;
    for (const ir::Field& field : module_.types.fields(type)) {
      const ir::Declaration& declaration = module_[field.declaration];
      has_explicit_offsets = has_explicit_offsets || declaration.pack_offset || declaration.bound_register ||
                             declaration.find(ir::AttributeKind::Offset);
      check_members(buffer, field.type);
    }
    if (has_explicit_offsets) check_placement(layouts_[buffer], type);
  }

  void check_placement(ir::LayoutEngine& engine, Type type) {
    Diagnostics& diagnostics = module_.compilation.diagnostics;
    const std::span<const ir::Field> fields = module_.types.fields(type);
    const std::span<const uint32_t> offsets = engine.field_offsets(type);
    std::vector<Extent> extents;
    for (size_t i = 0; i < fields.size(); ++i) {
      const ir::Declaration& field = module_[fields[i].declaration];
      extents.push_back({offsets[i], offsets[i] + engine.layout(fields[i].type, field.shape).size, &field});
      if (!engine.is_aligned(offsets[i], fields[i].type, field.shape)) {
        diagnostics.report(field.location, msg::misaligned_offset(module_.text(field.name), offsets[i]));
        diagnostics.report(field.location, msg::note_scalar_layout);
      }
    }
    std::ranges::stable_sort(extents, {}, &Extent::begin);
    for (size_t i = 1; i < extents.size(); ++i) {
      if (extents[i].begin >= extents[i - 1].end) continue;
      const ir::Declaration* blamed = extents[i].field;
      const ir::Declaration* other = extents[i - 1].field;
      if (other->bound_register) std::swap(blamed, other);
      diagnostics.report(blamed->location, msg::overlapping_members(module_.text(blamed->name),
                                                                    module_.text(other->name), extents[i].begin));
    }
  }

  const ir::Module& module_;
  ir::BufferLayouts layouts_;
  std::vector<uint8_t> checked_;  // by type, a bit for each class of buffer
};

void check_block(const ir::Module& module, const ir::Global& global, bool& has_push_constants) {
  Diagnostics& diagnostics = module.compilation.diagnostics;
  const ir::Declaration& declaration = module[global.declaration];
  const std::string_view name = module.text(declaration.name);
  if (module.types[global.type].kind != TypeKind::Struct || module.types.contains_resource(global.type)) {
    diagnostics.report(declaration.location, msg::payload_not_plain_struct(name));
  }
  if (const ir::Attribute* binding = declaration.find(ir::AttributeKind::Binding)) {
    diagnostics.report(binding->location, msg::binding_on_non_descriptor(name));
  }
  // Each entry point of a library may use a block of its own.
  const bool is_library = module.compilation.options.profile.stage == Stage::Library;
  if (global.space == ir::Space::PushConstant && std::exchange(has_push_constants, true) && !is_library) {
    const ir::Attribute* attribute = declaration.find(ir::AttributeKind::PushConstant);
    diagnostics.report(attribute ? attribute->location : declaration.location, msg::second_push_constant_block);
  }
}

void check_image_attributes(const ir::Module& module, const ir::Declaration& declaration, ir::ResourceInfo info) {
  const bool is_subpass = info.dimension == ir::ImageDimension::Subpass;
  const bool is_sampled = !is_subpass && !info.writable && info.dimension != ir::ImageDimension::Buffer;
  const auto refuse_if = [&](bool is_wrong, ir::AttributeKind kind, const MessageWithFields<0>& message) {
    const ir::Attribute* attribute = is_wrong ? declaration.find(kind) : nullptr;
    if (attribute) module.compilation.diagnostics.report(attribute->location, message);
  };
  refuse_if(!is_subpass, ir::AttributeKind::InputAttachmentIndex, msg::attachment_index_misplaced);
  refuse_if(is_subpass, ir::AttributeKind::ImageFormat, msg::subpass_input_format);
  refuse_if(info.kind == ResourceKind::Image && !is_sampled, ir::AttributeKind::CombinedImageSampler,
            msg::cannot_combine_with_sampler);
}

}  // namespace

void check_resources(const ir::Module& module) {
  LayoutChecker layouts(module);
  bool has_push_constants = false;
  for (const ir::Global& global : module.globals) {
    if (global.space == ir::Space::PushConstant || global.space == ir::Space::ShaderRecord) {
      check_block(module, global, has_push_constants);
      layouts.check(ir::BufferClass::Storage, global.type);
    }
    const Type resource = module.types.without_arrays(global.type);
    if (global.space != ir::Space::Descriptor || module.types[resource].kind != TypeKind::Resource) continue;
    const Type element = module.types[resource].element;
    check_image_attributes(module, module[global.declaration], module.types.resource_info(resource));
    switch (module.types.resource_info(resource).kind) {
      case ResourceKind::Image: check_image(module, resource, module[global.declaration]); break;
      case ResourceKind::ConstantBuffer: layouts.check(ir::BufferClass::Constant, element); break;
      case ResourceKind::TextureBuffer: layouts.check(ir::BufferClass::Texture, element); break;
      default: layouts.check(ir::BufferClass::Storage, element);
    }
  }
}

}  // namespace hlslc::backend
