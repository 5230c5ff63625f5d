// Sampling, gathering, loading, storing and querying images.

#include "backend/emit/function_emitter.h"
#include "backend/interface/image_formats.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::ImageDimension;
using ir::Op;
using ir::Type;

namespace {

uint32_t sparse_opcode(uint32_t opcode) {
  switch (opcode) {
    case spv::OpImageFetch: return spv::OpImageSparseFetch;
    case spv::OpImageGather: return spv::OpImageSparseGather;
    case spv::OpImageDrefGather: return spv::OpImageSparseDrefGather;
    case spv::OpImageRead: return spv::OpImageSparseRead;
    default: return opcode - spv::OpImageSampleImplicitLod + spv::OpImageSparseSampleImplicitLod;
  }
}

// The type that SPIR-V reads and writes these texels as.
Type sampled_type(const ir::TypeTable& types, Type texel) {
  return ir::numeric_type(sampled_scalar(types[texel].scalar), types[texel].count);
}

}  // namespace

SpirvId FunctionEmitter::image_id(Value handle) {
  const Place place = places_[place_of(handle)];
  if (!types_.is_combined_image(place.stored)) return id(handle);
  const SpirvId image = result(spv::OpImage, types_.image(place.stored), {id(handle)});
  if (place.is_non_uniform) mark_non_uniform(image);
  return image;
}

// SPIR-V requires OpSampledImage to be in the block that uses it.
SpirvId FunctionEmitter::sampled_image_id(Value image, Value sampler) {
  const Place place = places_[place_of(image)];
  if (types_.is_combined_image(place.stored)) return id(image);
  if (sampler.is_instruction() && !id(sampler)) {
    diagnostics_.fatal(location_, msg::texture_not_combined(module_.text(module_[place.variable->declaration].name)));
  }
  auto& last = last_sampled_image_;
  if (last.block == block_ && last.image == image && last.sampler == sampler) return last.id;
  const bool is_non_uniform = place.is_non_uniform || places_[place_of(sampler)].is_non_uniform;
  const SpirvId type = writer_.intern_type(spv::OpTypeSampledImage, {types_.image(place.stored)});
  last = {block_, image, sampler, result(spv::OpSampledImage, type, {id(image), id(sampler)})};
  if (is_non_uniform) mark_non_uniform(last.id);
  return last.id;
}

void FunctionEmitter::add_image_operand(ImageOperands& operands, uint32_t bit, Value value) {
  if (!value) return;
  operands.mask |= bit;
  operands.ids.push_back(id(value));
}

void FunctionEmitter::add_offset(ImageOperands& operands, Value offset, bool may_vary) {
  if (!offset) return;
  if (offset.is_constant()) offset = module_.constants.fully_defined(offset);
  const Type type = type_of(offset);
  const bool is_array = module_.types[type].kind == ir::TypeKind::Array;
  if (offset.is_constant() && !is_array) {
    if (offset != module_.constants.zero(type)) add_image_operand(operands, spv::ImageOperandsConstOffsetMask, offset);
    return;
  }
  if (!may_vary) return diagnostics_.report(location_, msg::texture_offset_not_constant);
  features_.require(spv::CapabilityImageGatherExtended);
  add_image_operand(operands, is_array ? spv::ImageOperandsConstOffsetsMask : spv::ImageOperandsOffsetMask, offset);
}

void FunctionEmitter::add_texel_visibility(ImageOperands& operands, Value image, bool is_store) {
  if (!uses_memory_model_) return;
  const Place place = places_[place_of(image)];
  if (place.variable->is_volatile) operands.mask |= spv::ImageOperandsVolatileTexelMask;
  const SpirvId scope = visibility_scope(place);
  if (!scope) return;
  operands.mask |= spv::ImageOperandsNonPrivateTexelMask;
  operands.mask |= is_store ? spv::ImageOperandsMakeTexelAvailableMask : spv::ImageOperandsMakeTexelVisibleMask;
  operands.ids.push_back(scope);
}

