#include "tools/cook/shadermake/shadermake.h"

#include <cstring>
#include <regex>

#include "support/platform_process.h"
#include "tests/cook/fixture.h"
#include "tools/cook/config.h"

namespace hlslc::testing {
namespace {

using Names = std::vector<std::string>;

struct ShaderMake : Cook {
  ShaderMake() {
    write("fx/blur.hlsl", "#include \"bias.h\"\nfloat main() : SV_Target { return N + BIAS; }");
    write("fx/copy.hlsl", "float fast() : SV_Target { return 3; }");
    write("cfg",
          "fx/blur.hlsl -T ps -D N={1,2}\nfx/copy.hlsl -T ps -E fast -s _v2\nfx/copy.hlsl -T ps -E fast -o tools");
  }

  driver::CommandOutcome attempt(std::string_view flags) const {
    Names arguments{"bin/ShaderMake.exe", "-p", "SPIRV", "-c", path("cfg"), "-o", path("out"), "-I", "lib", "--serial"};
    for (const std::string& flag : driver::split_arguments(flags)) arguments.push_back(flag);
    return cook::shadermake::run(arguments);
  }

  std::string make(std::string_view flags) const {
    const driver::CommandOutcome outcome = attempt(flags);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  std::string refusal(std::string_view flags) const {
    const driver::CommandOutcome outcome = attempt(flags);
    CHECK(outcome.status == 1);
    return outcome.errors;
  }

  // What a run into an empty folder writes, with # for each permutation's hash.
  Names written(std::string_view flags) const {
    remove("out");
    make(flags);
    Names found;
    for (const auto& file : files_in("out"))
      found.push_back(std::regex_replace(file.first, std::regex("[0-9A-F]{8}"), "#"));
    std::ranges::sort(found);
    return found;
  }

  std::string single_compile(std::string_view file, std::string_view flags) const {
    Names arguments{"hlslc", path(file), "-Fo", "-", "-I", path("lib")};
    for (const std::string& flag : driver::split_arguments(flags)) arguments.push_back(flag);
    const driver::CommandOutcome outcome = driver::run_command(arguments);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }
};

constexpr std::string_view kDefaultFlags = "-T ps_6_5 -fspv-target-env=vulkan1.3 -enable-16bit-types ";

std::vector<std::pair<std::string, std::string>> blob_entries(std::string_view blob) {
  REQUIRE(blob.starts_with("NVSP"));
  std::vector<std::pair<std::string, std::string>> entries;
  for (blob.remove_prefix(4); !blob.empty();) {
    uint32_t sizes[2];
    std::memcpy(sizes, blob.data(), sizeof sizes);
    entries.emplace_back(blob.substr(8, sizes[0]), blob.substr(8 + sizes[0], sizes[1]));
    blob.remove_prefix(8 + sizes[0] + sizes[1]);
  }
  return entries;
}

bool says(const std::string& text, std::string_view part) {
  UNSCOPED_INFO(text);
  return text.find(part) != text.npos;
}

TEST_CASE("ShaderMake's command line is chosen by the program's name or by --compat", "[cook]") {
  using cook::shadermake::is_requested;
  CHECK(is_requested(Names{"C:\\tools\\shadermake.EXE"}));
  CHECK(is_requested(Names{"hlslc", "--compat=shadermake", "-p", "SPIRV"}));
  CHECK_FALSE(is_requested(Names{"ShaderMake/hlslc", "--compat=dxc"}));
  CHECK(says(cook::shadermake::run(Names{"hlslc", "--compat=shadermake", "-h"}).output, "--headerBlob"));
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's files have its names", "[cook]") {
  CHECK(written("--binary") ==
        Names{"fx/blur_#.spirv", "fx/blur_#.spirv", "fx/copy_fast_v2.spirv", "tools/copy_fast.spirv"});
  CHECK(written("-B --outputExt=.bin") == Names{"fx/blur.bin", "fx/copy_fast_v2.bin", "tools/copy_fast.bin"});
  CHECK(written("-hH --flatten") ==
        Names{"blur.spirv.h", "blur_#.spirv.h", "blur_#.spirv.h", "copy_fast_v2.spirv.h", "tools/copy_fast.spirv.h"});
  write("cfg", "../fx/copy.hlsl -T ps -E fast");
  CHECK(written("-b -H --no-headerBlob --sourceDir lib") == Names{"fx/copy_fast.spirv"});
  write("v1.0/copy.ps.hlsl", "float fast() : SV_Target { return 3; }");
  write("cfg", "v1.0/copy.ps.hlsl -T ps -E fast -s _v2 -D A");
  CHECK(written("-bH") == Names{"v1.0/copy.ps_fast_v2.spirv.h", "v1.0/copy.ps_fast_v2_#.spirv"});
  write("cfg", "#ifdef __spirv__\nfx/copy.hlsl -T ps -E fast\n#else\nmissing.hlsl -T ps\n#endif");
  CHECK(written("-b") == Names{"fx/copy_fast.spirv"});
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's blob has the line's sorted defines as keys, in its order", "[cook]") {
  write("cfg", "fx/blur.hlsl -T ps -D N={2,1} -D A={x,y,z}");
  make("-BH -D GLOBAL");
  const std::string blob = read("fx/blur.spirv");
  Names keys;
  for (const auto& [key, module] : blob_entries(blob)) {
    keys.push_back(key);
    CHECK(module == single_compile("fx/blur.hlsl", std::string(kDefaultFlags) + "-D" + key.substr(4)));
  }
  CHECK(keys == Names{"A=x N=2", "A=y N=2", "A=z N=2", "A=x N=1", "A=y N=1", "A=z N=1"});

  std::string array = "//{}constuint8_tg_blur_spirv[]={";
  for (const char byte : blob) array += std::to_string(static_cast<uint8_t>(byte)) + ',';
  std::string header = read("fx/blur.spirv.h");
  std::erase_if(header, [](char c) { return c == ' ' || c == '\n'; });
  CHECK(header == array + "};");
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's options and defaults become DXC's flags", "[cook]") {
  write("a.hlsl", R"(
Texture2D t : register(t1, space7);
SamplerState s : register(s2);
RWBuffer<float> u : register(u3);
RWBuffer<float> unshifted : register(u3, space8);
cbuffer c : register(b4) { float a[2]; float2x2 m; };
#ifndef N
#define N 0
#endif
float main() : SV_Target { return u[0] = unshifted[0] + t.Sample(s, m[0]).x + a[1] + sizeof(half) + N; })");
  const auto shifts = [](int s, int t, int b, int u) {
    return format_text(" -fvk-s-shift {} 0 -fvk-t-shift {} 7 -fvk-b-shift {} 0 -fvk-u-shift {} 0", s, t, b, u);
  };
  const std::string usual = std::string(kDefaultFlags) + shifts(100, 200, 300, 400);
  const auto [options, line, flags] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"", "", usual},
      {"--sRegShift 0x10 --tRegShift=0 --bRegShift 7 --uRegShift 9", "",
       std::string(kDefaultFlags) + shifts(16, 0, 7, 9)},
      {"--noRegShifts -m6_1 --vulkanVersion 1.1", "", "-T ps_6_1 -fspv-target-env=vulkan1.1"},
      {"-m 6_0", "-m 6_5", usual},
      {"-j 2", "--noRegShifts", std::string(kDefaultFlags)},
      {"--jobs=0", "--noRegShifts -X -Zpr", std::string(kDefaultFlags) + "-Zpr"},
      {"--compilerAlias dxc=a --compilerAlias SLANG=b", "--compilerSPIRV Dxc --compilerDXIL SLANG", usual},
      {"--metalSdk iphoneos", "--metalShaderConverterOptions -a", usual},
      {"--matrixRowMajor --vulkanMemoryLayout scalar", "", usual + " -Zpr -fvk-use-scalar-layout"},
      {"-O0", "", usual + " -Od"},
      {"-O0", "-O 3", usual},
      {"-X \"-O0 -Zpr\"", "-O 3", usual + " -Od -Zpr"},
      {"--embedPDB", "", usual + " -Zi"},
      {"-D N=1", "--compilerOptionsSPIRV -DN=2 --compilerOptionsDXIL -DN=3", usual + " -DN=2"},
      {"--compiler none --retryCount 3 --stripReflection --allResourcesBound --hlsl2021 --WX", "", usual},
  }));
  CAPTURE(options, line);
  write("cfg", "a.hlsl -T ps " + line);
  make("-b " + options);
  CHECK(read("a.spirv") == single_compile("a.hlsl", flags));
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake allows the extension of native descriptor heaps", "[cook]") {
  write("a.hlsl", "float main() : SV_Target { Buffer<float> b = ResourceDescriptorHeap[0]; return b[0]; }");
  const bool is_on_line = GENERATE(false, true);
  const std::string option = " -X -fspv-use-descriptor-heap";
  write("cfg", "a.hlsl -T ps -m 6_6" + (is_on_line ? option : ""));
  // The linked validator may be older than the extension.
  make("-b -X -Vd" + (is_on_line ? "" : option));
  CHECK(read("a.spirv").find("SPV_EXT_descriptor_heap") != std::string::npos);
}

