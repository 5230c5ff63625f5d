// The HLSL command lines of glslc and glslangValidator.

#include "driver/options/flag_parser.h"
#include "support/messages/driver.h"
#include "support/path.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

using enum Flag::Form;
using Kind = GlslangBindings::Kind;

struct StageName {
  Stage stage;
  std::string_view name;
  std::string_view long_name;
};

constexpr StageName kStageNames[] = {{Stage::Vertex, "vert", "vertex"},      {Stage::Pixel, "frag", "fragment"},
                                     {Stage::Hull, "tesc", "tesscontrol"},   {Stage::Domain, "tese", "tesseval"},
                                     {Stage::Geometry, "geom", "geometry"},  {Stage::Compute, "comp", "compute"},
                                     {Stage::Amplification, "task", "task"}, {Stage::Mesh, "mesh", "mesh"}};

std::optional<Stage> stage_named(std::string_view name) {
  for (const StageName& known : kStageNames) {
    if (name == known.name || name == known.long_name) return known.stage;
  }
  return std::nullopt;
}

void set_stage(FlagParser& p) {
  const std::string_view name = p.value();
  const std::optional<Stage> stage = stage_named(name);
  if (!stage && !name.empty()) p.error(msg::unknown_stage_option(name));
  p.options.profile.stage = stage.value_or(Stage::Pixel);
  p.given.profile = true;
}

// hlslc derives the SPIR-V version from the environment, so this picks the newest environment that needs no later
// version.
void set_spirv_version(FlagParser& p, std::string_view version) {
  using enum Environment;
  constexpr Environment kByMinorVersion[] = {Vulkan1_0,         Vulkan1_0, Vulkan1_0, Vulkan1_1,
                                             Vulkan1_1Spirv1_4, Vulkan1_2, Vulkan1_3};
  const std::optional<uint32_t> minor = version.starts_with("1.") ? parse_decimal(version.substr(2)) : std::nullopt;
  if (!minor || *minor >= std::size(kByMinorVersion)) return p.error(msg::bad_spirv_version(p.flag_name()));
  if (*minor == 1 || *minor == 2) p.line.warn_of_no_effect(p.flag_name(), "for SPIR-V 1.1 or 1.2; the module is 1.0");
  p.given.spirv_version = kByMinorVersion[*minor];
}

void set_glslang_environment(FlagParser& p) {
  using enum Environment;
  for (const std::string_view prefix : {"spv", "spirv"}) {
    if (p.peek().value_or("").starts_with(prefix)) return set_spirv_version(p, p.value().substr(prefix.size()));
  }
  p.options.target.environment = p.choice<Environment>({{"vulkan", Vulkan1_0},
                                                        {"vulkan100", Vulkan1_0},
                                                        {"vulkan1.0", Vulkan1_0},
                                                        {"vulkan1.1", Vulkan1_1},
                                                        {"vulkan1.2", Vulkan1_2},
                                                        {"vulkan1.3", Vulkan1_3},
                                                        {"vulkan1.4", Vulkan1_4}});
}

std::optional<Stage> take_stage(FlagParser& p) {
  const std::optional<Stage> stage = stage_named(p.peek().value_or(""));
  if (stage) p.value();
  return stage;
}

bool next_is_number(const FlagParser& p) { return parse_decimal(p.peek().value_or("")).has_value(); }

// `[STAGE] BASE`, or `[STAGE] BASE SET [BASE SET]...`
template <Kind kKind>
void add_base(FlagParser& p) {
  const std::optional<Stage> stage = take_stage(p);
  do {
    GlslangBindings::Base base{kKind, std::nullopt, p.number()};
    if (next_is_number(p)) base.set = p.number();
    p.given.stage_settings.push_back({stage, base});
  } while (next_is_number(p));
}

bool is_register(std::string_view text) {
  return text.size() > 1 && std::string_view("btsu").find(to_ascii_lower(text[0])) != text.npos &&
         parse_decimal(text.substr(1));
}

// `[STAGE] SET`, or `[STAGE] REGISTER SET BINDING [REGISTER SET BINDING]...`
void add_resource_bindings(FlagParser& p) {
  const std::optional<Stage> stage = take_stage(p);
  if (!is_register(p.peek().value_or("")))
    return p.given.stage_settings.push_back({.stage = stage, .set_for_all = p.number()});
  while (is_register(p.peek().value_or(""))) {
    const std::string_view name = p.value();
    const RegisterBinding binding{
        to_ascii_lower(name[0]), parse_decimal(name.substr(1)).value_or(0), 0, {p.number(), p.number()}};
    p.given.stage_settings.push_back({.stage = stage, .binding = binding});
  }
}

