#include "driver/options/flag_parser.h"
#include "support/messages/driver.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

using enum Flag::Form;

void set_profile(FlagParser& p) {
  const std::string_view text = p.value();
  const std::optional<Profile> profile = parse_profile(text);
  if (!profile && !text.empty()) {
    p.error(msg::unknown_profile(text));
  }
  p.options.profile = profile.value_or(Profile{});
  p.given.profile = profile.has_value();
}

void set_language_version(FlagParser& p) {
  p.options.dialect.version =
      p.choice<uint16_t>({{"2016", 2016}, {"2017", 2017}, {"2018", 2018}, {"2021", 2021}, {"202x", 2029}});
  p.given.language_version = true;
}

void set_environment(FlagParser& p) {
  using enum Environment;
  p.options.target.environment = p.choice<Environment>({{"vulkan1.0", Vulkan1_0},
                                                        {"vulkan1.1", Vulkan1_1},
                                                        {"vulkan1.1spirv1.4", Vulkan1_1Spirv1_4},
                                                        {"vulkan1.2", Vulkan1_2},
                                                        {"vulkan1.3", Vulkan1_3},
                                                        {"vulkan1.4", Vulkan1_4},
                                                        {"universal1.5", Universal1_5}});
}

void set_denormals(FlagParser& p) {
  using Denormals = TargetOptions::Denormals;
  p.options.target.denormals = p.choice<Denormals>(
      {{"any", Denormals::Any}, {"preserve", Denormals::Preserve}, {"ftz", Denormals::FlushToZero}});
}

void add_debug_information(FlagParser& p) {
  enum : uint8_t { kFile = 1, kSource = 2, kLine = 4, kTool = 8, kVariables = 16, kNonSemantic = 32 };
  constexpr int kRich = kFile | kLine | kVariables;
  const int parts = p.choice<int>({{"file", kFile},
                                   {"source", kFile | kSource},
                                   {"line", kFile | kSource | kLine},
                                   {"tool", kTool},
                                   {"rich", kRich},
                                   {"rich-with-source", kRich | kSource},
                                   {"vulkan", kRich | kNonSemantic},
                                   {"vulkan-with-source", kRich | kNonSemantic | kSource},
                                   {"vulkan-with-source-test", kRich | kNonSemantic | kSource}});
  DebugOptions& debug = p.options.debug;
  debug.file |= (parts & kFile) != 0;
  debug.source |= (parts & kSource) != 0;
  debug.line |= (parts & kLine) != 0;
  debug.tool |= (parts & kTool) != 0;
  debug.variables |= (parts & kVariables) != 0;
  debug.non_semantic |= (parts & kNonSemantic) != 0;
  p.given.debug_selection = true;
}

// Given several layouts, DXC prefers DirectX, then OpenGL, then scalar. The enumerators are in that order.
template <BufferLayout kLayout>
void choose_layout(FlagParser& p) {
  BufferLayout& layout = p.options.target.layout;
  if (layout == BufferLayout::Default || kLayout < layout) layout = kLayout;
}

void add_shift(FlagParser& p) {
  BindingShift shift{p.flag_name()[std::string_view("-fvk-").size()], std::nullopt, p.number()};
  if (same_but_for_case(p.peek().value_or(""), "all")) {
    p.value();
  } else {
    shift.space = p.number();
  }
  p.options.bindings.shifts.push_back(shift);
}

BindingSlot read_slot(FlagParser& p) {
  const uint32_t binding = p.number();
  return {p.number(), binding};
}

void bind_register(FlagParser& p) {
  const std::string_view name = p.value();
  const char register_class = name.empty() ? '\0' : to_ascii_lower(name[0]);
  const std::optional<uint32_t> number = name.empty() ? std::nullopt : parse_decimal(name.substr(1));
  if (!name.empty() && (!number || std::string_view("btsu").find(register_class) == name.npos)) {
    p.error(msg::bad_register_option(p.flag_name(), name));
  }
  const uint32_t space = p.number();
  p.options.bindings.registers.push_back({register_class, number.value_or(0), space, read_slot(p)});
}

