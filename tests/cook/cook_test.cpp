#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

TEST_CASE_METHOD(Cook, "a cook compiles each distinct permutation once, to the bytes of a single compile", "[cook]") {
  CHECK(counts("--trace " + path("trace")) == std::string(kCold));
  CHECK(shaders().size() == 12);
  check_against_single_compiles();
  CHECK(nlohmann::json::parse(read_text(path("trace")))["traceEvents"].size() == 3);
  const std::string manifest = read("manifest.json");
  remove("out");
  counts("-j 5");
  CHECK(read("manifest.json") == manifest);
}

TEST_CASE_METHOD(Cook, "a recook follows content, flags and files that appear", "[cook]") {
  counts();
  write("lib/bias.h", "#define BIAS 10");
  CHECK(counts() == "12 permutations: 0 compiled, 0 shared, 12 unchanged, 0 failed; 3 modules");
  const std::string stale = first_module();
  write("out/modules/notes.txt", "mine");
  for (const char* header : {"lib/bias.h", "src/bias.h"}) {
    write(header, format_text("#define BIAS {}", int{header[0]}));
    CHECK(counts() == std::string(kCold));
    check_against_single_compiles();
  }
  CHECK(counts("-O0") == std::string(kCold));
  CHECK(!has(stale));
  CHECK(has("modules/notes.txt"));
}

TEST_CASE_METHOD(Cook, "after an edit to a function, only shaders that reach it are compiled again", "[cook]") {
  const auto write_header = [&](std::string_view body) {
    write("lib/bias.h",
          format_text("float used() {{ return 1; }}\nfloat rare() {{ {} }}\ncbuffer C {{ float c; }};", body));
  };
  write("src/a.hlsl", "#include \"bias.h\"\nfloat main() : SV_Target { return F() + c; }");
  write("cfg", "src/a.hlsl -T ps -D F={used,rare}");
  write_header("return 2;");
  counts();
  write_header("return sin(3);");
  CHECK(counts() == "2 permutations: 1 compiled, 1 shared, 0 unchanged, 0 failed; 2 modules");
  check_against_single_compiles();

  // The function is still checked for every shader, and an error in it does not cost the earlier work.
  write_header("return missing;");
  write("cfg", "src/a.hlsl -T ps -D F=used");
  CHECK(run().errors.find("'missing'") != std::string::npos);
  write_header("return 4;");
  CHECK(counts() == "1 permutations: 0 compiled, 1 shared, 0 unchanged, 0 failed; 1 modules");

  // The reflection gives the buffer's line.
  write_header("\nreturn 4;");
  CHECK(counts() == "1 permutations: 0 compiled, 1 shared, 0 unchanged, 0 failed; 1 modules");
  CHECK(nlohmann::json::parse(read(shaders()[0]["reflection"]))["descriptors"][0]["line"] == 4);
  const std::map<std::string, std::string> recooked = files_in("out");
  remove("out");
  counts();
  CHECK(files_in("out") == recooked);
}

TEST_CASE_METHOD(Cook, "an uncalled function that redeclares another is part of the shader", "[cook]") {
  write("src/a.hlsl",
        "RWBuffer<float> o; float h(float x) { return x * x; }\nvoid unused() {\n#if V\n[noinline]\n#endif\n"
        "float h(float); }\n[numthreads(1, 1, 1)] void main() { o[0] = h(o[1]); }");
  write("cfg", "src/a.hlsl -T cs -D V={0,1}");
  counts();
  check_against_single_compiles();
}

TEST_CASE_METHOD(Cook, "the optimiser's warnings are repeated after an edit elsewhere", "[cook]") {
  write("src/a.hlsl",
        "#include \"bias.h\"\n[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {\n"
        "if (i < 4) GroupMemoryBarrierWithGroupSync(); }");
  write("cfg", "src/a.hlsl -T cs");
  for (const char* header : {"int unused() { return 1; }", "int unused() { return 2; }"}) {
    write("lib/bias.h", header);
    CHECK(run().errors.find("-Wdivergent-barrier") != std::string::npos);
  }
}

TEST_CASE_METHOD(Cook, "damage to the folder is repaired", "[cook]") {
  counts();
  write("out/" + first_module(), "torn");
  const std::string left_by_a_kill = first_module() + ".hlslc.tmp";
  write("out/" + left_by_a_kill, "half");
  CHECK(counts() == "12 permutations: 1 compiled, 5 shared, 6 unchanged, 0 failed; 3 modules");
  check_against_single_compiles();
  CHECK(!has(left_by_a_kill));
  std::string record = read(".hlslc/record");
  record[record.size() / 2] ^= 1;
  write("out/.hlslc/record", record);
  CHECK(counts() == std::string(kCold));
}