TEST_CASE_METHOD(ShaderMake, "the cook refuses a line's options that only ShaderMake can apply", "[cook]") {
  std::vector<driver::Message> errors;
  const cook::Config config("cfg", "a -T ps --noRegShifts\na -T ps --compilerSPIRV DXC\na -T ps -X -Zi", {}, errors);
  CHECK(errors.size() == 2);
  CHECK(config[2].flags == Names{"-Zi"});
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's -D overrides a line's, and #ifdef sees only one without a value", "[cook]") {
  write("cfg", "#ifdef N\nmissing.hlsl -T ps\n#endif\n#ifdef ON\nfx/blur.hlsl -T ps -D N=1\n#endif");
  make("-B -D N=5 -D ON");
  const auto entries = blob_entries(read("fx/blur.spirv"));
  REQUIRE(entries.size() == 1);
  CHECK(entries[0] ==
        std::pair(std::string("N=1"), single_compile("fx/blur.hlsl", std::string(kDefaultFlags) + "-DN=5")));
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's outputs are made again only when they are out of date", "[cook]") {
  CHECK(says(make("-B --project Game --verbose"), "Game: 4 permutations: 3 compiled, 1 shared"));
  const auto first = files_in("out");
  CHECK(make("-B").empty());
  CHECK(says(make("-B -f"), " 0 unchanged"));

  write("out/fx/blur.spirv", "from another tool");
  remove("out/tools");
  CHECK(says(make("-B"), "0 compiled"));
  CHECK(files_in("out") == first);

  write("lib/bias.h", "#define BIAS 11");
  CHECK(says(make("-B --relaxedInclude bias.h"), " 0 unchanged"));
  CHECK(files_in("out") != first);
  write("lib/bias.h", "#define BIAS 10");
  CHECK(make("-B --relaxedInclude bias.h").empty());
  make("-B");
  CHECK(files_in("out") == first);
}

