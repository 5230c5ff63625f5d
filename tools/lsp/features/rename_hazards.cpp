#include "tools/lsp/features/rename_hazards.h"

#include <algorithm>

#include "frontend/intrinsics/intrinsic.h"
#include "support/path.h"
#include "support/text.h"
#include "tools/lsp/features/raw_text.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;

std::set<std::string> paths_of(const Usage& usage) {
  std::set<std::string> paths;
  for (const Usage::Place& place : usage.places) paths.insert(place.span.text->path);
  return paths;
}

// Whether it is a semantic, or the operand of `register` or `packoffset`.
bool is_label(const Text& text, size_t index) {
  for (size_t i = index - 1; i < index; --i) {
    const std::string_view word = text.spelling(i);
    if (word == "register" || word == "packoffset") return true;
    if (text.kind(i) != TokenKind::Identifier && word != "," && word != "(") break;
  }
  if (text.kind(index - 1) != TokenKind::Colon) return false;
  for (size_t i = index - 1; i < index && !text.tokens()[i].starts_directive && text.spelling(i) != ";"; --i) {
    const std::string_view word = text.spelling(i);
    if (word == "?" || word == "case" || word == "default") return false;
  }
  return true;
}

// Follows a place through the macros that take it as an argument, or that stand for it.
class RoleSearch {
 public:
  RoleSearch(Workspace& workspace, const Usage& usage) : neighbours_(workspace, paths_of(usage)), kind_(usage.kind) {}

  void check(const Span& place) {
    place_ = place;
    if (is_swizzle(place.view()) && follows_dot(place) && (is_in_define(place) || outlines_.at(place).is_in_template))
      refuse("a swizzle", place);
    waiting_ = {{place, true}};
    while (!waiting_.empty()) {
      const auto [span, is_alone] = waiting_.back();
      waiting_.pop_back();
      follow_into_calls(span, is_alone);
      if (is_alone && kind_ != NameKind::Macro) follow_alias(span);
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view role, const Span& span) const {
    throw Refusal{format_text("'{}' may also be {} at {}", place_.view(), role, place_text(span))};
  }

  // `is_alone` says that the word at `span` stands for the place and nothing more.
  void arrive(const Span& span, bool is_alone) {
    // A macro is expanded before it is passed on or put in place.
    if (kind_ == NameKind::Macro || !visited_.emplace(span.text->path, span.begin, is_alone).second) return;
    const bool is_type = kind_ == NameKind::Struct || kind_ == NameKind::Alias;
    if (is_alone && !is_type && is_label(*span.text, token_of(span))) refuse("a semantic or a register", span);
    if (is_alone && is_swizzle(place_.view()) && follows_dot(span)) refuse("a swizzle", span);
    waiting_.emplace_back(span, is_alone);
  }

  void follow_alias(const Span& span) {
    if (!is_in_define(span)) return;
    const auto [hash, end] = span.text->directive_around(token_of(span));
    if (token_of(span) != hash + 3 || end != hash + 4) return;
    for (const Span& use : neighbours_.find_word(macro_around(span))) {
      if (!is_defined_here(use)) arrive(use, true);
    }
  }

  void follow_into_calls(const Span& span, bool is_alone) {
    const Text& text = *span.text;
    const size_t index = token_of(span);
    const auto bounds_argument = [&](size_t i) {
      return text.spelling(i) == "," || text.spelling(i) == (i < index ? "(" : ")");
    };
    Argument argument{0, is_alone && bounds_argument(index - 1), is_alone && bounds_argument(index + 1)};
    size_t depth = 0;
    for (size_t i = index - 1; i < index; --i) {
      const std::string_view word = text.spelling(i);
      if (text.tokens()[i].starts_directive && text.tokens()[index].is_in_directive) return;
      if (word == ")") ++depth;
      if (word == "," && depth == 0) ++argument.number;
      if (word != "(") continue;
      if (depth > 0) {
        --depth;
        continue;
      }
      if (text.kind(i - 1) == TokenKind::Identifier) {
        for (const Span& name : neighbours_.find_word(text.spelling(i - 1))) {
          if (is_defined_here(name)) follow_into_body(name, argument);
        }
      }
      argument = {};
    }
  }

  struct Argument {
    size_t number = 0;
    bool starts_with_place = false;
    bool ends_with_place = false;
  };

  void follow_into_body(const Span& macro, Argument argument) {
    const Text& text = *macro.text;
    const size_t open = token_of(macro) + 1;
    if (text.kind(open) != TokenKind::LeftParen || text.tokens()[open].begin != macro.end) return;
    const size_t end = text.directive_around(open - 1).second;
    std::string_view parameter;
    size_t i = open + 1;
    for (size_t number = 0; i < end && text.kind(i) != TokenKind::RightParen; ++i) {
      if (text.kind(i) == TokenKind::Comma) {
        ++number;
      } else if (parameter.empty() && text.spelling(i) == "...") {
        parameter = text.kind(i - 1) == TokenKind::Identifier ? text.spelling(i - 1) : "__VA_ARGS__";
      } else if (parameter.empty() && number == argument.number) {
        parameter = text.spelling(i);
      }
    }
    for (; i < end; ++i) {
      if (text.spelling(i) != parameter) continue;
      const Span use = Span::of_token(macro.text, i);
      if (text.kind(i - 1) == TokenKind::Hash) refuse("part of a string", use);
      const bool is_appended = text.kind(i - 1) == TokenKind::HashHash && text.kind(i - 2) != TokenKind::Comma;
      if ((argument.starts_with_place && is_appended) ||
          (argument.ends_with_place && text.kind(i + 1) == TokenKind::HashHash))
        refuse("part of a name that ## makes", use);
      arrive(use, argument.starts_with_place && argument.ends_with_place);
    }
  }

  Neighbours neighbours_;
  Outlines outlines_;
  NameKind kind_;
  Span place_;
  std::vector<std::pair<Span, bool>> waiting_;
  std::set<std::tuple<std::string, uint32_t, bool>> visited_;
};

// Where a word lands in the code: where it is written, or at a use of the macro that holds it.
struct Landing {
  Span written;
  Span in_code;
};

void add_landings(Neighbours& neighbours, const Span& written, std::vector<Landing>& landings) {
  std::set<std::string_view> macros;
  for (std::vector<Span> waiting{written}; !waiting.empty();) {
    const Span span = waiting.back();
    waiting.pop_back();
    if (span.text->directive_name(token_of(span)).empty()) {
      landings.push_back({written, span});
    } else if (is_in_define(span) && macros.insert(macro_around(span)).second) {
      const std::vector<Span>& uses = neighbours.find_word(macro_around(span));
      waiting.insert(waiting.end(), uses.begin(), uses.end());
    }
  }
}

[[noreturn]] void refuse_clash(const Span& rival) {
  throw Refusal{format_text("'{}' could be confused with the one at {}", rival.view(), place_text(rival))};
}

void check_macro_around(const Span& place, const std::string& new_name) {
  const auto [hash, end] = place.text->directive_around(token_of(place));
  for (size_t i = hash + 2; i < end; ++i) {
    if (place.text->spelling(i) != new_name) continue;
    const Span rival = Span::of_token(place.text, i);
    if (place.text->macro_parameter(i) || (!follows_dot(rival) && !follows_dot(place))) refuse_clash(rival);
  }
}

using Meeting = std::pair<Landing, Landing>;  // the renamed word, and one that has the new name already

std::vector<Meeting> find_meetings(Neighbours& neighbours, const Usage& usage, const std::string& new_name) {
  std::vector<Landing> rivals;
  for (const Span& rival : neighbours.find_word(new_name)) {
    if (!follows_dot(rival)) add_landings(neighbours, rival, rivals);
  }
  if (rivals.empty()) return {};
  const bool is_intrinsic = !frontend::find_intrinsic(nullptr, new_name).empty();
  Outlines outlines;
  std::vector<Meeting> meetings;
  for (const Usage::Place& place : usage.places) {
    std::vector<Landing> landings;
    if (!follows_dot(place.span)) add_landings(neighbours, place.span, landings);
    for (const Landing& ours : landings) {
      const Outlines::Entry here = outlines.at(ours.in_code);
      for (const Landing& rival : rivals) {
        const Outlines::Entry there = outlines.at(rival.in_code);
        const bool share_declaration = ours.in_code.text->path == rival.in_code.text->path && here.first == there.first;
        if (share_declaration || (place.is_declaration && here.is_global && (there.is_global || is_intrinsic)))
          meetings.emplace_back(ours, rival);
      }
    }
  }
  return meetings;
}

}  // namespace