void set_output(FlagParser& p) { p.given.output = p.path(); }

// Unlike DXC, these tools define a macro without a value as nothing.
void define(FlagParser& p) {
  const std::string definition(p.value());
  p.define_macro(definition.find('=') == definition.npos ? definition + '=' : definition);
}

void add_include_folder(FlagParser& p) { p.add_include_folder(p.value()); }
void stop_after_preprocessing(FlagParser& p) { p.line.products.only_preprocess = true; }
void bind_automatically(FlagParser& p) { p.options.bindings.glslang.automatic = true; }
void bind_by_register_class(FlagParser& p) { p.options.bindings.glslang.by_register_class = true; }
void enable_16bit_types(FlagParser& p) { p.options.dialect.native_16bit_types = true; }
void add_reflection(FlagParser& p) { p.options.target.reflection_decorations = true; }
void invert_y(FlagParser& p) { p.options.target.invert_y = true; }
void add_source_and_lines(FlagParser& p) { p.options.debug = {.file = true, .source = true, .line = true}; }
void optimise(FlagParser& p) { p.options.optimisation_level = 3; }
void only_legalise(FlagParser& p) { p.options.optimisation_level = 0; }
void hide_warnings(FlagParser& p) { p.options.warnings.silent = true; }
void set_dependency_file(FlagParser& p) { p.line.outputs.dependencies = p.path(); }

void set_module_format(FlagParser& p) {
  p.line.header_style = p.choice<HeaderStyle>(
      {{"bin", HeaderStyle::ByteArray}, {"c", HeaderStyle::Initialiser}, {"num", HeaderStyle::Numbers}});
}

constexpr Flag kGlslcFlags[] = {
    {Heading, "", "", "glslc's options"},
    {Short, "-x", "hlsl", "Needed unless INPUT ends in .hlsl",
     [](FlagParser& p) {
       p.given.hlsl = p.choice<bool>({{"hlsl", true}});
     }},
    {Long, "-fshader-stage", "STAGE", "vert, frag, comp, geom, tesc, tese, task or mesh", set_stage},
    {Long, "-fentry-point", "NAME", "Entry point", [](FlagParser& p) { p.options.entry_point = p.value(); }},
    {Short, "-D", "NAME[=VALUE]", "Define a macro", define},
    {Short, "-I", "FOLDER", "Search this folder for includes", add_include_folder},
    {Short, "-o", "FILE", "Output (a.spv by default)", set_output, kOnlyForProgram},
    {Switch, "-c", "", "Name the output after the input", [](FlagParser& p) { p.given.compile_only = true; }},
    {Switch, "-S", "", "Write the listing instead", [](FlagParser& p) { p.given.assembly = true; }, kOnlyForProgram},
    {Switch, "-E", "", "Only preprocess", stop_after_preprocessing},
    {Long, "-mfmt", "FORMAT", "bin, c or num", set_module_format, kOnlyForProgram},
    {Switch, "-M -MM", "", "Write only a Make rule", [](FlagParser& p) { p.given.only_dependencies = true; },
     kOnlyForProgram},
    {Switch, "-MD", "", "Also write a Make rule", [](FlagParser& p) { p.given.dependencies = true; }, kOnlyForProgram},
    {Short, "-MF", "FILE", "Where the rule goes", set_dependency_file, kOnlyForProgram},
    {Short, "-MT", "TARGET", "The rule's target", [](FlagParser& p) { p.line.dependency_target = p.value(); },
     kOnlyForProgram},
    {Long, "--target-env --target-spv", "NAME", "vulkan1.0 to vulkan1.4, or spv1.0 to spv1.6", set_glslang_environment},
    {Switch, "-O -Os", "", "Optimise (the default)", optimise},
    {Switch, "-O0", "", "Only legalise", only_legalise},
    {Switch, "-g", "", "Add file, source and line information", add_source_and_lines},
    {Switch, "-w", "", "Show no warnings", hide_warnings},
    {Switch, "-Werror", "", "Make warnings errors", [](FlagParser& p) { p.options.warnings.as_errors = true; }},
    {Switch, "-fauto-bind-uniforms", "", "Bind resources that have no register", bind_automatically},
    {Switch, "-fhlsl-iomap", "", "Choose a resource's base by its class of register", bind_by_register_class},
    {Long, "-fsampler-binding-base", "[STAGE] BASE", "The first binding of samplers", add_base<Kind::Sampler>},
    {Long, "-ftexture-binding-base", "[STAGE] BASE", "Of textures", add_base<Kind::Texture>},
    {Long, "-fimage-binding-base", "[STAGE] BASE", "Of storage images", add_base<Kind::Image>},
    {Long, "-fubo-binding-base -fcbuffer-binding-base", "[STAGE] BASE", "Of constant buffers",
     add_base<Kind::UniformBuffer>},
    {Long, "-fssbo-binding-base", "[STAGE] BASE", "Of storage buffers", add_base<Kind::StorageBuffer>},
    {Long, "-fuav-binding-base", "[STAGE] BASE", "Of class u, with -fhlsl-iomap", add_base<Kind::Uav>},
    {Long, "-fresource-set-binding", "[STAGE] REGISTER SET BINDING...", "Bind these registers", add_resource_bindings},
    {Switch, "-fhlsl-16bit-types", "", "Make half 16 bits wide", enable_16bit_types},
    {Switch, "-fhlsl-functionality1", "", "Add semantics and counters as decorations", add_reflection},
    {Switch, "-finvert-y", "", "Negate the y of SV_Position on output", invert_y},
    {Switch, "-fpreserve-bindings", "", "Keep unused resources",
     [](FlagParser& p) { p.options.bindings.preserve = true; }},

    {Heading, "", "", kMeaninglessHeading},
    {Switch, "-fauto-map-locations -fhlsl-offsets -fnan-clamp", "", "hlslc always does so"},
    {Long, "-std -flimit -flimit-file", "VALUE", "These concern only GLSL"},
};

