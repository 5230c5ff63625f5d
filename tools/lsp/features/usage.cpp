// A search starts from each token in the workspace that spells the word, and analyses shaders until it knows what each
// of them means. The use of a macro that may paste the word together counts as such a token. One shader stands for all
// that include the same files with that word.

#include "tools/lsp/features/usage.h"

#include <algorithm>

#include "frontend/intrinsics/intrinsic.h"
#include "tools/lsp/features/navigation.h"
#include "tools/lsp/features/pasting.h"
#include "tools/lsp/features/varying_calls.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;
using frontend::WrittenName;

// Forcing a branch explains nearly all that a permutation could, and a source may have hundreds.
constexpr size_t kMostPermutationsTried = 16;

bool is_member(NameKind kind) { return kind == NameKind::Field || kind == NameKind::Method; }

// The tokens that spell the word where it could be a name.
std::vector<size_t> find_candidates(const Text& text, std::string_view word) {
  std::vector<size_t> found = text.find_word(word);
  std::erase_if(found, [&](size_t index) {
    const std::string_view directive = text.directive_name(index);
    if (directive.empty()) return false;
    return text.tokens()[index - 1].starts_directive || directive == "pragma" || directive == "error" ||
           directive == "warning" || text.macro_parameter(index);
  });
  return found;
}

// Whether some number of arguments suits both.
bool take_same_count(const frontend::CallSignature& a, const frontend::CallSignature& b) {
  const auto takes_all_required_by = [](const frontend::CallSignature& one, const frontend::CallSignature& other) {
    const auto is_required = [&](const auto& range) { return other.text.find('=', range.first) >= range.second; };
    return one.is_variadic || std::ranges::count_if(other.parameters, is_required) <= std::ssize(one.parameters);
  };
  return takes_all_required_by(a, b) && takes_all_required_by(b, a);
}

class UsageSearch {
 public:
  UsageSearch(Workspace& workspace, const TextPtr& text, size_t word, Overloads overloads)
      : workspace_(workspace),
        text_(text),
        word_(text->spelling(word)),
        focus_{driver::Focus::Kind::Word, {}, word_},
        overloads_(overloads),
        pastes_(workspace.include_graph().texts(), word_) {
    origin_ = node_at(Span::of_token(text, word));
  }

  Usage run() {
    const uint32_t offset = nodes_[origin_].place.span.begin;
    const Setup setup = workspace_.unit_for(text_->path)->setup;
    absorb(*workspace_.analyse(setup, focus_, {}));
    if (!nodes_[origin_].is_reached) absorb_branch(setup, *text_, offset);
    if (!nodes_[origin_].kind && !adopt_only_meaning()) return {};
    kind_ = *nodes_[origin_].kind;
    find_files_with_word();
    while (analyse_related() || (overloads_ == Overloads::InEveryPermutation && analyse_other_calls())) continue;
    return collect();
  }

 private:
  // One place that spells the word. Those that name one thing form a tree.
  struct Node {
    Usage::Place place;
    size_t parent;
    std::optional<NameKind> kind;  // none until an analysis has resolved it
    bool is_local = false;
    bool is_built_in = false;
    bool is_reached = false;  // some analysis had it as code, so that another would find no more
    bool was_forced = false;
  };

  struct Visit {
    Usage::Witness witness;
    std::vector<size_t> nodes;
  };

  size_t node_at(const Span& span) {
    const auto [entry, is_new] = indices_.try_emplace({span.text->path, span.begin}, nodes_.size());
    // The span may be in a copy of the text that has a branch forced.
    if (is_new) nodes_.push_back({{{workspace_.files.read(span.text->path), span.begin, span.end}}, entry->second});
    return entry->second;
  }

  size_t root_of(size_t node) {
    while (nodes_[node].parent != node) node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
    return node;
  }

  bool is_ours(size_t node) { return root_of(node) == root_of(origin_); }