TEST_CASE_METHOD(ShaderMake, "several of ShaderMake's configs share a folder", "[cook]") {
  make("-B");
  write("other.cfg", "fx/copy.hlsl -T ps -E fast");
  make("-B -c \"" + path("other.cfg") + '"');
  CHECK(files_in("out").size() == 4);
  CHECK(make("-B").empty());
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's blob keeps its last good content after an error", "[cook]") {
  make("-B");
  const auto good = files_in("out");
  write("fx/blur.hlsl", "float main() : SV_Target { float sized[N - 1] = {1}; return sized[0]; }");
  write("fx/copy.hlsl", "float fast() : SV_Target { return 4; }");
  refusal("-B");
  CHECK(files_in("out") == good);
  refusal("-B --continue");
  CHECK(read("fx/blur.spirv") == good.at("fx/blur.spirv"));
  CHECK(read("tools/copy_fast.spirv") != good.at("tools/copy_fast.spirv"));
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's mistakes are reported", "[cook]") {
  CHECK(says(refusal(""), "ShaderMake's command line needs --binary, --header, --binaryBlob or --headerBlob"));
  CHECK(says(refusal("-b --flaten"), "did you mean '--flatten'?"));
  CHECK(says(refusal("-b --tRegShift ten"), "'--tRegShift'"));
  CHECK(says(refusal("-b -m 6"), "a shader model"));
  CHECK(says(refusal("-b -D"), "'-D' needs a value"));
  CHECK(says(attempt("-b stray").errors, "'stray' belongs to no option, so it has no effect"));
  CHECK(says(refusal("-b --compilerAlias FXC=a"), "DXC=PATH or SLANG=PATH, once each"));
  CHECK(says(refusal("-b --compilerAlias DXC=a --compilerAlias dxc=b"), "once each"));
  write("cfg", "fx/copy.hlsl -T ps --compilerSPIRV DXC");
  CHECK(says(refusal("-b"), "no --compilerAlias has the name 'DXC'"));
  write("cfg", "fx/copy.hlsl -T ps --noShifts");
  CHECK(says(refusal("-b"), "unknown option '--noShifts'"));

  write("cfg", "fx/copy.hlsl -T ps -E fast\nfx/copy.hlsl -T ps -E fast -O0 --compilerOptionsSPIRV -Zi");
  CHECK(refusal("-b") ==
        format_text("hlslc: error: lines 1 and 2 of '{}' give different shaders the name '{}'; tell them "
                    "apart with -s\n",
                    path("cfg"), path("out/fx/copy_fast")));
  write("cfg", "fx/copy.hlsl -T ps -E fast\nfx/copy.hlsl -T ps -E fast -D A");
  CHECK(refusal("-H") ==
        format_text("hlslc: error: line 1 of '{}' has no defines, but '{}' is a blob of other permutations; "
                    "add a -D, or -s\n",
                    path("cfg"), path("out/fx/copy_fast")));
  write("bad.hlsl", "float main() : SV_Target { return lost; }");
  write("cfg", "bad.hlsl -T ps");
  CHECK(says(refusal("-b -X -fdiagnostics-format=msvc"), "bad.hlsl(1,35): error"));
  CHECK(says(refusal("-b --vulkanVersion 9"), "vulkan9"));
  write("cfg", "fx/copy.hlsl -T fx_2_0");
  CHECK(says(refusal("-b"), "ShaderMake has no files for an effect; use 'hlslc cook'"));
  write("cfg", "fx/blur.hlsl -T ps -D N=1 -o ../fx");
  CHECK(says(refusal("-B --outputExt .hlsl"), "would overwrite the input"));
}

