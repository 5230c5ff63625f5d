#include "backend/interface/flatten.h"

#include "backend/interface/access_path.h"
#include "ir/passes/copier.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::Op;
using ir::Type;
using ir::TypeKind;
using ir::Value;

constexpr size_t kMostDescriptors = 65535;  // SPIR-V's limit on global variables

bool DescriptorFlattener::splits(Type type) const {
  const ir::TypeInfo info = module_.types[type];
  if (module_.types[module_.types.without_arrays(type)].kind == TypeKind::Struct) return true;
  return info.kind == TypeKind::Array && info.count && module_.compilation.options.bindings.flatten_resource_arrays;
}

uint32_t DescriptorFlattener::binding_count(Type type) const {
  const ir::TypeInfo info = module_.types[type];
  if (info.kind == TypeKind::Array) return std::max(info.count, 1U) * binding_count(info.element);
  if (info.kind != TypeKind::Struct) return 1;
  uint32_t count = 0;
  for (const ir::Field& field : module_.types.fields(type)) count += binding_count(field.type);
  return count;
}

uint32_t DescriptorFlattener::part_count(Type type) const {
  return splits(type) ? first_part_of_member(type, module_.types[type].count) : 1;
}

uint32_t DescriptorFlattener::first_part_of_member(Type type, uint32_t index) const {
  const ir::TypeInfo info = module_.types[type];
  if (info.kind == TypeKind::Array) return index * part_count(info.element);
  uint32_t part = 0;
  for (const ir::Field& field : module_.types.fields(type).first(index)) part += part_count(field.type);
  return part;
}

void DescriptorFlattener::split(Value global, BindingSlot first) {
  splits_.push_back({global, static_cast<uint32_t>(interface_.descriptors.size())});
  const ir::Global whole = module_.globals[global.index()];
  add_parts(whole.type, module_[whole.declaration], first);
}

void DescriptorFlattener::add_parts(Type type, ir::Declaration declaration, BindingSlot& next) {
  Compilation& compilation = module_.compilation;
  const std::string_view name = module_.text(declaration.name);
  if (!splits(type)) {
    if (!module_.types.contains_resource(type)) {
      compilation.diagnostics.fatal(declaration.location, msg::data_among_resources(name));
    }
    if (interface_.descriptors.size() >= kMostDescriptors) {
      compilation.diagnostics.fatal(declaration.location, msg::too_many_split_resources(kMostDescriptors));
    }
    declaration.type = type;
    const Value part = module_.add_global(ir::Space::Descriptor, type, module_.add_declaration(declaration));
    interface_.descriptors.push_back({.global = part, .slot = next, .is_part = true});
    next.binding += binding_count(type);
    return;
  }
  if (module_.types[type].kind == TypeKind::Struct) {
    for (const ir::Field& field : module_.types.fields(type)) {
      ir::Declaration member = module_[field.declaration];
      member.name = member.name ? compilation.symbols.intern(format_text("{}.{}", name, module_.text(member.name)))
                                : declaration.name;
      member.location = declaration.location;
      add_parts(field.type, member, next);
    }
    return;
  }
  uint32_t count = 1;
  for (; module_.types[type].kind == TypeKind::Array; type = module_.types[type].element) {
    require_fixed_length(module_, type, declaration.location);
    count *= module_.types[type].count;
  }
  if (!count) compilation.diagnostics.fatal(declaration.location, msg::unsized_resource_structs);
  for (uint32_t i = 0; i < count; ++i) {
    declaration.name = compilation.symbols.intern(format_text("{}[{}]", name, i));
    add_parts(type, declaration, next);
  }
}

const DescriptorFlattener::Split* DescriptorFlattener::find_split(Value root) const {
  if (!root.is_global()) return nullptr;
  const auto found =
      std::ranges::lower_bound(splits_, root.index(), {}, [](Split split) { return split.global.index(); });
  return found != splits_.end() && found->global == root ? &*found : nullptr;
}

Value DescriptorFlattener::load(ir::Builder& builder, Type type, uint32_t part, std::span<const Value> indices) {
  if (!splits(type)) {
    Value pointer = interface_.descriptors[part].global;
    for (const Value index : indices) pointer = builder.access(pointer, index);
    return builder.load(pointer);
  }
  const uint32_t count = module_.types[type].count;
  const auto load_member = [&](uint32_t index, std::span<const Value> rest) {
    return load(builder, module_.types.member(type, index), part + first_part_of_member(type, index), rest);
  };
  if (indices.empty()) {
    SmallVector<Value> members;
    for (uint32_t i = 0; i < count; ++i) members.push_back(load_member(i, {}));
    return builder.emit(Op::Construct, type, members);
  }
  if (!indices[0].is_constant()) return load_chosen(builder, type, part, indices);
  const uint64_t index = std::min<uint64_t>(module_.constants[indices[0]].bits, count - 1);
  return load_member(static_cast<uint32_t>(index), indices.subspan(1));
}

// Loads an element at a run-time index, as a switch over the parts. The optimiser folds it or legalises its uses.
Value DescriptorFlattener::load_chosen(ir::Builder& builder, Type array, uint32_t part,
                                       std::span<const Value> indices) {
  const ir::TypeInfo info = module_.types[array];
  const Value choice = builder.emit(Op::Switch, ir::kVoid, {builder.convert(indices[0], ir::Scalar::U32)});
  Type result_type;
  for (uint32_t i = 0; i < info.count; ++i) {
    if (i + 1 < info.count) {
      builder.emit(Op::Case, ir::kVoid, {module_.constants.uint32(i)});
    } else {
      builder.emit(Op::Case, ir::kVoid, {}, 1);
    }
    const Value element = load(builder, info.element, part + first_part_of_member(array, i), indices.subspan(1));
    result_type = builder.type_of(element);
    builder.emit(Op::Exit, ir::kVoid, {choice, element});
  }
  builder.end(choice);
  return builder.emit(Op::Result, result_type);
}

void DescriptorFlattener::redirect_uses() {
  if (splits_.empty()) return;
  const auto replace = [&](ir::Builder& builder, const ir::Instruction& instruction,
                           std::span<Value> operands) -> std::optional<Value> {
    if (instruction.op == Op::Access) return std::nullopt;
    for (Value& operand : operands) {
      const AccessPath path = access_path(builder.body, operand);
      const Split* split = find_split(path.root);
      if (!split) continue;
      const Value value = load(builder, module_.globals[path.root.index()].type, split->first_part, path.indices);
      if (instruction.op == Op::Load) return value;
      // The pointer is used by more than a load, for example as `this`, so it gets a local copy.
      operand = builder.variable(builder.type_of(value));
      builder.store(operand, value);
    }
    return std::nullopt;
  };
  ir::Workspace workspace(module_);
  for (ir::Function& function : module_.functions) {
    ir::Copier out(workspace, function.body);
    out.copy_all([&](const ir::Instruction& instruction, std::span<Value> operands) {
      return replace(out, instruction, operands);
    });
  }
}

}  // namespace hlslc::backend
