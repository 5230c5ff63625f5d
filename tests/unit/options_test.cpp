#include "driver/options/flag_parser.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

using namespace driver;

CommandLine parse(std::string_view text) {
  CommandLine line = parse_command_line(split_arguments(text));
  INFO(format_messages(line.errors));
  REQUIRE(line.errors.empty());
  return line;
}

std::string first_error(std::string_view text) {
  const CommandLine line = parse_command_line(split_arguments(text));
  return line.errors.empty() ? "" : line.errors.front().text;
}

TEST_CASE("DXC's flags take joined and separate values, with a dash or a slash") {
  const CommandLine line =
      parse(R"(/Tvs_6_2 -E go "" -DA -D B=x=y "-I my folder" /I two -HV2018 -Od -Zpr /work.hlsl /Fo a.spv
                                    -nologo -spirv -all_resources_bound -Qembed_debug -fspv-target-env vulkan1.2)");
  const Options& options = line.options;
  CHECK((options.profile.stage == Stage::Vertex && options.profile.minor == 2));
  CHECK(options.entry_point == "go");
  CHECK(options.defines.at(0).value == "1");
  CHECK(options.defines.at(1).value == "x=y");
  CHECK(options.include_folders == std::vector<std::string>{"my folder", "two"});
  CHECK(options.dialect.version == 2018);
  CHECK(options.dialect.matrix_order == MatrixOrder::RowMajor);
  CHECK(options.optimisation_level == 0);
  CHECK(options.target.environment == Environment::Vulkan1_2);
  CHECK(line.input == "/work.hlsl");
  CHECK(line.outputs.module == "a.spv");
  CHECK(line.outputs.listing.empty());
}

TEST_CASE("binding flags keep DXC's order of values") {
  const BindingOptions shifted =
      parse("-T ps_6_0 -fvk-t-shift 100 2 -fvk-u-shift 7 all -fvk-bind-globals 3 4").options.bindings;
  CHECK((shifted.shifts.at(0).register_class == 't' && shifted.shifts[0].shift == 100 && shifted.shifts[0].space == 2));
  CHECK(!shifted.shifts.at(1).space);
  CHECK((shifted.globals->binding == 3 && shifted.globals->set == 4));
  const RegisterBinding bound = parse("-T ps_6_0 -vkbr s5 6 7 8").options.bindings.registers.at(0);
  CHECK((bound.register_number == 5 && bound.space == 6 && bound.slot.binding == 7 && bound.slot.set == 8));
}

TEST_CASE("outputs have DXC's defaults") {
  CHECK(parse("-T ps_6_0 a.hlsl").outputs.listing == "-");
  CHECK(parse("-T ps_6_0 -E go a.hlsl -Fh a.h").header_variable == "g_go");
  CHECK(parse("-P in/a.hlsl").outputs.preprocessed == "in/a.i");
  CHECK(parse("-P b.i a.hlsl").outputs.preprocessed == "b.i");
  CHECK(parse("a.hlsl -P b.i").input == "a.hlsl");
  CHECK(parse("-T ps_6_0 a.hlsl -Fo out/b.spv -MD").outputs.dependencies == "out/b.d");
  CHECK(parse("-T ps_6_0 a.hlsl -Fo b.spv -M").outputs.module.empty());
}

TEST_CASE("a bad command line says what is wrong") {
  CHECK(first_error("-fvk-use-dx-layuot") == "unknown option '-fvk-use-dx-layuot'; did you mean '-fvk-use-dx-layout'?");
  CHECK(first_error("-fspv-target-evn=vulkan1.1").ends_with("did you mean '-fspv-target-env'?"));
  CHECK(first_error("-frobnicate") == "unknown option '-frobnicate'; --help lists the options");
  CHECK(first_error("-HV 2020") == "'-HV' takes 2016, 2017, 2018, 2021 or 202x, not '2020'");
  CHECK(first_error("-fvk-b-shift 1") == "'-fvk-b-shift' needs SHIFT SPACE");
  CHECK(first_error("-fvk-b-shift -1 0") == "'-fvk-b-shift' takes a number that is not negative, not '-1'");
  CHECK(first_error("-D 3=x") == "'3=x' does not start with the name of a macro");
  CHECK(first_error("-Fo \"\"") == "'-Fo' needs FILE");
  CHECK(first_error("-T ps_6_0 -Gec -Ges") == "'-Gec' and '-Ges' cannot be used together");
  CHECK(first_error("-encoding ebcdic") == "'-encoding' takes utf8, utf16, utf32 or wide, not 'ebcdic'");
  CHECK(first_error("--compat=glslang -UA=1") == "'A=1' is not the name of a macro");
  CHECK(first_error("a.hlsl") == "no profile was given; add one, as in '-T ps_6_0'");
  CHECK(first_error("-T ps_6_0 a b") == "expected one input file, but got 'a' and 'b'");
  CHECK(first_error("-T ps_6_0 -Zpr -Zpc") == "'-Zpr' and '-Zpc' cannot be used together");
  CHECK(first_error("-T ps_6_0 -enable-16bit-types").starts_with("'-enable-16bit-types' needs shader model 6.2"));
  for (const char* profile : {"ps", "ms_6_0", "cs_3_0", "ps_6_x", "ps_7_0", "fx_6_0"}) {
    CHECK(first_error(format_text("-T {}", profile)).starts_with("unknown profile"));
  }
}

