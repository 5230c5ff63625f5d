#include "tools/lsp/features/completion.h"

#include <algorithm>

#include "backend/interface/semantics.h"
#include "frontend/syntax/words.h"
#include "support/path.h"
#include "support/platform_folders.h"
#include "support/text.h"
#include "tools/lsp/features/comments.h"

namespace hlslc::lsp {
namespace {

using frontend::Completion;
using frontend::NameKind;

constexpr size_t kMostItems = 1000;

constexpr std::string_view kDirectives =
    "define elif else endif error if ifdef ifndef include line pragma undef warning";
constexpr std::string_view kUsualSemantics =
    "BINORMAL BLENDINDICES BLENDWEIGHT COLOR NORMAL POSITION PSIZE TANGENT TEXCOORD register packoffset";
// The attributes of statements, and then those of declarations.
constexpr std::string_view kAttributes = "unroll loop fastopt allow_uav_condition branch flatten forcecase call"
#define ATTRIBUTE(name, spelling, arguments) " " spelling
#include "ir/attributes.def"
    ;

void add_word(std::vector<Completion>& items, std::string_view word, NameKind kind) {
  items.push_back({std::string(word), kind, Completion::Rank::Builtin});
}

std::vector<Completion> words_of(std::string_view list, std::string_view prefix = {}) {
  std::vector<Completion> items;
  while (!list.empty()) {
    const std::string_view word = take_until(list, ' ');
    if (word.starts_with(prefix)) add_word(items, word.substr(prefix.size()), NameKind::Keyword);
  }
  return items;
}

// What is typed of the name, if the offset is within that of an `#include`.
std::optional<std::string_view> typed_include(const Text& text, uint32_t offset) {
  const uint32_t start = text.start_of(text.line_of(offset));
  const size_t first = text.token_from(start);
  if (text.directive_name(first) != "include" || text.tokens()[first].begin >= offset) return std::nullopt;
  const std::string_view line = text.view().substr(start, offset - start);
  const size_t open = line.find_first_of("\"<");
  if (open == line.npos || line.find_first_of("\">", open + 1) != line.npos) return std::nullopt;
  return line.substr(open + 1);
}

std::vector<Completion> include_paths(Workspace& workspace, const Text& text, std::string_view typed_folder) {
  workspace.listing.refresh();
  const Setup setup = workspace.unit_for(text.path)->setup;
  std::vector<std::string> folders = setup.options.include_folders;
  folders.emplace_back(folder_of(text.path));
  std::set<std::string> names;
  const auto add_first_part = [&](std::string_view rest) {
    names.emplace(rest.substr(0, std::min(rest.find('/'), rest.size() - 1) + 1));
  };
  const std::set<std::string>& sources = workspace.listing.sources();
  for (const std::string& folder : folders) {
    std::string prefix = canonical_path(join_path(folder, typed_folder));
    if (!prefix.ends_with('/')) prefix += '/';
    for (auto path = sources.lower_bound(prefix); path != sources.end() && path->starts_with(prefix); ++path) {
      if (*path != text.path) add_first_part(std::string_view(*path).substr(prefix.size()));
    }
    // An include folder outside the workspace is the only other place that is looked at.
    if (workspace.listing.holds(prefix) || !prefix.starts_with(canonical_path(folder))) continue;
    for (const platform::FolderEntry& entry : platform::list_entries(prefix)) {
      if (entry.is_folder || is_source_path(entry.name)) names.insert(entry.name + (entry.is_folder ? "/" : ""));
    }
  }
  // Without flags, any folder of the workspace may turn out to be an include folder.
  const std::string inner = '/' + join_path({}, typed_folder) + '/';
  const bool guesses = names.empty() && !setup.command.is_whole && !typed_folder.empty();
  for (const std::string& path : sources) {
    if (const size_t at = guesses ? path.rfind(inner) : path.npos; at != path.npos)
      add_first_part(std::string_view(path).substr(at + inner.size()));
  }
  std::vector<Completion> items;
  for (const std::string& name : names) add_word(items, name, name.ends_with('/') ? NameKind::Folder : NameKind::File);
  return items;
}

// Whether this `[` starts an attribute rather than an index.
bool opens_attribute(const Text& text, size_t bracket) {
  if (text.kind(bracket) != TokenKind::LeftBracket) return false;
  if (text.kind(bracket - 1) == TokenKind::LeftBracket) return true;
  if (bracket == 0 || text.line_of(text.tokens()[bracket - 1].begin) < text.line_of(text.tokens()[bracket].begin))
    return true;
  const TokenKind previous = text.kind(bracket - 1);
  return previous == TokenKind::Semicolon || previous == TokenKind::LeftBrace || previous == TokenKind::RightBrace ||
         previous == TokenKind::LeftParen || previous == TokenKind::Comma || text.spelling(bracket - 1) == "else";
}

// Whether this `:` follows a declarator.
bool starts_semantic(const Text& text, size_t colon) {
  if (text.kind(colon) != TokenKind::Colon) return false;
  for (size_t i = colon; i-- > 0 && text.tokens()[i].is_in_directive == text.tokens()[colon].is_in_directive;) {
    const TokenKind kind = text.kind(i);
    if (kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace) break;
    const std::string_view word = text.spelling(i);
    if (kind == TokenKind::Question || word == "case" || word == "default" || word == "struct" || word == "class" ||
        word == "enum")
      return false;
  }
  return true;
}

// The preprocessor drops the arguments of a macro's call that is unfinished, and those that the macro does not use. So
// this analyses a copy of the text that lacks the names of the calls around the token. Null if none is a macro.
UnitPtr analyse_without_macro_calls(Workspace& workspace, const Unit& unit, const Text& text, size_t token) {
  const TextPtr analysed = unit.inputs.text_of(text.path);
  if (!analysed) return nullptr;
  std::string bytes(analysed->view());
  bool has_macro = false;
  size_t depth = 0;
  for (size_t i = token; i-- > 0 && !text.tokens()[i].is_in_directive;) {
    if (text.kind(i) == TokenKind::RightParen) ++depth;
    if (text.kind(i) != TokenKind::LeftParen) continue;
    if (depth > 0) {
      --depth;
    } else if (text.kind(i - 1) == TokenKind::Identifier &&
               frontend::meaning_of(text.spelling(i - 1)).word_class == frontend::WordClass::Ordinary) {
      const TextToken name = text.tokens()[i - 1];
      const std::optional<frontend::WrittenName> known = unit.queries().name_at(unit.position_of(text, name.begin));
      has_macro = has_macro || (known && known->kind == NameKind::Macro);
      bytes.replace(name.begin, name.end - name.begin, name.end - name.begin, ' ');
    }
  }
  if (!has_macro) return nullptr;
  const auto copy = std::make_shared<const Text>(text.path, std::make_shared<const SourceFile>(std::move(bytes)));
  return workspace.analyse(unit.setup, {driver::Focus::Kind::Files, {text.path}}, {{text.path, copy}});
}

std::vector<Completion> candidates(Workspace& workspace, const Span& typed, char trigger) {
  const Text& text = *typed.text;
  const size_t previous = text.token_from(typed.begin) - 1;
  const bool is_on_line =
      previous < text.tokens().size() && text.line_of(text.tokens()[previous].begin) == text.line_of(typed.begin);
  if (is_on_line && text.tokens()[previous].starts_directive) return words_of(kDirectives);
  if (opens_attribute(text, previous)) return words_of(kAttributes);
  if (text.kind(previous) == TokenKind::ColonColon && opens_attribute(text, previous - 2))
    return words_of(kAttributes, std::string(text.spelling(previous - 1)) + "::");
  if (starts_semantic(text, previous)) {
    std::vector<Completion> items = words_of(kUsualSemantics);
    for (const std::string_view name : backend::system_value_names()) add_word(items, name, NameKind::Keyword);
    return items;
  }
  const bool is_member = text.kind(previous) == TokenKind::Dot || text.kind(previous) == TokenKind::ColonColon;
  if (trigger && !is_member) return {};
  const UnitPtr unit = workspace.unit_at(typed.text, typed.begin);
  const auto is_wanted = [&](std::string_view name) { return matches_loosely(typed.view(), name); };
  if (is_member) {
    const auto members_in = [&](const Unit& one) {
      return one.queries().members_after(one.position_of(text, text.tokens()[previous].begin), typed.view(), is_wanted);
    };
    std::vector<Completion> members = members_in(*unit);
    const UnitPtr plain = members.empty() ? analyse_without_macro_calls(workspace, *unit, text, previous) : nullptr;
    return plain ? members_in(*plain) : members;
  }
  std::vector<Completion> items = unit->queries().names_usable_at(unit->position_of(text, typed.begin), is_wanted);
  const std::string_view directive = is_on_line ? text.directive_name(previous) : "";
  if (!directive.empty() && directive != "define")
    std::erase_if(items, [](const Completion& item) { return item.kind != NameKind::Macro; });
  return items;
}

bool is_in_literal(const Text& text, uint32_t offset) {
  const size_t index = text.token_from(offset - 1);
  if (offset == 0 || index == text.tokens().size() || text.tokens()[index].begin >= offset) return false;
  const bool is_string = text.kind(index) == TokenKind::String && offset < text.tokens()[index].end;
  return is_string || text.kind(index) == TokenKind::Number || text.spelling(index) == "\"";
}

}  // namespace

Completions find_completions(Workspace& workspace, const TextPtr& text, uint32_t offset, char trigger) {
  Completions found{{text, offset, offset}};
  if (const std::optional<std::string_view> name = typed_include(*text, offset)) {
    found.replaced.begin -= static_cast<uint32_t>(file_name_of(*name).size());
    found.items = include_paths(workspace, *text, folder_of(*name));
  } else if (!is_in_comment(*text, offset) && !is_in_literal(*text, offset)) {
    if (const std::optional<size_t> word = text->word_at(offset)) found.replaced.begin = text->tokens()[*word].begin;
    found.items = candidates(workspace, found.replaced, trigger);
  }
  const std::string_view typed = found.replaced.view();
  std::erase_if(found.items, [&](const Completion& item) { return !matches_loosely(typed, item.name); });
  std::ranges::stable_sort(found.items, {}, [&](const Completion& item) {
    return std::pair(!same_but_for_case(std::string_view(item.name).substr(0, typed.size()), typed), item.rank);
  });
  // Each letter of a swizzle brings new ones, so its list is never complete.
  found.is_cut_short =
      found.items.size() > kMostItems || (!found.items.empty() && found.items[0].kind == NameKind::Swizzle);
  found.items.resize(std::min(found.items.size(), kMostItems));
  return found;
}

}  // namespace hlslc::lsp
