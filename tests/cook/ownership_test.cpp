// A cook loses no file that it did not write for its own config, and no last good output.

#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEveryForm = "--pack --blobs --headers --header-blobs";
constexpr std::string_view kFixedNames[] = {"manifest.json", "shaders.pack", "src/a.spirv", "src/a.spirv.h",
                                            "src/a.spv.h"};

struct OwnedCook : Cook {
  driver::CommandOutcome run_config(const std::string& config, const std::string& flag = "--blobs") const {
    return cook::run_cook(std::vector<std::string>{path(config), "-o", path("out"), "-I", path("lib"), flag});
  }
};

TEST_CASE_METHOD(OwnedCook, "a second config is refused the first's folder", "[cook]") {
  counts(kEveryForm);
  const auto files = files_in("out");
  write("other.cfg", "src/a.hlsl -T ps -s _other");
  write("editor/cfg", "../src/a.hlsl -T ps -s _editor");
  for (const std::string config : {"other.cfg", "editor/cfg"}) {
    CHECK(run_config(config).errors ==
          format_text("hlslc: error: '{}' holds the whole cook of '{}'; choose another folder, or add --overwrite to "
                      "replace that\n",
                      path("out"), path("cfg")));
    CHECK(files_in("out") == files);
  }
  CHECK(run_config("other.cfg", "--overwrite").status == 0);
  CHECK(files_in("out").size() == 3);
}

TEST_CASE_METHOD(OwnedCook, "a config keeps its folder under another path or name", "[cook]") {
  counts();
  kCanMakeSymbolicLinks ? fs::create_symlink("cfg", path("link")) : fs::create_hard_link(path("cfg"), path("link"));
  CHECK(run_config("src/../cfg").status == 0);
  CHECK(run_config("link").status == 0);
  fs::rename(path("cfg"), path("renamed"));
  CHECK(run_config("renamed").status == 0);
  remove("renamed");
  write("moved/renamed", "../src/a.hlsl -T ps");
  CHECK(run_config("moved/renamed").status == 0);
  remove("moved");
  write("cfg", "src/a.hlsl -T ps -s _unrelated");
  CHECK(run().status == 1);
}

#ifndef _WIN32
TEST_CASE_METHOD(OwnedCook, "a link to the config's folder may be repointed", "[cook]") {
  for (const std::string version : {"1", "2"}) {
    write(version + "/cfg", "a.hlsl -T ps");
    write(version + "/a.hlsl", "float main() : SV_Target { return " + version + "; }");
    remove("current");
    fs::create_directory_symlink(version, path("current"));
    CHECK(run_config("current/cfg").output.starts_with("1 permutations: 1 compiled"));
  }
}
#endif

TEST_CASE_METHOD(OwnedCook, "a cook with errors removes no blob", "[cook]") {
  counts("--blobs");
  const std::string blob = read("src/a.spirv");
  write("cfg", "src/a.hlsl -T ps -E misspelt");
  CHECK(run("--blobs --keep-going").status == 1);
  CHECK(read("src/a.spirv") == blob);
  write("cfg", "src/a.hlsl -T ps -s _new");
  counts("--blobs");
  CHECK(!has("src/a.spirv"));
}

TEST_CASE_METHOD(OwnedCook, "a config without shaders removes nothing", "[cook]") {
  const std::string config = read_text(path("cfg"));
  write("cfg", "");
  counts();
  counts("--pack");
  write("cfg", config);
  counts(kEveryForm);
  const auto files = files_in("out");
  write("cfg", "#ifdef EDITOR\n" + config + "#endif");
  CHECK(error(kEveryForm)
            .ends_with(format_text("lists no shaders; add --overwrite to remove those in '{}'", path("out"))));
  CHECK(files_in("out") == files);
  counts("--overwrite");
  CHECK(files_in("out").size() == 1);
}

TEST_CASE_METHOD(OwnedCook, "a cook overwrites neither a user's file nor an edit", "[cook]") {
  for (const std::string_view name : kFixedNames) {
    const std::string file = format_text("out/{}", name);
    const std::string refusal = format_text(
        "hlslc: error: '{}' was edited, or is not from this cook; move it away, or add --overwrite", path(file));
    remove("out");
    write(file, "mine");
    CHECK(error(kEveryForm) == refusal);
    CHECK(error(kEveryForm) == refusal);
    counts(format_text("{} --overwrite", kEveryForm));
    write(file, read_text(path(file)) + "// a note");
    const auto files = files_in("out");
    CHECK(error(kEveryForm) == refusal);
    CHECK(files_in("out") == files);
  }
}

TEST_CASE_METHOD(OwnedCook, "a cook removes neither a user's file nor an edit", "[cook]") {
  const std::string hashed = "modules/0123456789abcdef0123456789abcdef.spv";
  write("out/" + hashed, "mine");
  counts("--pack --headers");
  write("out/src/a.spv.h", "edited");
  CHECK(run().errors == format_text("hlslc: warning: '{}' is no longer cooked, but was edited, so it stays\n",
                                    path("out/src/a.spv.h")));
  CHECK(read("src/a.spv.h") == "edited");
  CHECK(read(hashed) == "mine");
  CHECK(!has("shaders.pack"));
  CHECK(run().errors.empty());
}

