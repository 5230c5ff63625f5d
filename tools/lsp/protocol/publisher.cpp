#include "tools/lsp/protocol/publisher.h"

#include "tools/lsp/protocol/encoding.h"

namespace hlslc::lsp {

// Whether the document itself, or its flags, are not as they were published.
bool Publisher::has_changed(const std::string& path) {
  const Published& published = published_[path];
  return published.text != state_.workspace.files.read(path) ||
         published.version != state_.documents.open[path].version ||
         published.generation != state_.workspace.generation_of(path);
}

bool Publisher::publish_urgent() {
  std::erase_if(published_, [&](const auto& entry) { return !state_.documents.open.contains(entry.first); });
  if (const std::vector<std::string>& faults = state_.workspace.commands.faults(); faults != shown_faults_) {
    shown_faults_ = faults;
    for (const std::string& fault : faults) state_.warn(fault);
  }
  std::optional<std::string> urgent;
  for (const auto& [path, document] : state_.documents.open) {
    if ((!urgent || path == state_.last_edited) && has_changed(path)) urgent = path;
  }
  if (urgent) publish(*urgent, false);
  return urgent.has_value();
}

bool Publisher::publish_rest() {
  for (const auto& [path, published] : published_) {
    if (published.is_complete && state_.workspace.files.is_current(published.inputs)) continue;
    publish(path, true);
    return true;
  }
  return false;
}

void Publisher::publish(const std::string& path, bool is_complete) {
  Workspace& workspace = state_.workspace;
  const Documents::Document& document = state_.documents.open[path];
  Published now{.text = workspace.files.read(path),
                .version = document.version,
                .generation = workspace.generation_of(path),
                .is_complete = true};
  try {
    const UnitPtr unit = workspace.unit_for(path);
    now.inputs = unit->inputs.snapshot();
    // A small shader takes no time to compile, so one message says it all.
    now.is_complete = is_complete || unit->analysis.checked_everything();
    now.diagnostics = encode_diagnostics(state_.documents, find_problems(workspace, now.text, now.is_complete));
  } catch (const std::exception& error) {
    Problem problem{.severity = Severity::Error, .code = "internal"};
    problem.span.text = now.text;
    problem.text = format_text("hlslc could not check this file: {}", error.what());
    now.diagnostics = encode_diagnostics(state_.documents, {&problem, 1});
  }
  Published& before = published_[path];
  const bool is_same_source =
      before.inputs == now.inputs && before.generation == now.generation && before.version == now.version;
  needs_refresh_ = needs_refresh_ || (before.text == now.text && !is_same_source);
  if (!is_same_source || before.diagnostics != now.diagnostics) {
    Value parameters{{"uri", document.uri}, {"diagnostics", now.diagnostics}};
    if (now.version) parameters["version"] = *now.version;
    state_.notify("textDocument/publishDiagnostics", std::move(parameters));
  }
  before = std::move(now);
}

}  // namespace hlslc::lsp