TEST_CASE("response files nest, quote and take any encoding") {
  CHECK(split_arguments(R"(a\b "c d"e \"f "g\\" "" # h
                           i#j)") == std::vector<std::string>{"a\\b", "c de", "\"f", "g\\", "", "i#j"});
  const TemporaryFolder folder;
  const std::string inner = folder.write("inner", std::string_view("\xFF\xFE-\0E\0\r\0\n\0x\0", 12));
  const std::string outer = folder.write("outer", "-T ps_6_0\r\n@" + inner);
  CHECK(parse('@' + outer).options.entry_point == "x");
  CHECK(first_error('@' + folder.write("loop", '@' + folder.path("loop")))
            .ends_with("exceed the limit of 16 deep or 10000 in all"));
  CHECK(first_error('@' + folder.path("absent")).ends_with("no such file or folder"));
}

TEST_CASE("glslc's command line fills the same options") {
  const CommandLine line = parse(
      "--compat=glslc -c -fentry-point=go -DA --target-env=vulkan1.1 -ftexture-binding-base 5 "
      "-fuav-binding-base frag 9 -fresource-set-binding vert t1 2 3 in/sky.vert.hlsl");
  const Options& options = line.options;
  CHECK(options.profile.stage == Stage::Vertex);
  CHECK(options.entry_point == "go");
  CHECK(options.defines.at(0).value.empty());
  CHECK(options.target.environment == Environment::Vulkan1_1);
  REQUIRE(options.bindings.glslang.bases.size() == 1);
  CHECK(options.bindings.glslang.bases[0].first == 5);
  CHECK((options.bindings.registers.at(0).slot.set == 2 && options.bindings.registers[0].slot.binding == 3));
  CHECK(line.outputs.module == "sky.vert.spv");
  CHECK(parse("--compat=glslc --target-spv=spv1.2 a.vert.hlsl").warnings.at(0).text ==
        "'--target-spv' has no effect for SPIR-V 1.1 or 1.2; the module is 1.0");
  CHECK(parse("--compat=glslc -S -mfmt=c a.vert.hlsl").warnings.at(0).text == "'-mfmt' has no effect with '-S'");
  CHECK(first_error("--compat=glslc a.frag") == "hlslc does not compile GLSL; if 'a.frag' is HLSL, add '-x hlsl'");
}

TEST_CASE("glslangValidator's command line fills the same options") {
  const CommandLine line = parse("--compat=glslang -D -V -DA=2 -S comp -e main --sep go --stb 10 0 20 1 --amb a.fx");
  CHECK(line.options.entry_point == "go");
  CHECK(line.options.target.entry_point_name == "main");
  CHECK(line.options.defines.at(0).value == "2");
  CHECK(line.options.bindings.glslang.bases.at(1).set == 1);
  CHECK(line.outputs.module == "comp.spv");
  CHECK(parse("--compat=glslang -DA a.comp.hlsl").options.defines.at(0).value.empty());
  CHECK(compatibility_for_program("C:\\bin\\glslangValidator.exe") == Compatibility::Glslang);
  CHECK(compatibility_for_program("/usr/bin/hlslc") == Compatibility::Dxc);
}

std::string escape(std::string_view text, char special, std::string_view replacement) {
  std::string result;
  for (const char& c : text) result += c == special ? replacement : std::string_view(&c, 1);
  return result;
}

// Compares the lines between two markers with the table of flags. `./dev update` rewrites them.
template <typename Describe>
void check_manual(std::string_view path, std::string_view first_marker, std::string_view last_marker,
                  Describe describe) {
  std::string options;
  for (const std::span<const Flag> table : {dxc_spelling().flags, common_flags()}) {
    for (const Flag& flag : table) options += describe(flag);
  }
  std::string text = read_text(source_path(path));
  const size_t begin = text.find(first_marker) + first_marker.size();
  const size_t size = text.find(last_marker, begin) - begin;
  if (std::getenv("HLSLC_UPDATE_TESTS")) return write_text(source_path(path), text.replace(begin, size, options));
  INFO(path << " is out of date; run ./dev update");
  CHECK(text.substr(begin, size) == options);
}

TEST_CASE("the manuals list every option") {
  check_manual("docs/hlslc.1", ".SH OPTIONS\n", ".SH ENVIRONMENT", [](const Flag& flag) {
    const std::string help = escape(flag.help, '-', "\\-");
    if (flag.form == Flag::Form::Heading) return format_text(".SS {}\n", help);
    return format_text(".TP\n\\fB{}\\fR\n{}\n", escape(synopsis_of(flag), '-', "\\-"), help);
  });
  check_manual("docs/command-line.md", "## Options\n", "\n## ", [](const Flag& flag) {
    if (flag.form == Flag::Form::Heading)
      return format_text("\n### {}\n\n| Option | Meaning |\n|---|---|\n", flag.help);
    return format_text("| `{}` | {} |\n", synopsis_of(flag), flag.help);
  });
}

}  // namespace
}  // namespace hlslc::testing
