#include "frontend/check/statement.h"

#include "frontend/check/annotation.h"
#include "frontend/check/conversion.h"
#include "frontend/check/declaration.h"
#include "frontend/check/expression.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

using Kind = syntax::StatementKind;
using Statements = syntax::List<Statement>;

bool holds_label(const syntax::Statement& block, uint32_t depth = 0) {
  for (const syntax::Statement* item = block.body; item && depth < kMaxNesting; item = item->next) {
    if (item->kind == Kind::Case || (item->kind == Kind::Block && holds_label(*item, depth + 1))) return true;
  }
  return false;
}

class BodyChecker {
 public:
  explicit BodyChecker(Context& context) : context_(context) {}

  const Statement* check(const syntax::Statement& block, bool has_syntax_errors) {
    const uint32_t errors_before = context_.diagnostics.error_count();
    Statements body;
    for (const syntax::Statement* item = block.body; item; item = item->next) add(*item, body);
    const bool has_errors = has_syntax_errors || context_.diagnostics.error_count() > errors_before;
    if (!has_errors) warn_of_unset_values(context_, body.first, locals_, block.last);
    return make_block(block.location, body);
  }

 private:
  struct Labels {
    const Type* type;
    const Type* written_type;  // of the selector, before it becomes an integer
    SourceLocation default_location;
    uint32_t count = 0;
    HashIndex seen;  // of constants' indices, plus one
  };

  Statement* make(StatementKind kind, SourceLocation location, const Expression* expression = nullptr) {
    Statement* node = context_.nodes().make<Statement>(kind, location);
    node->expression = expression;
    return node;
  }

  Statement* make_block(SourceLocation location, Statements statements) {
    Statement* block = make(StatementKind::Block, location);
    block->body = statements.first;
    return block;
  }

  Scope* new_scope() { return context_.scopes.make(Scope::Kind::Block, context_.at.scope); }

  Statement* check_nested(const syntax::Statement& written) {
    const Override scope(context_.at.scope, new_scope());
    Statements statements;
    if (written.kind != Kind::Block) add(written, statements);
    for (const syntax::Statement* item = written.kind == Kind::Block ? written.body : nullptr; item; item = item->next)
      add(*item, statements);
    return make_block(written.location, statements);
  }

  void add(const syntax::Statement& written, Statements& statements) {
    const Nested nested(context_, written.location);
    const Expression* most_iterations = nullptr;
    const uint32_t hint = written.first_attribute
                              ? check_control_hints(context_, written.first_attribute, written.kind, most_iterations)
                              : 0;
    if (written.kind >= Kind::If && written.kind <= Kind::For) warn_of_body(context_, written);
    Statement* node = nullptr;
    switch (written.kind) {
      case Kind::Empty: break;
      case Kind::Block: node = check_nested(written); break;
      case Kind::Expression:
        node = make(StatementKind::Expression, written.location, check_discarded(*written.expression));
        break;
      case Kind::Declaration: add_declaration(*written.declaration, statements); break;
      case Kind::If: node = check_if(written, statements); break;
      case Kind::Switch: node = check_switch(written, statements); break;
      case Kind::While:
      case Kind::DoWhile:
      case Kind::For: node = check_loop(written, statements); break;
      case Kind::Case: context_.error(written.location, msg::misplaced_case); break;
      case Kind::Break:
      case Kind::Continue: node = check_jump(written); break;
      case Kind::Return: node = check_return(written); break;
      case Kind::Discard: node = make(StatementKind::Discard, written.location); break;
    }
    if (node) {
      node->hint = hint;
      node->most_iterations = most_iterations;
    }
    statements = statements.with(node);
  }

  const Expression* check_discarded(const syntax::Expression& written) {
    const Expression* value = check_expression(context_, written);
    if (!value->has_effects) warn_of_unused_value(context_, written, value);
    warn_of_discarded_result(context_, *value);
    return settle(context_, value);
  }

  Variable* add_declaration(const syntax::Declaration& written, Statements& statements) {
    Declared variables;
    check_declaration(context_, written, &variables);
    for (Variable* variable : variables) {
      Statement* node = make(StatementKind::Declare, variable->location);
      node->variable = variable;
      statements = statements.with(node);
      if (variable->storage == Storage::Local) locals_.push_back(variable);
      if (head_ && context_.at.scope->parent == head_) check_not_in_head(*variable);
    }
    return variables.empty() ? nullptr : variables.back();
  }

  void check_not_in_head(const Variable& variable) {
    Found earlier;
    context_.scopes.find_declared_in(head_, variable.name, Wanted::Values, earlier);
    if (earlier.empty()) return;
    context_.error(variable.location, msg::redeclaration(context_.text(variable.name)));
    context_.diagnostics.report(earlier[0]->location, msg::note_earlier_declaration);
  }

  // The current scope is that of a statement's head.
  Statement* check_body_of_head(const syntax::Statement& written) {
    const bool shares_scope = written.kind == Kind::Block && context_.rules.body_shares_scope_of_head;
    const Override head(head_, shares_scope ? context_.at.scope : nullptr);
    return check_nested(written);
  }

