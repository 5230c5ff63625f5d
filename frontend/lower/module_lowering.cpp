#include "frontend/lower/module_lowering.h"

#include <algorithm>

#include "frontend/lower/function_lowering.h"
#include "support/messages/differences.h"
#include "support/messages/lower.h"

namespace hlslc::frontend {
namespace {

using ir::AttributeKind;

ir::Space external_space(const Annotations& annotations) {
  constexpr std::pair<AttributeKind, ir::Space> kSpaces[] = {{AttributeKind::PushConstant, ir::Space::PushConstant},
                                                             {AttributeKind::ShaderRecordNv, ir::Space::ShaderRecord},
                                                             {AttributeKind::ShaderRecordExt, ir::Space::ShaderRecord},
                                                             {AttributeKind::ConstantId, ir::Space::Specialisation},
                                                             {AttributeKind::ExtBuiltInInput, ir::Space::Input},
                                                             {AttributeKind::ExtBuiltInOutput, ir::Space::Output},
                                                             {AttributeKind::ExtStorageClass, ir::Space::Explicit}};
  for (const auto& [attribute, space] : kSpaces) {
    if (annotations.find(attribute)) return space;
  }
  return ir::Space::Descriptor;
}

template <typename T>
void add_once(std::vector<T>& items, T item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(item);
}

}  // namespace

ir::Value ModuleLowering::evaluate(const Expression& expression) {
  if (!expression.is_constant) return {};
  scratch_.instructions.clear();
  scratch_.operand_pool.clear();
  const ir::Value value = FunctionLowering(*this, scratch_).value_of(expression);
  return value.is_constant() ? value : ir::Value{};
}

void ModuleLowering::report_too_many_values(SourceLocation location) const {
  module.compilation.diagnostics.fatal(location, msg::too_many_values(kMaxValues));
}

uint32_t ModuleLowering::size_of(const Type* type) { return natural_.layout(lower(type)).size; }

void ModuleLowering::require(const Annotations& annotations) {
  for (const ir::Attribute& attribute : annotations.attributes) {
    if (attribute.kind == AttributeKind::ExtCapability)
      add_once(module.requested_capabilities, static_cast<uint32_t>(attribute.arguments[0].integer));
    if (attribute.kind == AttributeKind::ExtExtension)
      add_once(module.requested_extensions, attribute.arguments[0].text);
  }
}

size_t ModuleLowering::added_count() const {
  return module.globals.size() + module.functions.size() + module.specialised.size() + module.opaque_types.size() +
         module.requested_capabilities.size() + module.requested_extensions.size();
}

ir::Value ModuleLowering::global_of(Variable& variable) {
  if (variable.lowered) return variable.lowered;
  ir::Space space = variable.storage == Storage::GroupShared ? ir::Space::Workgroup : ir::Space::Private;
  if (variable.storage == Storage::External) space = external_space(*variable.annotations);
  const bool is_copy = variable.storage == Storage::BlockMember;
  const bool is_initialised =
      variable.initialiser && !is_copy && (space == ir::Space::Private || space == ir::Space::Specialisation);
  const ir::Value constant = is_initialised ? evaluate(*variable.initialiser) : ir::Value{};
  const ir::Declaration declaration =
      is_copy ? describe(ir::DeclarationKind::Global, variable, variable.type, {}, kNoAnnotations)
              : describe(variable, ir::DeclarationKind::Global);
  variable.lowered = module.add_global(space, declaration.type, module.add_declaration(declaration), constant);
  if (is_copy || (is_initialised && !constant && variable.storage == Storage::Static))
    initialisers_.push_back({&variable, add_function(variable.name, ir::kVoid)});
  return variable.lowered;
}

ir::Value ModuleLowering::global_of(Block& block) {
  if (block.lowered) return block.lowered;
  std::vector<ir::Field> fields;
  for (const Variable* member : block.members) {
    ir::Declaration field = describe(*member, ir::DeclarationKind::Field);
    if (member->initialiser) field.default_value = default_of(*member);
    fields.push_back({field.type, module.add_declaration(field)});
  }
  const Entity entity{EntityKind::Variable, block.name, block.location};
  ir::Declaration declaration =
      describe(ir::DeclarationKind::Global, entity, {types->void_type()}, {}, *block.annotations);
  declaration.is_block = true;
  declaration.type = module.types.declare_struct(block.name);
  module.types.define_struct(declaration.type, fields);
  const ir::Space space = external_space(*block.annotations);
  if (space == ir::Space::Descriptor) {
    declaration.type = module.types.resource(
        {block.is_texture ? ir::ResourceKind::TextureBuffer : ir::ResourceKind::ConstantBuffer}, declaration.type);
  }
  return block.lowered = module.add_global(space, declaration.type, module.add_declaration(declaration));
}

ir::Value ModuleLowering::constant_global(ir::Value constant) {
  const uint64_t hash = hash_combine(0, constant.bits());
  const uint32_t known =
      constant_globals_.find(hash, [&](uint32_t id) { return module.globals[id - 1].initialiser == constant; });
  if (known) return ir::Value::global(known - 1);
  const ir::Value global = module.add_global(ir::Space::Constant, module.constants[constant].type, {}, constant);
  constant_globals_.insert(hash, global.index() + 1);
  return global;
}

ir::Value ModuleLowering::heap_global(ir::Heap heap, const Type* resource, SourceLocation location) {
  const Symbol name = module.compilation.symbols.intern(heap == ir::Heap::Resource ? "ResourceDescriptorHeap"
                                                                                   : "SamplerDescriptorHeap");
  ir::Declaration declaration = describe(ir::DeclarationKind::Global, {EntityKind::Variable, name, location},
                                         {types->array(resource, 0)}, {}, kNoAnnotations);
  declaration.heap = heap;
  const uint64_t hash = hash_combine(0, declaration.type.index);
  const uint32_t known = heap_globals_.find(hash, [&](uint32_t id) {
    const ir::Declaration& other = module[module.globals[id - 1].declaration];
    return other.type == declaration.type && other.heap == heap && other.shape.row_major == declaration.shape.row_major;
  });
  if (known) return ir::Value::global(known - 1);
  const ir::Value global =
      module.add_global(ir::Space::Descriptor, declaration.type, module.add_declaration(declaration));
  heap_globals_.insert(hash, global.index() + 1);
  return global;
}

uint32_t ModuleLowering::add_function(Symbol name, ir::Type result) {
  module.functions.push_back({name, result});
  return static_cast<uint32_t>(module.functions.size() - 1);
}

uint32_t ModuleLowering::index_of(Function& function) {
  if (function.lowered) return *function.lowered;
  type_location_ = function.location;
  const uint32_t index = add_function(function.name, lower(function.result.type));
  function.lowered = index;
  functions_.push_back(&function);
  ir::Function& lowered = module.functions[index];
  ir::Declaration declaration =
      describe(ir::DeclarationKind::Function, function, function.result, function.modifiers, *function.annotations);
  lowered.declaration = module.add_declaration(declaration);
  declaration.kind = ir::DeclarationKind::Result;
  declaration.parent = lowered.declaration;
  lowered.result_declaration = module.add_declaration(declaration);
  if (function.owner) {
    lowered.parameters.push_back(module.add_declaration({.kind = ir::DeclarationKind::Parameter,
                                                         .name = module.compilation.symbols.intern("this"),
                                                         .location = function.location,
                                                         .type = lower(function.owner->type),
                                                         .parent = lowered.declaration,
                                                         .modifiers = {.in = true, .out = true}}));
  }
  for (const Variable* parameter : function.parameters) {
    declaration = describe(*parameter, ir::DeclarationKind::Parameter);
    declaration.parent = lowered.declaration;
    lowered.parameters.push_back(module.add_declaration(declaration));
  }
  lowered.no_inline = function.annotations->find(AttributeKind::NoInline) != nullptr;
  return index;
}

// Runs until both queues are empty, since lowering a function or an initialiser can add more of either.
void ModuleLowering::lower_pending() {
  while (lowered_function_count_ < functions_.size() || lowered_initialiser_count_ < initialisers_.size()) {
    if (lowered_function_count_ < functions_.size()) {
      Function& function = *functions_[lowered_function_count_++];
      ir::Function& lowered = module.functions[index_of(function)];
      FunctionLowering(*this, lowered.body).lower_function(function, lowered);
    } else {
      const StaticInitialiser initialiser = initialisers_[lowered_initialiser_count_++];
      FunctionLowering(*this, module.functions[initialiser.function].body).lower_initialiser(*initialiser.variable);
    }
  }
}

// With uniform arguments, the entry point is a wrapper that takes the other parameters and calls the user's function.
uint32_t ModuleLowering::lower_entry_point(const EntryPoint& entry) {
  const uint32_t callee = index_of(*entry.function);
  const auto arguments = entry.uniform_arguments;
  if (std::none_of(arguments.begin(), arguments.end(), [](const Expression* argument) { return argument; }))
    return callee;
  const ir::Function& source = module.functions[callee];
  const uint32_t index = add_function(source.name, source.result_type);
  ir::Function& specialised = module.functions[index];
  specialised.declaration = source.declaration;
  specialised.result_declaration = source.result_declaration;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i]) specialised.parameters.push_back(source.parameters[i]);
  }
  FunctionLowering(*this, specialised.body).lower_specialisation(*entry.function, arguments);
  return index;
}

