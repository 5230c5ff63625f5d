#include "tools/cook/linking.h"

#include <algorithm>
#include <map>
#include <utility>

#include "driver/link/linkable.h"
#include "driver/options/flag_parser.h"
#include "support/any_case.h"
#include "support/messages/cook.h"
#include "support/messages/link.h"
#include "support/path.h"
#include "tools/cook/parallel.h"

namespace hlslc::cook {
namespace {

// The permutations of one stage of a pipeline.
struct PipelineStage {
  Stage stage;
  std::set<std::string> entry_points;
  std::map<std::set<std::string>, std::vector<size_t>> by_macros;  // by the names of the macros that they define
};

// By position in the pipeline.
using Pipeline = std::map<uint32_t, PipelineStage>;

std::map<std::string, std::string> macros_of(const Permutation& permutation) {
  std::map<std::string, std::string> macros;
  for (const std::string& define : permutation.defines) {
    const size_t equals = define.find('=');
    macros[define.substr(0, equals)] = equals == define.npos ? "1" : define.substr(equals + 1);
  }
  return macros;
}

class PipelineLinker {
 public:
  PipelineLinker(const Job& job, std::span<const Cooked> cooked, std::vector<driver::Message>& messages)
      : job_(job), cooked_(cooked), messages_(messages) {}

  bool run() {
    for (const auto& [key, pipeline] : find_pipelines()) {
      const auto& [is_named, name] = key;
      const auto is_ambiguous = [](const auto& item) { return item.second.entry_points.size() > 1; };
      if (!is_named && pipeline.size() > 1 && std::ranges::any_of(pipeline, is_ambiguous)) {
        warn(msg::pipeline_ambiguous(name));
      } else {
        pair_stages(pipeline);
      }
    }
    if (pairs_.empty() && !has_warned_) warn(msg::no_pipelines);
    compile_linkables();
    bool succeeded = true;
    for (const Pair& pair : pairs_) succeeded = link(pair) && succeeded;
    return succeeded;
  }

 private:
  struct Pair {
    size_t earlier;
    size_t later;
    bool are_adjacent;
  };

  struct Compiled {
    size_t permutation;
    std::shared_ptr<const driver::Linkable> linkable;
  };

  void warn(MessageText text) {
    has_warned_ = true;
    if (!job_.request.compiler.options.warnings.silent) messages_.push_back(driver::make_message(std::move(text)));
  }

  // Keyed by whether the lines name the pipeline, and then by that name or else by their file.
  std::map<std::pair<bool, std::string>, Pipeline> find_pipelines() const {
    std::map<std::pair<bool, std::string>, Pipeline> pipelines;
    for (size_t index = 0; index < cooked_.size(); ++index) {
      const Permutation permutation = job_.config[index];
      const std::optional<Profile> profile = driver::parse_profile(permutation.profile(job_.request.model));
      const std::optional<uint32_t> position = profile ? driver::pipeline_position(profile->stage) : std::nullopt;
      if (!position) continue;
      std::set<std::string> macros;
      for (const auto& [name, value] : macros_of(permutation)) macros.insert(name);
      const bool is_named = !permutation.pipelines.empty();
      for (const std::string& name : is_named ? permutation.pipelines : std::vector{simplify_path(permutation.file)}) {
        PipelineStage& stage = pipelines[{is_named, name}][*position];
        stage.stage = profile->stage;
        stage.entry_points.insert(permutation.entry);
        if (cooked_[index].product) stage.by_macros[macros].push_back(index);
      }
    }
    return pipelines;
  }

  // A vertex shader and a mesh shader may both lead to one pixel shader, but never meet each other.
  void pair_stages(const Pipeline& pipeline) {
    const auto is_of_meshes = [](Stage stage) { return stage == Stage::Amplification || stage == Stage::Mesh; };
    for (auto earlier = pipeline.begin(); earlier != pipeline.end(); ++earlier) {
      bool is_next = true;
      for (auto later = std::next(earlier); later != pipeline.end(); ++later) {
        const Stage from = earlier->second.stage;
        const Stage to = later->second.stage;
        if (to != Stage::Pixel && is_of_meshes(from) != is_of_meshes(to)) continue;
        pair_permutations(earlier->second, later->second,
                          std::exchange(is_next, false) && driver::can_follow(from, to));
      }
    }
  }

