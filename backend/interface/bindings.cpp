// Gives every descriptor a set and binding, in DXC's order: [[vk::binding]], then register(), then the rest by first
// fit, then the heaps. Unused resources get bindings too.

#include <algorithm>

#include "backend/interface/access_path.h"
#include "backend/interface/flatten.h"
#include "backend/interface/interface.h"
#include "backend/interface/resources.h"
#include "backend/interface/slot_allocator.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

using ir::AttributeKind;
using ir::Op;
using ir::Type;
using ir::Value;

// A resource or its counter, waiting for a slot.
struct Request {
  Value global;
  bool is_counter;
  std::optional<BindingSlot> slot;
};

class Binder {
 public:
  Binder(ir::Module& module, Interface& interface)
      : module_(module),
        interface_(interface),
        options_(module.compilation.options.bindings),
        flattener_(module, interface),
        has_counter_(module.globals.size()) {}

  void run() {
    collect_requests();
    if (options_.registers.empty()) {
      for (Request& request : requests_) request.slot = attribute_slot(request);
      for (Request& request : requests_) request.slot = request.slot ? request.slot : register_slot(request);
    } else {
      for (Request& request : requests_) request.slot = command_line_slot(request);
    }
    for (Request& request : requests_) request.slot = request.slot ? request.slot : automatic_slot(request);
    record_descriptors();
    bind_heaps();
    flattener_.redirect_uses();
    bind_counters_of_parts();
  }

 private:
  const ir::Declaration& declaration(Value global) const {
    return module_[module_.globals[global.index()].declaration];
  }
  Type type(Value global) const { return module_.globals[global.index()].type; }

  bool is_globals_block(Value global) const { return module_.text(declaration(global).name) == ir::kGlobalsName; }

  void collect_requests() {
    bool has_writable_buffers = false;
    counts_elements_ = options_.flatten_resource_arrays;
    for (uint32_t i = 0; i < module_.globals.size(); ++i) {
      const Value global = Value::global(i);
      if (!is_descriptor(module_, module_.globals[i])) continue;
      if (declaration(global).heap != ir::Heap::None) {
        heaps_.push_back(global);
        continue;
      }
      requests_.push_back({global, false});
      // In an effect, every possible counter gets a binding, so that all its shaders have the same layout.
      if ((is_effect(module_) ? may_have_counter : always_has_counter)(module_.types, type(global)))
        request_counter(global);
      has_writable_buffers = has_writable_buffers || may_have_counter(module_.types, type(global));
      // If any global is a struct of resources, DXC gives every resource array one binding per element.
      counts_elements_ = counts_elements_ || flattener_.splits(type(global));
    }
    if (!has_writable_buffers) return;
    for_each_counted_buffer([&](Value global) { request_counter(global); });
  }

  void request_counter(Value global) {
    if (has_counter_[global.index()]) return;
    has_counter_[global.index()] = true;
    requests_.push_back({global, true});
  }

  // An RWStructuredBuffer gets a counter when the counter is used, or when its handle is copied anywhere.
  template <typename Visit>
  void for_each_counted_buffer(Visit&& visit) const {
    const auto scan = [&](const ir::Body& body) {
      for (const ir::Instruction& user : body.instructions) {
        const bool uses_contents =
            user.op == Op::BufferData || user.op == Op::BufferLength || user.op == Op::BufferStride;
        for (const Value operand : body.operands(user)) {
          if (!operand.is_instruction() || body[operand].op != Op::Load) continue;
          if (!may_have_counter(module_.types, body[operand].type)) continue;
          if (uses_contents && !module_.find_decoration(body[operand].decorations, ir::DecorationKind::Declaration))
            continue;
          const Value root = access_path(body, body.operand(body[operand], 0)).root;
          if (!root.is_global() || module_.globals[root.index()].space != ir::Space::Descriptor) continue;
          if (declaration(root).heap == ir::Heap::None && !flattener_.splits(type(root))) visit(root);
        }
      }
    };
    if (module_.initialiser_function) scan(module_.functions[*module_.initialiser_function].body);
    for (const ir::Function& function : module_.functions) scan(function.body);
  }

