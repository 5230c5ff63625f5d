#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/message.h"
#include "support/digest.h"
#include "support/options.h"
#include "support/source_file.h"

namespace hlslc::frontend {
class HeaderCache;
}

namespace hlslc::driver {

struct Linkable;

using ModuleNamer = std::function<std::string(std::span<const uint32_t> words)>;

// The outputs wanted besides the module. None of these changes the module.
struct Products {
  bool only_preprocess = false;
  bool listing = false;
  bool reflection = false;
  bool reflection_header = false;
  bool linkable = false;
  std::optional<std::string> dump_ir;  // after this pass, or "lower" or "all"; empty for what is emitted
  bool verify_ir = false;
  std::string header_name;         // of the reflection header's file; by default the entry point's name and ".h"
  std::string effect_name;         // what an effect's modules are named after, instead of the source
  ModuleNamer name_effect_module;  // if set, gives each of those modules its whole file name
  // Equal fingerprints under equal options give the same module, and the same reflection but for what `move_lines`
  // changes. This is shown one, where a header cache is in use and can tell. If it returns true, the compilation
  // succeeds at once, without those two.
  std::function<bool(const Digest& fingerprint, std::string footprint)> is_known;
  // From an earlier compilation with these options. It may spare checking the source beyond what has changed.
  std::string_view earlier_footprint;
};

struct PhaseTime {
  std::string_view phase;
  double milliseconds;
};

struct EffectModule {
  std::string file;  // as the manifest names it
  std::vector<uint32_t> words;
};

// After a failure, only the messages, the files, the dump and the times are filled in.
struct Result {
  bool succeeded = false;
  std::vector<Message> messages;
  std::vector<std::string> files_read;  // the main file first
  bool read_all_files = false;          // if false, an error may have stopped preprocessing before some includes
  std::vector<uint32_t> module;
  std::string effect_manifest;  // an effect has these two instead of a module
  std::vector<EffectModule> effect_modules;
  std::string preprocessed;
  std::string listing;
  std::string reflection;
  std::string reflection_header;
  std::shared_ptr<const Linkable> linkable;
  std::string ir_dump;
  std::vector<PhaseTime> times;
  std::vector<bool> defines_read;  // for each -D, whether its value was used; empty if preprocessing stopped early
  bool has_late_messages = false;  // from after lowering, which a compilation that `is_known` ends would not give
};

// Touches no state outside its arguments, so any number of threads may call it at once. `headers` changes only the
// time.
Result compile(const Options& options, const Products& products, std::string path,
               std::shared_ptr<const SourceFile> source, FileSystem& file_system,
               frontend::HeaderCache* headers = nullptr);

}  // namespace hlslc::driver
