// Runs the initialisers of statics before the code that reads them: all of them for an entry point, and for an exported
// function those that it needs.

#include <algorithm>

#include "frontend/lower/module_lowering.h"
#include "ir/builder.h"
#include "support/small_vector.h"

namespace hlslc::frontend {

// The positions in `initialisers_` of those whose statics a function reads, however indirectly, in order.
std::vector<size_t> ModuleLowering::initialisers_needed_by(uint32_t root, std::span<const size_t> by_global) const {
  std::vector<size_t> needed;
  std::vector<uint32_t> functions{root};
  std::vector<bool> is_found(module.functions.size());
  const auto find = [&](uint32_t function) {
    if (is_found[function]) return false;
    functions.push_back(function);
    is_found[function] = true;
    return true;
  };
  for (size_t next = 0; next < functions.size(); ++next) {
    const ir::Body& body = module.functions[functions[next]].body;
    for (const ir::Instruction& instruction : body.instructions) {
      if (instruction.op == ir::Op::Call) find(instruction.immediate);
    }
    for (const ir::Value operand : body.operand_pool) {
      const size_t position = operand.is_global() ? by_global[operand.index()] : initialisers_.size();
      if (position < initialisers_.size() && find(initialisers_[position].function)) needed.push_back(position);
    }
  }
  std::ranges::sort(needed);
  return needed;
}

void ModuleLowering::call_initialiser(ir::Builder& builder, const StaticInitialiser& initialiser) {
  builder.location = initialiser.variable->location;
  ir::Value guard;
  if (initialiser.has_run) {
    guard = builder.begin_if(builder.load(initialiser.has_run));
    builder.begin_else(guard);
    builder.store(initialiser.has_run, module.constants.boolean(true));
  }
  builder.emit(ir::Op::Call, ir::kVoid, {}, initialiser.function);
  if (guard) builder.end(guard);
}

// No entry point of this module need have run, so the export is a wrapper that runs each initialiser once.
void ModuleLowering::export_function(uint32_t index, Symbol name, std::span<const size_t> needed) {
  if (needed.empty() && name == module.functions[index].name) {
    module.functions[index].exported = true;
    return;
  }
  const ir::Function& source = module.functions[index];
  ir::Function& wrapper = module.functions[add_function(name, source.result_type)];
  wrapper.declaration = source.declaration;
  wrapper.result_declaration = source.result_declaration;
  wrapper.parameters = source.parameters;
  wrapper.exported = true;
  ir::Builder builder(module, wrapper.body);
  SmallVector<ir::Value> arguments;
  for (size_t i = 0; i < source.parameters.size(); ++i) {
    const ir::Instruction& parameter = source.body.instructions[i];
    arguments.push_back(wrapper.body.append(parameter.op, parameter.flags, parameter.type, {}, 0, parameter.location,
                                            parameter.decorations));
  }
  for (const size_t position : needed) {
    ir::Value& has_run = initialisers_[position].has_run;
    if (!has_run) has_run = module.add_global(ir::Space::Private, ir::kBool, {}, module.constants.boolean(false));
    call_initialiser(builder, initialisers_[position]);
  }
  builder.location = module[source.declaration].location;
  const ir::Value result = builder.emit(ir::Op::Call, source.result_type, arguments, index);
  builder.emit(ir::Op::Return, ir::kVoid, std::span(&result, source.result_type ? 1 : 0));
}

void ModuleLowering::initialise_statics() {
  // Copies of uniforms come first, and then the statics in source order.
  std::ranges::stable_sort(initialisers_, {}, [](const StaticInitialiser& item) {
    return std::pair(item.variable->storage == Storage::Static, item.variable->index);
  });
  if (!program_.exports.empty()) {
    std::vector<size_t> by_global(module.globals.size(), initialisers_.size());
    for (size_t i = 0; i < initialisers_.size(); ++i) by_global[initialisers_[i].variable->lowered.index()] = i;
    for (const auto& [function, name] : program_.exports)
      export_function(*function->lowered, name, initialisers_needed_by(*function->lowered, by_global));
  }
  if (initialisers_.empty()) return;
  const uint32_t index = add_function(module.compilation.symbols.intern("initialise.statics"), ir::kVoid);
  module.initialiser_function = index;
  ir::Builder builder(module, module.functions[index].body);
  for (const StaticInitialiser& initialiser : initialisers_) call_initialiser(builder, initialiser);
  builder.emit(ir::Op::Return, ir::kVoid);
}

}  // namespace hlslc::frontend
