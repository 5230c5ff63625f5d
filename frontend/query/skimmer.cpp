#include "frontend/query/skimmer.h"

#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "frontend/check/record.h"
#include "frontend/check/type_name.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/query/entity_text.h"
#include "frontend/query/token_shapes.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {
namespace {

// Each lookup walks all the open scopes, and each use mentions all the overloads.
constexpr size_t kDeepestBraces = 256;
constexpr size_t kMostOverloads = 32;

// A limit that is passed here ends only this question.
template <typename Answer, typename Ask>
Answer unless_aborted(Answer fallback, Ask ask) {
  try {
    return ask();
  } catch (const CompilationAborted&) {
    return fallback;
  }
}

// Placeholders belong to deduction, and no expression may have one.
bool has_placeholder(const Entity& entity) {
  if (const Template* origin = entity_as<Template>(&entity)) return origin->form == Template::Form::Placeholder;
  const Variable* variable = entity_as<Variable>(&entity);
  const Alias* alias = entity_as<Alias>(&entity);
  if (!variable && !alias) return false;
  const Type* type = (variable ? variable->type : alias->type).type;
  return !type || type->is(TypeKind::Dependent) || type->mentioned_parameters;
}

bool names_type(const Entity& entity) {
  const NameKind kind = kind_of(entity);
  return kind == NameKind::Struct || kind == NameKind::Enum || kind == NameKind::Alias;
}

}  // namespace

Skimmer::Skimmer(Context& context, const Mentions& mentions)
    : context_(context),
      mentions_(mentions),
      tokens_(context.parser.tokens()),
      silence_(context.diagnostics),
      position_(context.at, {.scope = context.global_scope, .is_unevaluated = true}),
      lost_names_(context.lost_names, {}) {
  checked_.reserve(mentions.names.size());
  for (const Mentions::Name& name : mentions.names) checked_.emplace(name.word.location.index, &name);
}

std::vector<Mentions::Name> Skimmer::find_unchecked_names(bool everywhere) {
  reads_everywhere_ = everywhere;
  read(0, static_cast<uint32_t>(tokens_.size() - 1), false);
  return std::move(found_);
}

void Skimmer::move_to(uint32_t token) {
  uint32_t first = 0;
  int depth = 0;
  for (uint32_t i = 0; i < token; ++i) {
    const TokenKind kind = tokens_[i].kind;
    depth += (kind == TokenKind::LeftBrace) - (kind == TokenKind::RightBrace && depth > 0);
    if (depth == 0 && (kind == TokenKind::Semicolon || kind == TokenKind::RightBrace)) first = i + 1;
  }
  read(first, token, true);
}

void Skimmer::read(uint32_t first, uint32_t end, bool skips_closed_braces) {
  for (uint32_t i = first; i < end; ++i) {
    if (tokens_[i].kind == TokenKind::Identifier) {
      read_word(i);
    } else if (tokens_[i].kind == TokenKind::LeftBrace) {
      const uint32_t close = closing_brace(tokens_, i);
      const bool skips =
          (skips_closed_braces ? close < end : !wants_braces(i, close)) || levels_.size() > kDeepestBraces;
      open_brace(i);
      if (skips) i = close - 1;
    } else {
      read_punctuation(i);
    }
  }
}

bool Skimmer::wants_braces(uint32_t open, uint32_t close) const {
  const bool is_body = entity_as<Function>(item_.declared) && !is_in_template();
  return !is_body || (reads_everywhere_ && (!mentions_.wants_body || mentions_.wants_body({open, close})));
}

void Skimmer::open_brace(uint32_t index) {
  const bool is_list = item_.depth > 0 || (index > 0 && tokens_[index - 1].kind == TokenKind::Equal);
  const Item opener = item_;
  levels_.push_back({context_.at, std::exchange(item_, {}), is_list});
  template_depth_ += opener.is_template;
  const Namespace* space = entity_as<Namespace>(opener.declared);
  const Record* record = opener.is_template ? nullptr : entity_as<Record>(opener.declared);
  Function* function = opener.declared ? opener.declared->as<Function>() : nullptr;
  if (function && function->scope) context_.at.function = function;
  if (space || (record && record->members)) {
    context_.at.scope = space ? space->members : record->members;
  } else if (!opener.is_buffer) {
    context_.at.scope = context_.scopes.make(Scope::Kind::Block, context_.at.scope);
  }
}