  // A variable declared in the condition goes into `statements`.
  const Expression* check_condition(const syntax::Statement& written, Statements& statements) {
    if (written.kind == Kind::Expression) return check_expression(context_, *written.expression);
    Variable* variable = add_declaration(*written.declaration, statements);
    return variable ? refer_to(context_, *variable, variable->location) : context_.invalid();
  }

  // The condition of an `if` or a loop, as a bool.
  const Expression* check_test(const syntax::Statement& written, Statements& statements) {
    if (written.condition->kind == Kind::Expression) warn_of_condition(context_, *written.condition->expression);
    const Expression* test = to_condition(context_, check_condition(*written.condition, statements));
    context_.at.follows_constant_test |= test->is_constant;
    return test;
  }

  Statement* check_if(const syntax::Statement& written, Statements& statements) {
    const Override scope(context_.at.scope,
                         written.condition->kind == Kind::Expression ? context_.at.scope : new_scope());
    Statement* node = make(StatementKind::If, written.location, check_test(written, statements));
    Guard guard{node->expression, true, context_.at.guard};
    const Override guarded(context_.at.guard, &guard);
    node->body =
        written.condition->kind == Kind::Expression ? check_nested(*written.body) : check_body_of_head(*written.body);
    guard.holds = false;
    if (written.other) node->other = check_nested(*written.other);
    return node;
  }

  Statement* check_loop(const syntax::Statement& written, Statements& statements) {
    // Before HLSL 2021, a `for` variable outlives its loop, and a later one of the same name hides it.
    const bool leaks = written.kind == Kind::For && context_.rules.for_variable_outlives_loop;
    Scope* outer = context_.at.scope;
    const Override scope(context_.at.scope, new_scope());
    if (written.other) {
      Statements start;
      add(*written.other, start);
      for (const Statement* item = leaks ? start.first : nullptr; item; item = item->next) {
        if (!item->variable) continue;
        Found earlier;
        context_.scopes.find_declared_in(outer, item->variable->name, Wanted::Values, earlier);
        if (!earlier.empty() && context_.rules.has_dxc_warnings)
          warn(context_, item->variable->location, msg::loop_variable_redefined(context_.text(item->variable->name)));
        item->variable->has_leaked = true;
        context_.scopes.declare(outer, item->variable);
      }
      statements = statements.joined(start);
    }
    Statement* node =
        make(written.kind == Kind::DoWhile ? StatementKind::DoLoop : StatementKind::Loop, written.location);
    Statements each_time;
    if (written.condition) {
      node->expression = check_test(written, each_time);
      warn_of_endless_loop(context_, node->expression);
    }
    if (written.expression) node->step = check_discarded(*written.expression);
    const Guard guard{node->expression, true, context_.at.guard};
    const Override guarded(context_.at.guard, node->expression && written.kind != Kind::DoWhile ? &guard : guard.outer);
    const Override breaking(break_target_, node);
    const Override continuing(continue_target_, node);
    Statement* body = check_body_of_head(*written.body);
    node->body = body;
    if (!each_time.empty()) {
      Statement* test = make(StatementKind::If, written.location, std::exchange(node->expression, nullptr));
      test->body = make_block(written.location, {});
      test->other = make(StatementKind::Break, written.location);
      node->has_break = true;
      node->body = make_block(written.location, each_time.with(test).with(body));
    }
    return node;
  }

  Statement* check_switch(const syntax::Statement& written, Statements& statements) {
    const Override scope(context_.at.scope, new_scope());
    const Expression* selector = settle(context_, check_condition(*written.condition, statements));
    const Expression* const as_written = selector;
    context_.at.follows_constant_test |= selector->is_constant;
    const Type* type = selector->type;
    if ((type->is_numeric() || type->is(TypeKind::Enum)) && type->components() == 1) {
      const bool is_word = is_integer(type->scalar) && precision_of(type->scalar) >= 32;
      selector =
          cast(context_, selector, context_.types.scalar(is_word ? type->scalar : ScalarKind::Int), selector->range);
    } else if (!type->is_error()) {
      selector = context_.error(selector->range, msg::bad_switch_type(context_.text(type)));
    }
    Statement* node = make(StatementKind::Switch, written.location, selector);
    const Override breaking(break_target_, node);
    Labels labels{selector->type, type};
    Statements body;
    if (written.body->kind == Kind::Block) {
      add_cases(*written.body, labels, body);
    } else {
      add(*written.body, body);
    }
    node->body = body.first;
    warn_of_switch(context_, as_written, body.first, written.location);
    return node;
  }

  void add_cases(const syntax::Statement& block, Labels& labels, Statements& body) {
    const Nested nested(context_, block.location);
    const Override scope(context_.at.scope, new_scope());
    for (const syntax::Statement* item = block.body; item; item = item->next) {
      if (item->kind == Kind::Case) {
        body = body.with(check_label(*item, labels));
      } else if (item->kind == Kind::Block && holds_label(*item)) {
        add_cases(*item, labels, body);
      } else {
        add(*item, body);
      }
    }
  }