void add_exports(FlagParser& p) {
  for (std::string_view list = p.value(); !list.empty();) {
    const std::string item(take_until(list, ';'));
    const size_t equals = item.find('=');
    for (std::string_view names = std::string_view(item).substr(0, equals); !names.empty();) {
      const std::string name(take_until(names, ','));
      p.options.exports.push_back({name, equals == std::string::npos ? name : item.substr(equals + 1)});
    }
  }
}

void set_warning(FlagParser& p) {
  constexpr Choice<WarningLevel> kPrefixes[] = {
      {"no-error=", WarningLevel::NotError}, {"no-error-", WarningLevel::NotError}, {"error=", WarningLevel::Error},
      {"error-", WarningLevel::Error},       {"no-", WarningLevel::Ignored},        {"", WarningLevel::Enabled}};
  const std::string_view text = p.value();
  for (const auto& [prefix, level] : kPrefixes) {
    if (text.starts_with(prefix))
      return p.options.warnings.settings.push_back({std::string(text.substr(prefix.size())), level});
  }
}

void preprocess_only(FlagParser& p) {
  p.line.products.only_preprocess = true;
  if (p.peek() && !p.peek()->starts_with('-')) p.given.input_after_preprocess = p.given.inputs.size();
}

void set_encoding(FlagParser& p) {
  using enum TextEncoding;
  constexpr Choice<TextEncoding> kEncodings[] = {
      {"utf8", Utf8}, {"utf16", Utf16}, {"utf32", Utf32}, {"wide", kWideText}};
  const std::string_view name = p.value();
  const auto* found = std::ranges::find_if(kEncodings, [&](auto known) { return same_but_for_case(known.name, name); });
  if (found == std::end(kEncodings))
    return p.error(msg::bad_option_value(p.flag_name(), "utf8, utf16, utf32 or wide", name));
  p.line.encoding = found->value;
  p.line.flags.back().only_for_program = found->value != Utf8;
}

void set_id_limit(FlagParser& p) {
  const std::string_view text = p.value();
  const char* last = text.data() + text.size();
  uint32_t limit = 0;
  const auto [end, error] = std::from_chars(text.data() + (text.starts_with("0x") ? 2 : 0), last, limit, 16);
  if (error != std::errc{} || end != last) p.error(msg::bad_option_hexadecimal(p.flag_name(), text));
  p.options.id_limit = limit;
}

void trace_times(FlagParser& p) {
  const std::string_view path = p.value();
  p.line.outputs.time_trace = path.empty() ? "-" : path;
}

void refuse_dxil_option(FlagParser& p) { p.error(msg::option_only_for_dxil(p.flag_name())); }

void refuse_dxil_file(FlagParser& p) {
  p.value();
  refuse_dxil_option(p);
}

// For flags that `finish` looks up by name, and that need no action while parsing.
void decide_later(FlagParser&) {}