void Skimmer::close_brace() {
  if (levels_.empty()) return end_item();
  const Level level = levels_.back();
  levels_.pop_back();
  context_.at = level.outside;
  item_ = level.item;
  template_depth_ -= item_.is_template;
  if (!level.is_list) end_item();
}

void Skimmer::end_item() {
  if (item_.head) context_.at.scope = item_.outer;
  item_ = {};
}

Scope* Skimmer::head() {
  if (item_.head) return item_.head;
  item_.outer = context_.at.scope;
  return item_.head = context_.at.scope = context_.scopes.make(Scope::Kind::Block, context_.at.scope);
}

void Skimmer::read_punctuation(uint32_t index) {
  switch (tokens_[index].kind) {
    case TokenKind::RightBrace: return close_brace();
    case TokenKind::Semicolon:
      item_.type = {};
      if (item_.depth == 0 || item_.loop_semicolons-- <= 0) end_item();
      break;
    case TokenKind::LeftParen:
    case TokenKind::LeftBracket: ++item_.depth; break;
    case TokenKind::RightParen:
    case TokenKind::RightBracket:
      item_.depth -= item_.depth > 0;
      if (item_.depth < item_.type_depth) item_.type = {};
      if (item_.depth == 0) item_.is_in_register = false;
      break;
    case TokenKind::Less: item_.header_depth += item_.header_depth > 0; break;
    case TokenKind::Greater:
    case TokenKind::GreaterGreater:
      if (item_.header_depth == 0) break;
      item_.header_depth -= tokens_[index].kind == TokenKind::Greater ? 1 : 2;
      if (item_.header_depth <= 1) item_.header_depth = 0;
      break;
    case TokenKind::Question: item_.has_choice = true; break;
    default: break;
  }
}

WordMeaning Skimmer::meaning(uint32_t index) const {
  return tokens_[index].kind == TokenKind::Identifier ? context_.parser.meaning(tokens_[index].spelling)
                                                      : WordMeaning{};
}

bool Skimmer::is_name(uint32_t index) const {
  return meaning(index).word_class == WordClass::Ordinary ||
         (meaning(index).word_class == WordClass::ContextualModifier &&
          tokens_[index + 1].kind != TokenKind::Identifier);
}

// A semantic, a register or an attribute's name, which is no use of a variable that is spelled the same.
bool Skimmer::is_label(uint32_t index) const {
  if (item_.is_in_register || index == 0) return item_.is_in_register;
  const TokenKind previous = tokens_[index - 1].kind;
  if (previous == TokenKind::Colon) return !item_.has_choice && item_.declared && !names_type(*item_.declared);
  if (previous != TokenKind::LeftBracket) return false;
  const TokenKind before = index > 1 ? tokens_[index - 2].kind : TokenKind::Semicolon;
  return tokens_[index - 1].starts_line || before == TokenKind::Semicolon || before == TokenKind::LeftBrace ||
         before == TokenKind::RightBrace;
}

void Skimmer::read_word(uint32_t index) {
  const syntax::Word word{tokens_[index].spelling, tokens_[index].location};
  const auto checked = checked_.find(word.location.index);
  if (checked != checked_.end()) {
    const Mentions::Name& name = *checked->second;
    if (name.role != Mentions::Role::Declaration) return;
    // The entity's own scope is gone or belongs to one instance, so it is declared again in the skimmer's.
    auto* entity = const_cast<Entity*>(name.entity);
    if (has_placeholder(*entity)) entity = make_declared(index);
    if (entity) declare(entity);
    return;
  }
  const WordMeaning known = meaning(index);
  if (known.is(Keyword::Template) && tokens_[index + 1].kind == TokenKind::Less) {
    item_.is_template = true;
    item_.header_depth = 1;
  }
  if (known.is(Keyword::For)) item_.loop_semicolons = 2;
  item_.is_buffer = item_.is_buffer || known.is(Keyword::Buffer);
  item_.is_in_register = item_.is_in_register || known.is(Keyword::Register);
  if ((!reads_everywhere_ && !is_in_template()) || !is_name(index) || is_label(index)) return;
  if (Entity* entity = make_declared(index)) {
    found_.push_back({word, Mentions::Role::Declaration, entity});
    return declare(entity);
  }
  const Found candidates = candidates_for(index);
  for (const Entity* entity : candidates) found_.push_back({word, Mentions::Role::Lookup, entity});
  if (candidates.empty() && tokens_[index + 1].kind == TokenKind::LeftParen && !intrinsics_for(index).rows.empty())
    found_.push_back({word, Mentions::Role::Call, nullptr});
}

