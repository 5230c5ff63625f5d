#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/message.h"
#include "frontend/analysis.h"
#include "frontend/preprocess/preprocess.h"
#include "frontend/queries.h"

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
  std::vector<std::string> files;  // without `..`
  std::string word;
};

// A source file, checked for an editor. It holds all that the front end's analysis borrows, whatever the errors.
class SourceAnalysis {
 public:
  struct Include {
    FilePosition position;  // of the name's opening quote
    std::string_view name;
    std::string_view path;  // empty if it was not found
  };

  struct LineRange {
    uint32_t first;
    uint32_t last;

    auto operator<=>(const LineRange&) const = default;
  };

  // The file system is used only during this call.
  SourceAnalysis(Options options, std::string path, std::shared_ptr<const SourceFile> source, FileSystem& file_system,
                 const Focus& focus = {});

  // All those of the preprocessor, the parser and the checker, without a limit on errors.
  const std::vector<Message>& messages() const { return messages_; }
  const frontend::Queries& queries() const { return analysis_->queries(); }
  bool checked_everything() const { return checked_everything_; }
  std::vector<Include> includes() const;
  // The lines between directives that every inclusion of the file skipped.
  std::vector<LineRange> inactive_lines(std::string_view file) const;

 private:
  frontend::BodyFilter filter_for(const Focus& focus);

  Options options_;
  Compilation compilation_{options_};
  frontend::Includes includes_;
  ir::Module module_{compilation_};
  frontend::PreprocessorTrace trace_;
  frontend::Preprocessed preprocessed_;
  std::optional<frontend::Analysis> analysis_;
  std::vector<Message> messages_;
  bool checked_everything_ = true;
};

}  // namespace hlslc::driver