  void absorb(const Unit& unit, Snapshot replacements = {}) {
    Visit visit{{unit.setup, std::move(replacements)}};
    for (const std::vector<WrittenName>& thing : unit.queries().things_named(word_)) {
      const bool is_built_in = std::ranges::any_of(thing, [&](const WrittenName& name) {
        return name.kind == NameKind::Intrinsic || (name.is_declaration && !unit.span_of(name));
      });
      const size_t first = visit.nodes.size();
      for (const WrittenName& name : thing) {
        const std::optional<Span> span = unit.span_of(name);
        if (!span) continue;
        visit.nodes.push_back(node_at(*span));
        Node& node = nodes_[visit.nodes.back()];
        node.kind = node.kind.value_or(name.kind);
        node.is_local = name.is_local;
        node.is_reached = true;
        node.is_built_in = node.is_built_in || is_built_in;
        node.place.is_declaration = node.place.is_declaration || name.is_declaration;
        node.place.is_pasted = node.place.is_pasted || name.is_pasted;
        nodes_[root_of(visit.nodes.back())].parent = root_of(visit.nodes[first]);
      }
    }
    if (overloads_ == Overloads::InEveryPermutation) join_varying_calls(unit, visit.nodes);
    for (const auto& [path, text] : unit.inputs.snapshot()) {
      for (const size_t node : text ? candidates_in(text) : std::vector<size_t>()) {
        const uint32_t offset = nodes_[node].place.span.begin;
        if (text->tokens()[text->token_from(offset)].is_in_directive || !unit.is_active(*text, offset)) continue;
        nodes_[node].is_reached = true;
        visit.nodes.push_back(node);
      }
    }
    visits_.push_back(std::move(visit));
  }

  // A call that may take another overload in a permutation that nothing lists names that one too.
  void join_varying_calls(const Unit& unit, const std::vector<size_t>& named) {
    const bool vies_with_intrinsic =
        !rules_for(unit.setup.options).intrinsics_hide_functions && !frontend::find_intrinsic(nullptr, word_).empty();
    std::set<size_t> declarations;
    std::vector<size_t> calls;
    for (const size_t node : named) {
      const std::optional<NameKind> kind = nodes_[node].kind;
      if (kind != NameKind::Function && kind != NameKind::Method && kind != NameKind::Intrinsic) continue;
      if (nodes_[node].place.is_declaration) {
        declarations.insert(node);
      } else {
        calls.push_back(node);
      }
    }
    for (const size_t call : calls) {
      const auto is_joined = [&](size_t node) { return root_of(node) == root_of(call); };
      const bool has_rival = vies_with_intrinsic || (nodes_[call].kind != NameKind::Intrinsic &&
                                                     !std::ranges::all_of(declarations, is_joined));
      if (has_rival && judged_calls_.emplace(call, declarations).second)
        join_overloads(unit, call, vies_with_intrinsic);
    }
  }

  void join_overloads(const Unit& unit, size_t call, bool vies_with_intrinsic) {
    const Span name = nodes_[call].place.span;
    const std::vector<frontend::CallSignature> signatures =
        unit.queries().signatures_at(unit.position_of(*name.text, name.begin));
    const auto chosen = std::ranges::find_if(signatures, &frontend::CallSignature::is_chosen);
    std::vector<Span> declared;
    std::vector<bool> suits_count;
    for (const frontend::CallSignature& signature : signatures) {
      const std::optional<Span> span = unit.inputs.span_of(signature.declared_at, word_.size());
      if (!span || span->view() != word_) continue;
      declared.push_back(nodes_[node_at(*span)].place.span);
      suits_count.push_back(chosen == signatures.end() || take_same_count(signature, *chosen));
    }
    vies_with_intrinsic = vies_with_intrinsic && !follows_dot(name);
    if (declared.size() + vies_with_intrinsic < 2) return;
    VaryingCalls& calls = varying_calls_.try_emplace(name.text->path, workspace_, name.text->path).first->second;
    const VaryingCalls::Variation variation = calls.of(name, declared, !unit.setup.options.defines.empty());
    for (size_t i = 0; i < declared.size() && variation != VaryingCalls::Variation::None; ++i) {
      if (variation == VaryingCalls::Variation::Types && !suits_count[i]) continue;
      const size_t overload = root_of(node_at(declared[i]));
      nodes_[overload].parent = root_of(call);
      nodes_[call].is_built_in = nodes_[call].is_built_in || vies_with_intrinsic;
    }
  }

