#include <algorithm>

#include "tools/lsp/protocol/handlers.h"

namespace hlslc::lsp {
namespace {

const std::string& document_uri(const Value& parameters) {
  return as_string(member(parameters, {"textDocument", "uri"}), "the document's URI");
}

std::string document_path(const State& state, const Value& parameters) {
  return state.documents.path_of(document_uri(parameters), state.workspace.listing);
}

std::optional<int64_t> version_in(const Value& parameters) {
  const Value& version = member(parameters, {"textDocument", "version"});
  return version.is_number_integer() ? std::optional(version.get<int64_t>()) : std::nullopt;
}

bool lists(const Value& array, std::string_view wanted) {
  return std::ranges::any_of(elements(array),
                             [&](const Value& one) { return one.is_string() && as_string(one, "") == wanted; });
}

void add_root(State& state, const Value& uri) {
  const std::string path = path_of_uri(as_string(uri, "a folder's URI"));
  state.workspace.listing.add_root(path);
  if (state.first_root.empty()) state.first_root = path;
}

void read_flags(State& state, const Value& flags) {
  if (!flags.is_array()) return;
  std::vector<std::string> arguments;
  for (const Value& flag : elements(flags)) arguments.push_back(as_string(flag, "a flag"));
  state.workspace.commands.set_extra_flags(std::move(arguments), state.first_root);
}

Value did_open(State& state, const Value& parameters) {
  const std::string& uri = document_uri(parameters);
  const std::string& text = as_string(member(parameters, {"textDocument", "text"}), "the document's text");
  std::string path = document_path(state, parameters);
  // A file may be open both through a link and by its own path. Then the one through the link stands apart.
  if (auto other = state.documents.open.extract(path); other && path_of_uri(other.mapped().uri) != path_of_uri(uri)) {
    other.key() = path_of_uri(other.mapped().uri);
    if (other.key() == path) path = path_of_uri(uri);
    state.workspace.open(other.key(), other.mapped().text);
    state.documents.open.insert(std::move(other));
  }
  state.documents.open[path] = {uri, text, version_in(parameters)};
  state.workspace.open(state.last_edited = path, text);
  return {};
}

Value did_change(State& state, const Value& parameters) {
  const auto found = state.documents.open.find(document_path(state, parameters));
  if (found == state.documents.open.end()) return {};
  // A malformed change leaves the document as it was.
  Documents::Document changed = found->second;
  for (const Value& change : elements(member(parameters, {"contentChanges"})))
    state.documents.apply_change(changed, change);
  changed.version = version_in(parameters);
  state.workspace.change(state.last_edited = found->first, changed.text);
  found->second = std::move(changed);
  return {};
}

Value did_save(State& state, const Value& parameters) {
  state.workspace.note_saved(document_path(state, parameters));
  return {};
}

Value did_close(State& state, const Value& parameters) {
  const auto found = state.documents.open.find(document_path(state, parameters));
  if (found == state.documents.open.end()) return {};
  state.notify("textDocument/publishDiagnostics", {{"uri", found->second.uri}, {"diagnostics", Value::array()}});
  state.workspace.close(found->first);
  state.documents.open.erase(found);
  return {};
}

Value did_change_files(State& state, const Value&) {
  state.workspace.note_files_changed();
  return {};
}

Value did_change_folders(State& state, const Value& parameters) {
  for (const Value& folder : elements(member(parameters, {"event", "removed"})))
    state.workspace.listing.remove_root(path_of_uri(as_string(member(folder, {"uri"}), "a folder's URI")));
  for (const Value& folder : elements(member(parameters, {"event", "added"}))) add_root(state, member(folder, {"uri"}));
  state.workspace.listing.refresh();
  return {};
}

Value did_change_configuration(State& state, const Value& parameters) {
  read_flags(state, member(parameters, {"settings", "hlslc", "flags"}));
  return {};
}

constexpr Handler kNotifications[] = {
    {"textDocument/didOpen", did_open},
    {"textDocument/didChange", did_change},
    {"textDocument/didSave", did_save},
    {"textDocument/didClose", did_close},
    {"workspace/didChangeWatchedFiles", did_change_files},
    {"workspace/didChangeWorkspaceFolders", did_change_folders},
    {"workspace/didChangeConfiguration", did_change_configuration},
};

}  // namespace

std::span<const Handler> notification_handlers() { return kNotifications; }

void read_initialisation(State& state, const Value& parameters) {
  const Value& client = member(parameters, {"capabilities"});
  const auto can = [&](std::initializer_list<const char*> keys) { return member(client, keys) == true; };
  const Value& encodings = member(client, {"general", "positionEncodings"});
  state.documents.counts_bytes = !elements(encodings).empty() && encodings[0] == "utf-8";
  state.shows_markdown = lists(member(client, {"textDocument", "hover", "contentFormat"}), "markdown");
  state.nests_symbols = can({"textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport"});
  state.refreshes_tokens = can({"workspace", "semanticTokens", "refreshSupport"});
  state.refreshes_hints = can({"workspace", "inlayHint", "refreshSupport"});
  state.watches_files = can({"workspace", "didChangeWatchedFiles", "dynamicRegistration"});
  for (const Value& folder : elements(member(parameters, {"workspaceFolders"})))
    add_root(state, member(folder, {"uri"}));
  if (const Value& uri = member(parameters, {"rootUri"}); state.first_root.empty() && uri.is_string())
    add_root(state, uri);
  if (const Value& path = member(parameters, {"rootPath"}); state.first_root.empty() && path.is_string())
    add_root(state, state.documents.uri_of(canonical_path(as_string(path, ""))));
  read_flags(state, member(parameters, {"initializationOptions", "flags"}));
}

}  // namespace hlslc::lsp
