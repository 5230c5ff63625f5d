#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

constexpr std::string_view kMissed = "3 compiled, 9 shared, 0 unchanged, 0 from the cache";
constexpr std::string_view kHit = "0 compiled, 0 shared, 0 unchanged, 12 from the cache";

struct CachedCook : Cook {
  // Cooks into an empty folder.
  std::string origins(const std::string& flags = "") const {
    remove("out");
    const std::string all = counts("--cache " + path("cache") + ' ' + flags);
    const size_t start = all.find(": ") + 2;
    return all.substr(start, all.rfind(',') - start);
  }

  uint64_t cache_size() const {
    uint64_t size = 0;
    for (const auto& [name, bytes] : files_in("cache")) {
      if (name.ends_with(".entry") || name.ends_with(".content")) size += (bytes.size() + 4095) / 4096 * 4096;
    }
    return size;
  }
};

TEST_CASE_METHOD(CachedCook, "the cache gives another folder the same bytes", "[cook]") {
  CHECK(origins() == std::string(kMissed));
  const auto files = files_in("out");
  CHECK(origins("-j3") == std::string(kHit));
  CHECK(files_in("out") == files);
  CHECK(counts().starts_with("12 permutations: 0 compiled, 0 shared, 12 unchanged"));
}

TEST_CASE_METHOD(CachedCook, "what an edit leaves as it was reaches the cache, and stays shared after a hit",
                 "[cook]") {
  const auto edit = [&](int value) {
    write("lib/bias.h", format_text("#define BIAS 1\nint f() {{ return {}; }}", value));
  };
  const std::string cache = "--cache " + path("cache");
  edit(1);
  counts();
  edit(2);
  CHECK(counts(cache).starts_with("12 permutations: 0 compiled, 12 shared"));
  CHECK(origins() == std::string(kHit));
  edit(3);
  CHECK(counts(cache).starts_with("12 permutations: 0 compiled, 12 shared"));
  check_against_single_compiles();
}

TEST_CASE_METHOD(CachedCook, "the cache follows flags, content and absent files, and keeps earlier variants",
                 "[cook]") {
  origins();
  CHECK(origins("-O0") == std::string(kMissed));
  for (const char* header : {"lib/bias.h", "src/bias.h"}) {
    write(header, format_text("#define BIAS {}", int{header[0]}));
    CHECK(origins() == std::string(kMissed));
    check_against_single_compiles();
  }
  remove("src/bias.h");
  write("lib/bias.h", "#define BIAS 10");
  CHECK(origins() == std::string(kHit));
  check_against_single_compiles();
}

TEST_CASE_METHOD(CachedCook, "the cache repeats warnings, and keeps no errors", "[cook]") {
  const std::string flags = "--keep-going --cache " + path("cache");
  write("lib/bias.h", "#define BIAS 1\n#define BIAS 2\n#if A\n#error one\n#endif");
  const std::string errors = run(flags).errors;
  REQUIRE(errors.find("warning: macro 'BIAS' is redefined") != std::string::npos);
  remove("out");
  const driver::CommandOutcome outcome = run(flags);
  CHECK(outcome.output.starts_with("12 permutations: 0 compiled, 0 shared, 0 unchanged, 6 from the cache, 6 failed"));
  CHECK(outcome.errors == errors);
}

TEST_CASE_METHOD(CachedCook, "damage to any file of the cache is noticed and repaired", "[cook]") {
  write("cfg", "src/a.hlsl -T ps -D A={0,1} -D VALUE_B=1");
  origins();
  const auto expected = files_in("out");
  const auto cached = files_in("cache");
  for (const auto& [name, bytes] : cached) {
    if (bytes.empty()) continue;
    std::string flipped = bytes;
    flipped.back() ^= 1;
    std::string neighbour = cached.begin()->second == bytes ? "" : cached.begin()->second;
    for (const std::string& damaged : {flipped, bytes.substr(0, bytes.size() / 2), neighbour}) {
      INFO(name);
      write("cache/" + name, damaged);
      CHECK(origins().starts_with("0 compiled") == name.ends_with("/size"));
      CHECK(files_in("out") == expected);
      CHECK(origins().ends_with("2 from the cache"));
    }
  }
}

TEST_CASE_METHOD(CachedCook, "the cache stays within its limit by dropping what was used longest ago", "[cook]") {
  write("cache/mine", "not the cache's");
  const std::string limit = "--cache-size 256K";
  const auto make_older = [&] {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path("cache"))) {
      if (entry.is_regular_file())
        std::filesystem::last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
    }
  };
  origins(limit);
  for (int i = 0; i < 6; ++i) {
    make_older();
    origins(format_text("{} -D ROUND={}", limit, i));
    CHECK(cache_size() <= 256 << 10);
    CHECK(origins(limit) == std::string(kHit));
  }
  CHECK(origins(limit + " -D ROUND=0") == std::string(kMissed));
  origins("--cache-size 16K");
  CHECK(cache_size() <= 16 << 10);
  check_against_single_compiles();
  CHECK(has("../cache/mine"));
}

TEST_CASE_METHOD(CachedCook, "a cache that cannot be written costs one warning", "[cook]") {
  write("cache", "a file");
  const driver::CommandOutcome outcome = run("--cache " + path("cache"));
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.starts_with("hlslc: warning: the cache was not updated: "));
  CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  check_against_single_compiles();
}

}  // namespace
}  // namespace hlslc::testing
