#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/messages/row.h"
#include "support/platform.h"

namespace hlslc {

enum class TextFault : uint8_t { None, HasNuls, Malformed };

MessageText describe(TextFault fault, std::string_view path);

// Converts a file's bytes to UTF-8 with "\n" line ends, and removes the byte-order mark, NULs and a final Ctrl-Z. Bytes
// of other 8-bit encodings stay as they are.
std::string normalise_text(std::string bytes, TextFault* fault = nullptr);

// The base of the token cache that the preprocessor attaches to a file once several compilations read it.
struct SharedScan {
  virtual ~SharedScan() = default;
};

// Nothing here depends on macros or options, so any number of compilations and threads can share one.
struct SourceFile {
  explicit SourceFile(std::string bytes, platform::FileStamp file_stamp = {})
      : text(normalise_text(std::move(bytes), &fault)), stamp(file_stamp) {}
  ~SourceFile() { delete scan.load(); }

  TextFault fault = TextFault::None;  // before `text`, whose initialiser sets it
  const std::string text;
  const platform::FileStamp stamp;
  mutable std::atomic<uint32_t> reader_count = 0;
  mutable std::atomic<const SharedScan*> scan = nullptr;  // set once, and owned
};

// Where included files come from.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // Null if there is no such file.
  virtual std::shared_ptr<const SourceFile> open(const std::string& path) = 0;
  // The names in a folder, for finding a file that was named in the wrong letter case.
  virtual std::vector<std::string> list(const std::string& /*folder*/) { return {}; }
};

class DiskFileSystem : public FileSystem {
 public:
  std::shared_ptr<const SourceFile> open(const std::string& path) override;
  std::vector<std::string> list(const std::string& folder) override { return platform::list_folder(folder); }
};

}  // namespace hlslc
