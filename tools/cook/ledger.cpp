#include "tools/cook/ledger.h"

#include "support/encoding.h"
#include "support/file_identity.h"
#include "support/format.h"
#include "support/path.h"

namespace hlslc::cook {
namespace {

constexpr std::string_view kLedgerLabel = "hlslc cook files 2";

// The path from `start` to `target`. Both must be absolute and end with a slash.
std::string relative_folder(std::string_view target, std::string_view start) {
  const std::string_view common(target.begin(), std::ranges::mismatch(target, start).in1);
  const size_t shared = common.rfind('/') + 1;
  if (shared == 0) return std::string(target);
  std::string path;
  for (const char c : start.substr(shared)) path += c == '/' ? "../" : "";
  return path.append(target.substr(shared));
}

std::string real_folder(std::string_view path) {
  const std::string folder = platform::absolute_folder(path.empty() ? "." : std::string(path));
  return folder.ends_with('/') ? folder : folder + '/';
}

std::string config_path(const Owner& owner, const std::string& folder) {
  return simplify_path(join_path(real_folder(folder), owner.config));
}

}  // namespace

Owner Owner::of(const std::string& config, const Digest& permutations, uint32_t shard, const std::string& folder) {
  const std::string config_folder = relative_folder(real_folder(folder_of(config)), real_folder(folder));
  const std::string working_folder = relative_folder(real_folder({}), real_folder(folder));
  return {config_folder + std::string(file_name_of(config)), join_path(working_folder, config), permutations, shard};
}

bool Owner::continues_as(const Owner& later, const std::string& folder) const {
  if (shard != later.shard) return false;
  if (config == later.config || written_path == later.written_path) return true;
  const std::string path = config_path(*this, folder);
  if (platform::stamp_file(path))
    return platform::identify_file(path) == platform::identify_file(config_path(later, folder));
  return permutations == later.permutations || file_name_of(config) == file_name_of(later.config);
}

std::string Owner::describe(const std::string& folder) const {
  const std::string path = config_path(*this, folder);
  return shard ? format_text("shard {} of '{}'", shard, path) : format_text("the whole cook of '{}'", path);
}

Ledger Ledger::decode(std::string_view bytes) {
  std::optional<Decoder> decoder = Decoder::unseal(bytes, kLedgerLabel);
  if (!decoder) return {};
  Ledger ledger{{decoder->get_text(), decoder->get_text(), decoder->get_digest(), decoder->get_number()}};
  while (!decoder->rest.empty()) {
    std::set<Digest>& contents = ledger.files[decoder->get_text()];
    for (size_t count = decoder->get_count(); count > 0; --count) contents.insert(decoder->get_digest());
  }
  return ledger;
}

std::string Ledger::encode() const {
  Encoder encoder;
  encoder.put_text(owner.config);
  encoder.put_text(owner.written_path);
  encoder.put_digest(owner.permutations);
  encoder.put_number(owner.shard);
  for (const auto& [name, contents] : files) {
    encoder.put_text(name);
    encoder.put_number(contents.size());
    for (const Digest& content : contents) encoder.put_digest(content);
  }
  return encoder.seal(kLedgerLabel);
}

bool Ledger::lists(const std::string& name, const Digest& content) const {
  const auto found = files.find(name);
  return found != files.end() && found->second.contains(content);
}

bool Ledger::has_content() const {
  return std::ranges::any_of(files, [](const auto& file) { return !file.second.empty(); });
}

}  // namespace hlslc::cook
