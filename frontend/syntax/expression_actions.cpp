#include "frontend/syntax/parser.h"

namespace hlslc::frontend::syntax {
namespace {

SourceRange range_of(const Name* name) {
  const Name* first = name;
  while (first->qualifier) first = first->qualifier;
  return {first->word.location, name->word.location};
}

}  // namespace

Name* Parser::name(const Lexeme& word) {
  return arena_->make<Name>(word.word, nullptr, nullptr, false, tokens_[word.position].packs_row_major);
}

Name* Parser::name(const Lexeme& word, List<TemplateArgument> arguments) {
  return arena_->make<Name>(word.word, nullptr, arguments.first, true, tokens_[word.position].packs_row_major);
}

Name* Parser::qualify(const Name* qualifier, Name* name) {
  name->qualifier = qualifier;
  return name;
}

TemplateArgument* Parser::argument(const TypeSpecifier* type, const Expression* value) {
  // As in C++, `R()` is a function type here.
  if (value && value->kind == ExpressionKind::Construct && !value->right) return function_type(value->type, {});
  return arena_->make<TemplateArgument>(type, value);
}

TemplateArgument* Parser::function_type(const TypeSpecifier* result, List<Declaration> parameters) {
  Declarator* function = declarator(nullptr);
  function->is_function = true;
  function->parameters = parameters;
  return arena_->make<TemplateArgument>(result, nullptr, function);
}

Name* Parser::type_of(const Lexeme& keyword, const Expression* operand) {
  return arena_->make<Name>(keyword.word, nullptr, arena_->make<TemplateArgument>(nullptr, operand), false, false,
                            true);
}

Expression* Parser::literal(ExpressionKind kind, const Lexeme& token, const Expression* left) {
  auto* node = arena_->make<Expression>(kind, Operator::None, token.word.location, token.word.location, left);
  node->text = token.word.symbol.index;
  return node;
}

Expression* Parser::name_expression(const Name* name) {
  if (is_in_unit_) reachability_.mention(name->word.symbol);
  auto* node = arena_->make<Expression>(ExpressionKind::Name, Operator::None, name->word.location, range_of(name));
  node->name = name;
  return node;
}

Expression* Parser::enclosed(ExpressionKind kind, const Lexeme& open, const Expression* left, const Expression* right,
                             const Lexeme& close) {
  const SourceRange range{open.word.location, close.word.location};
  return arena_->make<Expression>(kind, Operator::None, open.word.location, range, left, right);
}

Expression* Parser::applied(ExpressionKind kind, const Expression* left, const Lexeme& open, const Expression* right,
                            const Lexeme& close) {
  const SourceRange range{left->range.first, close.word.location};
  return arena_->make<Expression>(kind, static_cast<Operator>(open.code), open.word.location, range, left, right);
}

Expression* Parser::construct(const Name* type, List<Expression> arguments, const Lexeme& close) {
  const SourceRange range{range_of(type).first, close.word.location};
  auto* node = arena_->make<Expression>(ExpressionKind::Construct, Operator::None, type->word.location, range, nullptr,
                                        arguments.first);
  node->type = named_type(type);
  return node;
}

Expression* Parser::member(const Expression* object, const Name* name) {
  if (is_in_unit_) reachability_.mention(name->word.symbol);
  const SourceRange range{object->range.first, name->word.location};
  auto* node = arena_->make<Expression>(ExpressionKind::Member, Operator::None, name->word.location, range, object);
  node->name = name;
  return node;
}

Expression* Parser::prefix(ExpressionKind kind, const Lexeme& op, const Expression* operand) {
  auto which = static_cast<Operator>(op.code);
  if (which == Operator::Add) which = Operator::Plus;
  if (which == Operator::Subtract) which = Operator::Negate;
  return arena_->make<Expression>(kind, which, op.word.location, SourceRange{op.word.location, operand->range.last},
                                  operand);
}

Expression* Parser::infix(ExpressionKind kind, const Expression* left, const Lexeme& op, const Expression* right) {
  auto which = static_cast<Operator>(op.code);
  if (kind == ExpressionKind::Binary && which == Operator::None) which = Operator::Comma;
  return arena_->make<Expression>(kind, which, op.word.location, SourceRange{left->range.first, right->range.last},
                                  left, right);
}

Expression* Parser::conditional(const Expression* condition, const Lexeme& question, const Expression* if_true,
                                const Expression* if_false) {
  Expression* node = infix(ExpressionKind::Conditional, condition, question, if_true);
  node->third = if_false;
  node->range.last = if_false->range.last;
  return node;
}

Expression* Parser::cast(const Lexeme& open, const TypeSpecifier* type, const Expression* operand) {
  Expression* node = prefix(ExpressionKind::Cast, open, operand);
  node->type = type;
  return node;
}

Expression* Parser::size_of(const Lexeme& keyword, const TypeSpecifier* type, const Lexeme& close) {
  Expression* node = enclosed(ExpressionKind::SizeOf, keyword, nullptr, nullptr, close);
  node->type = type;
  return node;
}

Expression* Parser::sampler_states(const Lexeme& keyword, const Deferred* states) {
  // `asm {...}` is a `compile` with no call.
  if (!meaning(keyword.word.symbol).is(Keyword::SamplerState)) return literal(ExpressionKind::Compile, keyword);
  Expression* node = literal(ExpressionKind::States, keyword);
  node->states = states;
  return node;
}

Attribute* Parser::attribute(const Name* name, List<Expression> arguments) {
  return arena_->make<Attribute>(name, arguments);
}

}  // namespace hlslc::frontend::syntax
