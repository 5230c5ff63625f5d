#include "driver/file_claims.h"

#include "support/format.h"

namespace hlslc::driver {

void FileClaims::add_input(const std::string& path, const platform::FileStamp& stamp) {
  if (std::optional<platform::FileIdentity> identity = platform::identify_file(path, stamp))
    claims_.try_emplace(std::move(*identity), Claim{path, true});
}

std::string FileClaims::add_output(const std::string& path) {
  std::optional<platform::FileIdentity> identity = platform::identify_file(path);
  if (!identity) return {};
  const auto [entry, is_new] = claims_.try_emplace(std::move(*identity), Claim{path, false});
  if (is_new) return {};
  const Claim& earlier = entry->second;
  if (earlier.is_input) return format_text("writing '{}' would overwrite the input '{}'", path, earlier.path);
  return format_text("the outputs '{}' and '{}' are the same file", earlier.path, path);
}

std::shared_ptr<const SourceFile> ClaimingFileSystem::open(const std::string& path) {
  std::shared_ptr<const SourceFile> file = DiskFileSystem::open(path);
  if (file) claims_.add_input(path, file->stamp);
  return file;
}

}  // namespace hlslc::driver