void Skimmer::declare(Entity* entity) {
  const bool is_in_head = item_.depth > 0 || item_.header_depth > 0;
  Scope* scope = is_in_head ? head() : item_.head ? item_.outer : context_.at.scope;
  Found earlier;
  context_.scopes.find_declared_in(scope, entity->name, names_type(*entity) ? Wanted::Types : Wanted::Values, earlier);
  const bool is_qualified = entity_as<Function>(entity) && entity->as<Function>()->home != scope;
  const bool is_overload = entity->kind != EntityKind::Variable && earlier.size() < kMostOverloads;
  // A namespace or a struct already has what the checker saw.
  const bool is_new = scope->kind == Scope::Kind::Block
                          ? earlier.empty() || is_overload
                          : earlier.empty() && !is_qualified && entity->kind != EntityKind::Namespace;
  if (is_new) context_.scopes.declare(scope, entity);
  if (is_in_head) return;
  item_.declared = entity;
  // A method that is defined outside its struct sees the members.
  if (is_qualified && !is_in_template() && entity->as<Function>()->scope)
    head()->parent = entity->as<Function>()->scope;
}

// Null unless the name at this index is being declared.
Entity* Skimmer::make_declared(uint32_t index) {
  if (index == 0) return nullptr;
  const syntax::Word word{tokens_[index].spelling, tokens_[index].location};
  const TokenKind next = tokens_[index + 1].kind;
  const WordMeaning previous = meaning(index - 1);
  const bool is_type_parameter =
      item_.header_depth > 0 && (previous.is(Keyword::Typename) || previous.is(Keyword::Struct));
  const bool is_struct = previous.is(Keyword::Struct) && (next == TokenKind::LeftBrace || next == TokenKind::Colon);
  if (next == TokenKind::ColonColon) return nullptr;
  if (is_type_parameter || is_struct || (previous.is(Keyword::Using) && next == TokenKind::Equal)) {
    auto* alias = context_.make_entity<Alias>(word);
    alias->type = {context_.types.error()};
    return alias;
  }
  const bool is_in_head = item_.depth > 0 || item_.header_depth > 0;
  const bool continues_list = tokens_[index - 1].kind == TokenKind::Comma && item_.type.type &&
                              item_.depth == item_.type_depth && next != TokenKind::Identifier &&
                              next != TokenKind::Less && next != TokenKind::Greater;
  // The C++ half of a header that is shared with the engine has reference parameters.
  const bool is_reference = tokens_[index - 1].kind == TokenKind::Ampersand && entity_as<Function>(item_.declared);
  const std::optional<QualifiedType> type = continues_list ? item_.type : type_ending_at(index - is_reference);
  if (!type) return nullptr;
  if (next == TokenKind::LeftParen && !is_in_head) {
    auto* function = context_.make_entity<Function>(word);
    function->result = *type;
    function->home = item_.head ? item_.outer : context_.at.scope;
    return function;
  }
  const bool is_parameter = is_in_head && item_.loop_semicolons == 0;
  if (!is_parameter) item_.type = *type, item_.type_depth = item_.depth;
  auto* variable = context_.make_entity<Variable>(word);
  variable->type = *type;
  if (next == TokenKind::LeftBracket && !(*type)->is_error()) variable->type.type = context_.types.array(type->type, 0);
  const bool is_in_struct =
      !levels_.empty() && levels_.back().item.declared && names_type(*levels_.back().item.declared);
  const bool is_global = context_.at.scope->kind == Scope::Kind::Namespace;
  variable->storage = is_parameter   ? Storage::Parameter
                      : is_in_struct ? Storage::Field
                      : is_global    ? Storage::Static
                                     : Storage::Local;
  return variable;
}