TEST_CASE_METHOD(Cook, "an error is shown once, and leaves the last manifest unless told to keep going", "[cook]") {
  counts();
  const std::string manifest = read("manifest.json");
  write("lib/bias.h", "#define BIAS 1\n#if VALUE_B == 2\n#error two\n#endif");
  CHECK(run().status == 1);
  CHECK(read("manifest.json") == manifest);
  CHECK(has(first_module()));
  const driver::CommandOutcome outcome = run("--keep-going");
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.find("error: #error two") == outcome.errors.rfind("error: #error two"));
  CHECK(outcome.errors.find("note: in 6 permutations:\n  src/a.hlsl -T ps -D A=0 -D VALUE_B=2 -DUNUSED=x") !=
        std::string::npos);
  CHECK(shaders().size() == 12);
  remove("out");
  run("--keep-going");
  CHECK(shaders().size() == 6);
}

TEST_CASE_METHOD(Cook, "a module that cannot be written stops the cook before the manifest", "[cook]") {
  write("out/modules", "a file where the folder belongs");
  CHECK(run("-j 3").errors.find("part of the path is not a folder") != std::string::npos);
  CHECK(!has("manifest.json"));
}

TEST_CASE_METHOD(Cook, "blobs have ShaderMake's names and layout, and stay in the folder", "[cook]") {
  write("cfg",
        "src/a.hlsl -T ps -D VALUE_B=1 -D A={0,1}\n#ifdef EXTRA\nsrc/a.hlsl -T ps -o x -s _plain -m 6_0 -O "
        "0\n#else\n#endif");
  counts("--blobs -D EXTRA");
  const std::string module = read(first_module());
  const uint32_t sizes[] = {13, static_cast<uint32_t>(module.size())};
  CHECK(read("src/a.spirv")
            .starts_with("NVSP" + std::string(reinterpret_cast<const char*>(sizes), 8) + "A=0 VALUE_B=1" + module));
  CHECK(read("x/a_plain.spirv") == read(shaders().at(2)["module"]));
  counts("--blobs");
  CHECK(!has("x/a_plain.spirv"));
  write("cfg", "src/a.hlsl -T ps -o ../escaped");
  CHECK(run("--blobs").errors.ends_with("outside the output folder\n"));
}

TEST_CASE_METHOD(Cook, "a bad config gives its line", "[cook]") {
  const auto error_for = [&](const std::string& line) {
    write("cfg", '\n' + line);
    const std::string errors = run().errors;
    const std::string place = path("cfg:2: error: ");
    REQUIRE(errors.starts_with(place));
    return errors.substr(place.size(), errors.find('\n') - place.size());
  };
  CHECK(error_for("a.hlsl") == "the line has no stage; add one, as in '-T ps'");
  CHECK(error_for("a.hlsl -T") == "'-T' needs a value");
  CHECK(error_for("a.hlsl -T ps -D A={0,1") == "this '{' has no closing '}'");
  CHECK(error_for("a.hlsl -T ps --noRegShifts") == "a line may have '--noRegShifts' only under --compat=shadermake");
  CHECK(error_for("#if 1") == "this conditional has no '#endif'");
  CHECK(error_for("absent.hlsl -T ps").starts_with("cannot read"));
  CHECK(error_for("src/a.hlsl -T xs").starts_with("unknown profile 'xs_6_5'"));
  CHECK(error_for("src/a.hlsl -T ps -D @flags") == "a config cannot name a response file");
  CHECK(error_for("src/a.hlsl -T ps_6_0 -m 6_5") == "'-T ps_6_0' and '-m 6_5' name different shader models");
  CHECK(error_for("src/a.hlsl -T ps --compilerOptions -Ego") == "give '-T' and '-E' outside --compilerOptions");
  CHECK(error_for("src/a.hlsl -T ps --compilerOptions --help") ==
        "an option on this line applies only to a whole cook");
  CHECK(error_for("src/a.hlsl -T ps --compilerOptions -Foa") ==
        "'-Fo' is for a single compile, and cannot be used in a cook");
  std::string huge = "a.hlsl -T ps";
  for (int i = 0; i < 100; ++i) huge += " -D A={0,1}";
  CHECK(error_for(huge) == "the config exceeds the limit of 10000000 permutations");
}

TEST_CASE_METHOD(Cook, "a config means the same however it was saved", "[cook]") {
  const std::string text =
      "// one\n#if 0\nabsent.hlsl -T ps\n#endif\nsrc/a.hlsl -T ps -D A={0,1} -D VALUE_B=1 // two\n";
  write("cfg", text);
  counts();
  const auto replaced = [&](char from, std::string_view to) {
    std::string result;
    for (const char c : text) result += c == from ? to : std::string_view(&c, 1);
    return result;
  };
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : replaced('\n', "\r\n")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& saved :
       {replaced('\n', "\r"), "\xEF\xBB\xBF" + text + '\x1A', little, big, replaced('#', "\u00A0#"),
        replaced(' ', "\u00A0"), replaced(' ', "\xA0"), replaced(' ', "\t"), "// \x95\x5C\n" + text}) {
    INFO(saved);
    write("cfg", saved);
    CHECK(counts() == "2 permutations: 0 compiled, 0 shared, 2 unchanged, 0 failed; 2 modules");
  }
}