  uint32_t count(const Request& request) const {
    return counts_elements_ && !request.is_counter ? flattener_.binding_count(type(request.global)) : 1;
  }

  uint32_t set_of(const ir::Declaration& resource) const {
    if (const ir::Attribute* binding = resource.find(AttributeKind::Binding)) {
      return binding->arguments.size() > 1 ? integer_argument(*binding, 1) : options_.default_space;
    }
    return resource.bound_register ? resource.bound_register->space.value_or(options_.default_space)
                                   : options_.default_space;
  }

  uint32_t shift(char register_class, uint32_t set) const {
    std::optional<uint32_t> for_set;
    std::optional<uint32_t> for_all;
    for (const BindingShift& candidate : options_.shifts) {
      if (candidate.register_class != register_class) continue;
      if (!candidate.space) for_all = candidate.shift;
      if (candidate.space == set) for_set = candidate.shift;
    }
    return for_all.value_or(for_set.value_or(0));
  }

  std::optional<BindingSlot> attribute_slot(const Request& request) {
    const ir::Declaration& resource = declaration(request.global);
    const ir::Attribute* binding =
        resource.find(request.is_counter ? AttributeKind::CounterBinding : AttributeKind::Binding);
    if (!binding) return std::nullopt;
    return slots_.reserve({set_of(resource), integer_argument(*binding)}, count(request));
  }

  std::optional<BindingSlot> register_slot(const Request& request) {
    // Effects ignore registers. Each stage has its own in Direct3D, so they would collide in one descriptor set.
    if (is_effect(module_)) return std::nullopt;
    const ir::Declaration& resource = declaration(request.global);
    if (request.is_counter || !resource.bound_register || !resource.bound_register->register_class) return std::nullopt;
    const char shifted_class =
        resource.find(AttributeKind::CombinedImageSampler) ? 't' : resource.bound_register->register_class;
    const uint32_t set = set_of(resource);
    return slots_.reserve({set, resource.bound_register->number + shift(shifted_class, set)}, count(request));
  }

  std::optional<BindingSlot> command_line_slot(const Request& request) {
    Diagnostics& diagnostics = module_.compilation.diagnostics;
    const ir::Declaration& resource = declaration(request.global);
    if (request.is_counter) return attribute_slot(request);
    if (is_globals_block(request.global)) {
      if (!options_.globals) diagnostics.report({}, msg::globals_need_binding);
      return std::nullopt;
    }
    if (!resource.bound_register || !resource.bound_register->register_class) {
      diagnostics.report(resource.location, msg::register_needed_for_binding(module_.text(resource.name)));
      return std::nullopt;
    }
    const ir::Register& wanted = *resource.bound_register;
    const uint32_t space = wanted.space.value_or(options_.default_space);
    for (const RegisterBinding& mapping : options_.registers) {
      if (mapping.register_class == wanted.register_class && mapping.register_number == wanted.number &&
          mapping.space == space) {
        return slots_.reserve(mapping.slot, count(request));
      }
    }
    diagnostics.report(resource.location, msg::register_not_bound(module_.text(resource.name), wanted.register_class,
                                                                  wanted.number, space));
    return std::nullopt;
  }

  std::optional<BindingSlot> automatic_slot(const Request& request) {
    if (options_.globals && is_globals_block(request.global)) return slots_.reserve(*options_.globals, 1);
    const uint32_t set = set_of(declaration(request.global));
    const uint32_t lowest = options_.shift_automatic && !request.is_counter
                                ? shift(register_class(module_.types, type(request.global)), set)
                                : 0;
    return slots_.allocate({set, lowest}, count(request));
  }

