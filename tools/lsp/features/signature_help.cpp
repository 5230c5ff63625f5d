#include "tools/lsp/features/signature_help.h"

#include <algorithm>

#include "tools/lsp/features/comments.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kLongestCall = 2000;  // in tokens

// The name before this `(` and any template arguments.
std::optional<size_t> callee_before(const Text& text, size_t open) {
  size_t name = open - 1;
  for (int depth = 0; name < open && open - name < 32; --name) {
    const TokenKind kind = text.kind(name);
    if (depth == 0 && kind != TokenKind::Greater && kind != TokenKind::GreaterGreater) break;
    depth += (kind == TokenKind::Greater) + 2 * (kind == TokenKind::GreaterGreater) - (kind == TokenKind::Less);
  }
  return text.kind(name) == TokenKind::Identifier ? std::optional(name) : std::nullopt;
}

std::optional<SignatureHelp> help_for(Workspace& workspace, const TextPtr& text, size_t name, size_t argument) {
  const uint32_t offset = text->tokens()[name].begin;
  const UnitPtr unit = workspace.unit_at(text, offset);
  SignatureHelp help{.argument = argument};
  std::pair best(false, false);
  for (frontend::CallSignature& signature : unit->queries().signatures_at(unit->position_of(*text, offset))) {
    const std::pair fitness(signature.is_variadic || argument < std::max<size_t>(signature.parameters.size(), 1),
                            signature.is_chosen);
    if (fitness > best) best = fitness, help.likeliest = help.overloads.size();
    const std::optional<Span> declared = unit->inputs.span_of(signature.declared_at, 0);
    std::string comment =
        declared ? comment_for(*declared->text, signature.declared_at.line - 1) : std::string(signature.summary);
    help.overloads.push_back({std::move(signature), std::move(comment)});
  }
  return help.overloads.empty() ? std::nullopt : std::optional(std::move(help));
}

}  // namespace

std::optional<SignatureHelp> find_signature_help(Workspace& workspace, const TextPtr& text, uint32_t offset) {
  const size_t end = text->token_from(offset);
  size_t commas = 0;
  int depth = 0;
  for (size_t i = end; i-- > 0 && end - i < kLongestCall;) {
    const TokenKind kind = text->kind(i);
    if (kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace) break;
    commas += depth == 0 && kind == TokenKind::Comma;
    depth += (kind == TokenKind::RightParen || kind == TokenKind::RightBracket) -
             (kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket);
    if (depth >= 0) continue;
    const std::optional<size_t> name = kind == TokenKind::LeftParen ? callee_before(*text, i) : std::nullopt;
    if (std::optional<SignatureHelp> help = name ? help_for(workspace, text, *name, commas) : std::nullopt) return help;
    // A constructor, an index or plain parentheses: the call may be around them.
    depth = 0;
    commas = 0;
  }
  return std::nullopt;
}

}  // namespace hlslc::lsp
