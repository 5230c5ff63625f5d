// Text as it comes from users' editors, and as it goes on to their tools and disks.

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>

#include "driver/command.h"
#include "driver/message.h"
#include "driver/output_text.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

std::string in_wide_encoding(std::u16string_view text, size_t unit_size, bool big_endian) {
  std::string bytes;
  for (const char32_t unit : text) {
    for (size_t i = 0; i < unit_size; ++i) bytes += static_cast<char>(unit >> 8 * (big_endian ? unit_size - 1 - i : i));
  }
  return bytes;
}

TEST_CASE("UTF-16 and UTF-32 are read by their byte-order mark") {
  for (const bool big_endian : {false, true}) {
    CHECK(normalise_text(in_wide_encoding(u"\uFEFFa//b 色\U0001F600\r\n", 2, big_endian)) == "a//b 色\U0001F600\n");
    CHECK(normalise_text(in_wide_encoding(u"\uFEFFfloat 色;\r\n", 4, big_endian)) == "float 色;\n");
  }
}

TEST_CASE("a file that is not text gets a message that names the cause") {
  const TemporaryFolder folder;
  const auto errors_for = [&](const std::string& prefix, std::u16string_view text) {
    const std::string path = folder.write("a", in_wide_encoding(text, 2, false));
    const std::string arguments[] = {"hlslc", "-T", "vs_6_0", prefix + path};
    const driver::CommandOutcome outcome = driver::run_command(arguments);
    CHECK(outcome.status != 0);
    return outcome.errors;
  };
  const char16_t lone_surrogate[] = {0xFEFF, 0xD800, 'a', 0};
  for (const char* prefix : {"", "@"}) {
    CHECK(errors_for(prefix, u"void main() {}")
              .find("a' holds NUL bytes; if it is UTF-16, save it as UTF-8 or with a byte-order mark") !=
          std::string::npos);
    CHECK(errors_for(prefix, lone_surrogate).find("a' is not the UTF-16 or UTF-32 that its byte-order mark says") !=
          std::string::npos);
  }
}

TEST_CASE("marks that reorder text do not reach the terminal") {
  CHECK(driver::printable("a\xE2\x80\xAE\xE2\x80\xAC b\u2028") == "a<E2><80><AE><E2><80><AC> b<E2><80><A8>");
  CHECK(driver::printable("\u2026\u2030é") == "\u2026\u2030é");
}

TEST_CASE("a depfile escapes what Make and Ninja would misread") {
  const std::string files[] = {"C:/é x/a.hlsli", "12:30/#b$.hlsli"};
  CHECK(driver::format_dependencies("o.spv", files) == "o.spv: \\\n  C:/é\\ x/a.hlsli \\\n  12\\:30/\\#b$$.hlsli\n");
}

#ifndef _WIN32
TEST_CASE("a write that fails halfway leaves the old file whole") {
  const TemporaryFolder folder;
  folder.write("a.hlsl", "void main() {}");
  folder.write("a.spv", "old");
  const std::string arguments[] = {"hlslc", "-T", "vs_6_0", folder.path("a.hlsl"), "-Fo", folder.path("a.spv")};
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit tight{16, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const driver::CommandOutcome outcome = driver::run_command(arguments);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(outcome.status == 1);
  CHECK(outcome.errors.find("a.spv': the file is too large") != std::string::npos);
  CHECK(read_text(folder.path("a.spv")) == "old");
  CHECK(folder.names() == std::vector<std::string>{"a.hlsl", "a.spv"});
}
#endif

}  // namespace
}  // namespace hlslc::testing
