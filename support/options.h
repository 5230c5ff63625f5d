#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hlslc {

namespace frontend {
struct Intrinsic;
}

enum class Stage : uint8_t {
  Vertex,
  Hull,
  Domain,
  Geometry,
  Pixel,
  Compute,
  Amplification,
  Mesh,
  BroadcastingNode,  // of a work graph, by how it is launched
  CoalescingNode,
  ThreadNode,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  // These two name only profiles. Their entry points have one of the stages above.
  Library,
  Effect,
};

constexpr bool is_node(Stage stage) { return stage >= Stage::BroadcastingNode && stage <= Stage::ThreadNode; }

struct Profile {
  Stage stage = Stage::Pixel;
  uint8_t major = 6;
  uint8_t minor = 0;  // 15 for lib_6_x

  constexpr bool at_least(int wanted_major, int wanted_minor) const {
    return major > wanted_major || (major == wanted_major && minor >= wanted_minor);
  }

  bool operator==(const Profile&) const = default;
};

enum class MatrixOrder : uint8_t { ColumnMajor, RowMajor };

// Which compiler's command line was given. It also selects that compiler's bindings, locations, names and language
// rules.
enum class Compatibility : uint8_t { Dxc, Glslc, Glslang };

// Which HLSL the source is written in.
struct Dialect {
  uint16_t version = 2021;                              // -HV; 202x is 2029
  bool native_16bit_types = false;                      // -enable-16bit-types
  bool backward_compatible = false;                     // -Gec
  bool legacy_macro_expansion = false;                  // -flegacy-macro-expansion
  bool ignores_line_directives = false;                 // -ignore-line-directives
  MatrixOrder matrix_order = MatrixOrder::ColumnMajor;  // -Zpr, -Zpc

  bool operator==(const Dialect&) const = default;
};

enum class Environment : uint8_t {
  Vulkan1_0,
  Vulkan1_1,
  Vulkan1_1Spirv1_4,
  Vulkan1_2,
  Vulkan1_3,
  Vulkan1_4,
  Universal1_5
};

enum class BufferLayout : uint8_t { Default, DirectX, OpenGl, Scalar };  // -fvk-use-*-layout

struct BindingSlot {
  uint32_t set = 0;
  uint32_t binding = 0;

  bool operator==(const BindingSlot&) const = default;
};

struct BindingShift {
  char register_class;            // b, t, s or u
  std::optional<uint32_t> space;  // none for "all"
  uint32_t shift;

  bool operator==(const BindingShift&) const = default;
};

struct RegisterBinding {
  char register_class;
  uint32_t register_number;
  uint32_t space;
  BindingSlot slot;

  bool operator==(const RegisterBinding&) const = default;
};

// Passed to a library client's callback for each resource, after the resource has been given its default slot.
struct BindingQuery {
  std::string_view name;
  char register_class;                      // b, t, s or u, as written or else as its type implies
  std::optional<uint32_t> register_number;  // if one is written
  uint32_t space;
  bool is_counter;
};

struct BindingResolver {
  void (*resolve)(void* context, const BindingQuery& query, BindingSlot& slot) = nullptr;  // may change `slot`
  void* context = nullptr;

  bool operator==(const BindingResolver&) const = default;
};

// The binding options of glslc and glslangValidator. Under them, only resources that are used get a binding.
struct GlslangBindings {
  enum class Kind : uint8_t { Sampler, Texture, Image, UniformBuffer, StorageBuffer, Uav };

  // `first` is added to register numbers, and is where automatic bindings start. A base for the resource's own set
  // overrides one for all sets.
  struct Base {
    Kind kind;
    std::optional<uint32_t> set;
    uint32_t first;

    bool operator==(const Base&) const = default;
  };

  std::vector<Base> bases;
  std::optional<uint32_t> set_for_all;  // --resource-set-binding SET
  bool automatic = false;               // without it, a resource with no register gets binding 0
  bool by_register_class = false;       // --hlsl-iomap: all of class t are Texture, and all of class u are Uav

  bool operator==(const GlslangBindings&) const = default;
};

struct BindingOptions {
  std::vector<BindingShift> shifts;          // -fvk-{b,t,s,u}-shift, in command-line order
  std::vector<RegisterBinding> registers;    // -fvk-bind-register, -vkbr
  std::optional<BindingSlot> globals;        // -fvk-bind-globals
  bool native_heaps = false;                 // -fspv-use-descriptor-heap
  std::optional<BindingSlot> resource_heap;  // -fvk-bind-resource-heap
  std::optional<BindingSlot> sampler_heap;   // -fvk-bind-sampler-heap
  std::optional<BindingSlot> counter_heap;   // -fvk-bind-counter-heap
  uint32_t default_space = 0;                // -auto-binding-space
  bool shift_automatic = false;              // -fvk-auto-shift-bindings
  bool flatten_resource_arrays = false;      // -fspv-flatten-resource-arrays
  bool preserve = false;                     // -fspv-preserve-bindings
  BindingResolver resolver;
  GlslangBindings glslang;  // under glslang's rules, `registers` match any space and are optional for each resource

