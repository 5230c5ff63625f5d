#pragma once

#include "tools/lsp/features/completion.h"
#include "tools/lsp/features/hover.h"
#include "tools/lsp/features/problems.h"
#include "tools/lsp/features/signature_help.h"
#include "tools/lsp/features/structure.h"
#include "tools/lsp/features/symbols.h"
#include "tools/lsp/protocol/documents.h"

// The features' answers in the protocol's forms.
namespace hlslc::lsp {

Value encode_locations(const Documents& documents, std::span<const Span> spans);
Value encode_workspace_edit(const Documents& documents, std::span<const TextEdit> edits);
Value encode_diagnostic(const Documents& documents, const Problem& problem);
Value encode_diagnostics(const Documents& documents, std::span<const Problem> problems);
Value encode_hover(const Documents& documents, const Hover& hover, bool as_markdown);
Value encode_completions(const Documents& documents, const Completions& completions);
Value encode_signature_help(const SignatureHelp& help);
Value encode_symbol_tree(const Documents& documents, std::span<const Symbol> symbols);
Value encode_flat_symbol(const Documents& documents, const Symbol& symbol, const std::string& container);
Value encode_folds(std::span<const Fold> folds);
Value encode_semantic_tokens(const Documents& documents, const Text& text, std::span<const ColouredSpan> spans);
Value semantic_token_legend();

}  // namespace hlslc::lsp