  void absorb_branch(const Setup& setup, const Text& text, uint32_t offset) {
    if (const UnitPtr unit = workspace_.analyse_branch(setup, focus_, text, offset))
      absorb(*unit, {{text.path, unit->inputs.text_of(text.path)}});
  }

  const std::vector<size_t>& candidates_in(const TextPtr& text) {
    const auto [entry, is_new] = candidates_.try_emplace(text->path);
    if (!is_new) return entry->second;
    for (const std::vector<size_t>& indices : {find_candidates(*text, word_), pastes_.find_in(*text)}) {
      for (const size_t index : indices) entry->second.push_back(node_at(Span::of_token(text, index)));
    }
    return entry->second;
  }

  // In a macro that is never used, the word is taken to mean the one thing that has this name.
  bool adopt_only_meaning() {
    std::set<size_t> roots;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].kind) roots.insert(root_of(i));
    }
    if (roots.size() != 1 || nodes_[origin_].is_reached) return false;
    origin_ = *roots.begin();
    return true;
  }

  void find_files_with_word() {
    const IncludeGraph& graph = workspace_.include_graph();
    for (const auto& [path, text] : graph.texts()) {
      const std::vector<size_t>& candidates = candidates_in(text);
      // Only a macro can name a local variable from another file.
      const bool may_name_it = std::ranges::any_of(
          candidates, [&](size_t node) { return !nodes_[origin_].is_local || is_ours(node) || is_in_directive(node); });
      if (!may_name_it) continue;
      const std::vector<std::string> includers = graph.includers_of(path);
      const bool is_orphan = std::ranges::none_of(includers, [&](auto& one) { return workspace_.is_compiled(one); });
      for (const std::string& includer : includers) {
        if (is_orphan || workspace_.is_compiled(includer)) files_by_source_[includer].push_back(path);
      }
    }
  }

  bool is_in_directive(size_t node) const {
    const Span& span = nodes_[node].place.span;
    return span.text->tokens()[span.text->token_from(span.begin)].is_in_directive;
  }

  // Whether it is the use of a macro that may make the word with `##`.
  bool is_paste(size_t node) const { return nodes_[node].place.span.view() != word_; }

  // Only a macro can be named in a directive other than `#define`.
  bool is_condition(size_t node) const {
    const Span& span = nodes_[node].place.span;
    const std::string_view directive = span.text->directive_name(span.text->token_from(span.begin));
    return !directive.empty() && directive != "define";
  }

  // Those of the files' tokens that may name our thing, and that no analysis has reached.
  std::vector<size_t> open_candidates(const std::vector<std::string>& paths) {
    std::vector<size_t> open;
    for (const std::string& path : paths) {
      for (const size_t node : candidates_[path]) {
        const bool is_foreign = nodes_[origin_].is_local && path != text_->path;
        // A macro takes every use of its name, so no analysis is needed to tell.
        if (!nodes_[node].is_reached && !is_foreign && (kind_ != NameKind::Macro || is_paste(node)) &&
            !is_condition(node))
          open.push_back(node);
      }
    }
    return open;
  }

  // The sources that include a file which is known to name our thing.
  std::vector<std::string> related_sources() {
    std::set<std::string> ours = suspect_files_;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      if (is_ours(i)) ours.insert(nodes_[i].place.span.text->path);
    }
    std::vector<std::string> related;
    for (const auto& [source, paths] : files_by_source_) {
      if (std::ranges::any_of(paths, [&](const std::string& path) { return ours.contains(path); }))
        related.push_back(source);
    }
    return related;
  }

  // Goes from the cheapest way to learn more to the dearest. Returns false if there was nothing left to analyse.
  bool analyse_related() {
    const size_t known = visits_.size();
    const std::vector<std::string> sources = related_sources();
    for (const std::string& source : sources) {
      if (seen_file_sets_.insert(files_by_source_[source]).second) analyse_next_command(source);
    }
    if (visits_.size() > known) return true;
    for (const std::string& source : sources) {
      if (setups_.contains(source)) force_branches(source);
    }
    if (visits_.size() > known) return true;
    for (const std::string& source : sources) {
      while (!open_candidates(files_by_source_[source]).empty() && analyse_next_command(source)) continue;
    }
    return visits_.size() > known || (kind_ == NameKind::Macro ? claim_for_macro() : suspect_unexplained(sources));
  }

  // A token that is still unexplained may be taken for our thing. So first every shader that includes its file must
  // have its say, as when a header's macro names a variable that each shader declares. Returns whether any file is new.
  bool suspect_unexplained(const std::vector<std::string>& sources) {
    const size_t known = suspect_files_.size();
    for (const std::string& source : sources) {
      for (const std::string& path : files_by_source_[source]) {
        for (const size_t node : candidates_[path]) {
          if (!nodes_[node].kind && could_be_ours(node)) suspect_files_.insert(path);
        }
      }
    }
    return suspect_files_.size() > known;
  }

  // Returns false if the function has no overloads, or if no permutation was left.
  bool analyse_other_calls() {
    if (kind_ != NameKind::Function && kind_ != NameKind::Method) return false;
    bool is_overloaded = false;
    for (size_t i = 0; i < nodes_.size(); ++i)
      is_overloaded = is_overloaded || (nodes_[i].kind == kind_ && !is_ours(i));
    if (!is_overloaded) return false;
    const size_t known = visits_.size();
    for (const std::string& source : related_sources()) {
      while (analyse_next_command(source, SIZE_MAX)) continue;
    }
    return visits_.size() > known;
  }

  bool analyse_next_command(const std::string& source, size_t most = kMostPermutationsTried) {
    const std::vector<Command> commands = workspace_.commands.for_source(source);
    size_t& count = command_counts_[source];
    if (count >= std::min(commands.size(), most)) return false;
    const UnitPtr unit = workspace_.analyse(commands[count++], focus_);
    absorb(*unit);
    Setups& setups = setups_[source];
    for (const std::string& path : files_by_source_[source]) {
      if (unit->includes(path) && !setups.contains(path)) setups.emplace(path, visits_.size() - 1);
    }
    // A shader that left one of the files out does not stand for the others.
    if (setups.size() < files_by_source_[source].size()) seen_file_sets_.erase(files_by_source_[source]);
    return true;
  }

  void force_branches(const std::string& source) {
    for (const auto& [path, visit] : setups_[source]) {
      for (const size_t node : open_candidates({path})) {
        if (nodes_[node].is_reached || std::exchange(nodes_[node].was_forced, true)) continue;
        const Span span = nodes_[node].place.span;
        absorb_branch(Setup(visits_[visit].witness.setup), *span.text, span.begin);
      }
    }
  }

  // Whether the tokens around an unresolved word allow it to be our thing.
  bool could_be_ours(size_t node) const {
    const Text& text = *nodes_[node].place.span.text;
    const size_t index = text.token_from(nodes_[node].place.span.begin);
    if (is_paste(node)) return false;
    if (kind_ == NameKind::Macro) return !nodes_[node].is_reached || text.kind(index - 1) != TokenKind::Dot;
    if (text.kind(index - 1) == TokenKind::Dot)
      return is_member(kind_) && (word_.size() > 4 || word_.find_first_not_of("xyzwrgba") != word_.npos);
    const bool is_label = text.kind(index - 1) == TokenKind::Colon || text.spelling(index - 2) == "register" ||
                          (nodes_[node].is_reached && (text.kind(index - 1) == TokenKind::LeftBracket ||
                                                       text.kind(index - 1) == TokenKind::ColonColon));
    const bool is_pasted = text.kind(index - 1) == TokenKind::HashHash || text.kind(index + 1) == TokenKind::HashHash;
    const std::string_view directive = text.directive_name(index);
    if (is_label || is_pasted ||
        (!directive.empty() && (directive != "define" || text.spelling(index - 1) == "define")))
      return false;
    return !nodes_[origin_].is_local || (directive.empty() && text.path == text_->path);
  }

  // Wherever a shader has our macro, each other use of the word is that macro too, even in text that it skipped.
  bool claim_for_macro() {
    bool has_claimed = false;
    for (const std::string& source : related_sources()) {
      for (const std::string& path : files_by_source_[source]) {
        for (const size_t node : candidates_[path]) {
          if (is_ours(node) || (nodes_[node].kind ? nodes_[node].kind != NameKind::Macro : !could_be_ours(node)))
            continue;
          Usage::Place& place = nodes_[node].place;
          place.is_declaration =
              place.span.text->spelling(place.span.text->token_from(place.span.begin) - 1) == "define";
          nodes_[root_of(node)].parent = root_of(origin_);
          has_claimed = true;
        }
      }
    }
    return has_claimed;
  }

  // `[patchconstantfunc("name")]` and `#pragma push_macro("name")` have a name in a string.
  void add_quoted_uses(const TextPtr& text, std::string_view keyword, Usage& usage) const {
    for (const size_t index : text->find_word(keyword)) {
      if (text->spelling(index + 2) != '"' + word_ + '"') continue;
      const TextToken token = text->tokens()[index + 2];
      usage.places.push_back({{text, token.begin + 1, token.end - 1}});
    }
  }

  Usage collect() {
    Usage usage{kind_};
    std::set<std::string> paths;
    std::set<std::string> sources;
    for (const std::string& source : related_sources()) {
      sources.insert(source);
      paths.insert(files_by_source_[source].begin(), files_by_source_[source].end());
    }
    bool has_rivals = false;
    for (size_t i = 0; i < nodes_.size(); ++i)
      has_rivals = has_rivals || (nodes_[i].kind && !is_ours(i) && is_member(*nodes_[i].kind) == is_member(kind_));
    for (const auto& [key, node] : indices_) {
      Usage::Place place = nodes_[node].place;
      if (!is_ours(node)) {
        if (nodes_[node].kind || !paths.contains(key.first) || !could_be_ours(node)) continue;
        if (has_rivals) {
          usage.doubtful.push_back(place.span);
          continue;
        }
        place.is_inferred = true;
        nodes_[node].parent = root_of(origin_);
      }
      usage.is_built_in = usage.is_built_in || nodes_[node].is_built_in;
      usage.places.push_back(std::move(place));
    }
    const IncludeGraph& graph = workspace_.include_graph();
    for (const auto& [path, text] : graph.texts()) {
      if (text->view().find('"' + word_ + '"') == std::string_view::npos) continue;
      if (std::ranges::none_of(graph.includers_of(path), [&](const std::string& one) { return sources.contains(one); }))
        continue;
      if (kind_ == NameKind::Function) add_quoted_uses(text, "patchconstantfunc", usage);
      if (kind_ != NameKind::Macro) continue;
      add_quoted_uses(text, "push_macro", usage);
      add_quoted_uses(text, "pop_macro", usage);
    }
    for (Visit& visit : visits_) {
      if (std::ranges::any_of(visit.nodes, [&](size_t node) { return is_ours(node); }))
        usage.witnesses.push_back(std::move(visit.witness));
    }
    return usage;
  }

  using Setups = std::map<std::string, size_t>;  // for each file with the word, a visit that included it

  Workspace& workspace_;
  TextPtr text_;
  std::string word_;
  driver::Focus focus_;
  Overloads overloads_;
  PasteSearch pastes_;
  std::map<std::string, VaryingCalls> varying_calls_;           // by the calls' file
  std::set<std::pair<size_t, std::set<size_t>>> judged_calls_;  // each with the declarations that its shader had
  size_t origin_ = 0;
  NameKind kind_ = NameKind::Variable;
  std::vector<Node> nodes_;
  std::map<std::pair<std::string, uint32_t>, size_t> indices_;
  std::map<std::string, std::vector<size_t>> candidates_;
  std::map<std::string, std::vector<std::string>> files_by_source_;  // those with the word that it may include
  std::set<std::string> suspect_files_;
  std::set<std::vector<std::string>> seen_file_sets_;
  std::map<std::string, size_t> command_counts_;
  std::map<std::string, Setups> setups_;
  std::vector<Visit> visits_;
};

}  // namespace

Usage find_usage(Workspace& workspace, const TextPtr& text, uint32_t offset, Overloads overloads) {
  const std::optional<size_t> word = text->word_at(offset);
  if (!word) return {};
  Usage usage{NameKind::Parameter};
  for (const Span& span : uses_of_macro_parameter(text, *word)) usage.places.push_back({span, usage.places.empty()});
  return usage.places.empty() ? UsageSearch(workspace, text, *word, overloads).run() : usage;
}

}  // namespace hlslc::lsp
