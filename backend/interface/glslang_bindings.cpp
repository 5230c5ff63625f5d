// Assigns bindings as glslang does. Explicit registers are reserved first. Then the other resources that the code
// refers to take the first free bindings, in source order.

#include "backend/interface/access_path.h"
#include "backend/interface/flatten.h"
#include "backend/interface/resources.h"
#include "backend/interface/slot_allocator.h"

namespace hlslc::backend {
namespace {

using ir::Op;
using ir::ResourceKind;
using ir::Value;
using Kind = GlslangBindings::Kind;

class GlslangBinder {
 public:
  GlslangBinder(ir::Module& module, Interface& interface)
      : module_(module),
        descriptors_(interface.descriptors),
        options_(module.compilation.options.bindings),
        flattener_(module, interface) {}

  void run() {
    add_descriptors();
    flattener_.redirect_uses();
    find_uses();
    for (size_t i = 0; i < descriptors_.size(); ++i) {
      Descriptor& descriptor = descriptors_[i];
      const Use use = uses_[descriptor.global.index()];
      if (!is_placed_[i] && use.contents) descriptor.slot = allocate(descriptor.global, descriptor.slot.set);
      if (!use.counter) continue;
      const ir::Attribute* binding = declaration(descriptor.global).find(ir::AttributeKind::CounterBinding);
      descriptor.counter = binding ? slots_.reserve({descriptor.slot.set, integer_argument(*binding)}, 1)
                                   : allocate(descriptor.global, descriptor.slot.set);
    }
  }

 private:
  struct Use {
    bool contents = false;
    bool counter = false;
  };

  const ir::Declaration& declaration(Value global) const {
    return module_[module_.globals[global.index()].declaration];
  }
  ir::Type type(Value global) const { return module_.globals[global.index()].type; }

  Kind kind_of(Value global) const {
    const ir::ResourceInfo info =
        resource_info(module_.types, type(global)).value_or(ir::ResourceInfo{ResourceKind::Image});
    if (info.kind == ResourceKind::Sampler) return Kind::Sampler;
    if (info.kind == ResourceKind::ConstantBuffer) return Kind::UniformBuffer;
    if (options_.glslang.by_register_class) return info.writable ? Kind::Uav : Kind::Texture;
    if (info.kind != ResourceKind::Image) return Kind::StorageBuffer;
    return info.writable ? Kind::Image : Kind::Texture;
  }

  uint32_t base(Value global, uint32_t set) const {
    std::optional<uint32_t> for_set;
    uint32_t for_all = 0;
    for (const GlslangBindings::Base& candidate : options_.glslang.bases) {
      if (candidate.kind != kind_of(global)) continue;
      if (!candidate.set) for_all = candidate.first;
      if (candidate.set == set) for_set = candidate.first;
    }
    return for_set.value_or(for_all);
  }

  uint32_t set_of(const ir::Declaration& resource) const {
    const ir::Attribute* binding = resource.find(ir::AttributeKind::Binding);
    if (binding && binding->arguments.size() > 1) return integer_argument(*binding, 1);
    if (resource.bound_register && resource.bound_register->space) return *resource.bound_register->space;
    return options_.glslang.set_for_all.value_or(0);
  }

  std::optional<BindingSlot> written_slot(Value global) const {
    const ir::Declaration& resource = declaration(global);
    const uint32_t set = set_of(resource);
    if (const ir::Attribute* binding = resource.find(ir::AttributeKind::Binding)) {
      return BindingSlot{set, base(global, set) + integer_argument(*binding)};
    }
    if (!resource.bound_register || !resource.bound_register->register_class) return std::nullopt;
    const ir::Register& written = *resource.bound_register;
    BindingSlot slot{set, written.number};
    for (const RegisterBinding& mapping : options_.registers) {
      if (mapping.register_class == written.register_class && mapping.register_number == written.number)
        slot = mapping.slot;
    }
    return BindingSlot{slot.set, base(global, slot.set) + slot.binding};
  }

  BindingSlot allocate(Value global, uint32_t set) {
    return options_.glslang.automatic ? slots_.allocate({set, base(global, set)}, 1) : BindingSlot{set, 0};
  }

  void add_descriptors() {
    const size_t declared = module_.globals.size();
    for (uint32_t i = 0; i < declared; ++i) {
      if (!is_descriptor(module_, module_.globals[i])) continue;
      const Value global = Value::global(i);
      const std::optional<BindingSlot> written = written_slot(global);
      const BindingSlot slot = written.value_or(BindingSlot{set_of(declaration(global)), 0});
      const bool splits = flattener_.splits(type(global));
      if (splits) {
        flattener_.split(global, slot);
      } else {
        descriptors_.push_back({global, slot});
      }
      if (written) slots_.reserve(slot, splits ? flattener_.binding_count(type(global)) : 1);
      is_placed_.resize(descriptors_.size(), written.has_value());
    }
  }

  void find_uses() {
    uses_.resize(module_.globals.size());
    for (const ir::Function& function : module_.functions) {
      const ir::Body& body = function.body;
      for (const ir::Instruction& user : body.instructions) {
        for (const Value operand : body.operands(user)) note_use(body, user, operand);
      }
    }
  }

  // A handle that is passed on, rather than just read, is assumed to have its counter used.
  void note_use(const ir::Body& body, const ir::Instruction& user, Value operand) {
    if (operand.is_global()) {
      if (!may_have_counter(module_.types, type(operand))) uses_[operand.index()].contents = true;
      return;
    }
    if (!operand.is_instruction() || body[operand].op != Op::Load ||
        !may_have_counter(module_.types, body[operand].type))
      return;
    const Value root = access_path(body, body.operand(body[operand], 0)).root;
    if (!root.is_global()) return;
    Use& use = uses_[root.index()];
    use.contents = use.contents || user.op != Op::CounterOf;
    use.counter =
        use.counter || (user.op != Op::BufferData && user.op != Op::BufferLength && user.op != Op::BufferStride);
  }

  ir::Module& module_;
  std::vector<Descriptor>& descriptors_;
  const BindingOptions& options_;
  DescriptorFlattener flattener_;
  SlotAllocator slots_;
  std::vector<bool> is_placed_;  // by descriptor
  std::vector<Use> uses_;        // by global
};

}  // namespace

void bind_descriptors_as_glslang(ir::Module& module, Interface& interface) { GlslangBinder(module, interface).run(); }

}  // namespace hlslc::backend