  bool operator==(const BindingOptions&) const = default;
};

struct TargetOptions {
  Environment environment = Environment::Vulkan1_0;  // -fspv-target-env
  std::vector<std::string> extensions;               // -fspv-extension as written; empty allows DXC's default set
  BufferLayout layout = BufferLayout::Default;
  std::string entry_point_name;             // -fspv-entrypoint-name
  bool invert_y = false;                    // -fvk-invert-y
  bool reciprocal_position_w = false;       // -fvk-use-dx-position-w
  bool nonzero_base_instance = false;       // -fvk-support-nonzero-base-instance
  bool nonzero_base_vertex = false;         // -fvk-support-nonzero-base-vertex
  bool alphabetical_locations = false;      // -fvk-stage-io-order=alpha
  bool pack_locations = false;              // -pack-optimized
  bool depth_hint = true;                   // -fvk-disable-depth-hint
  bool preserve_interface = false;          // -fspv-preserve-interface
  bool reflection_decorations = false;      // -fspv-reflect
  bool vulkan_memory_model = false;         // -fspv-use-vulkan-memory-model
  bool maximal_reconvergence = false;       // -fspv-enable-maximal-reconvergence
  bool unknown_image_format = false;        // -fspv-use-unknown-image-format
  bool legacy_buffer_matrix_order = false;  // -fspv-use-legacy-buffer-matrix-order
  bool finite_math_only = false;            // -ffinite-math-only
  enum class Denormals : uint8_t { Any, Preserve, FlushToZero } denormals = Denormals::Any;  // -denorm

  bool operator==(const TargetOptions&) const = default;
};

// -Zi and -fspv-debug.
struct DebugOptions {
  bool file = false;
  bool source = false;
  bool line = false;
  bool tool = false;
  bool variables = false;     // scopes and variables, for "rich" and "vulkan"
  bool non_semantic = false;  // as NonSemantic.Shader.DebugInfo.100 ("vulkan"), not OpenCL.DebugInfo.100

  bool operator==(const DebugOptions&) const = default;
};

struct MacroDefinition {
  std::string name;
  std::string value;

  bool operator==(const MacroDefinition&) const = default;
};

enum class WarningLevel : uint8_t {
  Ignored,   // -Wno-NAME
  Enabled,   // -WNAME; -WX makes it an error
  NotError,  // -Wno-error=NAME
  Error,     // -Werror=NAME
};

struct WarningSetting {
  std::string name;
  WarningLevel level;

  bool operator==(const WarningSetting&) const = default;
};

struct WarningOptions {
  std::vector<WarningSetting> settings;  // in command-line order
  bool silent = false;                   // -no-warnings
  bool as_errors = false;                // -WX
  uint32_t error_limit = 20;             // -ferror-limit; 0 for none

  bool operator==(const WarningOptions&) const = default;
};

// -ffile-prefix-map
struct PathMapping {
  std::string from;
  std::string to;

  bool operator==(const PathMapping&) const = default;
};

// A function that a library exports, and the name that it is exported under.
struct Export {
  std::string name;
  std::string function;

  bool operator==(const Export&) const = default;
};

struct Options {
  Profile profile;
  std::string entry_point = "main";
  std::vector<MacroDefinition> defines;
  std::vector<std::string> undefines;  // of predefined macros, before `defines` apply
  std::vector<std::string> include_folders;
  Dialect dialect;
  BindingOptions bindings;
  TargetOptions target;
  DebugOptions debug;
  WarningOptions warnings;
  std::vector<PathMapping> path_mappings;
  Compatibility compatibility = Compatibility::Dxc;
  uint8_t optimisation_level = 3;
  bool ieee_strict = false;          // -Gis
  bool resources_may_alias = false;  // -res-may-alias
  bool strips_names = false;         // glslangValidator's -g0
  bool colours_listing = false;      // -Cc
  bool lists_offsets = false;        // -No
  bool only_shaders = false;         // -export-shaders-only
  std::optional<uint32_t> id_limit;  // -fspv-max-id
  std::vector<Export> exports;       // -exports; with none, a library exports all that it can
  bool validate = true;
  bool checks_unreachable_functions = true;
  bool only_checks = false;                                               // -fsyntax-only
  bool entry_point_is_optional = false;                                   // the same, without -E
  std::vector<const frontend::Intrinsic*>* lowered_intrinsics = nullptr;  // how the tests measure their coverage

  bool operator==(const Options&) const = default;
};

}  // namespace hlslc