TEST_CASE_METHOD(ShaderMake, "ShaderMake's other platforms go to the real tool", "[cook]") {
  platform::set_environment_variable("HLSLC_SHADERMAKE", "");
  CHECK(says(
      refusal("-b -p DXIL"),
      "hlslc compiles only HLSL to SPIR-V; for '-p DXIL', set HLSLC_SHADERMAKE to the path of the real ShaderMake"));
  CHECK(says(refusal("-b -p METAL"), "for '-p METAL', set"));
  CHECK(says(refusal("-b --compiler bin/slangc.exe"), "for '--compiler bin/slangc.exe', set"));
  write("cfg", "fx/copy.hlsl -T ps -E fast\nfx/blur.slang -T ps --compilerSPIRV slang");
  CHECK(says(refusal("-b --compilerAlias SLANG=a"), "for '--compilerSPIRV SLANG', set"));
  platform::set_environment_variable("HLSLC_SHADERMAKE", path("absent"));
#ifndef HLSLC_UNDER_QEMU  // it hides why a program did not start
  CHECK(says(refusal("-b --slang"), "cannot run"));
#endif
  CHECK_FALSE(has(""));
#ifndef _WIN32
  write("real", "#!/bin/sh\nprintf '%s|' \"$HLSLC_SHADERMAKE\" \"$@\" >\"$0.log\"\nexit 7\n");
  std::filesystem::permissions(path("real"), std::filesystem::perms::owner_all);
  platform::set_environment_variable("HLSLC_SHADERMAKE", path("real"));
  CHECK(cook::shadermake::run(Names{"hlslc", "--compat=shadermake", "--new", "-pDXBC", "a b"}).status == 7);
  CHECK(read_text(path("real.log")) == "|--new|-pDXBC|a b|");
#endif
}

}  // namespace
}  // namespace hlslc::testing
