#include "backend/interface/stage_io.h"

#include "backend/interface/direct3d9_colours.h"
#include "backend/interface/signature.h"
#include "ir/spirv.h"
#include "ir/target.h"

namespace hlslc::backend {

using ir::Op;
using ir::Scalar;
using ir::Type;
using ir::TypeKind;
using ir::Value;

namespace {

bool has_lanes(ir::TypeInfo info) { return info.kind == TypeKind::Scalar || info.kind == TypeKind::Vector; }

Adaptation adaptation(const Varying& varying) {
  return varying.built_in == kNoBuiltIn ? Adaptation::Convert : varying.meaning->adaptation;
}

}  // namespace

Value StageIo::member(Value composite, uint32_t index) {
  const ir::Body& body = builder_.body;
  while (composite.is_instruction()) {
    const ir::Instruction& maker = body[composite];
    if (maker.op == Op::Construct && maker.operand_count == module_.types[maker.type].count) {
      return body.operand(maker, index);
    }
    if (maker.op != Op::Insert) break;
    if (maker.immediate == index) return body.operand(maker, 1);
    composite = body.operand(maker, 0);
  }
  return builder_.extract(composite, index);
}

void StageIo::collect_scalars(Value value, SmallVector<Value>& scalars) {
  const ir::TypeInfo info = builder_.info_of(value);
  if (info.kind == TypeKind::Scalar) return scalars.push_back(value);
  for (uint32_t i = 0; i < info.count; ++i) collect_scalars(member(value, i), scalars);
}

// Takes as many scalars as the type holds, and zeros once they run out.
Value StageIo::build_from_scalars(Type type, std::span<const Value>& scalars) {
  const ir::TypeInfo info = module_.types[type];
  if (scalars.empty()) return module_.constants.zero(type);
  if (info.kind == TypeKind::Scalar) {
    const Value scalar = scalars.front();
    scalars = scalars.subspan(1);
    return builder_.convert(scalar, info.scalar);
  }
  SmallVector<Value> members;
  for (uint32_t i = 0; i < info.count; ++i)
    members.push_back(build_from_scalars(module_.types.member(type, i), scalars));
  return builder_.emit(Op::Construct, type, members);
}

Value StageIo::adapt(Value value, Type type) {
  if (builder_.type_of(value) == type) return value;
  const ir::TypeInfo from = builder_.info_of(value);
  const ir::TypeInfo to = module_.types[type];
  if (has_lanes(from) && has_lanes(to) && to.count <= from.count) {
    return builder_.convert(builder_.slice(value, 0, to.count), to.scalar);
  }
  SmallVector<Value> parts;
  if (from.kind == to.kind && from.count == to.count) {
    for (uint32_t i = 0; i < to.count; ++i) parts.push_back(adapt(member(value, i), module_.types.member(type, i)));
    return builder_.emit(Op::Construct, type, parts);
  }
  collect_scalars(value, parts);
  std::span<const Value> scalars = parts;
  return build_from_scalars(type, scalars);
}

uint32_t StageIo::varying_count(Type type) const {
  if (module_.types[type].kind != TypeKind::Struct) return 1;
  uint32_t count = 0;
  for (const ir::Field& field : module_.types.fields(type)) count += varying_count(field.type);
  return count;
}

Value StageIo::load(const Bundle& bundle) {
  const Varying* first = interface_.varyings.data() + bundle.first_varying;
  SmallVector<Value, 16> contents;
  for (const Varying& varying : std::span(first, varying_count(bundle.type))) {
    if (varying.global) {
      contents.push_back(builder_.load(varying.global));
    } else if (varying.built_in == spv::BuiltInHelperInvocation) {
      contents.push_back(builder_.emit(Op::IsHelperLane, ir::kBool));
    } else {
      contents.push_back(module_.constants.zero(
          varying.vertex_count ? module_.types.array(varying.type, varying.vertex_count) : varying.type));
    }
  }
  const auto load_vertex = [&](uint32_t vertex) {
    const Varying* next = first;
    const Value* next_contents = contents.data();
    return assemble(bundle.type, next, next_contents, vertex);
  };
  if (!bundle.vertex_count) return load_vertex(0);
  const Type array = module_.types.array(bundle.type, bundle.vertex_count);
  if (contents.size() == 1 && first->built_in == kNoBuiltIn && builder_.type_of(contents[0]) == array)
    return contents[0];
  SmallVector<Value> vertices;
  for (uint32_t i = 0; i < bundle.vertex_count; ++i) vertices.push_back(load_vertex(i));
  return builder_.emit(Op::Construct, array, vertices);
}

Value StageIo::assemble(Type type, const Varying*& next, const Value*& contents, uint32_t vertex) {
  if (module_.types[type].kind != TypeKind::Struct) {
    const Varying& varying = *next++;
    const Value whole = *contents++;
    return decode(varying, varying.vertex_count ? builder_.extract(whole, vertex) : whole);
  }
  SmallVector<Value> members;
  for (const ir::Field& field : module_.types.fields(type))
    members.push_back(assemble(field.type, next, contents, vertex));
  return members.empty() ? module_.constants.zero(type) : builder_.emit(Op::Construct, type, members);
}

Value StageIo::subtract_base(Value index, uint32_t built_in) {
  const Type type = builder_.type_of(index);
  const Value base = built_in_variable(module_, interface_, entry_point_, built_in, ir::Space::Input, type);
  return builder_.binary(Op::Subtract, index, adapt(builder_.load(base), type));
}

// SV_Position with `sample`. It is computed from SamplePosition, because reading that built-in forces per-sample
// shading on every driver.
Value StageIo::at_sample(Value position) {
  const Value within_pixel = built_in_variable(module_, interface_, entry_point_, spv::BuiltInSamplePosition,
                                               ir::Space::Input, ir::numeric_type(Scalar::F32, 2));
  const Value pixel = builder_.unary(Op::Floor, builder_.slice(position, 0, 2));
  return builder_.construct(builder_.type_of(position), {builder_.binary(Op::Add, pixel, builder_.load(within_pixel)),
                                                         builder_.slice(position, 2, 2)});
}

Value StageIo::decode(const Varying& varying, Value contents) {
  const TargetOptions& target = module_.compilation.options.target;
  switch (adaptation(varying)) {
    case Adaptation::Distance: {
      SmallVector<Value> all;
      collect_scalars(contents, all);
      std::span<const Value> scalars = std::span<const Value>(all).subspan(varying.first_scalar);
      return build_from_scalars(varying.type, scalars);
    }
    case Adaptation::FragmentPosition:
      if (varying.modifiers.sample) contents = at_sample(contents);
      if (target.reciprocal_position_w || is_effect(module_)) {
        const Value w =
            builder_.binary(Op::Divide, module_.constants.number(ir::kFloat, 1), builder_.extract(contents, 3));
        contents = builder_.insert(contents, 3, w);
      }
      break;
    case Adaptation::PixelCorner: {
      const Value half = module_.constants.number(ir::kFloat, 0.5);
      const Value zero = module_.constants.zero(ir::kFloat);
      contents = builder_.binary(Op::Subtract, contents,
                                 builder_.construct(builder_.type_of(contents), {half, half, zero, zero}));
      break;
    }
    case Adaptation::SignedFace:
      if (module_.types[varying.type].scalar == Scalar::Bool) break;
      contents =
          builder_.select(contents, module_.constants.number(ir::kFloat, 1), module_.constants.number(ir::kFloat, -1));
      break;
    case Adaptation::Barycentrics: {
      // Direct3D's weights add up to exactly 1, which Vulkan does not promise.
      const Value x = builder_.extract(contents, 0);
      const Value sum = builder_.binary(Op::Add, x, builder_.extract(contents, 1));
      contents =
          builder_.insert(contents, 2, builder_.binary(Op::Subtract, module_.constants.number(ir::kFloat, 1), sum));
      break;
    }
    case Adaptation::VertexIndex:
      if (target.nonzero_base_vertex) contents = subtract_base(contents, spv::BuiltInBaseVertex);
      break;
    case Adaptation::InstanceIndex:
      if (target.nonzero_base_instance) contents = subtract_base(contents, spv::BuiltInBaseInstance);
      break;
    default: break;
  }
  return clamp_colour(builder_, varying, adapt(contents, varying.type));
}

void StageIo::store(const Bundle& bundle, std::span<const Value> path, Value value) {
  const Varying* first = interface_.varyings.data() + bundle.first_varying;
  if (!bundle.vertex_count) return scatter(bundle.type, first, {}, path, value);
  if (!path.empty()) return scatter(bundle.type, first, path[0], path.subspan(1), value);
  for (uint32_t i = 0; i < bundle.vertex_count; ++i) {
    scatter(bundle.type, first, module_.constants.uint32(i), {}, member(value, i));
  }
}

void StageIo::scatter(Type type, const Varying* first, Value vertex, std::span<const Value> path, Value value) {
  if (value.is_constant() && module_.constants[value].kind == ir::ConstantKind::Undefined) return;
  if (module_.types[type].kind != TypeKind::Struct) return store_varying(*first, vertex, path, value);
  for (uint32_t i = 0; i < module_.types[type].count; ++i) {
    const Type field = module_.types.member(type, i);
    if (path.empty()) {
      scatter(field, first, vertex, {}, member(value, i));
    } else if (module_.constants[path[0]].bits == i) {
      scatter(field, first, vertex, path.subspan(1), value);
    }
    first += varying_count(field);
  }
}

Value StageIo::invert_y(std::span<const Value> path, Value value) {
  if (path.empty()) return builder_.insert(value, 1, builder_.unary(Op::Negate, member(value, 1)));
  const Value is_y = builder_.compare(Op::Equal, path[0], module_.constants.number(builder_.type_of(path[0]), 1));
  if (is_y == module_.constants.boolean(false)) return value;
  const Value negated = builder_.unary(Op::Negate, value);
  return is_y.is_constant() ? negated : builder_.select(is_y, negated, value);
}

// A value of `type` is stored flattened in `array`, from index `first`. This stores the part of it that `path` picks.
void StageIo::store_scalars(Value array, Value first, Type type, std::span<const Value> path, Value value) {
  for (const Value index : path) {
    type = module_.types[type].element;
    const Value stride = module_.constants.uint32(scalar_count(module_.types, type));
    first =
        builder_.binary(Op::Add, first, builder_.binary(Op::Multiply, builder_.convert(index, Scalar::U32), stride));
  }
  SmallVector<Value> scalars;
  collect_scalars(value, scalars);
  for (uint32_t i = 0; i < scalars.size(); ++i) {
    const Value pointer =
        builder_.access(array, i ? builder_.binary(Op::Add, first, module_.constants.uint32(i)) : first);
    builder_.store(pointer, adapt(scalars[i], builder_.info_of(pointer).element));
  }
}

void StageIo::store_varying(const Varying& varying, Value vertex, std::span<const Value> path, Value value) {
  if (adaptation(varying) == Adaptation::FlatIndices) {
    const Value lanes = module_.constants.uint32(module_.types[varying.type].count);
    const Value first = builder_.binary(Op::Multiply, builder_.convert(vertex, Scalar::U32), lanes);
    return store_scalars(varying.global, first, varying.type, path, value);
  }
  if (interface_.linkage && interface_.linkage->alpha_test && varying.meaning->adaptation == Adaptation::Target &&
      split_semantic(varying.semantic).index == 0) {
    test_alpha(builder_, value, *interface_.linkage->alpha_test);
  }
  value = clamp_colour(builder_, varying, value);
  Value pointer = vertex ? builder_.access(varying.global, vertex) : varying.global;
  const bool is_array = module_.types[builder_.info_of(pointer).element].kind == TypeKind::Array;
  if (varying.built_in != kNoBuiltIn && is_array && builder_.info_of(pointer).element != varying.type) {
    return store_scalars(pointer, module_.constants.uint32(varying.first_scalar), varying.type, path, value);
  }
  if (adaptation(varying) == Adaptation::Position && varying.port != port::HullPointOut &&
      module_.compilation.options.target.invert_y) {
    value = invert_y(path, value);
  }
  for (const Value index : path) pointer = builder_.access(pointer, index);
  builder_.store(pointer, adapt(value, builder_.info_of(pointer).element));
}

}  // namespace hlslc::backend
