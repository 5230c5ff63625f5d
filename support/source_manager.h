#pragma once

#include <string_view>
#include <vector>

#include "support/file_locations.h"
#include "support/file_position.h"
#include "support/source_location.h"
#include "support/symbol.h"

namespace hlslc {

// A position as shown to the user: resolved out of macro expansions, with `#line` applied.
struct SourcePosition {
  std::string_view file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string_view file_text;  // the whole file that holds the place
  std::string_view line_text;
};

// One use of a macro.
struct MacroExpansion {
  SourceLocation start;  // stands for the first token of the body
  SourceLocation body;   // where that token is written
  SourceRange use;       // from the macro's name to its closing parenthesis
  Symbol name;
};

// Gives each inclusion of a file and each expansion of a macro its own range of locations, one for each byte, and
// decodes them. A macro's arguments keep the locations where they are written.
class SourceManager {
 public:
  // Without `locations`, the files follow one another in the order of their inclusion.
  explicit SourceManager(FileLocations* locations = nullptr) : locations_(locations) {}

  // Each returns the first location of the new range, or none once locations run out. The texts are not copied.
  SourceLocation add_file(std::string_view name, std::string_view text, SourceLocation included_from = {});
  SourceLocation add_expansion(Symbol name, SourceLocation body, uint32_t body_size, SourceRange use);
  size_t expansion_count() const { return expansions_.size(); }
  // Frees the locations of all but the first `count` expansions. Nothing may refer to them any more.
  void keep_expansions(size_t count);

  // Gives the line after the one at `directive` this number and file name. Calls come in source order.
  void add_line_marker(SourceLocation directive, uint32_t line, std::string_view name);

  SourcePosition position(SourceLocation location) const;
  // These four are for locations in files, not in expansions. A file has a location for each time it was included.
  FilePosition file_position(SourceLocation location) const;
  std::vector<SourceLocation> locations_at(FilePosition position) const;
  std::string_view text_from(SourceLocation location) const;
  SourceLocation start_of_file(SourceLocation location) const;
  // The file that is being compiled, which is the first one added.
  SourcePosition main_file() const;
  // The start of each inclusion of a file, in order.
  std::vector<SourcePosition> included_files() const;

  // The innermost expansion that produced the token, or null for one that stands in a file.
  const MacroExpansion* expansion_of(SourceLocation location) const;
  // Whether it is in a macro's body or among its arguments. Only for use after preprocessing.
  bool is_in_macro(SourceLocation location) const;
  // Where the token's text is: in a macro's definition if it came from one.
  SourceLocation spelling_location(SourceLocation location) const;
  // Maps each end that lies in a macro expansion to the use of the outermost macro.
  SourceRange file_range(SourceRange range) const;
  // The `#include` that brought in the file that holds the location.
  SourceLocation included_from(SourceLocation location) const;
  // Whether the preprocessor meets `a` before `b`.
  bool is_before(SourceLocation a, SourceLocation b) const;

 private:
  struct LineMarker {
    uint32_t offset;
    uint32_t line;
    std::string_view name;
  };

  struct File {
    SourceLocation start;
    SourceLocation included_from;
    uint32_t depth;
    std::string_view name;
    std::string_view text;
    std::vector<LineMarker> markers;
    mutable std::shared_ptr<std::vector<uint32_t>> lines;  // where each starts; found on first use
    mutable uint32_t last_line = 0;                        // that was asked for

    uint32_t line_index(uint32_t offset) const;
  };

  struct FileStart {
    SourceLocation start;
    uint32_t file;
  };

  size_t file_index(SourceLocation location) const;

  FileLocations* locations_;
  std::vector<File> files_;             // in the order of their inclusion
  std::vector<FileStart> file_starts_;  // in the order of their locations
  std::vector<MacroExpansion> expansions_;
  mutable std::vector<std::pair<uint32_t, uint32_t>> macro_uses_;  // sorted and disjoint; found on first use
  uint32_t next_file_location_ = 1;
  uint32_t next_expansion_location_ = kFirstExpansionLocation;
};

}  // namespace hlslc