SpirvId FunctionEmitter::emit_texel_read(const Instruction& instruction, uint32_t opcode,
                                         SmallVector<uint32_t, 12> operands, const ImageOperands& optional) {
  if (optional.mask) operands.push_back(optional.mask);
  operands.append(optional.ids);
  if (instruction.immediate != ir::kSparse) {
    const Type sampled = sampled_type(module_.types, instruction.type);
    return convert(result(opcode, types_.value(sampled), operands), sampled, instruction.type);
  }
  features_.require(spv::CapabilitySparseResidency, location_);
  const Type texel = module_.types.member(instruction.type, 1);
  const Type members[] = {ir::kUint, sampled_type(module_.types, texel)};
  const SpirvId pair = result(sparse_opcode(opcode), types_.value(module_.types.tuple(members)), operands);
  if (members[1] == texel) return pair;
  return result(spv::OpCompositeConstruct, instruction.type,
                {result(spv::OpCompositeExtract, ir::kUint, {pair, 0}),
                 convert(result(spv::OpCompositeExtract, members[1], {pair, 1}), members[1], texel)});
}

SpirvId FunctionEmitter::emit_sample(const Instruction& instruction) {
  using namespace ir::sample_operand;
  const auto at = [&](uint32_t index) { return operand(instruction, index); };
  const bool is_explicit = at(kLevel) || at(kDdx);
  if (!is_explicit) note_derivative("sample without a level or gradients; use SampleLevel or SampleGrad");
  ImageOperands optional;
  add_image_operand(optional, spv::ImageOperandsBiasMask, at(kBias));
  add_image_operand(optional, spv::ImageOperandsLodMask, at(kLevel));
  add_image_operand(optional, spv::ImageOperandsGradMask, at(kDdx));
  add_image_operand(optional, spv::ImageOperandsGradMask, at(kDdy));
  add_offset(optional, at(kOffset), false);
  add_image_operand(optional, spv::ImageOperandsMinLodMask, at(kMinimumLevel));
  if (at(kMinimumLevel)) features_.require(spv::CapabilityMinLod);
  SmallVector<uint32_t, 12> operands{sampled_image_id(at(kImage), at(kSampler)), id(at(kCoordinate))};
  if (at(kCompare)) operands.push_back(id(at(kCompare)));
  const uint32_t opcode =
      (at(kCompare) ? spv::OpImageSampleDrefImplicitLod : spv::OpImageSampleImplicitLod) + is_explicit;
  return emit_texel_read(instruction, opcode, operands, optional);
}

SpirvId FunctionEmitter::emit_gather(const Instruction& instruction) {
  enum { kImage, kSampler, kCoordinate, kCompare, kComponent, kOffset };
  const auto at = [&](uint32_t index) { return operand(instruction, index); };
  const SmallVector<uint32_t, 12> operands{sampled_image_id(at(kImage), at(kSampler)), id(at(kCoordinate)),
                                           at(kCompare)     ? id(at(kCompare))
                                           : at(kComponent) ? id(at(kComponent))
                                                            : types_.uint32(0)};
  const uint32_t opcode = at(kCompare) ? spv::OpImageDrefGather : spv::OpImageGather;
  if (at(kOffset).is_instruction() && module_.types[type_of(at(kOffset))].kind == ir::TypeKind::Array) {
    return emit_gather_by_texel(instruction, opcode, operands, at(kOffset));
  }
  ImageOperands optional;
  add_offset(optional, at(kOffset), true);
  return emit_texel_read(instruction, opcode, operands, optional);
}

