#include "tools/lsp/features/disassembly.h"

#include <algorithm>

#include "driver/pipeline.h"
#include "support/path.h"
#include "tools/lsp/features/symbols.h"

namespace hlslc::lsp {
namespace {

std::string function_around(const Unit& unit, const TextPtr& text, uint32_t offset) {
  for (const Symbol& symbol : find_symbols(unit, text)) {
    if (symbol.kind == frontend::NameKind::Function && offset >= symbol.extent.begin && offset <= symbol.extent.end)
      return symbol.name;
  }
  return {};
}

Options choose_options(Workspace& workspace, const Unit& unit, const std::string& function) {
  const Setup& setup = unit.setup;
  const bool is_configured = setup.has_profile && setup.options.profile.stage != Stage::Effect;
  if (is_configured && setup.options.entry_point == function) return setup.options;
  for (const Command& command : workspace.commands.for_source(setup.command.source)) {
    const Setup other = make_setup(command);
    if (other.has_profile && !other.options.entry_point_is_optional && other.options.entry_point == function)
      return workspace.analyse(command, {})->setup.options;
  }
  const std::vector<frontend::LikelyEntryPoint> entries = unit.queries().likely_entry_points();
  const auto entry = std::ranges::find(entries, function, &frontend::LikelyEntryPoint::name);
  if (entry != entries.end()) return options_for(setup, *entry);
  if (is_configured) return setup.options;
  if (entries.size() == 1) return options_for(setup, entries[0]);
  throw Refusal{entries.empty() ? "this shader has no entry point" : "put the cursor in the entry point to show"};
}

}  // namespace

Disassembly disassemble_entry_point(Workspace& workspace, const TextPtr& text, uint32_t offset) {
  const UnitPtr unit = workspace.unit_for(text->path);
  const std::string function = function_around(*unit, text, offset);
  Options options = choose_options(workspace, *unit, function);
  options.entry_point_is_optional = false;
  Inputs inputs = workspace.inputs();
  const std::string& path = unit->setup.command.source;
  const driver::Result result = driver::compile(options, {.listing = true}, path, inputs.open_main(path), inputs);
  const auto error = std::ranges::find(result.messages, Severity::Error, &driver::Message::severity);
  if (error != result.messages.end()) {
    const std::string place = error->line ? format_text("{}:{}: ", file_name_of(error->file), error->line) : "";
    throw Refusal{format_text("the shader does not compile: {}{}", place, error->text)};
  }
  std::string listing;
  for (const std::string& name : unit->setup.assumed_macros) listing += format_text("; {} is assumed to be 1\n", name);
  const bool is_library = options.profile.stage == Stage::Library;
  return {is_library ? std::string(file_name_of(path)) : options.entry_point, listing + result.listing};
}

}  // namespace hlslc::lsp