TEST_CASE_METHOD(Cook, "a config may name a file in another letter case", "[cook]") {
  write("cfg", "SRC\\A.hlsl -T ps");
  const driver::CommandOutcome outcome = run("-WX");
  CHECK(outcome.status == 0);
  if (!kNamesHaveCase) return;
  CHECK(outcome.errors.find("is in another letter case than the file") != std::string::npos);
  const std::string module = first_module();
  write("src/a.HLSL", "void main() {}");
  CHECK(error("-WX").ends_with("which differ only in letter case"));
  write("SRC/A.hlsl", "void main() {}");
  CHECK(run("-WX").errors == "");
  CHECK(first_module() != module);
}

TEST_CASE_METHOD(Cook, "a value that is wrong in itself is not shared, though nothing reads it", "[cook]") {
  write("cfg", "src/a.hlsl -T ps -D UNUSED={x,##,y}");
  CHECK(run("--keep-going").output.starts_with("3 permutations: 1 compiled, 1 shared, 0 unchanged, 1 failed"));
}

TEST_CASE_METHOD(Cook, "what was compiled before an error is not compiled again", "[cook]") {
  write("cfg", "src/a.hlsl -T ps\nsrc/b.hlsl -T ps\nsrc/a.hlsl -T ps -O 0");
  CHECK(run().errors.ends_with("note: stopped after 2 of 3 permutations; --keep-going tries them all\n"));
  CHECK(!has("manifest.json"));
  write("src/b.hlsl", "void main() {}");
  CHECK(counts().starts_with("3 permutations: 2 compiled, 0 shared, 1 unchanged"));
}

TEST_CASE_METHOD(Cook, "torn gathered files are repaired, and removed when no longer asked for", "[cook]") {
  const std::string all = "--pack --blobs --headers --header-blobs";
  counts(all);
  const auto whole = files_in("out");
  for (const std::string name : {"manifest.json", "shaders.pack", "src/a.spirv", "src/a.spirv.h", "src/a.spv.h"}) {
    const std::string& bytes = whole.at(name);
    write("out/" + name, bytes.substr(0, bytes.size() / 2) + std::string(100, '\0'));
    CHECK(counts(all) == "12 permutations: 0 compiled, 0 shared, 12 unchanged, 0 failed; 3 modules");
    CHECK(files_in("out") == whole);
  }
  remove("out/.hlslc/record");
  counts();
  CHECK(files_in("out").size() == whole.size() - 4);
}

TEST_CASE_METHOD(Cook, "no name in a config leads out of the folder", "[cook]") {
  for (const std::string option :
       {"-o ..", "-o a/../../b", "-o ..\\b", "-o /tmp", "-o C:b", "-o \".. \"", "-s /../../../b", "-E /../../../b"}) {
    INFO(option);
    write("cfg", "src/a.hlsl -T ps " + option);
    CHECK(error("--headers").ends_with("outside the output folder"));
    CHECK(files_in("out").empty());
  }
  write("cfg", "../" + std::filesystem::path(path()).parent_path().filename().string() + "/src/a.hlsl -T ps");
  counts("--blobs");
  CHECK(files_in("out").size() == 4);
}

// Windows allows no control character in a name.
#ifndef _WIN32
TEST_CASE_METHOD(Cook, "users' text stays text in the manifest and the trace", "[cook]") {
  write("src/\u00E9 \x1B.hlsl", "void main() {}");
  write("cfg", "\"src/\u00E9 \x1B.hlsl\" -T ps -s \"\\\"\" -D A=\\\"\\n\xE9\\\"");
  const driver::CommandOutcome outcome = run("--trace " + path("trace"));
  CHECK(outcome.output.find('\x1B') == std::string::npos);
  CHECK(shaders().at(0)["file"] == "src/\u00E9 \x1B.hlsl");
  CHECK(shaders().at(0)["suffix"] == "\"");
  CHECK(shaders().at(0)["defines"][0] == "A=\"\\n\uFFFD\"");
  const std::string name = nlohmann::json::parse(read_text(path("trace")))["traceEvents"][0]["name"];
  CHECK(name.starts_with("\"src/\u00E9 \x1B.hlsl\" -T ps"));
}
#endif