  // Two permutations meet if they agree on every macro that both define. Equal products are checked once.
  void pair_permutations(const PipelineStage& earlier, const PipelineStage& later, bool are_adjacent) {
    for (const auto& [earlier_macros, earlier_indices] : earlier.by_macros) {
      for (const auto& [later_macros, later_indices] : later.by_macros) {
        const auto earlier_groups = group_by_values(earlier_indices, later_macros);
        for (const auto& [values, consumers] : group_by_values(later_indices, earlier_macros)) {
          const auto producers = earlier_groups.find(values);
          if (producers == earlier_groups.end()) continue;
          for (const size_t producer : producers->second) {
            for (const size_t consumer : consumers) add_pair({producer, consumer, are_adjacent});
          }
        }
      }
    }
  }

  // One permutation for each product, by the values that it gives to the macros in `names`.
  std::map<std::string, std::vector<size_t>> group_by_values(std::span<const size_t> indices,
                                                             const std::set<std::string>& names) const {
    std::map<std::string, std::vector<size_t>> groups;
    std::set<std::pair<std::string, const Product*>> seen;
    for (const size_t index : indices) {
      std::string values;
      for (const auto& [name, value] : macros_of(job_.config[index])) {
        if (names.contains(name)) values.append(value).push_back('\0');
      }
      if (seen.emplace(values, cooked_[index].product).second) groups[values].push_back(index);
    }
    return groups;
  }

  void add_pair(Pair pair) {
    if (!paired_.emplace(cooked_[pair.earlier].product, cooked_[pair.later].product, pair.are_adjacent).second) return;
    pairs_.push_back(pair);
    for (const size_t index : {pair.earlier, pair.later}) {
      if (numbers_.emplace(cooked_[index].product, compiled_.size()).second) compiled_.push_back({index});
    }
  }

  // The cook keeps no interfaces, so one permutation of each product is compiled again.
  void compile_linkables() {
    run_tasks(compiled_.size(), job_.request.thread_count, [&](size_t number, uint32_t) {
      compiled_[number].linkable = compile_linkable(job_.config[compiled_[number].permutation]);
      return true;
    });
  }

  std::shared_ptr<const driver::Linkable> compile_linkable(const Permutation& permutation) const {
    std::vector<std::string> arguments = job_.request.flags;
    arguments.insert(arguments.end(), permutation.flags.begin(), permutation.flags.end());
    arguments.insert(arguments.end(), {"-T", permutation.profile(job_.request.model), "-E", permutation.entry, "-Vd"});
    for (const std::string& define : permutation.defines) arguments.insert(arguments.end(), {"-D", define});
    InputRecorder files(job_.inputs);
    const std::string_view folder = folder_of(job_.request.config);
    std::vector<std::string> paths{join_path(folder, permutation.file)};
    if (!files.open(paths[0])) paths = paths_in_any_case(files, folder, permutation.file);
    for (const std::string& path : paths) {
      if (std::shared_ptr<const SourceFile> source = files.open(path))
        return driver::compile(driver::parse_command_line(arguments).options, {.linkable = true}, path,
                               std::move(source), files)
            .linkable;
    }
    return nullptr;
  }

  // Each mismatch is shown once, with the first pair that has it.
  bool link(const Pair& pair) {
    const auto& earlier = compiled_[numbers_.at(cooked_[pair.earlier].product)].linkable;
    const auto& later = compiled_[numbers_.at(cooked_[pair.later].product)].linkable;
    std::vector<driver::Message> found;
    if (!earlier || !later)
      throw CookError{msg::changed_during_cook(job_.config[earlier ? pair.later : pair.earlier].file)};
    driver::link_stages(*earlier, *later, pair.are_adjacent, found);
    for (size_t i = 0; i < found.size(); i += 2) {
      const std::span<const driver::Message> with_note = std::span(found).subspan(i, 2);
      if (!shown_.insert(driver::format_messages(with_note)).second) continue;
      messages_.insert(messages_.end(), with_note.begin(), with_note.end());
      messages_.push_back(driver::make_message(
          msg::note_linked_permutations(job_.config.text_of(pair.earlier), job_.config.text_of(pair.later))));
    }
    return std::ranges::count(found, Severity::Error, &driver::Message::severity) == 0;
  }

  const Job& job_;
  std::span<const Cooked> cooked_;
  std::vector<driver::Message>& messages_;
  std::vector<Pair> pairs_;
  std::set<std::tuple<const Product*, const Product*, bool>> paired_;
  std::map<const Product*, size_t> numbers_;  // into `compiled_`
  std::vector<Compiled> compiled_;
  std::set<std::string> shown_;
  bool has_warned_ = false;
};

}  // namespace

bool link_pipelines(const Job& job, std::span<const Cooked> cooked, std::vector<driver::Message>& messages) {
  return PipelineLinker(job, cooked, messages).run();
}

}  // namespace hlslc::cook
