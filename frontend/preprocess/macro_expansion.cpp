#include <algorithm>

#include "frontend/preprocess/preprocessor.h"
#include "support/messages/preprocess.h"

namespace hlslc::frontend {
namespace {

using Role = MacroPart::Role;

template <typename Run>
std::span<const Token> slice(const std::vector<Token>& tokens, Run run) {
  return {tokens.data() + run.begin, run.end - run.begin};
}

uint32_t size_of(const std::vector<Token>& tokens) { return static_cast<uint32_t>(tokens.size()); }

}  // namespace

// True if the macro was expanded, and its result is now in `pending_`. False if the caller should output `name`, which
// a built-in macro may have replaced with its value.
bool Preprocessor::expand_macro(Macro& macro, Token& name) {
  if (macro.is_active) {
    name.never_expands = true;
    return false;
  }
  if (macro.builtin != BuiltinMacro::None) return expand_builtin(macro.builtin, name);
  if (macro.takes_arguments && !next_is_left_paren()) return false;

  Invocation& invocation = enter_invocation(name.location);
  Tokens& result = invocation.result;
  result.clear();
  const SourceRange use{name.location,
                        macro.takes_arguments ? collect_arguments(macro, name, invocation) : name.location};
  if (trace) [[unlikely]]
    trace_macro_name(name, use.last);
  if (use.last && !macro.body.empty()) {
    const SourceLocation body = macro.body.front().token.location;
    const uint32_t body_size = macro.body.back().token.location.index - body.index + 1;
    const SourceLocation start = compilation_.sources.add_expansion(name.spelling, body, body_size, use);
    if (!start) diagnostics_.fatal(use, msg::expansion_too_large);
    substitute(macro, start.index - body.index, invocation);
  }
  leave_invocation();
  if (result.empty()) return true;

  result.front().starts_line = name.starts_line;
  result.front().follows_space = name.follows_space;
  macro.is_active = true;
  active_macros_.push_back({&macro, pending_.size()});
  pending_.insert(pending_.end(), result.rbegin(), result.rend());
  return true;
}

Preprocessor::Invocation& Preprocessor::enter_invocation(SourceLocation location) {
  if (invocation_depth_ == kMacroNestingLimit) {
    diagnostics_.fatal(location, msg::macro_arguments_too_deep(kMacroNestingLimit));
  }
  if (invocation_depth_ == invocations_.size()) invocations_.emplace_back();
  return invocations_[invocation_depth_++];
}

bool Preprocessor::next_is_left_paren() {
  return pending_.empty() ? file_->reader.peek() == '(' : pending_.back().kind == TokenKind::LeftParen;
}

// Returns the location of the closing parenthesis, or none after an error.
SourceLocation Preprocessor::collect_arguments(const Macro& macro, const Token& name, Invocation& invocation) {
  Tokens& written = invocation.written;
  written.clear();
  invocation.expanded.clear();
  invocation.arguments.clear();
  read_unexpanded();
  uint32_t begin = 0;
  for (size_t depth = 1;;) {
    Token token = read_unexpanded();
    if (token.kind == TokenKind::EndOfFile) {
      diagnostics_.report(name.location, msg::unclosed_macro_arguments(text(name)));
      diagnostics_.silence_from(name.location);
      reread_after_first_line(invocation);
      return {};
    }
    if (token.kind == TokenKind::LeftParen) ++depth;
    if (token.kind == TokenKind::RightParen) --depth;
    const bool takes_commas = macro.is_variadic && invocation.arguments.size() + 1 == macro.parameters.size();
    if (depth == 0 || (depth == 1 && token.kind == TokenKind::Comma && !takes_commas)) {
      invocation.arguments.push_back({{std::exchange(begin, size_of(written)), size_of(written)}});
      if (depth > 0) continue;
      count_macro_tokens(written.size(), name.location);
      const bool fits = check_argument_count(macro, {name.location, token.location}, name.spelling, invocation);
      return fits ? token.location : SourceLocation{};
    }
    // Mark it now, since that macro may no longer be active when the argument is expanded.
    if (const Macro* inner = find_macro(token.spelling); inner && inner->is_active) token.never_expands = true;
    written.push_back(token);
  }
}

// An invocation without its `)` has swallowed the rest of the file, which an editor still wants to understand.
void Preprocessor::reread_after_first_line(const Invocation& invocation) {
  constexpr uint32_t kMostRereadings = 8;  // each may read the whole file again
  if (!pending_.empty() || ++rereading_count_ > kMostRereadings) return;
  // The commas between arguments are not among the written tokens.
  Tokens swallowed;
  auto argument = invocation.arguments.begin();
  for (uint32_t i = 0; i < invocation.written.size(); ++i) {
    for (; argument != invocation.arguments.end() && argument->written.end == i; ++argument)
      swallowed.push_back({.kind = TokenKind::Comma, .location = invocation.written[i].location});
    swallowed.push_back(invocation.written[i]);
  }
  const auto next_line = std::ranges::find_if(swallowed, [](const Token& token) { return token.starts_line; });
  pending_.assign(swallowed.rbegin(), std::make_reverse_iterator(next_line));
}

bool Preprocessor::check_argument_count(const Macro& macro, SourceRange use, Symbol name, Invocation& invocation) {
  std::vector<Argument>& arguments = invocation.arguments;
  const size_t wanted = macro.parameters.size();
  if (wanted == 0 && arguments.size() == 1 && invocation.written.empty()) arguments.clear();
  if (macro.is_variadic && arguments.size() + 1 == wanted) arguments.emplace_back();
  if (arguments.size() == wanted) return true;
  const size_t least = macro.is_variadic ? wanted - 1 : wanted;
  diagnostics_.report(use, msg::macro_argument_count(symbols_.text(name), macro.is_variadic ? "at least " : "", least,
                                                     least == 1 ? "" : "s", arguments.size()));
  diagnostics_.report(macro.location, msg::note_macro_defined);
  return false;
}

std::span<const Token> Preprocessor::expanded_argument(Invocation& invocation, size_t index) {
  Argument& argument = invocation.arguments[index];
  if (!argument.expanded) {
    const std::span<const Token> written = slice(invocation.written, argument.written);
    const auto names_macro = [&](const Token& token) { return find_macro(token.spelling) != nullptr; };
    if (std::none_of(written.begin(), written.end(), names_macro)) return written;
    const uint32_t begin = size_of(invocation.expanded);
    expand_tokens(written, invocation.expanded);
    argument.expanded = {begin, size_of(invocation.expanded)};
  }
  return slice(invocation.expanded, *argument.expanded);
}

void Preprocessor::substitute(const Macro& macro, uint32_t location_shift, Invocation& invocation) {
  Tokens& result = invocation.result;
  bool has_left_operand = false;  // whether this chain of `##` has produced a token yet
  bool continues_paste = false;   // set at `## __VA_OPT__(`, for the first part inside
  for (size_t i = 0; i < macro.body.size(); ++i) {
    const MacroPart& part = macro.body[i];
    Token token = part.token;
    token.location.index += location_shift;
    if (!std::exchange(continues_paste, false) && !part.pastes_onto_previous) has_left_operand = false;

    std::span<const Token> tokens{&token, 1};
    switch (part.role) {
      case Role::Literal: break;
      case Role::Argument: tokens = expanded_argument(invocation, part.index); break;
      case Role::UnexpandedArgument:
        tokens = slice(invocation.written, invocation.arguments[part.index].written);
        break;
      case Role::QuotedArgument: {
        const std::span<const Token> written = slice(invocation.written, invocation.arguments[part.index].written);
        token = make_text_token(TokenKind::String, quote_tokens(written, symbols_), token);
        break;
      }
      case Role::Optional:
        continues_paste = part.index > 0 && !expanded_argument(invocation, macro.parameters.size() - 1).empty();
        if (!continues_paste) i += part.index;
        continue;
    }
    count_macro_tokens(tokens.size(), token.location);

    // GNU's `, ## __VA_ARGS__` does not paste, and drops the comma if there are no variadic arguments.
    const bool is_variadic_part =
        macro.is_variadic && part.role != Role::Literal && part.index + 1U == macro.parameters.size();
    if (has_left_operand && is_variadic_part && macro.body[i - 1].token.kind == TokenKind::Comma) {
      if (tokens.empty()) result.pop_back();
      has_left_operand = false;
    }
    if (tokens.empty()) continue;
    if (!has_left_operand || !paste(result.back(), tokens.front(), token.location)) {
      result.push_back(tokens.front());
      result.back().follows_space = token.follows_space;
    }
    for (const Token& next : tokens.subspan(1)) result.push_back(next);
    has_left_operand = true;
  }
}

bool Preprocessor::paste(Token& left, const Token& right, SourceLocation location) {
  const std::string joined = std::string(text(left)).append(text(right));
  const char* end = joined.c_str();
  const TokenKind kind = match_token(end);
  if (*end == '\0') {
    left = make_text_token(kind, joined, left);
    return true;
  }
  if (!compilation_.rules.failed_paste_leaves_tokens) {
    diagnostics_.report(location, msg::bad_paste(text(left), text(right)));
  }
  return false;
}

Token Preprocessor::make_text_token(TokenKind kind, std::string_view spelling, const Token& place) {
  macro_text_size_ += spelling.size();
  if (macro_text_size_ > kMacroTextLimit) {
    diagnostics_.fatal(place.location, msg::pasted_text_too_large(kMacroTextLimit >> 20));
  }
  Token token{kind, place.starts_line, place.follows_space};
  token.location = place.location;
  if (kind < TokenKind::LeftParen || kind == TokenKind::Unknown) token.spelling = symbols_.intern(spelling);
  return token;
}

void Preprocessor::count_macro_tokens(size_t count, SourceLocation location) {
  macro_token_count_ += std::max<size_t>(count, 1);
  if (macro_token_count_ > kTokenLimit) {
    diagnostics_.fatal(location, msg::too_many_expanded_tokens(kTokenLimit));
  }
}

}  // namespace hlslc::frontend
