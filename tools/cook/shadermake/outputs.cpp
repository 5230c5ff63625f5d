#include "tools/cook/shadermake/outputs.h"

#include <atomic>

#include "driver/options/flag_parser.h"
#include "support/messages/cook.h"
#include "support/path.h"
#include "tools/cook/blobs.h"
#include "tools/cook/parallel.h"

namespace hlslc::cook::shadermake {
namespace {

struct Member {
  std::string key;
  const Product* product;  // null if it failed
  uint32_t line;
};

// One module or one blob, which may be written both as a binary and as a header.
struct Output {
  std::vector<Member> members;
  bool is_blob = false;
  bool as_binary = false;
  bool as_header = false;
};

// By their paths, without an extension.
using Outputs = std::map<std::string, Output>;

// ShaderMake folds std::hash of the key, so its names depend on the C++ library. On Windows that is Microsoft's, whose
// hash is FNV-1a.
uint32_t permutation_hash(const std::string& key) {
#ifdef _WIN32
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : key) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
#else
  const uint64_t hash = std::hash<std::string>{}(key);
#endif
  return static_cast<uint32_t>(hash ^ hash >> 32);
}

std::string shader_stem(const Settings& settings, const Permutation& line) {
  const std::string path = join_path("", line.file);
  std::string_view source = path;
  while (source.starts_with("../")) source.remove_prefix(3);
  if (settings.flatten || !line.output_folder.empty()) source = file_name_of(source);
  const std::string name = driver::with_extension(source, "") + (line.entry == "main" ? "" : '_' + line.entry);
  const std::string folder = simplify_path(join_path(line.output_folder, name + line.suffix));
  return join_path(settings.folder, folder);
}

void add_member(Outputs& outputs, const std::string& stem, const Member& member, const Config& config) {
  std::vector<Member>& members = outputs[stem].members;
  if (members.empty()) return members.push_back(member);
  const Product* first = members[0].product;
  if (members[0].key != member.key || (first && member.product && first->modules != member.product->modules))
    throw CookError{msg::shadermake_name_repeated(members[0].line, member.line, config.path(), stem)};
  if (!member.product) members[0].product = nullptr;
}

Outputs plan_outputs(const Settings& settings, const Config& lines, std::span<const Cooked> cooked) {
  Outputs outputs;
  std::map<std::string, std::vector<Member>> blobs;
  for (size_t turn = 0; turn < lines.size(); ++turn) {
    const size_t index = lines.with_last_choice_fastest(turn);
    const Permutation line = lines[index];
    const Member member{blob_key(line.defines), cooked[index].product, line.line};
    const std::string stem = shader_stem(settings, line);
    // A shader without defines is its own blob.
    const bool is_bare = member.key.empty();
    const std::string own_stem = is_bare ? stem : format_text("{}_{:08X}", stem, permutation_hash(member.key));
    add_member(outputs, own_stem, member, lines);
    outputs[own_stem].as_binary = settings.binary || (is_bare && settings.binary_blob);
    outputs[own_stem].as_header = settings.header || (is_bare && settings.header_blob);
    if (!is_bare && (settings.binary_blob || settings.header_blob)) blobs[stem].push_back(member);
  }
  for (auto& [stem, members] : blobs) {
    if (const auto bare = outputs.find(stem); bare != outputs.end())
      throw CookError{msg::blob_member_without_defines(bare->second.members[0].line, lines.path(), stem)};
    outputs[stem] = {std::move(members), true, settings.binary_blob, settings.header_blob};
  }
  std::erase_if(outputs, [](const auto& entry) {
    const Output& output = entry.second;
    return (!output.as_binary && !output.as_header) || std::ranges::count(output.members, nullptr, &Member::product);
  });
  return outputs;
}

std::string content_of(const Output& output, const OutputFolder& store) {
  const auto module_of = [&](const Member& member) { return store.read({member.product->modules[0], true}); };
  if (!output.is_blob) return module_of(output.members[0]);
  std::string bytes(kBlobSignature);
  for (const Member& member : output.members) bytes += blob_entry(member.key, module_of(member));
  return bytes;
}

// It includes nothing, since projects include it inside namespaces and functions.
std::string header_of(std::string_view stem, const Output& output, std::string_view bytes) {
  constexpr size_t kLongestLine = 128;
  std::string text = format_text("// {{{}}}\nconst uint8_t {}_spirv[] = {{",
                                 output.is_blob ? "" : output.members[0].key, c_name_for(file_name_of(stem)));
  text.reserve(text.size() + 4 * bytes.size());
  size_t line_end = 0;
  for (const char byte : bytes) {
    if (text.size() > line_end) line_end = text.append("\n    ").size() + kLongestLine;
    char digits[3];
    text.append(digits, std::to_chars(digits, std::end(digits), static_cast<uint8_t>(byte)).ptr).push_back(',');
  }
  return text += "\n};\n";
}

}  // namespace

size_t write_outputs(const Settings& settings, const Config& lines, const Job& job, std::span<const Cooked> cooked) {
  const Outputs outputs = plan_outputs(settings, lines, cooked);
  driver::FileClaims claims = job.inputs.claims();
  const auto claim = [&](const std::string& path) {
    if (MessageText conflict = claims.add_output(path); conflict) throw CookError{std::move(conflict)};
  };
  std::vector<const Outputs::value_type*> tasks;
  for (const auto& entry : outputs) {
    const auto& [stem, output] = entry;
    check_file_error(platform::create_folders(join_path(folder_of(stem), settings.pdb ? "PDB" : "")),
                     "make the folder of", stem);
    if (output.as_binary) claim(stem + settings.extension);
    if (output.as_header) claim(stem + settings.extension + ".h");
    tasks.push_back(&entry);
  }

  std::atomic<size_t> written = 0;
  const auto write = [&](const std::string& path, std::string_view bytes) {
    if (!settings.force && read_or_nothing(path) == bytes) return;
    platform::AtomicFile file;
    check_file_error(file.write(path, bytes), "write", path);
    check_file_error(file.commit(), "write", path);
    ++written;
  };
  run_tasks(tasks.size(), job.request.thread_count, [&](size_t index, uint32_t) {
    const auto& [stem, output] = *tasks[index];
    const std::string bytes = content_of(output, job.folder);
    if (output.as_binary) write(stem + settings.extension, bytes);
    if (output.as_header) write(stem + settings.extension + ".h", header_of(stem, output, bytes));
    return true;
  });
  return written;
}

}  // namespace hlslc::cook::shadermake