  void record_descriptors() {
    std::vector<Descriptor>& descriptors = interface_.descriptors;
    std::vector<uint32_t> positions(module_.globals.size());
    descriptors.reserve(requests_.size());
    for (const Request& request : requests_) {
      if (flattener_.splits(type(request.global))) {
        if (!request.is_counter) flattener_.split(request.global, *request.slot);
      } else if (request.is_counter) {
        descriptors[positions[request.global.index()]].counter = request.slot;
      } else {
        positions[request.global.index()] = static_cast<uint32_t>(descriptors.size());
        descriptors.push_back({request.global, *request.slot});
      }
    }
  }

  // All views of a heap share its one binding.
  void bind_heaps() {
    if (heaps_.empty()) return;
    if (options_.native_heaps) {
      for (const Value heap : heaps_) interface_.descriptors.push_back({.global = heap, .is_in_heap = true});
      return;
    }
    const auto slot_if = [&](std::optional<BindingSlot> given, auto&& is_needed_by) -> std::optional<BindingSlot> {
      if (std::ranges::none_of(heaps_, is_needed_by)) return std::nullopt;
      return given ? *given : slots_.allocate({options_.default_space, 0}, 1);
    };
    const auto holds_samplers = [&](Value heap) { return declaration(heap).heap == ir::Heap::Sampler; };
    const auto holds_counters = [&](Value heap) { return may_have_counter(module_.types, type(heap)); };
    const auto resources = slot_if(options_.resource_heap, [&](Value heap) { return !holds_samplers(heap); });
    const auto samplers = slot_if(options_.sampler_heap, holds_samplers);
    const auto counters = slot_if(options_.counter_heap, holds_counters);
    for (const Value heap : heaps_) {
      interface_.descriptors.push_back(
          {heap, holds_samplers(heap) ? *samplers : *resources, holds_counters(heap) ? counters : std::nullopt});
    }
  }

  // DXC gives no counters to the parts of a split global. They are bound last, so that all other bindings still match
  // DXC's.
  void bind_counters_of_parts() {
    const size_t declared_globals = has_counter_.size();
    if (module_.globals.size() == declared_globals) return;
    const auto uses_counter = [](const ir::Function& function) {
      return std::ranges::find(function.body.instructions, Op::CounterOf, &ir::Instruction::op) !=
             function.body.instructions.end();
    };
    if (std::ranges::none_of(module_.functions, uses_counter)) return;
    for (Descriptor& descriptor : interface_.descriptors) {
      if (descriptor.global.index() < declared_globals || !may_have_counter(module_.types, type(descriptor.global)))
        continue;
      descriptor.counter = slots_.allocate({descriptor.slot.set, 0}, 1);
    }
  }

  ir::Module& module_;
  Interface& interface_;
  const BindingOptions& options_;
  DescriptorFlattener flattener_;
  SlotAllocator slots_;
  std::vector<Request> requests_;
  std::vector<Value> heaps_;
  std::vector<bool> has_counter_;  // by global
  bool counts_elements_ = false;
};

// Lets a library client's callback change each binding.
void consult_resolver(const ir::Module& module, Interface& interface) {
  const BindingOptions& options = module.compilation.options.bindings;
  if (!options.resolver.resolve) return;
  for (Descriptor& descriptor : interface.descriptors) {
    if (descriptor.is_in_heap) continue;
    const ir::Global& global = module.globals[descriptor.global.index()];
    const ir::Declaration& declaration = module[global.declaration];
    const ir::Register written = declaration.bound_register.value_or(ir::Register{});
    BindingQuery query{module.text(declaration.name), written.register_class, written.number,
                       written.space.value_or(options.default_space), false};
    if (!written.register_class) {
      query.register_class = register_class(module.types, global.type);
      query.register_number.reset();
    }
    options.resolver.resolve(options.resolver.context, query, descriptor.slot);
    query.is_counter = true;
    if (descriptor.counter) options.resolver.resolve(options.resolver.context, query, *descriptor.counter);
  }
}

}  // namespace

void bind_descriptors(ir::Module& module, Interface& interface) {
  if (module.compilation.rules.binds_as_glslang) {
    bind_descriptors_as_glslang(module, interface);
  } else {
    Binder(module, interface).run();
  }
  consult_resolver(module, interface);
}

}  // namespace hlslc::backend