std::string place_text(const Span& span) {
  return format_text("{}:{}", file_name_of(span.text->path), span.text->line_of(span.begin) + 1);
}

void check_second_roles(Workspace& workspace, const Usage& usage) {
  // A macro's parameter has no witnesses, and is replaced whatever its role.
  if (usage.witnesses.empty()) return;
  RoleSearch search(workspace, usage);
  for (const Usage::Place& place : usage.places) search.check(place.span);
}

void check_unseen_clashes(Workspace& workspace, const Usage& usage, const std::string& new_name) {
  if (usage.witnesses.empty()) return;
  for (const Usage::Place& place : usage.places) {
    if (is_in_define(place.span)) check_macro_around(place.span, new_name);
  }
  Neighbours neighbours(workspace, paths_of(usage));
  // A macro knows no scopes.
  for (const Span& rival : neighbours.find_word(new_name)) {
    if (usage.kind == NameKind::Macro || is_defined_here(rival)) refuse_clash(rival);
  }
  // Where a witness has both words, its analysis has shown that they keep apart.
  std::vector<Meeting> meetings = find_meetings(neighbours, usage, new_name);
  for (const Usage::Witness& witness : usage.witnesses) {
    if (meetings.empty()) return;
    const UnitPtr unit = workspace.analyse(witness.setup, {driver::Focus::Kind::Declarations}, witness.replacements);
    const auto has = [&](const Span& span) {
      return unit->includes(span.text->path) && unit->is_active(*span.text, span.begin);
    };
    std::erase_if(meetings, [&](const Meeting& meeting) {
      const auto& [ours, rival] = meeting;
      return has(ours.written) && has(ours.in_code) && has(rival.written) && has(rival.in_code);
    });
  }
  if (!meetings.empty()) refuse_clash(meetings[0].second.written);
}

}  // namespace hlslc::lsp
