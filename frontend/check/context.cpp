#include "frontend/check/context.h"

#include "support/messages/check.h"

namespace hlslc::frontend {

Context::Context(ir::Module& module, syntax::Parser& source_parser, Evaluator& lowering, Program& output)
    : compilation(module.compilation),
      options(compilation.options),
      attribute_storage(module.attribute_storage),
      diagnostics(compilation.diagnostics),
      parser(source_parser),
      constants(module.constants),
      effect(module.effect),
      evaluator(lowering),
      program(output),
      types(arena, compilation.symbols),
      scopes(arena, lasting_nodes),
      global_scope(scopes.make(Scope::Kind::Namespace, nullptr)),
      at{global_scope},
      builtin_scope(scopes.make(Scope::Kind::Block, nullptr)) {
  invalid_.type = types.error();
  for (const std::string_view prefix : {"vk::", "dx::", "std::"}) {
    auto* space = make_entity<Namespace>({intern(prefix.substr(0, prefix.size() - 2))});
    space->members = scopes.make(Scope::Kind::Namespace, global_scope);
    space->members->builtin_prefix = prefix;
    scopes.declare(global_scope, space);
  }
}

const Expression* Context::error(SourceRange range, MessageText message) {
  constexpr uint32_t kLongestBacktrace = 8;
  diagnostics.report(range, std::move(message));
  if (diagnostics.reached_error_limit()) throw CompilationAborted{};
  if (diagnostics.is_trapped()) return invalid();
  // Of a long chain, the innermost steps show the fault, and the outermost shows where it started.
  uint32_t shown = 0;
  for (const Instantiation* step = at.instantiation; step; step = step->outer) {
    if (++shown < kLongestBacktrace || !step->outer) {
      diagnostics.report(step->wanted_at,
                         msg::note_instantiation(text(step->origin->name), types.text(step->arguments)));
    } else if (shown == kLongestBacktrace) {
      diagnostics.report(step->wanted_at, msg::note_instantiations_skipped(step->depth - 1));
    }
  }
  return invalid();
}

void Context::fatal(SourceRange range, MessageText message) {
  const Diagnostics::Trap untrapped(diagnostics, false);
  error(range, std::move(message));
  throw CompilationAborted{};
}

const Expression* Context::make_integer(ScalarKind scalar, SourceRange range, int64_t value) {
  return make_constant(types.scalar(scalar), range, constants.scalar(ir_scalar(scalar), static_cast<uint64_t>(value)));
}

void offer_spelling(Context& context, SourceRange tokens, const Suggester& suggester) {
  if (suggester.is_sure()) context.diagnostics.offer_fix({Edit::replace(tokens, suggester.best())});
}

std::string did_you_mean(const Suggester& suggester) {
  return suggester.best().empty() ? "" : format_text("; did you mean '{}'?", suggester.best());
}

}  // namespace hlslc::frontend
