#include "driver/source_analysis.h"

#include "driver/floating_point.h"

namespace hlslc::driver {

SourceAnalysis::SourceAnalysis(Options options, std::string path, std::shared_ptr<const SourceFile> source,
                               FileSystem& file_system)
    : options_(std::move(options)), includes_(compilation_, file_system) {
  const DefaultFloatingPoint floating_point;
  options_.warnings.error_limit = 0;
  try {
    preprocessed_ = preprocess(compilation_, includes_, includes_.add_main_file(std::move(path), std::move(source)));
  } catch (const CompilationAborted&) {
    preprocessed_ = {.tokens = {frontend::Token{}}, .is_cut_short = true};  // the file is not text
  }
  // The tokens then end in the middle of something, and the errors about that would be false.
  if (preprocessed_.is_cut_short) messages_ = collect_messages(compilation_);
  analysis_.emplace(frontend::analyse(preprocessed_.tokens, module_, {.answers_queries = true}));
  if (!preprocessed_.is_cut_short) messages_ = collect_messages(compilation_);
}

}  // namespace hlslc::driver