constexpr Flag kFlags[] = {
    {Heading, "", "", "Input"},
    {Short, "-T", "PROFILE", "Stage and shader model, as in ps_6_0 or lib_6_3", set_profile},
    {Short, "-E", "NAME", "Entry point (main by default)", [](FlagParser& p) { p.options.entry_point = p.value(); }},
    {Short, "-D", "NAME[=VALUE]", "Define a macro", [](FlagParser& p) { p.define_macro(p.value()); }},
    {Short, "-I", "FOLDER", "Search this folder for includes", [](FlagParser& p) { p.add_include_folder(p.value()); }},

    {Heading, "", "", "Output ('-' is standard output; with none, the listing goes there)"},
    {Short, "-Fo", "FILE", "Write the SPIR-V module", [](FlagParser& p) { p.line.outputs.module = p.path(); },
     kOnlyForProgram},
    {Short, "-Fc", "FILE", "Write its assembly listing", [](FlagParser& p) { p.line.outputs.listing = p.path(); },
     kOnlyForProgram},
    {Short, "-Fh", "FILE", "Write it as an array in a C header",
     [](FlagParser& p) { p.line.outputs.header = p.path(); }, kOnlyForProgram},
    {Short, "-Vn", "NAME", "Name of that array (g_ENTRY by default)",
     [](FlagParser& p) { p.line.header_variable = p.value(); }, kOnlyForProgram},
    {Short, "-Fe", "FILE", "Write errors and warnings here", [](FlagParser& p) { p.line.outputs.messages = p.path(); },
     kOnlyForProgram},
    {Switch, "-P", "", "Only preprocess, to -Fi, -Fo or INPUT.i", preprocess_only},
    {Short, "-Fi", "FILE", "Where -P writes", [](FlagParser& p) { p.line.outputs.preprocessed = p.path(); },
     kOnlyForProgram},
    {Long, "-Po", "FILE", "The same as -P -Fi FILE",
     [](FlagParser& p) {
       p.line.products.only_preprocess = true;
       p.line.outputs.preprocessed = p.path();
     },
     kOnlyForProgram},
    {Switch, "-MD", "", "Also write a Make rule of the files read, to -MF or OUTPUT.d",
     [](FlagParser& p) { p.given.dependencies = true; }, kOnlyForProgram},
    {Switch, "-M", "", "Write only that rule, to -MF or standard output",
     [](FlagParser& p) { p.given.only_dependencies = true; }, kOnlyForProgram},
    {Short, "-MF", "FILE", "Where the rule goes", [](FlagParser& p) { p.line.outputs.dependencies = p.path(); },
     kOnlyForProgram},
    {Short, "-MT", "TARGET", "The rule's target", [](FlagParser& p) { p.line.dependency_target = p.value(); },
     kOnlyForProgram},
    {Switch, "-Cc", "", "Colour the listing", [](FlagParser& p) { p.options.colours_listing = true; }, kOnlyForProgram},
    {Switch, "-No", "", "Add byte offsets to the listing", [](FlagParser& p) { p.options.lists_offsets = true; },
     kOnlyForProgram},
    {Switch, "-H -Vi", "", "List the included files", [](FlagParser& p) { p.line.shows_includes = true; },
     kOnlyForProgram},
    {Long, "-encoding", "NAME", "Of text files, and sources without a byte-order mark: utf8, utf16, utf32 or wide",
     set_encoding},
    {Optional, "-ftime-trace", "FILE", "Write the phases' times as a Chrome trace", trace_times, kOnlyForProgram},
    {Long, "-ftime-trace-granularity", "N", "Leave out those of under N microseconds",
     [](FlagParser& p) { p.line.shortest_traced_microseconds = p.number(); }, kOnlyForProgram},

    {Heading, "", "", "Language"},
    {Short, "-HV", "YEAR", "HLSL version: 2016, 2017, 2018 or 2021 (the default)", set_language_version},
    {Switch, "-enable-16bit-types", "", "Make half 16 bits wide and add the 16-bit types",
     [](FlagParser& p) { p.options.dialect.native_16bit_types = true; }},
    {Switch, "-Zpc", "", "Matrices are column-major (the default)", [](FlagParser& p) { p.given.column_major = true; }},
    {Switch, "-Zpr", "", "Matrices are row-major", [](FlagParser& p) { p.given.row_major = true; }},
    {Switch, "-Gec", "", "Accept Direct3D 9's forms",
     [](FlagParser& p) { p.options.dialect.backward_compatible = true; }},
    {Switch, "-flegacy-macro-expansion", "", "Expand the operands of ## first, as FXC does",
     [](FlagParser& p) { p.options.dialect.legacy_macro_expansion = true; }},
    {Switch, "-ignore-line-directives", "", "Keep the real file names and lines in spite of #line",
     [](FlagParser& p) { p.options.dialect.ignores_line_directives = true; }},

    {Heading, "", "", "Warnings"},
    {Switch, "-WX -Werror", "", "Make warnings errors", [](FlagParser& p) { p.options.warnings.as_errors = true; }},
    {Switch, "-WX- -Wno-error", "", "Undo that", [](FlagParser& p) { p.options.warnings.as_errors = false; }},
    {Switch, "-no-warnings -w", "", "Show no warnings", [](FlagParser& p) { p.options.warnings.silent = true; }},
    {Prefix, "-W", "[no-][error=]NAME", "Show or hide a warning, or make it an error or not", set_warning},
    {Switch, "-fdiagnostics-show-option -fno-diagnostics-show-option", "",
     "Show (the default) or hide each warning's name",
     [](FlagParser& p) { p.line.shows_warning_names = !p.flag_name().starts_with("-fno"); }},
    {Switch, "-fdiagnostics-parseable-fixits", "", "Also list each fix for tools, as Clang does",
     [](FlagParser& p) { p.line.lists_fixes = true; }},
    {Switch, "-Qunused-arguments", "", "Do not warn of options that have no effect", decide_later},

    {Heading, "", "", "Optimisation and checking"},
    {Switch, "-O0 -Od -fcgl", "", "Only legalise", [](FlagParser& p) { p.options.optimisation_level = 0; }},
    {Switch, "-O1 -O2 -O3", "", "Optimise (the default)",
     [](FlagParser& p) { p.options.optimisation_level = static_cast<uint8_t>(p.flag_name().back() - '0'); }},
    {Long, "-Oconfig", "PASS,...", "Optimise in place of these passes of spirv-opt", configure_optimiser},
    {Switch, "-Odump", "", "List the optimiser's passes that run, and write no other output",
     [](FlagParser& p) { p.line.lists_passes = true; }, kOnlyForProgram},
    {Switch, "-fspv-print-all", "", "Print the IR after each pass on standard error",
     [](FlagParser& p) { p.line.dumps_to_errors = true; }, kOnlyForProgram},
    {Switch, "-Gis", "", "Treat all arithmetic as precise", [](FlagParser& p) { p.options.ieee_strict = true; }},
    {Switch, "-ffinite-math-only -fno-finite-math-only", "", "Assume, or do not, that there is no NaN or infinity",
     [](FlagParser& p) { p.options.target.finite_math_only = !p.flag_name().starts_with("-fno"); }},
    {Long, "-denorm", "MODE", "32-bit denormals: any (the default), preserve or ftz", set_denormals},
    {Switch, "-res-may-alias", "", "Assume that resources may share memory",
     [](FlagParser& p) { p.options.resources_may_alias = true; }},
    {Switch, "-Vd", "", "Do not validate the module", [](FlagParser& p) { p.options.validate = false; }},
    {Switch, "-Zi", "", "Add file, source and line information, unless -fspv-debug chooses",
     [](FlagParser& p) { p.given.debug = true; }},
    {Long, "-fspv-debug", "KIND", "Add file, source, line, tool, or rich or vulkan [-with-source]",
     add_debug_information},
    {Switch, "-Qstrip-debug", "", "Cancel -Zi and -fspv-debug", [](FlagParser& p) { p.given.strips_debug = true; }},

    {Heading, "", "", "Target"},
    {Long, "-fspv-target-env", "NAME", "vulkan1.0 (the default) to vulkan1.4, vulkan1.1spirv1.4 or universal1.5",
     set_environment},
    {Long, "-fspv-extension", "NAME", "Allow only the extensions so named; KHR stands for all of Khronos's",
     [](FlagParser& p) { p.options.target.extensions.emplace_back(p.value()); }},
    {Long, "-fspv-entrypoint-name", "NAME", "The entry point's name in the module",
     [](FlagParser& p) { p.options.target.entry_point_name = p.value(); }},
    {Switch, "-fspv-use-vulkan-memory-model", "", "Use the Vulkan memory model",
     [](FlagParser& p) { p.options.target.vulkan_memory_model = true; }},
    {Switch, "-fspv-enable-maximal-reconvergence", "", "Ask for maximal reconvergence",
     [](FlagParser& p) { p.options.target.maximal_reconvergence = true; }},
    {Switch, "-fspv-use-unknown-image-format", "", "Do not guess the formats of storage images",
     [](FlagParser& p) { p.options.target.unknown_image_format = true; }},
    {Switch, "-fspv-reflect", "", "Add semantics, counters and HLSL types as decorations",
     [](FlagParser& p) { p.options.target.reflection_decorations = true; }},
    {Switch, "-Qstrip-reflect", "", "Cancel -fspv-reflect", [](FlagParser& p) { p.given.strips_reflection = true; }},
    {Switch, "-fvk-disable-depth-hint", "", "Declare images as not depth images, instead of as unknown",
     [](FlagParser& p) { p.options.target.depth_hint = false; }},
    {Long, "-fspv-max-id", "N", "Fail if the module's id bound is above N, which is hexadecimal", set_id_limit},
    {Long, "-exports", "[NAME,...=]FUNCTION;...", "Export only these functions of a library, under these names",
     add_exports},
    {Switch, "-export-shaders-only", "", "Leave a library's exported functions out",
     [](FlagParser& p) { p.options.only_shaders = true; }},

    {Heading, "", "", "Buffer layout"},
    {Switch, "-fvk-use-dx-layout", "", "Direct3D's rules", choose_layout<BufferLayout::DirectX>},
    {Switch, "-fvk-use-gl-layout", "", "Strict std140 and std430", choose_layout<BufferLayout::OpenGl>},
    {Switch, "-fvk-use-scalar-layout", "", "Scalar block layout", choose_layout<BufferLayout::Scalar>},
    {Switch, "-fspv-use-legacy-buffer-matrix-order", "", "Matrices in byte-address buffers are row-major",
     [](FlagParser& p) { p.options.target.legacy_buffer_matrix_order = true; }},

    {Heading, "", "", "Bindings"},
    {Long, "-fvk-b-shift -fvk-t-shift -fvk-s-shift -fvk-u-shift", "SHIFT SPACE",
     "Add SHIFT to that class of register in SPACE, or in 'all'", add_shift},
    {Switch, "-fvk-auto-shift-bindings", "", "Shift resources without a register too",
     [](FlagParser& p) { p.options.bindings.shift_automatic = true; }},
    {Long, "-fvk-bind-register -vkbr", "REGISTER SPACE BINDING SET", "Bind one register", bind_register},
    {Long, "-fvk-bind-globals", "BINDING SET", "Bind $Globals",
     [](FlagParser& p) { p.options.bindings.globals = read_slot(p); }},
    {Switch, "-fspv-use-descriptor-heap -fspv-use-emulated-heap", "",
     "Take the descriptor heaps from SPV_EXT_descriptor_heap, or bind them as arrays (the default)",
     [](FlagParser& p) { p.options.bindings.native_heaps = p.flag_name() == "-fspv-use-descriptor-heap"; }},
    {Long, "-fvk-bind-resource-heap", "BINDING SET", "Bind ResourceDescriptorHeap",
     [](FlagParser& p) { p.options.bindings.resource_heap = read_slot(p); }},
    {Long, "-fvk-bind-sampler-heap", "BINDING SET", "Bind SamplerDescriptorHeap",
     [](FlagParser& p) { p.options.bindings.sampler_heap = read_slot(p); }},
    {Long, "-fvk-bind-counter-heap", "BINDING SET", "Bind the counters of the heap's buffers",
     [](FlagParser& p) { p.options.bindings.counter_heap = read_slot(p); }},
    {Long, "-auto-binding-space", "SPACE", "The space of resources that name none",
     [](FlagParser& p) { p.options.bindings.default_space = p.number(); }},
    {Switch, "-fspv-flatten-resource-arrays", "", "Give each element of a resource array its own binding",
     [](FlagParser& p) { p.options.bindings.flatten_resource_arrays = true; }},
    {Switch, "-fspv-preserve-bindings", "", "Keep unused resources",
     [](FlagParser& p) { p.options.bindings.preserve = true; }},

    {Heading, "", "", "Stage inputs and outputs"},
    {Switch, "-fspv-preserve-interface", "", "Keep unused ones",
     [](FlagParser& p) { p.options.target.preserve_interface = true; }},
    {Long, "-fvk-stage-io-order", "ORDER", "Assign locations in decl (the default) or alpha order",
     [](FlagParser& p) {
       p.options.target.alphabetical_locations = p.choice<bool>({{"decl", false}, {"alpha", true}});
     }},
    {Switch, "-pack-optimized -pack-prefix-stable", "",
     "Let those between stages share locations, or do not (the default)",
     [](FlagParser& p) { p.options.target.pack_locations = p.flag_name() == "-pack-optimized"; }},
    {Switch, "-fvk-invert-y", "", "Negate the y of SV_Position on output",
     [](FlagParser& p) { p.options.target.invert_y = true; }},
    {Switch, "-fvk-use-dx-position-w", "", "Take the reciprocal of its w on input to a pixel shader",
     [](FlagParser& p) { p.options.target.reciprocal_position_w = true; }},
    {Switch, "-fvk-support-nonzero-base-instance", "", "Count SV_InstanceID from the base instance",
     [](FlagParser& p) { p.options.target.nonzero_base_instance = true; }},
    {Switch, "-fvk-support-nonzero-base-vertex", "", "Count SV_VertexID from the base vertex",
     [](FlagParser& p) { p.options.target.nonzero_base_vertex = true; }},

    {Heading, "", "", kMeaninglessHeading},
    {Switch, "-spirv", "", "It is implied, unless HLSLC_DXC is set or the program is named dxc"},
    {Switch, "-nologo -verbose -v", "", "There is no banner, and nothing more to say"},
    {Long, "-default-linkage", "KIND", "As in DXC, a SPIR-V library exports only what is marked 'export'"},
    {Switch, "-Ges", "", "Direct3D 9's forms need -Gec anyway"},
    {Switch, "-flegacy-resource-reservation", "", "Unused resources always keep their bindings from others"},
    {Switch, "-fspv-reduce-load-size -fspv-fix-func-call-arguments", "",
     "These add passes to spirv-opt, which hlslc does not run"},
    {Switch,
     "-Gfa -Gfp -enable-lifetime-markers -disable-lifetime-markers -fnew-inlining-behavior -fdisable-loc-tracking", "",
     "These steer DXIL's optimiser"},
    {Switch, "-force-zero-store-lifetimes -print-before-all -print-after-all", "", "So do these"},
    {Long, "-opt-enable -opt-disable -print-before -print-after -memdep-block-scan-limit", "VALUE", "And these"},
    {Long, "-opt-select", "NAME VALUE", "And this"},
    {Switch, "-all-resources-bound -enable-payload-qualifiers -disable-payload-qualifiers", "",
     "SPIR-V cannot carry these promises"},
    {Switch, "-Zs -Zsb -Zss -Qembed-debug -Qsource-in-debug-module -Qpdb-in-private", "",
     "There is no PDB; debug information is always in the module"},
    {Switch, "-Qstrip-priv -Qstrip-rootsignature -Qkeep-reflect-in-dxil -Qstrip-reflect-from-dxil", "",
     "A module has no such parts"},
    {Long, "-rootsig-define -force-rootsig-ver -validator-version", "VALUE",
     "There is no root signature or DXIL validator"},
    {Switch, "-Ni -Lx -no-legacy-cbuf-layout -not-use-legacy-cbuf-load", "",
     "These apply only to DXIL, and a warning says so"},
    {Short, "-Frs -Fsh", "FILE", "So do these, which write no file"},
    {Long, "-setprivate -setrootsignature -binding-table-define -import-binding-table", "VALUE", "And these"},

    {Heading, "", "", kRefusedHeading},
    {Short, "-Fd -Fre", "FILE", "As in DXC, SPIR-V has no such files; see -Zi and --reflect", refuse_dxil_file},
    {Long, "-getprivate -verifyrootsignature", "FILE", "As in DXC, these need a DXIL container", refuse_dxil_file},
    {Switch, "-dumpbin -recompile -link -extractrootsignature -metal", "", "So do these", refuse_dxil_option},
    {Optional, "-verify", "PREFIX", "It would compare the words of DXC's messages",
     [](FlagParser& p) { p.error(msg::verify_unsupported); }},
};

