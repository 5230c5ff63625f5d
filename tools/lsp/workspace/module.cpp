#include "tools/lsp/workspace/module.h"

#include <algorithm>

#include "driver/floating_point.h"
#include "driver/module_build.h"
#include "support/text.h"
#include "tools/lsp/workspace/placements.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kMostEntryPoints = 8;

struct Target {
  Options options;
  // Whether the build's flags and entry point are known well enough for the later phases' messages to be true.
  bool is_certain;
  bool may_be_helper = false;  // it counts as an entry point only if its inputs and outputs suit one
};

// A helper may return the same struct as a vertex or pixel shader does, so only the name can vouch for those.
bool may_be_helper(const frontend::LikelyEntryPoint& entry) {
  if (entry.stage != Stage::Vertex && entry.stage != Stage::Pixel) return false;
  std::string name = entry.name;
  std::ranges::transform(name, name.begin(), to_ascii_lower);
  const auto has_affix = [&](std::string_view affix) { return name.starts_with(affix) || name.ends_with(affix); };
  return !has_affix("main") && !has_affix(entry.stage == Stage::Vertex ? "vs" : "ps");
}

std::vector<Target> targets_of(const Unit& unit) {
  const Setup& setup = unit.setup;
  const bool has_true_macros = setup.assumed_macros.empty();
  std::vector<Target> targets;
  if (setup.has_profile) targets.push_back({setup.options, has_true_macros});
  if (setup.options.profile.stage == Stage::Effect) return targets;
  for (const frontend::LikelyEntryPoint& entry : unit.queries().likely_entry_points()) {
    if (may_be_helper(entry) && !unit.queries().uses_of(entry.position).empty()) continue;
    Options options = options_for(setup, entry);
    const auto is_same = [&](const Target& target) {
      const Stage stage = target.options.profile.stage;
      return stage == Stage::Library ? entry.stage == stage : target.options.entry_point == entry.name;
    };
    if (targets.size() < kMostEntryPoints && std::ranges::none_of(targets, is_same))
      targets.push_back({std::move(options), has_true_macros && !setup.has_profile, may_be_helper(entry)});
  }
  if (targets.empty()) targets.push_back({setup.options, false});
  return targets;
}

std::vector<driver::Message> check_everything(const Setup& setup, Inputs inputs) {
  Options options = setup.options;
  options.only_checks = true;
  return driver::compile(options, {}, setup.command.source, inputs.open_main(setup.command.source), inputs).messages;
}

void build(const Setup& setup, const Target& target, Inputs inputs, const std::function<void()>& checkpoint,
           ModuleReport& report) {
  const driver::DefaultFloatingPoint floating_point;
  Compilation compilation(target.options);
  frontend::Includes includes(compilation, inputs);
  const driver::Products products;
  driver::Result result;
  driver::Inspector inspector(compilation, products, result);
  driver::ModuleBuild module(compilation, inspector);
  bool is_entry_point = !target.may_be_helper;
  try {
    const std::string& path = setup.command.source;
    const frontend::Preprocessed preprocessed =
        preprocess(compilation, includes, includes.add_main_file(path, inputs.open_main(path)));
    inspector.end_phase("preprocess");
    checkpoint();
    module.translate(preprocessed.tokens);
    if (target.options.profile.stage != Stage::Effect) {
      module.build_interface();
      is_entry_point = is_entry_point || compilation.diagnostics.error_count() == 0;
      if (!is_entry_point) return;
      add_placements(module.reflect(), compilation.sources, inputs, setup, report.placements);
    }
    if (report.depth == Depth::Module && target.is_certain && !module.module.entry_points.empty()) {
      checkpoint();
      module.optimise();
      checkpoint();
      module.emit();
    }
  } catch (const CompilationAborted&) {  // NOLINT(bugprone-empty-catch)
    // The messages say why.
  }
  if (!target.is_certain || !is_entry_point) return;
  for (driver::Message& message : driver::collect_messages(compilation)) report.messages.push_back(std::move(message));
}

}  // namespace

Options options_for(const Setup& setup, const frontend::LikelyEntryPoint& entry) {
  Options options = setup.options;
  options.profile.stage = entry.stage;
  options.entry_point = entry.name;
  options.entry_point_is_optional = false;
  return options;
}

ModuleReport report_on_modules(const Unit& unit, const Inputs& inputs, Depth depth,
                               const std::function<void()>& checkpoint) {
  ModuleReport report{depth};
  if (unit.error_count() > 0) return report;
  if (depth == Depth::Module && !unit.analysis.checked_everything()) {
    checkpoint();
    report.messages = check_everything(unit.setup, inputs);
  }
  for (Target& target : targets_of(unit)) {
    checkpoint();
    target.options.checks_unreachable_functions = false;
    build(unit.setup, target, inputs, checkpoint, report);
  }
  return report;
}

}  // namespace hlslc::lsp
