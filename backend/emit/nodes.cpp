// Work graphs, as SPV_AMDX_shader_enqueue has them. A node's input is a variable. An output is only the type of the
// records that are allocated for it, whose decorations say where they go.

#include <algorithm>

#include "backend/emit/function_emitter.h"
#include "ir/spirv.h"

namespace hlslc::backend {

using ir::AttributeKind;
using ir::Op;
using ir::Type;
using ir::Value;

namespace {

// The global of the output that an attribute of its sibling names.
Value sibling_output(const ir::Module& module, const ir::Declaration& output, const ir::Attribute& attribute) {
  const auto found = std::ranges::find_if(module.globals, [&](const ir::Global& global) {
    const ir::Declaration& other = module[global.declaration];
    return other.parent == output.parent && other.name == attribute.arguments[0].text;
  });
  return Value::global(static_cast<uint32_t>(found - module.globals.begin()));
}

}  // namespace

SpirvId Types::node_name(Symbol name) {
  SpirvId& id = node_names_[name.index];
  if (id) return id;
  id = writer_.new_id();
  writer_.declarations.open(spv::OpConstantStringAMDX, {id}).add_string(module_.text(name)).close();
  return id;
}

Stored Types::node_records(Type handle) {
  const Type record = module_.types[handle].element ? module_.types[handle].element : module_.types.tuple({});
  const Stored element = laid_out(record, {}, ir::BufferClass::NodeRecord);
  const SpirvId record_id = id(record, element);
  if (module_.types.resource_info(handle).tracked &&
      std::ranges::find(tracked_records_, record_id) == tracked_records_.end()) {
    tracked_records_.push_back(record_id);
    writer_.decorate(record_id, spv::DecorationTrackFinishWritingAMDX);
  }
  const SpirvId array = writer_.new_id();
  writer_.declarations.instruction(spv::OpTypeNodePayloadArrayAMDX, {array, record_id});
  return add_stored(array, {&element, 1}, false);
}

Variable& Variables::declare_node_port(Variable variable) {
  const ir::Declaration& port = module_[variable.declaration];
  const bool is_input = port.role == ir::ParameterRole::NodeInput;
  // A decoration's operand must be declared before its target, so they are gathered first.
  struct Decoration {
    uint32_t kind;
    SpirvId operand;
  };
  SmallVector<Decoration> decorations;
  const auto add_number = [&](uint32_t kind, const ir::AttributeArgument& argument) {
    const Value number = node_operand(module_, argument);
    decorations.push_back({kind, number.is_global() ? global(number).id : types_.constant(number)});
  };
  const ir::Attribute* limit = port.find(AttributeKind::MaxRecords);
  if (const ir::Attribute* shared = port.find(AttributeKind::MaxRecordsSharedWith)) {
    const Variable& owner = global(sibling_output(module_, port, *shared));
    decorations.push_back({spv::DecorationNodeSharesPayloadLimitsWithAMDX, types_.id(owner.type, owner.stored)});
    limit = module_[owner.declaration].find(AttributeKind::MaxRecords);
  }
  add_number(spv::DecorationNodeMaxPayloadsAMDX, limit ? limit->arguments[0] : ir::AttributeArgument{1});
  const ir::Attribute* target = port.find(AttributeKind::NodeId);
  if (!is_input)
    decorations.push_back(
        {spv::DecorationPayloadNodeNameAMDX, types_.node_name(target ? target->arguments[0].text : port.name)});
  if (target && target->arguments.size() > 1) add_number(spv::DecorationPayloadNodeBaseIndexAMDX, target->arguments[1]);
  const ir::Attribute* size = port.find(AttributeKind::NodeArraySize);
  if (size && integer_argument(*size) != UINT32_MAX)
    add_number(spv::DecorationPayloadNodeArraySizeAMDX, size->arguments[0]);

  variable.storage_class = spv::StorageClassNodePayloadAMDX;
  variable.stored = types_.node_records(variable.type);
  const SpirvId records = types_.id(variable.type, variable.stored);
  for (const Decoration decoration : decorations)
    writer_.decorations.instruction(spv::OpDecorateId, {records, decoration.kind, decoration.operand});
  if (port.find(AttributeKind::AllowSparseNodes) || port.find(AttributeKind::UnboundedSparseNodes))
    writer_.decorate(records, spv::DecorationPayloadNodeSparseArrayAMDX);
  variable.is_coherent = port.modifiers.globally_coherent;
  return is_input ? add(variable, format_text("in.var.{}", module_.text(port.name)))
                  : variables_.emplace_back(variable);
}

SpirvId FunctionEmitter::emit_node_operation(const Instruction& instruction) {
  Place records = places_[place_of(operand(instruction, 0))];
  const SpirvId array = types_.id(records.type, records.stored);
  switch (instruction.op) {
    case Op::BufferData:
      records.type = module_.types[instruction.type].element;
      return define_pointer(instruction, add_place(records));
    case Op::BufferLength: return result(spv::OpNodePayloadArrayLengthAMDX, ir::kUint, {records.id});
    case Op::NodeExists: {
      // The extension asks for the type itself, but the validator takes only a value, so DXC passes a variable of it.
      const SpirvId stand_in = writer_.new_id();
      locals_.instruction(spv::OpVariable,
                          {types_.pointer(spv::StorageClassFunction, array), stand_in, spv::StorageClassFunction});
      return result(spv::OpIsNodePayloadValidAMDX, ir::kBool, {stand_in, operand_id(instruction, 1)});
    }
    case Op::NodeAllocate: {
      if (instruction.immediate == spv::ScopeWorkgroup) restrict_to(kWorkgroupStages, "send records as a group");
      records.type = instruction.type;
      const SpirvId pointer = types_.pointer(records.storage_class, array);
      records.id =
          result(spv::OpAllocateNodePayloadsAMDX, pointer,
                 {types_.uint32(instruction.immediate), operand_id(instruction, 2), operand_id(instruction, 1)});
      if (instruction.type) return define_pointer(instruction, add_place(records));
      return emit_as(spv::OpEnqueueNodePayloadsAMDX, instruction, {&records.id, 1});
    }
    default: return emit_as(ir::info(instruction.op).float_opcode, instruction, {&records.id, 1});
  }
}

}  // namespace hlslc::backend