void add_rich_debug_information(FlagParser& p) {
  p.options.debug = {
      .file = true, .source = p.flag_name() == "-gVS", .line = true, .variables = true, .non_semantic = true};
}

// `-e` names the entry point in the module, and in the source too unless `--source-entrypoint` does.
void set_module_entry_point(FlagParser& p) { p.options.target.entry_point_name = p.value(); }

constexpr Flag kGlslangFlags[] = {
    {Heading, "", "", "glslangValidator's options"},
    {Switch, "-D", "", "Needed unless INPUT ends in .hlsl", [](FlagParser& p) { p.given.hlsl = true; }},
    {Prefix, "-D", "NAME[=VALUE]", "Define a macro", define},
    {Long, "--define-macro --D", "NAME[=VALUE]", "The same", define},
    {Short, "-U --undef-macro", "NAME", "Undefine a macro", [](FlagParser& p) { p.undefine_macro(p.value()); }},
    {Short, "-I", "FOLDER", "Search this folder for includes", add_include_folder},
    {Short, "-S", "STAGE", "vert, frag, comp, geom, tesc, tese, task or mesh", set_stage},
    {Long, "-e --entry-point", "NAME", "Entry point", set_module_entry_point},
    {Long, "--source-entrypoint --sep", "NAME", "Its name in the source, if that differs",
     [](FlagParser& p) { p.given.source_entry_point = p.value(); }},
    {Switch, "--stdin", "", "Read standard input", [](FlagParser& p) { p.given.inputs.emplace_back("-"); }},
    {Long, "-o", "FILE", "Output (STAGE.spv by default)", set_output, kOnlyForProgram},
    {Switch, "-x", "", "Write the module as hexadecimal numbers",
     [](FlagParser& p) { p.line.header_style = HeaderStyle::Numbers; }, kOnlyForProgram},
    {Long, "--variable-name --vn", "NAME", "Write it as a C array",
     [](FlagParser& p) { p.line.header_variable = p.value(); }, kOnlyForProgram},
    {Switch, "-H --spirv-dis", "", "Also print the listing", [](FlagParser& p) { p.line.outputs.listing = "-"; },
     kOnlyForProgram},
    {Switch, "-E", "", "Only preprocess", stop_after_preprocessing},
    {Long, "--depfile", "FILE", "Also write a Make rule", set_dependency_file, kOnlyForProgram},
    {Long, "--target-env --client", "NAME", "vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6", set_glslang_environment},
    {Switch, "-Os", "", "Optimise (the default)", optimise},
    {Switch, "-Od -O0", "", "Only legalise", only_legalise},
    {Switch, "-g", "", "Add file, source and line information", add_source_and_lines},
    {Switch, "-gV -gVS", "", "Add NonSemantic.Shader.DebugInfo.100, without or with source",
     add_rich_debug_information},
    {Switch, "-g0", "", "Leave out all of that, and the names too",
     [](FlagParser& p) { p.options.strips_names = true; }},
    {Switch, "-w --suppress-warnings -s", "", "Show no warnings", hide_warnings},
    {Switch, "--auto-map-bindings --amb", "", "Bind resources that have no register", bind_automatically},
    {Switch, "--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", "", "Choose a resource's base by its class of register",
     bind_by_register_class},
    {Long, "--shift-sampler-binding --ssb", "[STAGE] BASE [SET]...", "The first binding of samplers",
     add_base<Kind::Sampler>},
    {Long, "--shift-texture-binding --stb", "[STAGE] BASE [SET]...", "Of textures", add_base<Kind::Texture>},
    {Long, "--shift-image-binding --sib", "[STAGE] BASE [SET]...", "Of storage images", add_base<Kind::Image>},
    {Long, "--shift-UBO-binding --shift-ubo-binding --sub --shift-cbuffer-binding --scb", "[STAGE] BASE [SET]...",
     "Of constant buffers", add_base<Kind::UniformBuffer>},
    {Long, "--shift-ssbo-binding --sbb", "[STAGE] BASE [SET]...", "Of storage buffers", add_base<Kind::StorageBuffer>},
    {Long, "--shift-uav-binding --suavb", "[STAGE] BASE [SET]...", "Of class u, with --hlsl-iomap",
     add_base<Kind::Uav>},
    {Long, "--resource-set-binding --rsb", "[STAGE] [REGISTER] SET [BINDING]...",
     "Bind these registers, or put all in SET", add_resource_bindings},
    {Switch, "--flatten-uniform-arrays --fua", "", "Give each element of a resource array its own binding",
     [](FlagParser& p) { p.options.bindings.flatten_resource_arrays = true; }},
    {Switch, "--no-storage-format --nsf", "", "Do not guess the formats of storage images",
     [](FlagParser& p) { p.options.target.unknown_image_format = true; }},
    {Switch, "--hlsl-enable-16bit-types", "", "Make half 16 bits wide", enable_16bit_types},
    {Switch, "--hlsl-dx9-compatible", "", "Accept Direct3D 9's forms",
     [](FlagParser& p) { p.options.dialect.backward_compatible = true; }},
    {Switch, "--hlsl-dx-position-w", "", "Take the reciprocal of SV_Position's w on input",
     [](FlagParser& p) { p.options.target.reciprocal_position_w = true; }},
    {Switch, "-fhlsl-functionality1", "", "Add semantics and counters as decorations", add_reflection},
    {Switch, "--invert-y --iy", "", "Negate the y of SV_Position on output", invert_y},
    {Switch, "-v", "", "Print the version", [](FlagParser& p) { p.line.action = CommandLine::Action::ShowVersion; }},

    {Heading, "", "", kMeaninglessHeading},
    {Switch, "-V -V100 -C --quiet --auto-map-locations --aml --hlsl-offsets --nan-clamp --spirv-val", "",
     "hlslc always does so"},
    {Switch, "-l -t", "", "There is one input"},
    {Switch, "-r --relaxed-errors --enhanced-msgs", "", "These concern only GLSL"},
};

