#include "frontend/analysis.h"

#include "frontend/check/checker.h"
#include "frontend/lower/module_lowering.h"
#include "frontend/syntax/brace_mending.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {

struct Analysis::Trees {
  explicit Trees(ir::Module& module) : lowering(module, program) {}

  std::vector<Token> mended_tokens;
  std::optional<syntax::Parser> parser;
  Program program;
  ModuleLowering lowering;
  std::optional<Context> context;
};

namespace {

// Braces are counted only after a syntax error, so that correct code is read once.
syntax::List<syntax::Declaration> parse(Compilation& compilation, std::span<const Token> tokens,
                                        Analysis::Trees& trees) {
  if (const auto declarations = trees.parser.emplace(compilation, tokens).parse_unit()) return *declarations;
  trees.mended_tokens = syntax::mend_braces(compilation, tokens);
  return trees.parser.emplace(compilation, trees.mended_tokens).parse_unit().value();
}

}  // namespace

Analysis::Analysis(std::unique_ptr<Trees> trees) : trees_(std::move(trees)) {}
Analysis::Analysis(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

void Analysis::lower() {
  if (trees_->lowering.module.compilation.diagnostics.error_count() == 0) trees_->lowering.lower_program();
}

Analysis analyse(std::span<const Token> tokens, ir::Module& module, const AnalysisOptions& options) {
  auto trees = std::make_unique<Analysis::Trees>(module);
  try {
    const auto declarations = parse(module.compilation, tokens, *trees);
    Context& context = trees->context.emplace(module, *trees->parser, trees->lowering, trees->program);
    trees->lowering.types = &context.types;
    trees->lowering.checker_nesting = &context.nesting;
    context.wanted_effect_shader = options.effect_shader;
    check_unit(context, declarations);
  } catch (const CompilationAborted&) {  // NOLINT(bugprone-empty-catch)
    // A limit was passed and reported.
  }
  return Analysis(std::move(trees));
}

}  // namespace hlslc::frontend
