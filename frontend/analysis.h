#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "frontend/preprocess/token.h"
#include "ir/module.h"

namespace hlslc::frontend {

class Queries;
struct PreprocessorTrace;

using BodyFilter = std::function<bool(std::span<const Token> body)>;

struct AnalysisOptions {
  // Keeps every body's trees and records what each name means, which a plain compilation does not pay for.
  bool answers_queries = false;
  const PreprocessorTrace* trace = nullptr;  // lets the queries answer for macros too
  BodyFilter wants_body;                     // if set, queries cover only the bodies that it accepts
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
  // Only for an analysis that was made with `answers_queries`.
  const Queries& queries() const;

 private:
  std::unique_ptr<Trees> trees_;
};

// Parses and checks preprocessed tokens, which end with EndOfFile. It returns whatever is wrong with them: mistakes go
// to the compilation's diagnostics. The module receives the constants that checking evaluates.
Analysis analyse(std::span<const Token> tokens, ir::Module& module, const AnalysisOptions& options = {});

}  // namespace hlslc::frontend
