#include "frontend/frontend.h"

#include "frontend/check/checker.h"
#include "frontend/lower/module_lowering.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {

void translate(std::span<const Token> tokens, ir::Module& module, std::optional<uint32_t> effect_shader) {
  Compilation& compilation = module.compilation;
  syntax::Parser parser(compilation, tokens);
  const auto declarations = parser.parse_unit();
  if (!declarations) return;

  Program program;
  ModuleLowering lowering(module, program);
  Context context(module, parser, lowering, program);
  lowering.types = &context.types;
  lowering.checker_nesting = &context.nesting;
  context.wanted_effect_shader = effect_shader;
  check_unit(context, *declarations);
  if (compilation.diagnostics.error_count() == 0) lowering.lower_program();
}

}  // namespace hlslc::frontend