TEST_CASE_METHOD(OwnedCook, "a cook's outputs are not its inputs or each other", "[cook]") {
  write("out/src/a.spv.h", "");
  write("lib/bias.h", "#include \"../out/src/a.spv.h\"\n#define BIAS 1");
  CHECK(error("--headers --overwrite").find("would overwrite the input") != std::string::npos);
  if (!kCanMakeSymbolicLinks) return;
  fs::create_directory_symlink("src", path("out/linked"));
  write("cfg", "src/a.hlsl -T ps\nsrc/a.hlsl -T ps -o linked -O 0");
  CHECK(error("--blobs").ends_with("are the same file"));

  write("cfg", "src/a.hlsl -T ps");
  counts("--blobs");
  write("cfg", "src/a.hlsl -T ps -o linked");
  counts("--blobs");
  CHECK(has("linked/a.spirv"));
}

TEST_CASE_METHOD(OwnedCook, "the list of compiles gives the cook's modules, and overwrites only such a list",
                 "[cook]") {
  counts();
  for (const char* name : {"cfg", "lib/bias.h", "out/manifest.json"}) {
    CHECK(error("--compile-commands " + path(name)) ==
          format_text("hlslc: error: a cook did not write '{}', so --compile-commands will not overwrite it",
                      path(name)));
  }
  counts("-DEARLIER --compile-commands " + path("list"));
  counts("--compile-commands " + path("list"));
  const nlohmann::json commands = nlohmann::json::parse(read_text(path("list")));
  REQUIRE(commands.size() == 12);
  for (size_t i = 0; i < commands.size(); ++i) {
    std::vector<std::string> arguments = commands[i]["arguments"];
    arguments.insert(arguments.end(), {"-Fo", "-"});
    CHECK(driver::run_command(arguments).output == read(shaders()[i]["module"]));
  }
}

TEST_CASE_METHOD(OwnedCook, "a trace overwrites only a trace", "[cook]") {
  for (const char* name : {"out/manifest.json", "cfg", "src/a.hlsl", "lib/bias.h"}) {
    CHECK(error("--trace " + path(name)) ==
          format_text("hlslc: error: '{}' is not a trace, so --trace will not overwrite it", path(name)));
  }
  CHECK(shaders().size() == 12);
  counts("--trace " + path("trace"));
  counts("--trace " + path("trace"));
  write("lib/bias.h", "#include \"empty.h\"\n#define BIAS 1");
  CHECK(error("--trace " + write("lib/empty.h", "")).find("would overwrite the input") != std::string::npos);
}

TEST_CASE_METHOD(OwnedCook, "keeping going keeps the last good outputs, and marks them", "[cook]") {
  write("e.fx", kCookedEffect);
  write("b.hlsl", "float main() : SV_Target { return 1; }");
  write("cfg", read_text(path("cfg")) + "e.fx -T fx_2_0 -D LEVEL=1\nb.hlsl -T ps");
  counts(kEveryForm);
  const auto good = files_in("out");
  nlohmann::json expected = shaders();
  for (size_t i = 1; i < 13; i += 2) expected[i]["stale"] = true;
  expected[12]["stale"] = true;

  write("lib/bias.h", "#define BIAS 10\n#if A\n#error one\n#endif");
  remove("e.fx");
  for (const char* flags : {"", "-DUNRELATED"}) {
    CHECK(run(format_text("{} --keep-going {}", kEveryForm, flags)).status == 1);
    CHECK(shaders() == expected);
    auto files = files_in("out");
    files["manifest.json"] = good.at("manifest.json");
    CHECK(files == good);
  }
  write("b.hlsl", "float main() : SV_Target { return 2; }");
  CHECK(run("--blobs --keep-going").status == 1);
  CHECK(read("b.spirv") != good.at("b.spirv"));
  CHECK(read("src/a.spirv") == good.at("src/a.spirv"));

  write("e.fx", kCookedEffect);
  write("lib/bias.h", "#define BIAS 10");
  counts();
  CHECK(read("manifest.json").find("stale") == std::string::npos);
}

#ifndef _WIN32
TEST_CASE_METHOD(OwnedCook, "a cook sees whether two paths still lead to one file", "[cook]") {
  constexpr std::string_view kHeader =
      "#pragma once\n#ifdef BIAS\n#undef BIAS\n#define BIAS 2\n#else\n#define BIAS 1\n#endif";
  write("lib/one/value.h", kHeader);
  write("lib/two/value.h", kHeader);
  write("lib/bias.h", "#include \"one/value.h\"\n#include \"link/value.h\"");
  for (const char* target : {"one", "two", "one", "two"}) {
    remove("lib/link");
    fs::create_directory_symlink(target, path("lib/link"));
    counts("--cache " + path("cache"));
    check_against_single_compiles();
  }
}
#endif

}  // namespace
}  // namespace hlslc::testing