// SPIR-V's ConstOffsets must be constant. With four run-time offsets, this gathers once for each and keeps one texel.
SpirvId FunctionEmitter::emit_gather_by_texel(const Instruction& instruction, uint32_t opcode,
                                              const SmallVector<uint32_t, 12>& operands, Value offsets) {
  features_.require(spv::CapabilityImageGatherExtended);
  const bool is_sparse = instruction.immediate == ir::kSparse;
  const Type texels = is_sparse ? module_.types.member(instruction.type, 1) : instruction.type;
  SmallVector<uint32_t, 4> lanes;
  SpirvId status = 0;
  for (uint32_t i = 0; i < 4; ++i) {
    const SpirvId offset = result(spv::OpCompositeExtract, module_.types[type_of(offsets)].element, {id(offsets), i});
    SpirvId gathered = emit_texel_read(instruction, opcode, operands, {spv::ImageOperandsOffsetMask, {offset}});
    if (is_sparse) {
      const SpirvId code = result(spv::OpCompositeExtract, ir::kUint, {gathered, 0});
      const SpirvId resident = result(spv::OpImageSparseTexelsResident, ir::kBool, {code});
      status = status ? result(spv::OpSelect, ir::kUint, {resident, status, code}) : code;
      gathered = result(spv::OpCompositeExtract, texels, {gathered, 1});
    }
    lanes.push_back(result(spv::OpCompositeExtract, module_.types[texels].element, {gathered, i}));
  }
  const SpirvId joined = result(spv::OpCompositeConstruct, types_.value(texels), lanes);
  return is_sparse ? result(spv::OpCompositeConstruct, instruction.type, {status, joined}) : joined;
}

uint32_t FunctionEmitter::format_of(Value image) {
  const ir::Declaration& declaration = module_[places_[place_of(image)].variable->declaration];
  return image_format(module_, type_of(image), declaration);
}

SpirvId FunctionEmitter::emit_image_load(const Instruction& instruction) {
  enum { kImage, kCoordinate, kLevel, kSample, kOffset };
  const auto at = [&](uint32_t index) { return operand(instruction, index); };
  const ir::ResourceInfo info = module_.types.resource_info(type_of(at(kImage)));
  const bool is_subpass = info.dimension == ImageDimension::Subpass;
  if (is_subpass) restrict_to(stage_bit(Stage::Pixel), "read a subpass input");
  if (info.writable && format_of(at(kImage)) == spv::ImageFormatUnknown)
    features_.require(spv::CapabilityStorageImageReadWithoutFormat);

  SpirvId coordinate = is_subpass ? types_.number(ir::numeric_type(ir::Scalar::I32, 2), 0) : id(at(kCoordinate));
  ImageOperands optional;
  if (!info.writable && !info.multisampled && !is_subpass && info.dimension != ImageDimension::Buffer) {
    add_image_operand(optional, spv::ImageOperandsLodMask, at(kLevel) ? at(kLevel) : module_.constants.uint32(0));
  }
  if (at(kOffset) && !at(kOffset).is_constant()) {
    coordinate = offset_coordinate(at(kCoordinate), at(kOffset));
  } else {
    add_offset(optional, at(kOffset), false);
  }
  add_image_operand(optional, spv::ImageOperandsSampleMask, at(kSample));
  if (info.writable) add_texel_visibility(optional, at(kImage), false);
  return emit_texel_read(instruction, info.writable || is_subpass ? spv::OpImageRead : spv::OpImageFetch,
                         {image_id(at(kImage)), coordinate}, optional);
}

// A load's offset is in whole texels, so a run-time offset can be added to the coordinate instead.
SpirvId FunctionEmitter::offset_coordinate(Value coordinate, Value offset) {
  const ir::TypeInfo offset_type = module_.types[type_of(offset)];
  SpirvId addend = id(offset);
  if (module_.types[type_of(coordinate)].count > offset_type.count) {
    addend = result(spv::OpCompositeConstruct, ir::numeric_type(offset_type.scalar, offset_type.count + 1),
                    {addend, types_.number(ir::numeric_type(offset_type.scalar), 0)});
  }
  return result(spv::OpIAdd, type_of(coordinate), {id(coordinate), addend});
}

