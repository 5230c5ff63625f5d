#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

struct ShardedCook : Cook {
  // Returns the merge's option for the shard.
  std::string shard(int number, int count, const std::string& flags = "") const {
    const std::string folder = path(format_text("shard{}", number));
    run(format_text("--shard {}/{} -o {} {}", number, count, folder, flags));
    return " --merge " + folder;
  }
};

TEST_CASE_METHOD(ShardedCook, "merged shards equal one whole cook", "[cook]") {
  write("e.fx", kCookedEffect);
  write("cfg", read_text(path("cfg")) + "e.fx -T fx_2_0 -D LEVEL=1");
  const std::string outputs = "--pack --blobs --headers";
  counts(outputs);
  const auto whole = files_in("out");
  for (const int count : {1, 3, 14}) {
    std::string merge = outputs;
    for (int number = count; number > 0; --number) merge += shard(number, count);
    remove("out");
    std::filesystem::rename(path("src"), path("hidden"));
    CHECK(counts(merge) == "13 permutations: 13 merged, 0 failed; 5 modules");
    std::filesystem::rename(path("hidden"), path("src"));
    CHECK(files_in("out") == whole);
  }
}

TEST_CASE_METHOD(ShardedCook, "a merge refuses shards that do not belong together", "[cook]") {
  const std::string first = shard(1, 2);
  CHECK(error(first).ends_with("shard 2/2 is missing"));
  CHECK(error(first + first).ends_with("are both shard 1"));
  CHECK(error(first + " --merge " + path("src")).ends_with("is not the output of a shard"));
  CHECK(error(first + shard(2, 3)).ends_with("with different options or versions of hlslc"));
  CHECK(error(first + shard(2, 2, "-O0")).ends_with("with different options or versions of hlslc"));
  CHECK(error(first + shard(2, 2, "-m 6_0")).ends_with("from another config, or with another -m or -D"));
  write("lib/bias.h", "#define BIAS 11");
  CHECK(error(first + shard(2, 2)).ends_with("bias.h' than the shards before it"));
  CHECK(!has("manifest.json"));
}

TEST_CASE_METHOD(ShardedCook, "a merge notices shards that are out of date", "[cook]") {
  const std::string only = shard(1, 1);
  CHECK(run(only).errors.empty());
  CHECK(run(only + " -O0").errors ==
        "hlslc: warning: the shards were cooked with other compiler options; those of a merge have no effect\n");
  write("lib/bias.h", "#define BIAS 11");
  CHECK(error(only).ends_with("bias.h' has changed since the shards were cooked"));
}

TEST_CASE_METHOD(ShardedCook, "only a merge with -Vd takes unvalidated shards", "[cook]") {
  const std::string only = shard(1, 1, "-Vd");
  CHECK(error(only).ends_with(
      format_text("'{}' was cooked with -Vd; give the merge -Vd too, to take it unvalidated", path("shard1"))));
  CHECK(!has("manifest.json"));
  counts(only + " -Vd");
  CHECK(has("manifest.json"));
}

TEST_CASE_METHOD(ShardedCook, "a shard's folder is neither another shard's nor the merge's", "[cook]") {
  counts("--shard 1/2");
  const auto files = files_in("out");
  CHECK(error("--shard 2/2").find("holds shard 1 of '") != std::string::npos);
  CHECK(error("--merge " + path("out") + shard(2, 2)).find("holds shard 1 of '") != std::string::npos);
  CHECK(files_in("out") == files);
}

TEST_CASE_METHOD(ShardedCook, "a merge notices damage and failures in a shard", "[cook]") {
  const std::string only = shard(1, 1);
  for (const auto& [name, bytes] : files_in("shard1")) {
    if (name == "manifest.json") continue;
    write("shard1/" + name, bytes + ' ');
    CHECK(error(only).find("is damaged") != std::string::npos);
    write("shard1/" + name, bytes);
  }
  write("lib/bias.h", "#define BIAS 1\n#if A\n#error one\n#endif");
  shard(1, 1, "--keep-going");
  CHECK(error(only).ends_with("a shard could not compile all its permutations"));
  CHECK(!has("manifest.json"));
  CHECK(run(only + " --keep-going").output.starts_with("12 permutations: 6 merged, 6 failed"));
}

}  // namespace
}  // namespace hlslc::testing
