#include "tools/lsp/workspace/workspace.h"

#include <algorithm>

#include "tools/lsp/workspace/branches.h"
#include "tools/lsp/workspace/guesses.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kMostKeptAnalyses = 4;
constexpr size_t kMostIncludersTried = 12;
constexpr size_t kMostChoices = 500;
constexpr int kMostGuessingRounds = 16;

// How badly a unit suits a file, where all zeros is perfectly.
auto misfit(const Unit& unit, const Text& text) {
  const std::string_view name = unit.inputs.name_of(text.path);
  size_t errors = 0;
  for (const driver::Message& message : unit.analysis.messages()) {
    // After an include that is missing, nothing is checked.
    const bool is_of_file =
        message.file == name || std::ranges::count(message.included_from, name, &driver::Inclusion::file);
    errors += message.severity == Severity::Error && (is_of_file || message.id == "include_not_found");
  }
  const auto assumed = std::ranges::count_if(unit.setup.assumed_macros,
                                             [&](const std::string& macro) { return !text.find_word(macro).empty(); });
  return std::tuple(!unit.includes(text.path), errors, assumed);
}

}  // namespace

void Workspace::open(const std::string& path, const std::string& text) {
  files.set_open(path, text);
  list_open_files();
  look_again(true);
  reset(documents_[path]);
}

void Workspace::close(const std::string& path) {
  files.close(path);
  list_open_files();
  documents_.erase(path);
  std::erase(recent_, path);
}

void Workspace::list_open_files() {
  std::set<std::string> paths;
  for (const auto& entry : files.open_files()) paths.insert(entry.first);
  listing.set_open_files(std::move(paths));
}

void Workspace::note_saved(const std::string& path) {
  look_again(true);
  known_setups_.clear();
  if (const auto found = documents_.find(path); found != documents_.end()) reset(found->second);
}

void Workspace::note_files_changed() {
  listing.refresh(std::ranges::any_of(documents_, [](const auto& entry) { return entry.second.lacks_include; }));
  for (auto& [path, document] : documents_) {
    if (document.lacks_include) reset(document);
  }
}

void Workspace::look_again(bool lists_folders) {
  files.look_again();
  include_graph_.reset();
  if (lists_folders) listing.refresh();
  if (!commands.refresh()) return;
  known_setups_.clear();
  for (auto& [path, document] : documents_) {
    reset(document);
    if (!document.choice) continue;
    // The choice stays if its line does, though the common flags may have changed.
    const std::string label = make_setup(*document.choice).label;
    const std::vector<Command> now = commands.for_source(document.choice->source);
    const auto same = std::ranges::find_if(now, [&](const Command& one) { return make_setup(one).label == label; });
    document.choice = same == now.end() ? std::nullopt : std::optional(*same);
  }
}

void Workspace::reset(Document& document) { document = {.choice = document.choice, .generation = ++generation_count_}; }

uint64_t Workspace::generation_of(const std::string& path) const {
  const auto found = documents_.find(path);
  return found == documents_.end() ? 0 : found->second.generation;
}

Workspace::Document& Workspace::use_document(const std::string& path) {
  std::erase(recent_, path);
  recent_.push_front(path);
  for (; recent_.size() > kMostKeptAnalyses; recent_.pop_back()) {
    Document& old = documents_[recent_.back()];
    old.unit = old.branch_unit = nullptr;
    old.headers = old.branch_headers = nullptr;
    old.module.reset();
    if (!files.open_files().contains(recent_.back())) documents_.erase(recent_.back());
  }
  return documents_[path];
}

const IncludeGraph& Workspace::include_graph() {
  if (include_graph_) return *include_graph_;
  std::set<std::string> roots = commands.listed_sources();
  for (const std::string& path : listing.sources()) {
    // A C++ project has thousands of these, so one counts only if a shader includes it.
    const std::string_view extension = extension_of(path);
    const bool may_be_cpp = extension == "h" || extension == "hpp" || extension == "inl" || extension == "inc";
    if (!may_be_cpp || files.open_files().contains(path)) roots.insert(path);
  }
  return include_graph_.emplace(roots, files, listing);
}

std::vector<Command> Workspace::choices_for(const std::string& path) {
  std::vector<std::string> sources = include_graph().includers_of(path);
  std::erase_if(sources, [&](const std::string& source) { return source == path || !is_compiled(source); });
  // The shader that the user is working on says best what a header means.
  std::ranges::stable_sort(sources, {}, [&](const std::string& source) {
    return std::pair(!files.open_files().contains(source), !commands.is_listed(source));
  });
  // A file that is compiled itself is checked alone if it can be, and a header only if it must be.
  const bool is_alone_first =
      commands.is_listed(path) || (is_shader_path(path) && (sources.empty() || !commands.is_listed(sources[0])));
  sources.insert(is_alone_first ? sources.begin() : sources.end(), path);
  std::vector<Command> choices;
  for (const std::string& source : sources) {
    if (choices.size() >= kMostChoices && source != path) continue;
    for (Command& command : commands.for_source(source)) choices.push_back(std::move(command));
  }
  return choices;
}

void Workspace::choose(const std::string& path, Command command) {
  Document& document = use_document(path);
  document.choice = std::move(command);
  reset(document);
}

Setup Workspace::setup_for(Command command) {
  Command completed = command;
  if (const TextPtr text = files.read(command.source)) guess_effect_profile(completed, *text);
  Setup setup = make_setup(completed);
  setup.command.arguments = std::move(command.arguments);
  return setup;
}

