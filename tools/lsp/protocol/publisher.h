#pragma once

#include "tools/lsp/protocol/handlers.h"

namespace hlslc::lsp {

// Keeps the client's messages for each open document up to date. After an edit, the checker's are sent at once. Those
// of the later phases, and those of documents that include the edited one, wait for a pause.
class Publisher {
 public:
  explicit Publisher(State& state) : state_(state) {}

  // Each returns whether it had anything to do, and does one document's worth.
  bool publish_urgent();
  bool publish_rest();
  // Whether a document's colours and hints may have changed, though its text has not. Asking clears it.
  bool take_need_for_refresh() { return std::exchange(needs_refresh_, false); }

 private:
  struct Published {
    Snapshot inputs;
    TextPtr text;
    std::optional<int64_t> version;
    uint64_t generation = 0;
    bool is_complete = false;
    Value diagnostics;
  };

  bool has_changed(const std::string& path);
  void publish(const std::string& path, bool is_complete);

  State& state_;
  std::map<std::string, Published> published_;
  std::vector<std::string> shown_faults_;
  bool needs_refresh_ = false;
};

}  // namespace hlslc::lsp
