#pragma once

#include "tools/lsp/features/symbols.h"
#include "tools/lsp/protocol/documents.h"

namespace hlslc::lsp {

// What the server knows, and what its handlers may do.
struct State {
  Workspace workspace;
  Documents documents;
  SymbolIndex symbols;
  std::function<void(std::string_view method, Value parameters)> notify;
  std::string first_root;   // that the paths in the settings start from
  std::string last_edited;  // its messages are the most urgent

  // What the client can do.
  bool shows_markdown = false;
  bool nests_symbols = false;
  bool refreshes_tokens = false;
  bool refreshes_hints = false;
  bool watches_files = false;

  void warn(const std::string& text) const { notify("window/showMessage", {{"type", 2}, {"message", text}}); }
};

struct Handler {
  std::string_view method;
  Value (*run)(State& state, const Value& parameters);  // a notification's gives null
};

// requests.cpp: the questions about code.
std::span<const Handler> request_handlers();
Value server_capabilities(const State& state);

// notifications.cpp: what keeps the state in step with the client.
std::span<const Handler> notification_handlers();
void read_initialisation(State& state, const Value& parameters);

}  // namespace hlslc::lsp