// "light.frag.hlsl" gives both the language and the stage.
void choose_input_and_stage(FlagParser& p) {
  const std::vector<std::string>& inputs = p.given.inputs;
  if (inputs.size() > 1) return p.error(msg::several_inputs(inputs[0], inputs[1]));
  if (!inputs.empty()) p.line.input = inputs[0];
  std::string_view name = file_name_of(p.line.input);
  if (constexpr std::string_view kSuffix = ".hlsl"; name.ends_with(kSuffix)) {
    name.remove_suffix(kSuffix.size());
  } else if (!p.given.hlsl && !inputs.empty()) {
    p.error(msg::glsl_input(p.line.input, p.options.compatibility == Compatibility::Glslc ? "-x hlsl" : "-D"));
  }
  if (p.given.profile || p.line.products.only_preprocess) return;
  const size_t dot = name.rfind('.');
  const std::optional<Stage> stage = dot == name.npos ? std::nullopt : stage_named(name.substr(dot + 1));
  p.options.profile.stage = stage.value_or(Stage::Pixel);
  if (stage) return;
  p.error(msg::no_stage(p.options.compatibility == Compatibility::Glslc ? "-fshader-stage=frag" : "-S frag"));
}

void finish_options(FlagParser& p) {
  Options& options = p.options;
  // These tools have no shader models, so use 6.6. Their language is HLSL from before templates.
  options.profile.minor = 6;
  options.dialect.version = options.dialect.backward_compatible ? 2016 : 2018;
  options.dialect.legacy_macro_expansion = true;
  if (p.given.spirv_version) options.target.environment = *p.given.spirv_version;
  for (const StageSetting& setting : p.given.stage_settings) {
    if (setting.stage && setting.stage != options.profile.stage) continue;
    if (setting.base) options.bindings.glslang.bases.push_back(*setting.base);
    if (setting.binding) options.bindings.registers.push_back(*setting.binding);
    if (setting.set_for_all) options.bindings.glslang.set_for_all = setting.set_for_all;
  }
}

