#pragma once

#include <span>

#include "support/platform.h"

// The platform calls that only a cook and the language server need: streaming files too large for memory, and
// maintaining a folder.
namespace hlslc::platform {

class FileStream {
 public:
  FileStream() = default;
  FileStream(const FileStream&) = delete;
  FileStream& operator=(const FileStream&) = delete;
  ~FileStream();

  int open_to_read(const std::string& path);
  void open_standard_input();
  // Fails if the path exists.
  int create(const std::string& path);
  // Shortens the buffer to what was read, which is nothing at the end of the file.
  int read_some(std::span<char>& buffer);
  int append(std::string_view bytes);
  // Closes the file. Some file systems report a full disk only here.
  int finish();

 private:
  int file_ = -1;
};

int replace_file(const std::string& from, const std::string& to);
// Sets the time of modification to now.
void touch_file(const std::string& path);
// Whether the stream goes to a terminal that takes escape sequences.
bool is_terminal(Stream stream);

}  // namespace hlslc::platform
