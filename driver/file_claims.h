#pragma once

#include <map>
#include <string>

#include "driver/text_encoding.h"
#include "support/file_identity.h"
#include "support/source_file.h"

namespace hlslc::driver {

// The files that one run reads and writes, so that no output replaces an input or another output.
class FileClaims {
 public:
  void add_input(const std::string& path, const platform::FileStamp& stamp = {});
  // Returns an error's text if the path is already an input or an output, or else nothing. Add the inputs first.
  MessageText add_output(const std::string& path);

 private:
  struct Claim {
    std::string path;
    bool is_input;
  };

  std::map<platform::FileIdentity, Claim> claims_;
};

// Reads from disk, and claims each file that it reads as an input.
class ClaimingFileSystem : public DiskFileSystem {
 public:
  explicit ClaimingFileSystem(FileClaims& claims, TextEncoding encoding = TextEncoding::Utf8)
      : claims_(claims), encoding_(encoding) {}

  std::shared_ptr<const SourceFile> open(const std::string& path) override;

 private:
  FileClaims& claims_;
  TextEncoding encoding_;
};

}  // namespace hlslc::driver
