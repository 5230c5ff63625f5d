// Runs the initialisers of statics before the code that reads them: all of them for an entry point, and for an exported
// function those that it needs.

#include <algorithm>
#include <set>

#include "frontend/lower/module_lowering.h"
#include "ir/builder.h"
#include "ir/reach.h"
#include "support/small_vector.h"

namespace hlslc::frontend {

// The statics that a function reads or writes, however indirectly, as indices of globals.
std::vector<uint32_t> ModuleLowering::statics_used_by(uint32_t root) const {
  std::vector<uint32_t> statics;
  for (const uint32_t function : ir::reachable_functions(module, root)) {
    for (const ir::Value operand : module.functions[function].body.operand_pool) {
      if (operand.is_global() && module.globals[operand.index()].space == ir::Space::Private)
        statics.push_back(operand.index());
    }
  }
  return statics;
}

// Initialisers that use the same static may depend on each other's effects. So an export that uses it runs them all, in
// order.
void ModuleLowering::export_functions() {
  std::vector<std::vector<uint32_t>> statics;                     // by initialiser
  std::vector<std::vector<size_t>> users(module.globals.size());  // by global: positions in `initialisers_`
  for (size_t i = 0; i < initialisers_.size(); ++i) {
    for (const uint32_t global : statics.emplace_back(statics_used_by(initialisers_[i].function)))
      users[global].push_back(i);
  }
  for (const auto& [function, name] : program_.exports) {
    std::set<size_t> needed;
    for (std::vector<uint32_t> open = statics_used_by(*function->lowered); !open.empty();) {
      const uint32_t global = open.back();
      open.pop_back();
      for (const size_t user : users[global]) {
        if (needed.insert(user).second) open.insert(open.end(), statics[user].begin(), statics[user].end());
      }
    }
    export_function(*function->lowered, name, std::vector(needed.begin(), needed.end()));
  }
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

// An export may be called from another module, where no entry point has initialised these statics. So it is a wrapper
// that first runs each needed initialiser, unless that has run already.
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

// A template's static is defined wherever it happens to be instantiated, which may be the end of the file. So its
// initialiser moves to just before the first one that uses it, or else after all the others.
void ModuleLowering::order_instance_initialisers() {
  const auto is_ordinary = [](const StaticInitialiser& item) { return !item.variable->is_of_instance; };
  if (std::stable_partition(initialisers_.begin(), initialisers_.end(), is_ordinary) == initialisers_.end()) return;
  std::vector<const StaticInitialiser*> unplaced(module.globals.size());  // by global
  for (const StaticInitialiser& item : initialisers_) {
    if (!is_ordinary(item)) unplaced[item.variable->lowered.index()] = &item;
  }
  struct Visit {
    const StaticInitialiser* initialiser;
    std::vector<uint32_t> used;
  };
  std::vector<StaticInitialiser> ordered;
  for (const StaticInitialiser& root : initialisers_) {
    if (!is_ordinary(root) && !std::exchange(unplaced[root.variable->lowered.index()], nullptr)) continue;
    for (std::vector<Visit> path{{&root, statics_used_by(root.function)}}; !path.empty();) {
      std::vector<uint32_t>& used = path.back().used;
      if (used.empty()) {
        ordered.push_back(*path.back().initialiser);
        path.pop_back();
        continue;
      }
      const StaticInitialiser* needed = std::exchange(unplaced[used.back()], nullptr);
      used.pop_back();
      if (needed) path.push_back({needed, statics_used_by(needed->function)});
    }
  }
  initialisers_ = std::move(ordered);
}

// A state block that reads a static becomes a wrapper, which first gives the statics their values.
void ModuleLowering::initialise_before_states() {
  for (uint32_t index = 0; index < module.functions.size(); ++index) {
    if (!module.functions[index].is_state_block || statics_used_by(index).empty()) continue;
    ir::Function& block = module.functions[index];
    const uint32_t states = add_function(block.name, ir::kVoid);
    module.functions[states].body = std::exchange(block.body, {});
    ir::Builder builder(module, block.body);
    builder.emit(ir::Op::Call, ir::kVoid, {}, *module.initialiser_function);
    builder.emit(ir::Op::Call, ir::kVoid, {}, states);
    builder.emit(ir::Op::Return, ir::kVoid);
  }
}

void ModuleLowering::initialise_statics() {
  // Copies of uniforms come first, and then the statics in source order.
  std::ranges::stable_sort(initialisers_, {}, [](const StaticInitialiser& item) {
    return std::pair(item.variable->storage == Storage::Static, item.variable->index);
  });
  order_instance_initialisers();
  if (!program_.exports.empty()) export_functions();
  if (initialisers_.empty()) return;
  const uint32_t index = add_function(module.compilation.symbols.intern("initialise.statics"), ir::kVoid);
  module.initialiser_function = index;
  ir::Builder builder(module, module.functions[index].body);
  for (const StaticInitialiser& initialiser : initialisers_) call_initialiser(builder, initialiser);
  builder.emit(ir::Op::Return, ir::kVoid);
  initialise_before_states();
}

}  // namespace hlslc::frontend
