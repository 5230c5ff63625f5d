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

// A source file, checked for an editor. It holds all that the front end's analysis borrows, whatever the errors.
class SourceAnalysis {
 public:
  // The file system is used only during this call.
  SourceAnalysis(Options options, std::string path, std::shared_ptr<const SourceFile> source, FileSystem& file_system);

  // All those of the preprocessor, the parser and the checker, without a limit on errors.
  const std::vector<Message>& messages() const { return messages_; }
  const frontend::Queries& queries() const { return analysis_->queries(); }

 private:
  Options options_;
  Compilation compilation_{options_};
  frontend::Includes includes_;
  ir::Module module_{compilation_};
  frontend::Preprocessed preprocessed_;
  std::optional<frontend::Analysis> analysis_;
  std::vector<Message> messages_;
};

}  // namespace hlslc::driver
