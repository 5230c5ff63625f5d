#include "driver/file_claims.h"

#include "support/messages/driver.h"

namespace hlslc::driver {

void FileClaims::add_input(const std::string& path, const platform::FileStamp& stamp) {
  if (std::optional<platform::FileIdentity> identity = platform::identify_file(path, stamp))
    claims_.try_emplace(std::move(*identity), Claim{path, true});
}

MessageText FileClaims::add_output(const std::string& path) {
  std::optional<platform::FileIdentity> identity = platform::identify_file(path);
  if (!identity) return {};
  const auto [entry, is_new] = claims_.try_emplace(std::move(*identity), Claim{path, false});
  if (is_new) return {};
  const Claim& earlier = entry->second;
  if (earlier.is_input) return msg::output_is_input(path, earlier.path);
  return msg::outputs_collide(earlier.path, path);
}

std::shared_ptr<const SourceFile> ClaimingFileSystem::open(const std::string& path) {
  std::string bytes;
  platform::FileStamp stamp;
  if (platform::read_file(path, bytes, &stamp) != 0) return nullptr;
  claims_.add_input(path, stamp);
  return std::make_shared<const SourceFile>(assume_encoding(std::move(bytes), encoding_), stamp);
}

}  // namespace hlslc::driver