void choose_input(FlagParser& p) {
  std::vector<std::string>& inputs = p.given.inputs;
  // The older form is `-P OUTPUT INPUT`.
  if (const std::optional<size_t> index = p.given.input_after_preprocess; index && inputs.size() == 2 && *index < 2) {
    p.line.outputs.preprocessed = inputs[*index];
    p.line.output_may_be_source = true;
    inputs.erase(inputs.begin() + static_cast<ptrdiff_t>(*index));
  }
  if (inputs.size() > 1) p.error(msg::several_inputs(inputs[0], inputs[1]));
  if (!inputs.empty()) p.line.input = inputs[0];
}

void choose_outputs(FlagParser& p) {
  CommandLine& line = p.line;
  OutputPaths& outputs = line.outputs;
  const auto first_of = [](std::initializer_list<std::string_view> paths) {
    const auto* found = std::find_if(paths.begin(), paths.end(), [](std::string_view path) { return !path.empty(); });
    return std::string(found == paths.end() ? "" : *found);
  };
  if (line.products.only_preprocess) {
    const std::string beside_input = line.input == "-" ? "-" : with_extension(line.input, ".i");
    outputs = {.preprocessed = first_of({outputs.preprocessed, outputs.module, beside_input}),
               .dependencies = outputs.dependencies,
               .time_trace = outputs.time_trace,
               .messages = outputs.messages};
  } else {
    outputs.preprocessed.clear();
  }
  const std::string product = first_of({outputs.preprocessed, outputs.module, outputs.header, outputs.listing,
                                        outputs.reflection, outputs.reflection_header});
  const std::string target = product.empty() || product == "-" ? with_extension(line.input, ".spv") : product;
  if (line.dependency_target.empty()) line.dependency_target = target;
  if (p.given.only_dependencies) {
    line.products.only_preprocess = true;
    outputs = {.dependencies = first_of({outputs.dependencies, "-"}),
               .time_trace = outputs.time_trace,
               .messages = outputs.messages};
    return;
  }
  if (p.given.dependencies && outputs.dependencies.empty()) outputs.dependencies = with_extension(target, ".d");
  if (product.empty() && !line.products.dump_ir) outputs.listing = "-";
  if (line.lists_passes) outputs = {.messages = outputs.messages};
  if (line.lists_passes || line.dumps_to_errors) line.products.dump_ir = "all";
  if (line.header_variable.empty()) line.header_variable = "g_" + p.options.entry_point;
}