void ModuleLowering::lower_state_blocks() {
  const auto first = static_cast<uint32_t>(module.functions.size());
  for (const StateBlock& block : program_.state_blocks) add_function(block.name.symbol, ir::kVoid);
  for (uint32_t i = 0; i < program_.state_blocks.size(); ++i) {
    const StateBlock& block = program_.state_blocks[i];
    ir::Function& function = module.functions[first + i];
    function.is_state_block = true;
    const ir::Value global = block.variable ? block.variable->lowered : ir::Value{};
    function.declaration = global
                               ? module.globals[global.index()].declaration
                               : module.add_declaration({.name = block.name.symbol, .location = block.name.location});
    FunctionLowering(*this, function.body).lower_states(block.entries, function.declaration);
  }
  for (ir::EffectObject& object : module.effect.objects) {
    if (object.states) *object.states += first;
  }
  for (ir::EffectTechnique& technique : module.effect.techniques) {
    for (ir::EffectPass& pass : technique.passes) pass.states += first;
  }
}

// A depth-first search with an explicit stack, since call chains can be long.
void ModuleLowering::check_recursion() {
  enum class Visit : uint8_t { New, Open, Done };
  struct Frame {
    uint32_t function;
    uint32_t next_instruction;
  };
  std::vector<Visit> visits(module.functions.size());
  std::vector<Frame> stack;
  for (uint32_t root = 0; root < visits.size(); ++root) {
    if (visits[root] == Visit::New) stack.push_back({root, 0});
    while (!stack.empty()) {
      Frame& frame = stack.back();
      const auto& instructions = module.functions[frame.function].body.instructions;
      visits[frame.function] = Visit::Open;
      while (frame.next_instruction < instructions.size() && instructions[frame.next_instruction].op != ir::Op::Call)
        ++frame.next_instruction;
      if (frame.next_instruction == instructions.size()) {
        visits[frame.function] = Visit::Done;
        stack.pop_back();
        continue;
      }
      const ir::Instruction& call = instructions[frame.next_instruction++];
      if (visits[call.immediate] == Visit::New) stack.push_back({call.immediate, 0});
      if (visits[call.immediate] != Visit::Open) continue;
      const ir::Declaration& callee = module[module.functions[call.immediate].declaration];
      module.compilation.diagnostics.report(callee.location, msg::recursion(module.text(callee.name)));
      module.compilation.diagnostics.report(call.location, msg::note_recursive_call);
      return;
    }
  }
}

void ModuleLowering::lower_program() {
  for (const Program::External& external : program_.externals) {
    if (external.variable) global_of(*external.variable);
    if (external.block) global_of(*external.block);
  }
  if (program_.model) module.model_rules = rules_for_model(*program_.model);
  for (const EntryPoint& entry : program_.entry_points) {
    module.entry_points.push_back({entry.name, entry.stage, lower_entry_point(entry)});
    if (entry.patch_constant_function)
      module.entry_points.back().patch_constant_function = index_of(*entry.patch_constant_function);
  }
  for (const ExportedFunction& exported : program_.exports) index_of(*exported.function);
  for (Variable* variable : program_.statics) {
    if (variable->initialiser && variable->initialiser->has_effects) global_of(*variable);
  }
  // States are lowered once for the whole effect, so skip them when compiling one of its shaders.
  if (module.compilation.options.profile.stage == Stage::Effect && !program_.entry_points.empty()) {
    module.effect.objects.resize(1);
    module.effect.techniques.clear();
  } else {
    lower_state_blocks();
  }
  lower_pending();
  initialise_statics();
  check_recursion();
  if (module.compilation.diagnostics.is_named(msg::unlike_dxc_lit.group)) mark_dxc_differences();
}

}  // namespace hlslc::frontend
