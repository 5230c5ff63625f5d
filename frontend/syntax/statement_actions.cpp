#include "frontend/syntax/parser.h"

namespace hlslc::frontend::syntax {

List<Declaration> Parser::close_scope(List<Declaration> annotations) {
  names_.close();
  return annotations;
}

Statement* Parser::statement(StatementKind kind, const Lexeme& keyword, const Expression* expression) {
  return arena_->make<Statement>(kind, keyword.word.location, keyword.word.location, nullptr, expression);
}

Statement* Parser::statement(const Expression* expression) {
  return arena_->make<Statement>(StatementKind::Expression, expression->range.first, expression->range.last, nullptr,
                                 expression);
}

Statement* Parser::statement(const Declaration* declaration) {
  return arena_->make<Statement>(StatementKind::Declaration, declaration->location, declaration->location, nullptr,
                                 nullptr, declaration);
}

Statement* Parser::with_attributes(Statement* statement, List<Attribute> attributes) {
  if (statement->kind == StatementKind::Declaration) {
    with_attributes(const_cast<Declaration*>(statement->declaration), attributes);
    return statement;
  }
  attributes.last->next = const_cast<Attribute*>(statement->first_attribute);
  statement->first_attribute = attributes.first;
  return statement;
}

Statement* Parser::end_block(const Lexeme& open, List<Statement> statements, const Lexeme& close) {
  names_.close();
  Statement* node = statement(StatementKind::Block, open);
  node->last = close.word.location;
  node->body = statements.first;
  return node;
}

Statement* Parser::condition(const TypeSpecifier* type, Declarator* declarator, const Expression* initialiser) {
  return statement(declare(group(type), initialised(declarator, initialiser)));
}

Statement* Parser::control(StatementKind kind, const Lexeme& keyword, const Statement* condition, const Statement* body,
                           const Statement* other, int& lookahead) {
  NameScope* closed = names_.current;
  names_.close();
  if (closed->has_names) {
    if (kind == StatementKind::For && compilation_.rules.for_variable_outlives_loop)
      names_.borrow(names_.current, closed);
    lookahead = feeder.reclassify(lookahead);
  }
  Statement* node = statement(kind, keyword);
  node->condition = condition;
  node->body = body;
  node->other = other;
  return node;
}

Statement* Parser::for_loop(const Lexeme& keyword, const Statement* start, const Statement* condition,
                            const Expression* step, const Statement* body, int& lookahead) {
  Statement* node = control(StatementKind::For, keyword, condition, body, start, lookahead);
  node->expression = step;
  return node;
}

State* Parser::state(const Lexeme& name, const Expression* index, List<Expression> arguments, bool is_call) {
  return arena_->make<State>(name.word, index, arguments, is_call);
}

List<State> Parser::with_state_element(List<State> elements, const Lexeme& open, List<State> states) {
  return elements.with(arena_->make<State>(Word{{}, open.word.location}, nullptr, List<Expression>{}, false, states));
}

Pass* Parser::pass(const Lexeme& keyword, const Declarator* label, List<State> states) {
  return arena_->make<Pass>(keyword.word, label, states);
}

}  // namespace hlslc::frontend::syntax
