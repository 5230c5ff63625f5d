#pragma once

#include "frontend/syntax/tree.h"

namespace hlslc::frontend::syntax {

struct Lexeme {
  Word word;
  uint32_t position;  // in the token array
  uint8_t code;       // an Operator or Modifier
};

// What a token or a rule of the grammar yields.
union SemanticValue {
  SemanticValue() {}  // NOLINT(modernize-use-equals-default): `= default` would be deleted in this union

  Lexeme token;
  Name* name;
  TemplateArgument* argument;
  List<TemplateArgument> arguments;
  Expression* expression;
  List<Expression> expressions;
  Attribute* attribute;
  List<Attribute> attributes;
  TypeSpecifier* type;
  Declarator* declarator;
  List<Declarator> declarators;
  Suffix* suffix;
  List<Suffix> suffixes;
  Deferred* deferred;
  Declarators* group;
  Declaration* declaration;
  List<Declaration> declarations;
  Statement* statement;
  List<Statement> statements;
  State* state;
  List<State> states;
  List<Pass> passes;
};

}  // namespace hlslc::frontend::syntax