  Statement* check_label(const syntax::Statement& written, Labels& labels) {
    if (!written.expression) {
      if (std::exchange(labels.default_location, written.location))
        context_.error(written.location, msg::repeated_default);
      return make(StatementKind::Case, written.location);
    }
    const Expression* given = check_expression(context_, *written.expression);
    const bool needs_one_type = labels.written_type->is(TypeKind::Enum) ||
                                (given->type->is(TypeKind::Enum) && given->type->record->is_scoped_enum);
    if (needs_one_type && context_.rules.checks_integer_like_types)
      given = convert(context_, given, labels.written_type);
    if (context_.rules.case_label_may_be_float && given->type->is(TypeKind::Scalar) && is_float(given->type->scalar))
      given = cast(context_, given, context_.types.scalar(ScalarKind::Int), given->range);
    const auto value = require_integer(context_, given, "a case label");
    if (!value || labels.type->is_error()) return nullptr;
    const Expression* label = context_.make_integer(labels.type->scalar, written.expression->range, *value);
    const uint32_t id = label->constant.index() + 1;
    if (labels.seen.find(id, [&](uint32_t other) { return other == id; }))
      context_.error(label->range, msg::repeated_case(*value));
    labels.seen.insert(id, id);
    if (++labels.count > kMaxMembers) context_.diagnostics.fatal(written.location, msg::too_many_cases(kMaxMembers));
    return make(StatementKind::Case, written.location, label);
  }

  Statement* check_jump(const syntax::Statement& written) {
    const bool is_break = written.kind == Kind::Break;
    Statement* target = is_break ? break_target_ : continue_target_;
    if (!target) {
      context_.error(written.location, is_break ? msg::misplaced_break : msg::misplaced_continue);
      return nullptr;
    }
    (is_break ? target->has_break : target->has_continue) = true;
    return make(is_break ? StatementKind::Break : StatementKind::Continue, written.location);
  }

  Statement* check_return(const syntax::Statement& written) {
    Function& function = *context_.at.function;
    const Expression* value = written.expression ? check_expression(context_, *written.expression) : nullptr;
    if (function.has_auto_result) {
      const Type* known = std::exchange(function.awaits_result, false) ? nullptr : function.result.type;
      function.result.type = value ? deduce_auto(context_, value, known) : known ? known : context_.types.void_type();
    }
    const Type* result = function.result.type;
    if (!value && !result->is(TypeKind::Void) && !result->is_error()) {
      context_.error(written.location, msg::return_needs_value(context_.text(function.name), context_.text(result)));
    } else if (value && result->is(TypeKind::Void) && !value->type->is(TypeKind::Void) && !value->is_error()) {
      context_.error(value->range, msg::void_returns_value(context_.text(function.name)));
    } else if (value) {
      warn_of_comma(context_, *written.expression);
      if (!function.instantiation) warn_of_coherence(context_, value, function.result);
      value = convert(context_, value, result);
    }
    return make(StatementKind::Return, written.location, value);
  }

  Context& context_;
  const Scope* head_ = nullptr;
  Statement* break_target_ = nullptr;
  Statement* continue_target_ = nullptr;
  SmallVector<Variable*, 32> locals_;
};

bool can_complete_one(Context& context, const Statement& statement) {
  const auto known_condition = [&]() -> std::optional<bool> {
    return statement.expression ? known_truth(context, statement.expression) : true;
  };
  switch (statement.kind) {
    case StatementKind::Block: return can_complete(context, statement.body);
    case StatementKind::If: {
      const auto known = known_condition();
      return (known != false && can_complete(context, statement.body)) ||
             (known != true && can_complete(context, statement.other));
    }
    case StatementKind::Switch: {
      bool has_default = false;
      for (const Statement* item = statement.body; item; item = item->next) {
        has_default = has_default || (item->kind == StatementKind::Case && !item->expression);
      }
      // Without a default, a switch on an enum or a constant may still cover every value, so no missing return is
      // reported.
      const Expression* selector = statement.expression;
      const bool may_be_total = selector->is_constant || (selector->kind == ExpressionKind::Convert &&
                                                          selector->operands[0]->type->is(TypeKind::Enum));
      return statement.has_break || (!has_default && !may_be_total) || can_complete(context, statement.body);
    }
    case StatementKind::Loop: return statement.has_break || statement.most_iterations || known_condition() != true;
    case StatementKind::DoLoop:
      return statement.has_break ||
             (known_condition() != true && (statement.has_continue || can_complete(context, statement.body)));
    case StatementKind::Break:
    case StatementKind::Continue:
    case StatementKind::Return: return false;
    default: return true;
  }
}

}  // namespace

const Statement* check_body(Context& context, const syntax::Statement& block, bool has_syntax_errors) {
  return BodyChecker(context).check(block, has_syntax_errors);
}

bool can_complete(Context& context, const Statement* first) {
  bool is_reached = true;
  for (const Statement* item = first; item; item = item->next) {
    is_reached = item->kind == StatementKind::Case || (is_reached && can_complete_one(context, *item));
  }
  return is_reached;
}

}  // namespace hlslc::frontend