// None unless the tokens before `end` look like a type. One that cannot be resolved is an error.
std::optional<QualifiedType> Skimmer::type_ending_at(uint32_t end) {
  const QualifiedType unknown{context_.types.error()};
  if (meaning(end - 1).is(Keyword::Auto)) return unknown;
  const std::optional<uint32_t> first = start_of_name(tokens_, end);
  if (!first || (*first > 0 && tokens_[*first - 1].kind == TokenKind::Dot)) return std::nullopt;
  const bool has_arguments = tokens_[end - 1].kind != TokenKind::Identifier;
  const uint32_t last = has_arguments ? *opening_angle(tokens_, end - 1) - 1 : end - 1;
  if (!meaning(last).is_type()) {
    if (meaning(last).word_class != WordClass::Ordinary) return std::nullopt;
    // An unknown word at the end of a line is more likely a statement that is still being typed.
    const Found candidates = candidates_for(last);
    if (candidates.empty() ? tokens_[end].starts_line : !names_type(*candidates[0])) return std::nullopt;
  }
  const syntax::TemplateArgument* parsed = parse(first, end);
  return unless_aborted(unknown, [&] {
    if (parsed && parsed->type && parsed->type->name) return resolve_type(context_, *parsed->type);
    if (!parsed || !parsed->value || parsed->value->kind != syntax::ExpressionKind::Name) return unknown;
    Lookup lookup;
    look_up(context_, *parsed->value->name, Wanted::Types, lookup);
    return lookup.found.empty() ? unknown : resolve_type_name(context_, *parsed->value->name, lookup);
  });
}

const syntax::TemplateArgument* Skimmer::parse(std::optional<uint32_t> first, uint32_t end) {
  const syntax::TemplateArgument* none = nullptr;
  return first ? unless_aborted(none, [&] { return context_.parser.parse_fragment(*first, end); }) : none;
}

const Type* Skimmer::type_before(uint32_t dot) {
  const syntax::TemplateArgument* parsed = parse(start_of_operand(tokens_, dot, context_.compilation.symbols), dot);
  if (!parsed || !parsed->value) return context_.types.error();
  return unless_aborted(context_.types.error(), [&] {
    const Type* type = decay(context_, check_expression(context_, *parsed->value))->type;
    return !type->is(TypeKind::Struct) || is_complete(context_, type) ? type : context_.types.error();
  });
}

Scope* Skimmer::scope_before(uint32_t separator) {
  const std::optional<uint32_t> first = start_of_name(tokens_, separator);
  if (!first || meaning(*first).word_class == WordClass::Keyword) return context_.global_scope;
  const syntax::TemplateArgument* parsed = parse(first, separator);
  const syntax::Name* name = parsed && parsed->type ? parsed->type->name : nullptr;
  if (parsed && parsed->value && parsed->value->kind == syntax::ExpressionKind::Name) name = parsed->value->name;
  return name ? unless_aborted<Scope*>(nullptr, [&] { return resolve_qualifier(context_, *name); }) : nullptr;
}

Found Skimmer::candidates_for(uint32_t name) {
  const TokenKind previous = name > 0 ? tokens_[name - 1].kind : TokenKind::EndOfFile;
  Scope* holder = previous == TokenKind::ColonColon ? scope_before(name - 1) : nullptr;
  if (const Type* object = previous == TokenKind::Dot ? type_before(name - 1) : nullptr; object && object->record)
    holder = object->record->members;
  Found found;
  const TokenKind next = tokens_[name + 1].kind;
  const bool prefers_type = next == TokenKind::ColonColon || next == TokenKind::Identifier;
  for (const bool wants_type : {prefers_type, !prefers_type}) {
    const Wanted wanted = wants_type ? Wanted::Types : Wanted::Values;
    if (holder) {
      context_.scopes.find_member(holder, tokens_[name].spelling, wanted, found);
    } else if (previous != TokenKind::Dot && previous != TokenKind::ColonColon) {
      context_.scopes.find(context_.at.scope, tokens_[name].spelling, wanted, found, UINT32_MAX);
    }
    if (!found.empty()) break;
  }
  return found;
}

Skimmer::Intrinsics Skimmer::intrinsics_for(uint32_t name) {
  const std::string_view word = context_.text(tokens_[name].spelling);
  const TokenKind previous = name > 0 ? tokens_[name - 1].kind : TokenKind::EndOfFile;
  if (previous == TokenKind::Dot) {
    const Type* object = type_before(name - 1);
    return object->is(TypeKind::Object) ? Intrinsics{find_intrinsic(object, word), object} : Intrinsics{};
  }
  const Scope* holder = previous == TokenKind::ColonColon ? scope_before(name - 1) : context_.global_scope;
  if (!holder || (holder != context_.global_scope && holder->builtin_prefix.empty())) return {};
  return {find_intrinsic(nullptr, std::string(holder->builtin_prefix).append(word))};
}

}  // namespace hlslc::frontend