TEST_CASE_METHOD(Cook, "an effect cooks to the manifest and the modules of its single compile", "[cook]") {
  write("e.fx", kCookedEffect);
  write("cfg", "e.fx -T fx_2_0 -D LEVEL={1,2} -D UNUSED={0,1}");
  CHECK(counts("--blobs") == "4 permutations: 2 compiled, 2 shared, 0 unchanged, 0 failed; 3 modules");
  const std::vector<std::string> single{"hlslc", "-T", "fx_2_0", "-DLEVEL=2", path("e.fx"), "-Fo", path("e.json")};
  REQUIRE(driver::run_command(single).status == 0);
  nlohmann::json expected = nlohmann::json::parse(read_text(path("e.json")));
  const nlohmann::json listed = shaders().at(3);
  const nlohmann::json effect = nlohmann::json::parse(read(listed["effect"]));
  REQUIRE(effect["modules"].size() == 2);
  for (size_t i = 0; i < 2; ++i) {
    const std::string name = effect["modules"][i]["file"];
    CHECK(listed["modules"][i] == "modules/" + name);
    CHECK(read("modules/" + name) == read_text(path(expected["modules"][i]["file"].get<std::string>())));
    expected["modules"][i]["file"] = name;
  }
  CHECK(effect == expected);
  CHECK(counts().starts_with("4 permutations: 0 compiled, 0 shared, 4 unchanged"));
}

TEST_CASE_METHOD(Cook, "the cook's own options are checked", "[cook]") {
  CHECK(run("--quiet").output.empty());
  CHECK(error("-j0").ends_with("'-j' takes a number of threads, not '0'"));
  CHECK(error("--shard 0/2").ends_with("'--shard' takes I/N, with I from 1 to N, not '0/2'"));
  CHECK(error("--cache-size=500").ends_with("'--cache-size' takes a size such as 500M or 20G, not '500'"));
  CHECK(error("--trace").ends_with("'--trace' needs a value"));
  for (const std::string flag : {"-MD", "-P", "--time"})
    CHECK(error(flag) == "hlslc: error: '" + flag + "' is for a single compile, and cannot be used in a cook");
  CHECK(error("-E go").ends_with("'-T' and '-E' belong on the lines of the config"));
  CHECK(error("b.cfg").ends_with("expected one config, but also got 'b.cfg'"));
  CHECK(error("--cache-size 1G").ends_with("'--cache-size' needs '--cache'"));
  CHECK(error("--merge a --cache b").ends_with("a merge compiles nothing, so it has no use for '--cache'"));
  CHECK(cook::run_cook(driver::split_arguments("cfg -o out --compat=glslc"))
            .errors.ends_with("a cook takes only DXC's options\n"));
  CHECK(run("-Lx").errors.starts_with("hlslc: warning: '-Lx' has no effect on SPIR-V\n"));
  CHECK(run("--version").output.starts_with("hlslc "));
  CHECK(error("--shard 1/2 --pack").ends_with("ask the merge for packs, headers and blobs"));
}

TEST_CASE("the manuals list each of the cook's options", "[cook]") {
  const std::string help = cook::run_cook(std::vector<std::string>{"--help"}).output;
  const std::string page = read_text(source_path("docs/cook.md"));
  std::string manual = read_text(source_path("docs/hlslc.1"));
  std::erase(manual, '\\');
  size_t count = 0;
  for (size_t at = help.find("\n  -"); at != help.npos; at = help.find("\n  -", at + 1), ++count) {
    const std::string option = help.substr(at + 3, help.find("  ", at + 3) - at - 3);
    INFO(option);
    CHECK(page.find('`' + option + '`') != page.npos);
    CHECK(manual.find("fB" + option + "fR") != manual.npos);
  }
  CHECK(count > 10);
}

TEST_CASE("the uber-shader compiles with its switches on", "[cook]") {
  const TemporaryFolder folder;
  const std::string config = folder.write(
      "cfg", '"' + source_path("shaders/uber/uber.hlsl") + "\" -T {vs,ps} -D PASS={1,3} -D SHADING_MODEL=1");
  std::vector<std::string> arguments{config, "-o", folder.path("out"), "-WX", "-fspv-target-env=vulkan1.2"};
  for (const std::string name : {"SKINNING", "ALPHA_TEST", "NORMAL_MAP", "PARALLAX", "DECALS", "SOFT_SHADOWS", "FOG"})
    arguments.push_back("-D" + name);
  const driver::CommandOutcome outcome = cook::run_cook(arguments);
  CHECK(outcome.errors == "");
  CHECK(outcome.output.starts_with("4 permutations: 4 compiled"));
}

TEST_CASE("the examples cook", "[cook]") {
  const TemporaryFolder folder;
  const std::vector<std::string> arguments{source_path("shaders/shaders.cfg"), "-o", folder.path(), "-WX"};
  CHECK(cook::run_cook(arguments).output.starts_with("19 permutations: 19 compiled"));
}

}  // namespace
}  // namespace hlslc::testing
