#include "frontend/preprocess/preprocessor.h"
#include "support/messages/preprocess.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

// The -W name of the warning that FXC gives this number.
std::string_view warning_numbered(std::string_view number) {
  if (number == "3205" || number == "3206") return "conversion";
  if (number == "3078") return "for-redefinition";
  if (number == "4000") return "uninitialized";
  if (number == "1519" || number == "4005") return "macro-redefined";
  return {};
}

std::span<const Token> inside_parentheses(std::span<const Token> tokens) {
  if (tokens.size() < 2 || tokens.front().kind != TokenKind::LeftParen) return {};
  size_t end = 1;
  while (end < tokens.size() && tokens[end].kind != TokenKind::RightParen) ++end;
  return end < tokens.size() ? tokens.subspan(1, end - 1) : std::span<const Token>{};
}

}  // namespace

// Unknown pragmas are silently ignored, since they are meant for other compilers.
void Preprocessor::run_pragma(std::span<const Token> tokens, SourceLocation location) {
  if (tokens.empty()) return;
  const std::string_view name = text(tokens.front());
  const std::span<const Token> rest = tokens.subspan(1);
  if (name == "once") {
    includers_.back()->once = true;
    return;
  }
  if (name == "push_macro" || name == "pop_macro") {
    return run_macro_stack_pragma(name == "push_macro", inside_parentheses(rest), location);
  }
  if (name == "message") {
    std::string joined;
    for (const Token& token : expand_pragma(rest, location)) {
      if (token.kind == TokenKind::String) joined += unquote_text(text(token));
    }
    return diagnostics_.report(location, msg::pragma_message(joined));
  }
  const auto keep = [&](std::string text) {
    output_.pragmas.push_back({output_.tokens.size(), location, std::move(text)});
  };
  if (name == "pack_matrix") {
    const Tokens operand = expand_pragma(rest, location);
    keep("pack_matrix" + spell_tokens(operand, symbols_));
    return set_matrix_order(inside_parentheses(operand), location);
  }
  keep(spell_tokens(tokens, symbols_));
  if (name == "warning") run_warning_pragma(inside_parentheses(rest), location);
  if ((name == "dxc" || name == "clang" || name == "GCC") && !rest.empty() && text(rest.front()) == "diagnostic") {
    run_diagnostic_pragma(rest.subspan(1), location);
  }
}

// Expands the tokens like a macro argument, so that a `_Pragma` among them does not run.
Preprocessor::Tokens Preprocessor::expand_pragma(std::span<const Token> tokens, SourceLocation location) {
  Tokens expanded;
  enter_invocation(location);
  expand_tokens(tokens, expanded);
  leave_invocation();
  return expanded;
}

void Preprocessor::set_matrix_order(std::span<const Token> tokens, SourceLocation location) {
  const std::string_view order = tokens.size() == 1 ? text(tokens.front()) : "";
  if (same_but_for_case(order, "row_major") || same_but_for_case(order, "column_major")) {
    packs_row_major_ = same_but_for_case(order, "row_major");
  } else {
    diagnostics_.report(location, msg::bad_pack_matrix);
  }
}

// Handles `push`, `pop`, and lists such as `disable : 3205 3206; default : 4000`. As in DXC, `error` has no such
// effect.
void Preprocessor::run_warning_pragma(std::span<const Token> tokens, SourceLocation location) {
  std::optional<WarningLevel> level;
  for (const Token& token : tokens) {
    const std::string_view word = text(token);
    if (word == "push") return diagnostics_.push_warning_levels();
    if (word == "pop") diagnostics_.pop_warning_levels(location);
    if (token.kind == TokenKind::Identifier)
      level = word == "disable" ? std::optional(WarningLevel::Ignored) : std::nullopt;
    if (const std::string_view name = warning_numbered(word); !name.empty()) {
      diagnostics_.set_warning_level(location, name, level);
    }
  }
}

void Preprocessor::run_diagnostic_pragma(std::span<const Token> tokens, SourceLocation location) {
  const std::string_view action = tokens.empty() ? "" : text(tokens.front());
  if (action == "push") return diagnostics_.push_warning_levels();
  if (action == "pop") {
    if (diagnostics_.pop_warning_levels(location)) return;
    return diagnostics_.report(location, msg::pop_without_push);
  }
  std::optional<WarningLevel> level;
  if (action == "ignored") level = WarningLevel::Ignored;
  if (action == "warning") level = WarningLevel::NotError;
  if (action == "error" || action == "fatal") level = WarningLevel::Error;
  const std::string_view flag = tokens.size() > 1 && tokens[1].kind == TokenKind::String ? text(tokens[1]) : "";
  if (!level || !flag.starts_with("\"-W") || flag.size() <= 4) {
    return diagnostics_.report(location, msg::bad_diagnostic_pragma);
  }
  diagnostics_.set_warning_level(location, flag.substr(3, flag.size() - 4), level);
}

void Preprocessor::run_macro_stack_pragma(bool push, std::span<const Token> tokens, SourceLocation location) {
  if (tokens.size() != 1 || tokens.front().kind != TokenKind::String) {
    return diagnostics_.report(location, msg::bad_macro_pragma);
  }
  const Symbol name = symbols_.intern(unquote_text(text(tokens.front())));
  if (!name) return;
  if (push) return pushed_macros_.push_back({name, find_macro(name)});
  for (size_t i = pushed_macros_.size(); i-- > 0;) {
    if (pushed_macros_[i].first != name) continue;
    set_macro(name, pushed_macros_[i].second);
    pushed_macros_.erase(pushed_macros_.begin() + static_cast<ptrdiff_t>(i));
    return;
  }
  diagnostics_.report(location, msg::macro_not_pushed(symbols_.text(name)));
}

}  // namespace hlslc::frontend