void direct_output(FlagParser& p, const std::string& default_path) {
  CommandLine& line = p.line;
  OutputPaths& outputs = line.outputs;
  const std::string path = !p.given.output.empty()         ? p.given.output
                           : line.products.only_preprocess ? "-"
                                                           : default_path;
  if (line.dependency_target.empty()) line.dependency_target = path;
  if (line.products.only_preprocess) {
    outputs = {.preprocessed = path, .dependencies = outputs.dependencies};
  } else if (p.given.assembly) {
    outputs.listing = path;
  } else {
    (line.header_style == HeaderStyle::ByteArray ? outputs.module : outputs.header) = path;
  }
  if (p.given.dependencies && outputs.dependencies.empty()) outputs.dependencies = path + ".d";
}

void warn_of_idle_glslc_flags(FlagParser& p) {
  if (p.line.products.only_preprocess) {
    p.warn_of_no_effect("-S -mfmt --reflect --reflect-header --dump-ir", "when only preprocessing");
  } else if (p.given.assembly) {
    p.warn_of_no_effect("-mfmt", "with '-S'");
  }
  if (!p.given.dependencies && !p.given.only_dependencies && p.line.outputs.dependencies.empty())
    p.warn_of_no_effect("-MT", "without '-MD', '-M' or '-MF'");
}

void finish_glslc(FlagParser& p) {
  p.line.products.only_preprocess |= p.given.only_dependencies;
  choose_input_and_stage(p);
  finish_options(p);
  warn_of_idle_glslc_flags(p);
  const std::string_view name = file_name_of(p.line.input);
  const std::string_view extension = p.given.assembly ? ".spvasm" : ".spv";
  const bool keeps_extension = stage_named(name.substr(name.rfind('.') + 1)).has_value();
  const std::string after_input =
      keeps_extension ? std::string(name).append(extension) : with_extension(name, extension);
  if (!p.given.only_dependencies)
    return direct_output(p, p.given.compile_only || p.given.assembly ? after_input : "a.spv");
  if (p.line.dependency_target.empty()) p.line.dependency_target = after_input;
  const std::string default_rule = p.given.output.empty() ? "-" : p.given.output;
  OutputPaths& outputs = p.line.outputs;
  outputs = {.dependencies = outputs.dependencies.empty() ? default_rule : outputs.dependencies};
}

void finish_glslang(FlagParser& p) {
  choose_input_and_stage(p);
  finish_options(p);
  Options& options = p.options;
  if (options.target.entry_point_name.empty()) options.target.entry_point_name = "main";
  options.entry_point =
      p.given.source_entry_point.empty() ? options.target.entry_point_name : p.given.source_entry_point;
  if (!p.line.header_variable.empty()) p.line.header_style = HeaderStyle::WordArray;
  if (options.strips_names) options.debug = {};
  if (p.line.products.only_preprocess) {
    p.warn_of_no_effect("-x --variable-name --vn -H --spirv-dis --reflect --reflect-header --dump-ir",
                        "when only preprocessing");
  }
  for (const StageName& known : kStageNames) {
    if (known.stage == options.profile.stage) direct_output(p, std::string(known.name) + ".spv");
  }
}

}  // namespace

Spelling glslc_spelling() {
  return {"Usage: hlslc --compat=glslc -fshader-stage=STAGE [OPTION...] INPUT -o OUTPUT\n", kGlslcFlags, finish_glslc};
}

Spelling glslang_spelling() {
  return {"Usage: hlslc --compat=glslang -D -V -S STAGE -e NAME [OPTION...] INPUT -o OUTPUT\n", kGlslangFlags,
          finish_glslang};
}

}  // namespace hlslc::driver