void warn_of_idle_outputs(FlagParser& p) {
  const CommandLine& line = p.line;
  if (line.products.only_preprocess) {
    p.warn_of_no_effect("-Fc -Fh --reflect --reflect-header --dump-ir", "when only preprocessing");
    if (line.count_of("-Fi") && !p.given.only_dependencies) p.warn_of_no_effect("-Fo", "with '-Fi'");
  }
  if (p.given.only_dependencies) p.warn_of_no_effect("-P", "with '-M'");
  if (line.outputs.preprocessed.empty()) p.warn_of_no_effect("-Fi", "without '-P'");
  if (line.outputs.listing.empty()) p.warn_of_no_effect("-Cc -No", "without a listing");
  if (line.outputs.time_trace.empty()) p.warn_of_no_effect("-ftime-trace-granularity", "without '-ftime-trace'");
  if (line.outputs.header.empty()) p.warn_of_no_effect("-Vn", "without '-Fh'");
  if (line.outputs.dependencies.empty()) p.warn_of_no_effect("-MT", "without '-MD', '-M' or '-MF'");
}

void warn_of_idle_options(FlagParser& p) {
  const Options& options = p.options;
  p.warn_of_no_effect(
      "-Ni -Lx -no-legacy-cbuf-layout -not-use-legacy-cbuf-load -Frs -Fsh -setprivate -setrootsignature "
      "-binding-table-define -import-binding-table",
      "on SPIR-V");
  if (options.target.layout == BufferLayout::DirectX)
    p.warn_of_no_effect("-fvk-use-gl-layout -fvk-use-scalar-layout", "with '-fvk-use-dx-layout'");
  if (options.target.layout == BufferLayout::OpenGl)
    p.warn_of_no_effect("-fvk-use-scalar-layout", "with '-fvk-use-gl-layout'");
  if (options.debug.tool && !options.debug.file && options.target.environment == Environment::Vulkan1_0)
    p.warn_of_no_effect("-fspv-debug", "with only 'tool' before Vulkan 1.1");
  if (options.bindings.native_heaps) {
    p.warn_of_no_effect("-fvk-bind-resource-heap -fvk-bind-sampler-heap -fvk-bind-counter-heap",
                        "with '-fspv-use-descriptor-heap'");
  }
  if (options.profile.stage != Stage::Library) p.warn_of_no_effect("-exports", "except on a library");
  if (options.profile.stage == Stage::Effect) p.warn_of_no_effect("-pack-optimized", "on an effect");
}