void FunctionEmitter::emit_image_store(const Instruction& instruction) {
  enum { kImage, kCoordinate, kTexel, kSample };
  const auto at = [&](uint32_t index) { return operand(instruction, index); };
  if (format_of(at(kImage)) == spv::ImageFormatUnknown)
    features_.require(spv::CapabilityStorageImageWriteWithoutFormat);
  ImageOperands optional;
  add_image_operand(optional, spv::ImageOperandsSampleMask, at(kSample));
  add_texel_visibility(optional, at(kImage), true);
  const Type declared = type_of(at(kTexel));
  SmallVector<uint32_t, 4> parts{convert(id(at(kTexel)), declared, sampled_type(module_.types, declared))};
  const ir::TypeInfo texel = module_.types[sampled_type(module_.types, declared)];
  const uint32_t components = component_count(format_of(at(kImage)));
  for (uint32_t i = texel.count; i < components; ++i) parts.push_back(types_.number(ir::numeric_type(texel.scalar), 0));
  if (parts.size() > 1) parts[0] = result(spv::OpCompositeConstruct, ir::numeric_type(texel.scalar, components), parts);
  code_.open(spv::OpImageWrite, {image_id(at(kImage)), id(at(kCoordinate)), parts[0]});
  if (optional.mask) code_.add(optional.mask).add(optional.ids);
  code_.close();
}

SpirvId FunctionEmitter::emit_texel_pointer(const Instruction& instruction) {
  const uint32_t handle = place_of(operand(instruction, 0));
  const Place image = places_[handle];
  const ir::Declaration& declaration = module_[image.variable->declaration];
  const uint32_t format = image_format(module_, image.type, declaration);
  if (format != spv::ImageFormatR32ui && format != spv::ImageFormatR32i && format != spv::ImageFormatR32f &&
      format < spv::ImageFormatR64ui) {
    diagnostics_.fatal(location_, msg::atomic_image_format(module_.text(declaration.name)));
  }
  const Type texel = module_.types[instruction.type].element;
  const Value sample = operand(instruction, 2);
  const SpirvId type = image.variable->heap ? types_.untyped_pointer(spv::StorageClassImage)
                                            : types_.pointer(spv::StorageClassImage, types_.value(texel));
  SmallVector<uint32_t, 4> operands;
  if (image.variable->heap) operands.push_back(types_.image(image.stored));
  for (const SpirvId part : {pointer_id(handle), operand_id(instruction, 1), sample ? id(sample) : types_.uint32(0)})
    operands.push_back(part);
  const SpirvId pointer =
      result(image.variable->heap ? spv::OpUntypedImageTexelPointerEXT : spv::OpImageTexelPointer, type, operands);
  if (image.is_non_uniform) mark_non_uniform(pointer);
  return define_pointer(
      instruction,
      add_place({.id = pointer, .storage_class = spv::StorageClassImage, .type = texel, .variable = image.variable}));
}

SpirvId FunctionEmitter::emit_image_query(const Instruction& instruction) {
  features_.require(spv::CapabilityImageQuery);
  const Value image = operand(instruction, 0);
  if (instruction.op == Op::ImageLod) {
    note_derivative("calculate a level of detail");
    return result(spv::OpImageQueryLod, instruction.type,
                  {sampled_image_id(image, operand(instruction, 1)), operand_id(instruction, 2)});
  }
  if (instruction.op != Op::ImageSize) {
    return result(ir::info(instruction.op).float_opcode, instruction.type, {image_id(image)});
  }
  const ir::ResourceInfo info = module_.types.resource_info(type_of(image));
  if (info.writable || info.multisampled || info.dimension == ImageDimension::Buffer) {
    return result(spv::OpImageQuerySize, instruction.type, {image_id(image)});
  }
  const Value level = operand(instruction, 1);
  return result(spv::OpImageQuerySizeLod, instruction.type, {image_id(image), level ? id(level) : types_.uint32(0)});
}

}  // namespace hlslc::backend
