#pragma once

#include <optional>
#include <vector>

#include "backend/interface/semantics.h"
#include "backend/linkage.h"
#include "backend/spirv/features.h"
#include "ir/module.h"

namespace hlslc::backend {

// One binding: a resource, or an array of them.
struct Descriptor {
  ir::Value global;
  BindingSlot slot;
  std::optional<BindingSlot> counter;
  bool is_part = false;            // of a struct or a flattened array
  bool has_combined_view = false;  // a sampler used by the tex2D family: a combined descriptor shares its binding
  bool is_in_heap = false;         // a view of a native descriptor heap, which has no slot
};

struct StageDecorations {
  bool flat : 1 = false;
  bool no_perspective : 1 = false;
  bool centroid : 1 = false;
  bool sample : 1 = false;
  bool patch : 1 = false;
  bool per_primitive : 1 = false;
  bool per_vertex : 1 = false;

  bool operator==(const StageDecorations&) const = default;
};

// An Input or Output variable of one entry point.
struct StageVariable {
  ir::Value global;
  uint32_t entry_point;
  std::string_view semantic;
  uint32_t built_in = kNoBuiltIn;
  std::optional<uint32_t> location;
  uint32_t component = 0;
  std::optional<uint32_t> blend_index;
  std::optional<uint32_t> stream;
  std::optional<uint32_t> task_offset;  // of a member of an SPV_NV_mesh_shader payload
  StageDecorations decorations;
};

// One leaf of an entry point's inputs or outputs: a parameter, result or field that is not a struct.
struct Varying {
  ir::Type type;  // as declared, for one vertex
  ir::DeclarationId declaration;
  uint32_t port;
  uint32_t vertex_count;  // 0 unless its variable has an element for each vertex or primitive
  std::string_view semantic;
  const SystemValue* meaning;
  uint32_t built_in;
  ir::Modifiers modifiers;  // with those of the parameter and structs around it
  ir::Value global;         // none for a helper-lane query, or an input that nothing writes
  uint32_t stream = 0;
  uint32_t first_scalar = 0;  // in the array of clip or cull distances
};

inline bool is_output(const Varying& varying) { return (varying.port & port::Outputs) != 0; }

// A parameter or result, as the range of varyings that its type flattens to.
struct Bundle {
  ir::Type type;  // for one vertex
  uint32_t vertex_count = 0;
  uint32_t first_varying = 0;
};

// A stream or a mesh output. The user's function gets a placeholder global, whose uses are rewritten after inlining.
struct DeferredOutput {
  ir::Value stand_in;
  Bundle bundle;
  std::optional<uint32_t> stream;  // where a geometry shader has several
};

struct EntryInterface {
  uint32_t execution_model = 0;
  std::vector<ir::ExecutionMode> modes;
  uint32_t workgroup_size[3] = {};
  std::vector<ir::Value> built_in_globals;  // the built-ins declared by inline SPIR-V that its code uses
  std::vector<ir::Value> node_ports;        // a global handle for each input and output of a node
  uint32_t first_varying = 0;
  uint32_t varying_count = 0;
};

// A module's bindings, stage variables and entry points, which are fixed before optimisation.
struct Interface {
  explicit Interface(Compilation& compilation) : features(compilation) {}

  Features features;
  Linkage* linkage = nullptr;
  std::vector<Descriptor> descriptors;
  std::vector<StageVariable> stage_variables;
  std::vector<Varying> varyings;
  std::vector<DeferredOutput> deferred_outputs;
  std::vector<EntryInterface> entry_points;  // parallel to the module's
  std::vector<ir::Value> compared_as_bits;   // groupshared variables that hold their floats as uints, for atomics
  std::vector<bool> used_globals;            // filled in by the emitter
};

inline uint32_t integer_argument(const ir::Attribute& attribute, size_t index = 0) {
  return static_cast<uint32_t>(attribute.arguments[index].integer);
}

// A number in a node's attribute, as a specialisation constant's global or a u32 constant.
inline ir::Value node_operand(ir::Module& module, const ir::AttributeArgument& argument) {
  return argument.value.is_global() ? argument.value : module.constants.uint32(static_cast<uint32_t>(argument.integer));
}

inline bool is_effect(const ir::Module& module) { return module.compilation.options.profile.stage == Stage::Effect; }

// The steps of Backend::build_interface, in order.
void bind_descriptors(ir::Module& module, Interface& interface);
void bind_descriptors_as_glslang(ir::Module& module, Interface& interface);
void check_resources(const ir::Module& module);
void build_entry_points(ir::Module& module, Interface& interface);

// Lowers what can be resolved only after inlining: streams, mesh outputs, task payloads, inputs read at another
// position or vertex, samplers used by the tex2D family, and descriptor arrays of several dimensions.
void lower_after_inlining(ir::Module& module, Interface& interface);

}  // namespace hlslc::backend