// If a header defines it, what is missing is more likely an #include.
bool Workspace::is_in_no_header(const std::string& name) {
  return std::ranges::all_of(include_graph().texts(), [&](const auto& entry) {
    return is_compiled(entry.first) || entry.second->find_defines(name).empty();
  });
}

UnitPtr Workspace::analyse(Setup setup, const driver::Focus& focus, Snapshot replacements, driver::KeptHeaders* kept) {
  checkpoint();
  return std::make_shared<const Unit>(std::move(setup), focus, Inputs(files, listing, std::move(replacements)), kept);
}

UnitPtr Workspace::analyse_with_guesses(Setup setup, const driver::Focus& focus, const MacroTest& may_assume,
                                        driver::KeptHeaders* kept) {
  for (int round = 1;; ++round) {
    const UnitPtr unit = analyse(setup, focus, {}, kept);
    if (setup.command.is_whole || round == kMostGuessingRounds || unit->error_count() == 0) return unit;
    // Each kind of error can cause those of the kinds after it.
    if (!guess_include_folders(setup, *unit, listing) && !guess_16_bit_types(setup, *unit) &&
        !guess_macros(setup, *unit, may_assume))
      return unit;
  }
}

UnitPtr Workspace::analyse(const Command& command, const driver::Focus& focus) {
  const auto [first, end] = known_setups_.equal_range(command.source);
  auto known =
      std::find_if(first, end, [&](const auto& entry) { return entry.second.command.arguments == command.arguments; });
  if (known == end) known = known_setups_.emplace(command.source, setup_for(command));
  const UnitPtr unit =
      analyse_with_guesses(known->second, focus, [&](const std::string& name) { return is_in_no_header(name); });
  known->second = unit->setup;
  return unit;
}

UnitPtr Workspace::analyse_branch(Setup setup, const driver::Focus& focus, const Text& text, uint32_t offset,
                                  driver::KeptHeaders* kept) {
  const std::optional<ForcedBranch> forced = force_branch(text, offset);
  if (!forced) return nullptr;
  std::vector<MacroDefinition>& defines = setup.options.defines;
  defines.insert(defines.end(), forced->defines.begin(), forced->defines.end());
  UnitPtr unit = analyse(setup, focus, {{text.path, forced->text}}, kept);
  // One of those macros may have guarded the file itself.
  if (unit->is_active(text, offset)) return unit;
  defines.resize(defines.size() - forced->defines.size());
  return analyse(std::move(setup), focus, {{text.path, forced->text}});
}

UnitPtr Workspace::find_best_unit(const std::string& path, const std::optional<Command>& choice) {
  const auto analyse_whole = [&](const Command& command) {
    return analyse_with_guesses(setup_for(command), {}, [&](const std::string& name) { return is_in_no_header(name); });
  };
  const TextPtr text = files.read(path);
  if (choice || commands.is_listed(path) || !text) return analyse_whole(choice.value_or(commands.for_source(path)[0]));
  UnitPtr best;
  std::set<std::string> tried;
  for (const Command& command : choices_for(path)) {
    if ((tried.size() >= kMostIncludersTried && command.source != path) || !tried.insert(command.source).second)
      continue;
    UnitPtr unit = analyse_whole(command);
    if (!best || misfit(*unit, *text) < misfit(*best, *text)) best = std::move(unit);
    if (misfit(*best, *text) == decltype(misfit(*best, *text)){}) break;
  }
  return best;
}

UnitPtr Workspace::unit_for(const std::string& path) {
  Document& document = use_document(path);
  if (document.unit && document.unit->inputs.is_current()) return document.unit;
  // These go first, so that the new analysis reuses their memory.
  document.unit = document.branch_unit = nullptr;
  document.module.reset();
  UnitPtr unit = document.setup ? recheck(document, path) : nullptr;
  if (!unit || (!unit->includes(path) && files.read(path))) {
    if (unit) document.choice.reset();
    unit = find_best_unit(path, document.choice);
    document.assumable_macros = unit->setup.assumed_macros;
  }
  document.setup = unit->setup;
  document.lacks_include = std::ranges::count(unit->analysis.messages(), "include_not_found", &driver::Message::id) > 0;
  return document.unit = unit;
}

// After an edit. No new macro is assumed, so a name that is being mistyped is an error.
UnitPtr Workspace::recheck(Document& document, const std::string& path) {
  const driver::Focus focus{driver::Focus::Kind::Files, {path}};
  const auto was_assumed = [&](const std::string& name) {
    return std::ranges::count(document.assumable_macros, name) > 0;
  };
  UnitPtr unit = analyse_with_guesses(*document.setup, focus, was_assumed, &document.headers);
  if (!doubts_assumption(*unit)) return unit;
  Setup plain = unit->setup;
  drop_assumptions(plain);
  return analyse_with_guesses(std::move(plain), {}, was_assumed);
}

UnitPtr Workspace::unit_at(const TextPtr& text, uint32_t offset) {
  const UnitPtr unit = unit_for(text->path);
  if (unit->is_active(*text, offset)) return unit;
  Document& document = documents_[text->path];
  UnitPtr& branch = document.branch_unit;
  if (!branch || !branch->is_active(*text, offset)) {
    branch = nullptr;
    branch = analyse_branch(unit->setup, {driver::Focus::Kind::Files, {text->path}}, *text, offset,
                            &document.branch_headers);
  }
  return branch ? branch : unit;
}

const ModuleReport& Workspace::module_for(const std::string& path, Depth depth) {
  const UnitPtr unit = unit_for(path);
  std::optional<ModuleReport>& module = documents_[path].module;
  if (!module || module->depth < depth) module = report_on_modules(*unit, inputs(), depth, checkpoint);
  return *module;
}

}  // namespace hlslc::lsp
