#pragma once

#include <memory>
#include <optional>
#include <span>

#include "frontend/preprocess/token.h"
#include "ir/module.h"

namespace hlslc::frontend {

struct AnalysisOptions {
  // Under an effect's profile there is no entry point, unless this picks one of Effect::shaders. Then the module is
  // that shader alone, with its `uniform` parameters replaced by their arguments.
  std::optional<uint32_t> effect_shader;
};

// A checked source. It owns the syntax tree and the typed tree, and borrows the tokens and the module.
class Analysis {
 public:
  struct Trees;
  explicit Analysis(std::unique_ptr<Trees> trees);
  Analysis(Analysis&&) noexcept;
  ~Analysis();

  // Puts what the entry points reach into the module. Does nothing if an error has been reported.
  void lower();

 private:
  std::unique_ptr<Trees> trees_;
};

// Parses and checks preprocessed tokens, which end with EndOfFile. It returns whatever is wrong with them: mistakes go
// to the compilation's diagnostics. The module receives the constants that checking evaluates.
Analysis analyse(std::span<const Token> tokens, ir::Module& module, const AnalysisOptions& options = {});

}  // namespace hlslc::frontend
