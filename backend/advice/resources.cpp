#include "backend/interface/resources.h"

#include <algorithm>

#include "backend/advice/advice.h"
#include "ir/layout.h"
#include "ir/reach.h"
#include "support/messages/advice.h"
#include "support/small_vector.h"

namespace hlslc::backend {
namespace {

constexpr uint64_t kMostGroupSharedBytes = 32768;
constexpr uint32_t kMostPushConstantBytes = 256;

class ResourceAdvisor {
 public:
  ResourceAdvisor(ir::Module& module, const Interface& interface)
      : module_(module), interface_(interface), diagnostics_(module.compilation.diagnostics) {}

  // A library's entry points may belong to different pipelines, so each is judged by what it uses itself.
  void run() {
    if (module_.entry_points.size() == 1) return check(module_.entry_points[0], interface_.used_globals);
    for (const ir::EntryPoint& entry_point : module_.entry_points)
      check(entry_point, globals_used_by(module_, entry_point.function));
  }

 private:
  void check(const ir::EntryPoint& entry_point, const std::vector<bool>& used) {
    check_bindings(used);
    check_memory(entry_point, used);
  }

  void check_bindings(const std::vector<bool>& used) const {
    SmallVector<const Descriptor*, 32> present;
    for (const Descriptor& descriptor : interface_.descriptors) {
      const uint32_t index = descriptor.global.index();
      if (index < used.size() && used[index] && !descriptor.is_in_heap) present.push_back(&descriptor);
    }
    const auto slot = [](const Descriptor* item) { return uint64_t{item->slot.set} << 32 | item->slot.binding; };
    std::ranges::sort(present, {}, [&](const Descriptor* item) { return std::pair(slot(item), item); });
    // A binding has one type, so a few of the descriptors before this one are enough to compare with.
    constexpr size_t kMostCompared = 8;
    for (size_t i = 1; i < present.size(); ++i) {
      for (size_t back = 1; back <= std::min(i, kMostCompared) && slot(present[i - back]) == slot(present[i]); ++back) {
        if (report_conflict(*present[i], *present[i - back])) break;
      }
    }
  }

  bool report_conflict(const Descriptor& later, const Descriptor& earlier) const {
    const ir::Global& a = module_.globals[later.global.index()];
    const ir::Global& b = module_.globals[earlier.global.index()];
    const auto a_info = resource_info(module_.types, a.type);
    const auto b_info = resource_info(module_.types, b.type);
    // Bindless arrays of any types may share a binding of mutable descriptors.
    const auto is_array = [&](const ir::Global& global) {
      return module_.types[global.type].kind == ir::TypeKind::Array;
    };
    if (!a_info || !b_info || (is_array(a) && is_array(b) && !have_other_registers(a, b))) return false;
    const ir::Declaration& first = module_[a.declaration];
    const ir::Declaration& second = module_[b.declaration];
    const std::string_view a_type = descriptor_type(*a_info, first);
    const std::string_view b_type = descriptor_type(*b_info, second);
    const auto [set, binding] = later.slot;
    if (a_type == b_type) {
      if (!have_other_registers(a, b)) return false;
      diagnostics_.report(first.location, msg::binding_of_two_registers(module_.text(first.name),
                                                                        module_.text(second.name), binding, set));
    } else {
      if (fits_combined_sampler(a_type) && fits_combined_sampler(b_type)) return false;
      diagnostics_.report(first.location, msg::binding_of_two_types(module_.text(first.name), module_.text(second.name),
                                                                    binding, set, a_type, b_type));
    }
    diagnostics_.report(second.location,
                        msg::note_binding_shared(module_.text(second.name), register_class(module_.types, a.type)));
    return true;
  }

  // Whether only the mapping of registers put the two together. Direct3D keeps them apart.
  bool have_other_registers(const ir::Global& a, const ir::Global& b) const {
    const auto placed_by = [&](const ir::Global& global) -> char {
      const ir::Declaration& declaration = module_[global.declaration];
      if (!declaration.bound_register || declaration.find(ir::AttributeKind::Binding)) return 0;
      return declaration.find(ir::AttributeKind::CombinedImageSampler) ? '\0'
                                                                       : declaration.bound_register->register_class;
    };
    return placed_by(a) && placed_by(b) && placed_by(a) != placed_by(b);
  }

  void check_memory(const ir::EntryPoint& entry_point, const std::vector<bool>& used) {
    uint64_t total = 0;
    uint32_t largest = 0;
    SourceLocation where;
    for (uint32_t i = 0; i < used.size(); ++i) {
      const ir::Global& global = module_.globals[i];
      if (global.space == ir::Space::PushConstant && used[i]) check_push_constants(global);
      if (global.space != ir::Space::Workgroup || !used[i]) continue;
      const uint32_t size = ir::LayoutEngine(module_, ir::kNaturalLayout).layout(global.type).size;
      total += size;
      if (size > largest) where = module_[global.declaration].location;
      largest = std::max(largest, size);
    }
    if (total <= kMostGroupSharedBytes) return;
    diagnostics_.report(where,
                        msg::groupshared_too_large(module_.text(entry_point.name), total, kMostGroupSharedBytes));
  }

  void check_push_constants(const ir::Global& global) {
    const uint32_t size = ir::LayoutEngine(module_, ir::BufferClass::Storage).layout(global.type).size;
    if (size <= kMostPushConstantBytes) return;
    const ir::Declaration& declaration = module_[global.declaration];
    diagnostics_.report(declaration.location, msg::push_constants_too_large(module_.text(declaration.name), size));
  }

  ir::Module& module_;
  const Interface& interface_;
  Diagnostics& diagnostics_;
};

}  // namespace

void advise_on_resources(ir::Module& module, const Interface& interface) { ResourceAdvisor(module, interface).run(); }

}  // namespace hlslc::backend
