#include <algorithm>

#include "support/path.h"
#include "tools/lsp/features/disassembly.h"
#include "tools/lsp/features/navigation.h"
#include "tools/lsp/features/rename.h"
#include "tools/lsp/features/usage.h"
#include "tools/lsp/protocol/encoding.h"
#include "tools/lsp/protocol/handlers.h"

namespace hlslc::lsp {
namespace {

constexpr char kShowSpirv[] = "hlslc.spirv";
constexpr char kListPermutations[] = "hlslc.permutations";
constexpr char kChoosePermutation[] = "hlslc.usePermutation";
constexpr size_t kMostPermutationActions = 64;

// A file that is not open is answered for too, if it is in the workspace.
TextPtr document_in(State& state, const Value& parameters) {
  const std::string& uri = as_string(member(parameters, {"textDocument", "uri"}), "the document's URI");
  const std::string path = state.documents.path_of(uri, state.workspace.listing);
  const TextPtr text = state.workspace.listing.holds(path) ? state.workspace.files.read(path) : nullptr;
  if (!text) throw Refusal{format_text("{} is neither open nor a file of the workspace", uri)};
  return text;
}

std::pair<TextPtr, uint32_t> cursor_in(State& state, const Value& parameters) {
  const TextPtr text = document_in(state, parameters);
  return {text, state.documents.offset_of(*text, member(parameters, {"position"}))};
}

template <Target Wanted>
Value go_to(State& state, const Value& parameters) {
  const auto [text, offset] = cursor_in(state, parameters);
  return encode_locations(state.documents, find_declarations(state.workspace, text, offset, Wanted));
}

Value references(State& state, const Value& parameters) {
  state.workspace.look_again(true);
  const auto [text, offset] = cursor_in(state, parameters);
  const bool wants_declarations = member(parameters, {"context", "includeDeclaration"}) != false;
  std::vector<Span> spans;
  for (const Usage::Place& place : find_usage(state.workspace, text, offset).places) {
    if (wants_declarations || !place.is_declaration) spans.push_back(place.span);
  }
  return encode_locations(state.documents, spans);
}

Value highlights(State& state, const Value& parameters) {
  const auto [text, offset] = cursor_in(state, parameters);
  Value list = Value::array();
  for (const Highlight& highlight : find_highlights(state.workspace, text, offset))
    list.push_back({{"range", state.documents.range(highlight.span)}, {"kind", highlight.is_written ? 3 : 2}});
  return list;
}

Value prepare_rename(State& state, const Value& parameters) {
  const auto [text, offset] = cursor_in(state, parameters);
  const std::optional<Span> word = find_renamable(state.workspace, text, offset);
  return word ? state.documents.range(*word) : Value();
}

Value rename(State& state, const Value& parameters) {
  // A file that a rename missed would be left broken.
  state.workspace.listing.refresh(true);
  state.workspace.look_again();
  const auto [text, offset] = cursor_in(state, parameters);
  const Renaming renaming =
      plan_rename(state.workspace, text, offset, as_string(member(parameters, {"newName"}), "the new name"));
  if (!renaming.doubtful.empty()) {
    const Span& first = renaming.doubtful[0];
    state.warn(
        format_text("'{}' stays at {}:{}{}, where no shader shows what it means", first.view(),
                    file_name_of(first.text->path), first.text->line_of(first.begin) + 1,
                    renaming.doubtful.size() > 1 ? format_text(" and {} more", renaming.doubtful.size() - 1) : ""));
  }
  return encode_workspace_edit(state.documents, renaming.edits);
}

Value hover(State& state, const Value& parameters) {
  const auto [text, offset] = cursor_in(state, parameters);
  const std::optional<Hover> found = find_hover(state.workspace, text, offset);
  return found ? encode_hover(state.documents, *found, state.shows_markdown) : Value();
}

Value completion(State& state, const Value& parameters) {
  const auto [text, offset] = cursor_in(state, parameters);
  const Value& trigger = member(parameters, {"context", "triggerCharacter"});
  const char typed = trigger.is_string() ? as_string(trigger, "").c_str()[0] : '\0';
  return encode_completions(state.documents, find_completions(state.workspace, text, offset, typed));
}

Value signature_help(State& state, const Value& parameters) {
  const auto [text, offset] = cursor_in(state, parameters);
  const std::optional<SignatureHelp> help = find_signature_help(state.workspace, text, offset);
  return help ? encode_signature_help(*help) : Value();
}

Value document_symbols(State& state, const Value& parameters) {
  const TextPtr text = document_in(state, parameters);
  const std::vector<Symbol> symbols = find_symbols(*state.workspace.unit_for(text->path), text);
  if (state.nests_symbols) return encode_symbol_tree(state.documents, symbols);
  Value list = Value::array();
  for (const Symbol& symbol : symbols)
    list.push_back(encode_flat_symbol(state.documents, symbol, symbol.parent ? symbols[*symbol.parent].name : ""));
  return list;
}

Value workspace_symbols(State& state, const Value& parameters) {
  state.workspace.look_again(true);
  Value list = Value::array();
  for (const SymbolIndex::Match& match :
       state.symbols.search(state.workspace, as_string(member(parameters, {"query"}), "the query")))
    list.push_back(encode_flat_symbol(state.documents, match.symbol, match.container));
  return list;
}

Value semantic_tokens(State& state, const Value& parameters) {
  const TextPtr text = document_in(state, parameters);
  return encode_semantic_tokens(state.documents, *text, find_colours(state.workspace, text));
}

Value folding_ranges(State& state, const Value& parameters) {
  return encode_folds(find_folds(*document_in(state, parameters)));
}

Value inlay_hints(State& state, const Value& parameters) {
  const Span span = state.documents.span_of(document_in(state, parameters), member(parameters, {"range"}));
  Value list = Value::array();
  for (const InlayHint& hint : find_inlay_hints(state.workspace, span)) {
    list.push_back({{"position", state.documents.position(*span.text, hint.place.begin)},
                    {"label", hint.label},
                    {"tooltip", hint.tooltip},
                    {"paddingLeft", true}});
  }
  return list;
}

// Not announced, since a client that both pulls and is sent messages shows them twice. It serves scripts.
Value diagnostics(State& state, const Value& parameters) {
  const std::vector<Problem> problems = find_problems(state.workspace, document_in(state, parameters), true);
  return {{"kind", "full"}, {"items", encode_diagnostics(state.documents, problems)}};
}

Value list_permutations(State& state, const TextPtr& text) {
  const Command current = state.workspace.unit_for(text->path)->setup.command;
  Value list = Value::array();
  for (const Command& command : state.workspace.choices_for(text->path)) {
    const bool is_current = command.source == current.source && command.arguments == current.arguments;
    list.push_back({{"index", list.size()},
                    {"label", make_setup(command).label},
                    {"source", command.source},
                    {"origin", command.origin},
                    {"isCurrent", is_current}});
  }
  return list;
}

Value code_actions(State& state, const Value& parameters) {
  const Span span = state.documents.span_of(document_in(state, parameters), member(parameters, {"range"}));
  const std::span<const Value> only = elements(member(parameters, {"context", "only"}));
  const auto is_named = [&](const char* kind) {
    return std::ranges::any_of(only, [&](const Value& one) { return one == kind; });
  };
  const Text& text = *span.text;
  Value actions = Value::array();
  // An editor asks at every move of the cursor, so the later phases run only where it shows a message.
  const bool shows_message = !elements(member(parameters, {"context", "diagnostics"})).empty();
  std::vector<Problem> problems;
  if (only.empty() || is_named("quickfix")) problems = find_problems(state.workspace, span.text, shows_message);
  for (const Problem& problem : problems) {
    const bool is_on_lines = text.line_of(problem.span.begin) <= text.line_of(span.end) &&
                             text.line_of(problem.span.end) >= text.line_of(span.begin);
    if (problem.fix.empty() || !is_on_lines) continue;
    actions.push_back({{"title", problem.fix_title},
                       {"kind", "quickfix"},
                       {"isPreferred", true},
                       {"diagnostics", Value::array({encode_diagnostic(state.documents, problem)})},
                       {"edit", encode_workspace_edit(state.documents, problem.fix)}});
  }
  // An editor with no commands of ours offers the permutations here, but only when the user asks and no fix applies.
  const bool is_asked = only.empty() && actions.empty() && member(parameters, {"context", "triggerKind"}) == 1;
  const Value permutations = is_asked || is_named("source") ? list_permutations(state, span.text) : Value();
  for (const Value& permutation : elements(permutations)) {
    if (permutation["isCurrent"] == true || actions.size() == kMostPermutationActions) continue;
    const std::string title = "Check as " + as_string(permutation["label"], "");
    const Value argument{{"textDocument", {{"uri", state.documents.uri_of(text.path)}}},
                         {"index", permutation["index"]}};
    actions.push_back(
        {{"title", title},
         {"kind", "source"},
         {"command", {{"title", title}, {"command", kChoosePermutation}, {"arguments", Value::array({argument})}}}});
  }
  return actions;
}

Value execute_command(State& state, const Value& parameters) {
  const std::string& command = as_string(member(parameters, {"command"}), "the command");
  const std::span<const Value> arguments = elements(member(parameters, {"arguments"}));
  if (command != kShowSpirv && command != kListPermutations && command != kChoosePermutation)
    throw RpcError{ErrorCode::InvalidParams, format_text("unknown command '{}'", command)};
  if (arguments.size() != 1) throw RpcError{ErrorCode::InvalidParams, "expected one argument"};
  if (command == kShowSpirv) {
    const auto [text, offset] = cursor_in(state, arguments[0]);
    const Disassembly found = disassemble_entry_point(state.workspace, text, offset);
    return {{"entryPoint", found.entry_point}, {"text", found.text}};
  }
  const TextPtr text = document_in(state, arguments[0]);
  if (command == kListPermutations) return list_permutations(state, text);
  const std::vector<Command> choices = state.workspace.choices_for(text->path);
  const uint32_t index = as_count(member(arguments[0], {"index"}), "the permutation's index");
  if (index >= choices.size()) throw RpcError{ErrorCode::InvalidParams, "there is no such permutation"};
  state.workspace.choose(text->path, choices[index]);
  return {};
}

constexpr Handler kRequests[] = {
    {"textDocument/definition", go_to<Target::Definition>},
    {"textDocument/declaration", go_to<Target::Declaration>},
    {"textDocument/references", references},
    {"textDocument/documentHighlight", highlights},
    {"textDocument/prepareRename", prepare_rename},
    {"textDocument/rename", rename},
    {"textDocument/hover", hover},
    {"textDocument/completion", completion},
    {"textDocument/signatureHelp", signature_help},
    {"textDocument/documentSymbol", document_symbols},
    {"textDocument/semanticTokens/full", semantic_tokens},
    {"textDocument/foldingRange", folding_ranges},
    {"textDocument/inlayHint", inlay_hints},
    {"textDocument/diagnostic", diagnostics},
    {"textDocument/codeAction", code_actions},
    {"workspace/symbol", workspace_symbols},
    {"workspace/executeCommand", execute_command},
};

}  // namespace

std::span<const Handler> request_handlers() { return kRequests; }

Value server_capabilities(const State& state) {
  Value all;
  all["positionEncoding"] = state.documents.counts_bytes ? "utf-8" : "utf-16";
  all["textDocumentSync"] = {{"openClose", true}, {"change", 2}, {"save", true}};
  for (const char* name :
       {"definitionProvider", "declarationProvider", "referencesProvider", "documentHighlightProvider", "hoverProvider",
        "documentSymbolProvider", "workspaceSymbolProvider", "foldingRangeProvider", "inlayHintProvider"})
    all[name] = true;
  all["renameProvider"]["prepareProvider"] = true;
  all["completionProvider"]["triggerCharacters"] = Value::array({".", ":", "[", "#", "\"", "<", "/"});
  all["signatureHelpProvider"]["triggerCharacters"] = Value::array({"(", ","});
  all["semanticTokensProvider"] = {{"legend", semantic_token_legend()}, {"full", true}};
  all["codeActionProvider"]["codeActionKinds"] = Value::array({"quickfix", "source"});
  all["executeCommandProvider"]["commands"] = Value::array({kShowSpirv, kListPermutations, kChoosePermutation});
  all["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  return all;
}

}  // namespace hlslc::lsp
