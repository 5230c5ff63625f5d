#include "backend/emit/module_emitter.h"

#include <algorithm>

#include "backend/emit/debug_info.h"
#include "backend/emit/function_emitter.h"
#include "backend/interface/execution_modes.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

class ModuleEmitter {
 public:
  ModuleEmitter(ir::Module& module, Interface& interface)
      : module_(module),
        interface_(interface),
        options_(module.compilation.options),
        diagnostics_(module.compilation.diagnostics),
        writer_(module, interface.features),
        types_(writer_),
        variables_(writer_, types_, interface),
        summaries_(module.functions.size()) {}

  std::vector<uint32_t> run() {
    request_features();
    std::optional<DebugInfo> debug_info;
    if (DebugInfo::is_wanted(options_)) debug_info.emplace(writer_, types_);
    if (!debug_info && !options_.strips_names)
      writer_.sources.instruction(spv::OpSource, {spv::SourceLanguageHLSL, source_version(options_)});
    emit_functions(debug_info ? &*debug_info : nullptr);
    interface_.used_globals = variables_.declared_globals();
    if (options_.bindings.preserve) declare_all_descriptors();
    for (uint32_t i = 0; i < module_.entry_points.size(); ++i) emit_entry_point(i);
    if (debug_info) debug_info->finish(variables_);
    return writer_.finish();
  }