void choose_dialect(FlagParser& p) {
  Dialect& dialect = p.options.dialect;
  const Profile profile = p.options.profile;
  const bool only_fxc_has_profile = profile.stage == Stage::Effect || profile.major < 4;
  if (!p.given.language_version && (dialect.backward_compatible || only_fxc_has_profile)) dialect.version = 2016;
  if (dialect.backward_compatible && dialect.version > 2016) p.error(msg::gec_needs_2016);
  if (dialect.backward_compatible && p.line.count_of("-Ges")) p.error(msg::gec_with_ges);
  if (dialect.native_16bit_types && p.given.profile && (!profile.at_least(6, 2) || dialect.version < 2018)) {
    p.error(msg::narrow_types_unavailable);
  }
  if (p.given.row_major && p.given.column_major) p.error(msg::both_matrix_orders);
  if (p.given.row_major) dialect.matrix_order = MatrixOrder::RowMajor;
}

void finish(FlagParser& p) {
  Options& options = p.options;
  // The newest library takes the code of every stage and model.
  if (!p.given.profile && options.only_checks) options.profile = *parse_profile("lib_6_x");
  choose_input(p);
  choose_outputs(p);
  choose_dialect(p);
  if (!p.given.profile && !p.line.products.only_preprocess && !options.only_checks) p.error(msg::no_profile);
  if (p.given.debug && !p.given.debug_selection)
    options.debug = {.file = true, .source = true, .line = true, .tool = true};
  if (p.given.strips_debug) options.debug = {};
  if (p.given.strips_reflection) options.target.reflection_decorations = false;
  warn_of_idle_outputs(p);
  warn_of_idle_options(p);
  if (!options.bindings.registers.empty() && !options.bindings.shifts.empty()) {
    p.error(msg::bind_register_with_shift);
  }
  if (options.target.denormals != TargetOptions::Denormals::Any && !options.profile.at_least(6, 2)) {
    p.error(msg::denorm_unavailable);
  }
}

}  // namespace

Spelling dxc_spelling() {
  return {
      "Usage: hlslc -T PROFILE [OPTION...] INPUT -Fo OUTPUT\n"
      "       hlslc link -T PROFILE INPUT -T PROFILE INPUT... (see hlslc link --help)\n"
      "       hlslc cook CONFIG -o FOLDER (see hlslc cook --help)\n"
      "       hlslc lsp (the language server, which an editor starts)\n"
      "Compiles HLSL to SPIR-V for Vulkan. The options are DXC's, and may start with '/' instead of '-'.\n"
      "An INPUT of '-' is standard input, and @FILE stands for the arguments in FILE.\n",
      kFlags, finish};
}

}  // namespace hlslc::driver
