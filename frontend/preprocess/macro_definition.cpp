#include <algorithm>

#include "frontend/preprocess/preprocessor.h"
#include "support/messages/preprocess.h"
#include "support/small_vector.h"

namespace hlslc::frontend {
namespace {

using Role = MacroPart::Role;

bool same_definition(const Macro& a, const Macro& b) {
  const auto same_part = [](const MacroPart& x, const MacroPart& y) {
    return x.token.kind == y.token.kind && x.token.spelling == y.token.spelling && x.role == y.role &&
           x.pastes_onto_previous == y.pastes_onto_previous;
  };
  return a.builtin == b.builtin && a.takes_arguments == b.takes_arguments && a.is_variadic == b.is_variadic &&
         std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end()) &&
         std::equal(a.body.begin(), a.body.end(), b.body.begin(), b.body.end(), same_part);
}

bool find_parameter(const Macro& macro, Symbol name, uint16_t& index) {
  const auto found = std::find(macro.parameters.begin(), macro.parameters.end(), name);
  if (found == macro.parameters.end()) return false;
  index = static_cast<uint16_t>(found - macro.parameters.begin());
  return true;
}

}  // namespace

// This does not set `was_read`. So a cook can share permutations whose macro is only tested for being defined.
bool Preprocessor::is_defined(Symbol name) const {
  const Macro* macro = name.index < macros_.size() ? macros_[name.index] : nullptr;
  return macro && macro->builtin != BuiltinMacro::Defined;
}

void Preprocessor::trace_macro_name(const Token& name, SourceLocation end_of_use) {
  const Macro* macro = name.spelling.index < macros_.size() ? macros_[name.spelling.index] : nullptr;
  if (name.kind != TokenKind::Identifier || (macro && macro->builtin != BuiltinMacro::None)) return;
  trace->macro_names.push_back({name.spelling,
                                {name.location, end_of_use ? end_of_use : name.location},
                                macro ? macro->location : SourceLocation{},
                                static_cast<bool>(end_of_use)});
}

void Preprocessor::set_macro(Symbol name, Macro* macro) {
  if (name.index >= macros_.size()) macros_.resize(symbols_.size());
  macros_[name.index] = macro;
  quick_scanner_->forget(name);
}

void Preprocessor::define_macro() {
  const std::optional<Token> name = read_macro_name();
  if (!name) return;
  Macro macro{name->location};
  Token token = read_on_line();
  macro.takes_arguments = token.kind == TokenKind::LeftParen && !token.follows_space;
  if ((macro.takes_arguments && !parse_parameters(macro)) ||
      !parse_body(macro, macro.takes_arguments ? read_on_line() : token)) {
    file_->reader.skip_line();
    return;
  }
  const Macro* old = find_macro(name->spelling);
  macro.was_read = old != nullptr;  // the redefinition check compares both bodies
  if (old && !same_definition(*old, macro)) {
    diagnostics_.report(name->location, msg::macro_redefined(text(*name)));
    if (old->location) diagnostics_.report(old->location, msg::note_earlier_macro);
  }
  set_macro(name->spelling, compilation_.arena.make<Macro>(macro));
  if (trace) [[unlikely]]
    trace_macro_name(*name);
}

bool Preprocessor::parse_parameters(Macro& macro) {
  SmallVector<Symbol> names;
  Token token = read_on_line();
  const auto fail = [&](MessageText message) {
    diagnostics_.report(token.location, std::move(message));
    return false;
  };
  while (token.kind != TokenKind::RightParen) {
    if (macro.is_variadic) return fail(msg::expected_variadic_end);
    if (!names.empty()) {
      if (token.kind != TokenKind::Comma) return fail(msg::expected_parameter_separator);
      token = read_on_line();
    }
    macro.is_variadic = token.kind == TokenKind::Ellipsis;
    if (!macro.is_variadic && token.kind != TokenKind::Identifier) return fail(msg::expected_macro_parameter);
    const Symbol name = macro.is_variadic ? variadic_name_ : token.spelling;
    if (std::find(names.begin(), names.end(), name) != names.end()) return fail(msg::repeated_macro_parameter);
    if (names.size() == kMacroParameterLimit) {
      return fail(msg::too_many_macro_parameters(kMacroParameterLimit));
    }
    names.push_back(name);
    token = read_on_line();
    if (token.kind == TokenKind::Ellipsis && !macro.is_variadic) {  // `name...`
      macro.is_variadic = true;
      token = read_on_line();
    }
  }
  macro.parameters = compilation_.arena.copy(names);
  return true;
}

bool Preprocessor::parse_body(Macro& macro, Token token) {
  const auto fail = [&](MessageText message) {
    diagnostics_.report(token.location, std::move(message));
    return false;
  };
  new_body_.clear();
  size_t optional_part = 0;
  size_t optional_depth = 0;  // of the parentheses of `__VA_OPT__`
  bool pastes = false;
  for (; token.kind != TokenKind::EndOfFile; token = read_on_line()) {
    if (token.kind == TokenKind::HashHash) {
      if (new_body_.empty()) return fail(msg::paste_at_start);
      pastes = true;
      continue;
    }
    if (optional_depth > 0 && token.kind == TokenKind::LeftParen) ++optional_depth;
    if (optional_depth > 0 && token.kind == TokenKind::RightParen && --optional_depth == 0) {
      const size_t count = new_body_.size() - optional_part - 1;
      if (count > UINT16_MAX) return fail(msg::va_opt_too_long);
      new_body_[optional_part].index = static_cast<uint16_t>(count);
      continue;
    }
    MacroPart part{token, Role::Literal, std::exchange(pastes, false)};
    if (token.kind == TokenKind::Hash && macro.takes_arguments) {
      if (!find_parameter(macro, read_on_line().spelling, part.index)) return fail(msg::stringise_needs_parameter);
      part.role = Role::QuotedArgument;
      part.token.spelling = macro.parameters[part.index];
    } else if (find_parameter(macro, token.spelling, part.index)) {
      part.role = Role::Argument;
    } else if (macro.is_variadic && token.spelling == optional_name_) {
      if (optional_depth > 0) return fail(msg::nested_va_opt);
      if (read_on_line().kind != TokenKind::LeftParen) return fail(msg::expected_va_opt_start);
      part.role = Role::Optional;
      optional_part = new_body_.size();
      optional_depth = 1;
    }
    new_body_.push_back(part);
  }
  if (pastes) return fail(msg::paste_at_end);
  if (optional_depth > 0) return fail(msg::expected_va_opt_end);
  if (!compilation_.options.dialect.legacy_macro_expansion) leave_paste_operands_unexpanded();
  macro.body = compilation_.arena.copy(new_body_);
  return true;
}

void Preprocessor::leave_paste_operands_unexpanded() {
  for (size_t i = 1; i < new_body_.size(); ++i) {
    if (!new_body_[i].pastes_onto_previous) continue;
    for (MacroPart* operand : {&new_body_[i - 1], &new_body_[i]}) {
      if (operand->role == Role::Argument) operand->role = Role::UnexpandedArgument;
    }
  }
}

}  // namespace hlslc::frontend
