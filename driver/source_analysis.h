#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "driver/message.h"
#include "frontend/preprocess/preprocess.h"
#include "frontend/queries.h"
#include "support/path.h"

namespace hlslc::frontend {
class EditorFrontEnd;
}

namespace hlslc::driver {

// Which functions' bodies an analysis checks. Nearly all of an engine's shader is bodies in headers.
struct Focus {
  enum class Kind : uint8_t {
    Everything,
    Files,  // those in the files; all of them if the source is small
    Word,   // those that bear on what the word means
    Declarations,
  };

  Kind kind = Kind::Everything;
  std::vector<std::string> files;
  std::string word;
  std::function<std::string(std::string_view name)> path_of = simplify_path;  // spells a file as `files` does
  size_t small_source = 20'000;  // this many tokens take a few milliseconds to check
};

// What the analysis of one version of a document leaves for the next: the work on the headers before the focus's files.
using KeptHeaders = std::shared_ptr<frontend::EditorFrontEnd>;

// A source file, checked for an editor. It holds all that the front end's analysis borrows, whatever the errors.
class SourceAnalysis {
 public:
  struct Include {
    SourceLocation location;  // of the name's opening quote
    std::string_view name;
    std::string_view path;  // empty if it was not found
  };

  struct LineRange {
    uint32_t first;
    uint32_t last;

    auto operator<=>(const LineRange&) const = default;
  };

  // The file system is used only during this call. `kept` saves work only if its last analysis has been destroyed.
  SourceAnalysis(Options options, std::string path, std::shared_ptr<const SourceFile> source, FileSystem& file_system,
                 const Focus& focus = {}, KeptHeaders* kept = nullptr);

  // All those of the preprocessor, the parser and the checker, without a limit on errors.
  const std::vector<Message>& messages() const { return messages_; }
  const frontend::Queries& queries() const;
  // Those that an earlier analysis parsed and checked for this one.
  size_t skipped_token_count() const;
  bool checked_everything() const { return checked_everything_; }
  std::vector<Include> includes() const;
  // The first call for a file counts its lines.
  FilePosition position_of(const Include& include) const;
  // The lines between directives that every inclusion of the file skipped.
  std::vector<LineRange> inactive_lines(std::string_view file) const;

 private:
  std::shared_ptr<frontend::EditorFrontEnd> front_end_;
  Compilation& compilation_;
  frontend::Includes includes_;
  frontend::PreprocessorTrace trace_;
  frontend::Preprocessed preprocessed_;
  std::vector<Message> messages_;
  bool checked_everything_ = true;
};

}  // namespace hlslc::driver