 private:
  void request_features() {
    Features& features = interface_.features;
    if (options_.target.vulkan_memory_model) features.request_capability(spv::CapabilityVulkanMemoryModel);
    if (module_.entry_points.empty()) features.require(spv::CapabilityLinkage);
    for (const uint32_t capability : module_.requested_capabilities) features.request_capability(capability);
    for (const Symbol extension : module_.requested_extensions) features.request_extension(module_.text(extension));
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      const ir::Function& function = module_.functions[entry_point.source_function];
      types_.apply_attributes(module_[function.declaration], 0);
      for (const ir::DeclarationId parameter : function.parameters) types_.apply_attributes(module_[parameter], 0);
    }
  }

  void emit_functions(DebugInfo* debug_info) {
    std::vector<uint32_t> queue;
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      summaries_[entry_point.function] = {writer_.new_id(), entry_point.stage};
      queue.push_back(entry_point.function);
    }
    for (uint32_t i = 0; i < module_.functions.size(); ++i) {
      if (!module_.functions[i].exported) continue;
      summaries_[i].id = writer_.new_id();
      queue.push_back(i);
    }
    std::vector<bool> is_queued(summaries_.size());
    for (const uint32_t index : queue) is_queued[index] = true;
    FunctionEmitter emitter(writer_, types_, variables_, summaries_, debug_info);
    for (size_t next = 0; next < queue.size(); ++next) {
      const uint32_t index = queue[next];
      describe_function(module_.functions[index], summaries_[index].id);
      emitter.emit(index);
      for (const uint32_t callee : summaries_[index].callees) {
        if (!is_queued[callee]) queue.push_back(callee);
        is_queued[callee] = true;
      }
    }
  }

  void describe_function(const ir::Function& function, SpirvId id) {
    const std::string_view name = module_.text(function.name);
    writer_.name(id, name);
    types_.apply_attributes(module_[function.declaration], id);
    if (!function.exported) return;
    interface_.features.require(spv::CapabilityLinkage);
    writer_.decorations.open(spv::OpDecorate, {id, spv::DecorationLinkageAttributes})
        .add_string(name)
        .add(spv::LinkageTypeExport)
        .close();
  }

  void declare_all_descriptors() {
    const bool has_pixel_shader = std::ranges::any_of(
        module_.entry_points, [](const ir::EntryPoint& entry_point) { return entry_point.stage == Stage::Pixel; });
    for (const Descriptor& descriptor : interface_.descriptors) {
      if (descriptor.is_part || descriptor.has_combined_view || descriptor.is_in_heap) continue;
      const ir::Type resource = module_.types.without_arrays(module_.globals[descriptor.global.index()].type);
      if (!has_pixel_shader && module_.types[resource].kind == ir::TypeKind::Resource &&
          module_.types.resource_info(resource).dimension == ir::ImageDimension::Subpass) {
        continue;
      }
      Variable& variable = variables_.global(descriptor.global);
      if (descriptor.counter) variables_.counter(variable);
    }
  }

  // The combined summary of a function and all that it calls.
  FunctionSummary summarise(uint32_t function) const {
    FunctionSummary whole = summaries_[function];
    std::vector<bool> is_seen(whole.callees.empty() ? 0 : summaries_.size());
    for (size_t next = 0; next < whole.callees.size(); ++next) {
      if (is_seen[whole.callees[next]]) continue;
      is_seen[whole.callees[next]] = true;
      const FunctionSummary& callee = summaries_[whole.callees[next]];
      whole.callees.insert(whole.callees.end(), callee.callees.begin(), callee.callees.end());
      whole.variables.insert(whole.variables.end(), callee.variables.begin(), callee.variables.end());
      whole.restrictions.insert(whole.restrictions.end(), callee.restrictions.begin(), callee.restrictions.end());
      whole.first_derivative = whole.first_derivative ? whole.first_derivative : callee.first_derivative;
      whole.reads_quad = whole.reads_quad || callee.reads_quad;
    }
    return whole;
  }

  void emit_entry_point(uint32_t index) {
    const ir::EntryPoint& entry_point = module_.entry_points[index];
    EntryInterface& entry = interface_.entry_points[index];
    FunctionSummary whole = summarise(entry_point.function);
    for (const StageRestriction& restriction : whole.restrictions) {
      if (restriction.stages & stage_bit(entry_point.stage)) continue;
      diagnostics_.report(restriction.location, msg::stage_cannot(describe_stage(entry_point.stage),
                                                                  module_.text(entry_point.name), restriction.action));
    }
    // Declare even outputs that are never written, since the next stage may declare them as inputs.
    for (const StageVariable& variable : interface_.stage_variables) {
      const bool is_output = module_.globals[variable.global.index()].space == ir::Space::Output;
      if (variable.entry_point == index &&
          (is_output || options_.target.preserve_interface || is_node(entry_point.stage))) {
        whole.variables.push_back(&variables_.global(variable.global));
      }
    }
    if (options_.target.preserve_interface) {
      for (const ir::Value global : entry.built_in_globals) whole.variables.push_back(&variables_.global(global));
    }
    for (const ir::Value port : entry.node_ports) whole.variables.push_back(&variables_.global(port));
    require_at_most_one(whole, spv::StorageClassHitAttributeKHR, "report only one type of hit attributes");
    require_at_most_one(whole, spv::StorageClassPushConstant, "use only one block of push constants");
    if (stage_bit(entry_point.stage) & kWorkgroupStages) group_into_quads(entry, whole);

    Words& words = writer_.entry_points;
    words.open(spv::OpEntryPoint, {entry.execution_model, whole.id});
    words.add_string(exported_name(module_, entry_point));
    const SpirvId listing = writer_.new_id();
    for (Variable* variable : whole.variables) {
      if (variable->heap) variable = variable->heap;
      const bool is_stage_variable =
          variable->storage_class == spv::StorageClassInput || variable->storage_class == spv::StorageClassOutput;
      const bool is_new = std::exchange(variable->last_listed_by, listing) != listing;
      if (is_new && variable->id && (is_stage_variable || interface_.features.version() >= 4)) words.add(variable->id);
    }
    words.close();
    const SourceLocation where = module_[module_.functions[entry_point.source_function].declaration].location;
    for (const ir::ExecutionMode& mode : entry.modes) emit_mode(whole.id, mode, where);
  }

  void require_at_most_one(const FunctionSummary& entry, uint32_t storage_class, std::string_view action) const {
    const Variable* first = nullptr;
    for (const Variable* variable : entry.variables) {
      if (variable->storage_class != storage_class || variable == first) continue;
      if (!first) {
        first = variable;
        continue;
      }
      diagnostics_.report(module_[variable->declaration].location, msg::entry_point_can_only(action));
      return diagnostics_.report(module_[first->declaration].location, msg::note_other_use);
    }
  }

  // Adds the mode that groups a workgroup's threads into quads. Derivatives require it. Quad operations get it where it
  // is allowed, so that they use the same quads.
  void group_into_quads(EntryInterface& entry, const FunctionSummary& summary) {
    const Features& features = interface_.features;
    const bool is_allowed =
        features.allows(Extension::ComputeDerivatives) || features.allows(Extension::NvComputeDerivatives);
    if (!summary.first_derivative && !(summary.reads_quad && is_allowed)) return;
    const auto [x, y, z] = entry.workgroup_size;
    if (x % 4 == 0 && y == 1 && z == 1) return add_mode(module_, entry, spv::ExecutionModeDerivativeGroupLinearNV);
    if (x % 2 == 0 && y % 2 == 0) return add_mode(module_, entry, spv::ExecutionModeDerivativeGroupQuadsNV);
    if (!summary.first_derivative) return;
    diagnostics_.report(*summary.first_derivative, msg::derivative_group_shape);
  }

  void emit_mode(SpirvId function, const ir::ExecutionMode& mode, SourceLocation where) {
    interface_.features.require_mode(mode.mode, where);
    if (mode.operands_are_ids) interface_.features.require_version(2, "execution modes with id operands", where);
    SmallVector<uint32_t> operands{function, mode.mode};
    if (mode.node) operands.push_back(types_.node_name(mode.node));
    for (const ir::Value operand : mode.operands) {
      if (!mode.operands_are_ids) {
        operands.append(types_.literal(operand));
      } else {
        operands.push_back(operand.is_global() ? variables_.global(operand).id : types_.constant(operand));
      }
    }
    writer_.execution_modes.open(mode.operands_are_ids ? spv::OpExecutionModeId : spv::OpExecutionMode)
        .add(operands)
        .close();
  }

  ir::Module& module_;
  Interface& interface_;
  const Options& options_;
  Diagnostics& diagnostics_;
  ModuleWriter writer_;
  Types types_;
  Variables variables_;
  std::vector<FunctionSummary> summaries_;
};

}  // namespace

std::vector<uint32_t> emit_module(ir::Module& module, Interface& interface) {
  return ModuleEmitter(module, interface).run();
}

}  // namespace hlslc::backend
