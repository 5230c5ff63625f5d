#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frontend/syntax/feeder.h"
#include "frontend/syntax/name_table.h"
#include "frontend/syntax/reachability.h"
#include "frontend/syntax/tree.h"
#include "support/compilation.h"

namespace hlslc::frontend::syntax {

inline constexpr size_t kMaxParserDepth = 10000;

struct ExpectedToken {
  int token;
  const char* description;
};

// Runs the grammar and is what its actions call. Actions only build nodes and declare names.
class Parser {
 public:
  Parser(Compilation& compilation, std::span<const Token> tokens);

  // Function bodies, state blocks and techniques are skipped, to be parsed by the three calls after this one.
  // What has a syntax error becomes a Broken node. None if the braces do not pair: see brace_mending.h.
  std::optional<List<Declaration>> parse_unit() { return parse_rest(tokens_); }
  // A unit can also be parsed in parts, each of whole declarations, with bodies parsed in between. `tokens` must start
  // with those of the earlier parts. None if the result might not be that of `parse_unit`.
  std::optional<List<Declaration>> parse_part(std::span<const Token> tokens, uint32_t end);
  // The last part, with the recovery of `parse_unit`. The result is that call's too, unless `depends_on_order`.
  std::optional<List<Declaration>> parse_rest(std::span<const Token> tokens);
  bool depends_on_order() const { return names_.depends_on_order(); }
  bool awaits_more_parts() const { return parts_end_ != 0 && parts_end_ != token_count(); }
  // Null if parsing stopped before the body's end. A body is parsed, and its errors reported, only once.
  const Statement* parse_body(const Declarator& function, Arena& nodes);
  List<State> parse_states(const Deferred& braces);
  List<Pass> parse_passes(const Deferred& braces);
  // For an editor: these tokens as a type or an expression in the global scope. Null if they are neither.
  const TemplateArgument* parse_fragment(uint32_t first, uint32_t end);
  std::span<const Token> tokens() const { return tokens_; }

  WordMeaning meaning(Symbol symbol) { return names_.meaning(symbol); }
  // Of the token before this one. It searches for it, and so is only for messages.
  SourceLocation location_before(SourceLocation token);
  // The identifiers between these braces that HLSL gives no meaning.
  std::vector<Symbol> words_in(const Deferred& braces);
  bool may_be_called(Symbol function) const { return reachability_.may_be_called(function); }

  // For sharing work between compilations.
  std::vector<const Deferred*> function_bodies() const { return reachability_.function_bodies(); }
  // The end of the outermost declaration that holds this token.
  uint32_t end_of_declaration_at(uint32_t token) const;
  uint64_t hash_of_hints() const { return names_.hash_of_hints(); }
  uint64_t hash_of_reachability() const { return reachability_.hash(); }
  const Arena& changing_storage() const { return scopes_and_braces_; }
  const Arena& lasting_storage() const { return lasting_nodes_; }

  // The rest is for the grammar.
  struct Result {
    List<Declaration> declarations;
    Statement* statement = nullptr;
    List<State> states;
    List<Pass> passes;
    const TemplateArgument* fragment = nullptr;
  };

  void begin_list(int lookahead) { lists_.push_back({names_.current, start_of_item(lookahead)}); }
  void end_list() { lists_.pop_back(); }
  template <typename Node>
  List<Node> with_item(List<Node> items, Node* item, int lookahead) {
    lists_.back().item_start = start_of_item(lookahead);
    if (is_in_unit_ && lists_.size() == 1) declaration_ends_.push_back(lists_.back().item_start);
    return items.with(item);
  }

  // recovery.cpp
  void note_syntax_error(std::span<const ExpectedToken> expected);
  // Each moves the feeder to where parsing goes on, and adds any Broken node to the list. False if it must stop.
  bool recover(List<Declaration>& declarations);
  bool recover(List<Statement>& statements);

  // expression_actions.cpp
  Name* name(const Lexeme& word);
  Name* name(const Lexeme& word, List<TemplateArgument> arguments);
  static Name* qualify(const Name* qualifier, Name* name);
  TemplateArgument* argument(const TypeSpecifier* type, const Expression* value);
  TemplateArgument* function_type(const TypeSpecifier* result, List<Declaration> parameters);
  Name* type_of(const Lexeme& keyword, const Expression* operand);
  Expression* literal(ExpressionKind kind, const Lexeme& token, const Expression* left = nullptr);
  Expression* name_expression(const Name* name);
  Expression* enclosed(ExpressionKind kind, const Lexeme& open, const Expression* left, const Expression* right,
                       const Lexeme& close);
  Expression* applied(ExpressionKind kind, const Expression* left, const Lexeme& open, const Expression* right,
                      const Lexeme& close);
  Expression* construct(const Name* type, List<Expression> arguments, const Lexeme& close);
  Expression* member(const Expression* object, const Name* name);
  Expression* prefix(ExpressionKind kind, const Lexeme& op, const Expression* operand);
  Expression* infix(ExpressionKind kind, const Expression* left, const Lexeme& op, const Expression* right);
  Expression* conditional(const Expression* condition, const Lexeme& question, const Expression* if_true,
                          const Expression* if_false);
  Expression* cast(const Lexeme& open, const TypeSpecifier* type, const Expression* operand);
  Expression* size_of(const Lexeme& keyword, const TypeSpecifier* type, const Lexeme& close);
  Expression* sampler_states(const Lexeme& keyword, const Deferred* states);
  Attribute* attribute(const Name* name, List<Expression> arguments);

  // declarator_actions.cpp
  TypeSpecifier* named_type(const Name* name);
  TypeSpecifier* elaborated_type(const Lexeme& tag, const Name* name);
  TypeSpecifier* defined_type(const Declaration* definition);
  TypeSpecifier* deduced_type(const Lexeme& keyword);
  TypeSpecifier* with_modifier(TypeSpecifier* type, const Lexeme& modifier);
  static TypeSpecifier* with_modifiers(TypeSpecifier* type, const TypeSpecifier* modifiers);
  static TypeSpecifier* with_dimensions(TypeSpecifier* type, List<Expression> dimensions);
  template <typename Node>
  static Node* with_attributes(Node* node, List<Attribute> attributes) {
    if (node) node->attributes = attributes.joined(node->attributes);
    return node;
  }
  Declarator* declarator(const Name* name);
  Declarator* unnamed(const Lexeme& place);
  Declarator* unnamed(List<Expression> dimensions);
  Declarator* function(const Name* name, const Lexeme& open, List<Declaration> parameters);
  Declarator* const_method(Declarator* function, const Lexeme& modifier);
  Suffix* suffix(const Lexeme& word, bool has_arguments, List<Expression> arguments);
  static Declarator* with_dimension(Declarator* declarator, Expression* dimension);
  static Declarator* with_suffix(Declarator* declarator, Suffix* suffix);
  static Declarator* with_bit_width(Declarator* declarator, const Expression* width);
  static Declarator* annotated(Declarator* declarator, List<Declaration> annotations);
  static Declarator* initialised(Declarator* declarator, const Expression* initialiser);
  static Declarators* initialised(Declarators* group, const Expression* initialiser);
  static Declarators* with_states(Declarators* group, const Deferred* states);
  Declarators* with_body(Declarators* group, const Deferred* body);
  Declarators* group(const TypeSpecifier* type);
  Declarators* declare(Declarators* group, Declarator* declarator);
  Declarators* parameter(const TypeSpecifier* type, Declarator* declarator, const Expression* default_value);
  Declarators* with_trailing_result(const TypeSpecifier* leading, Declarator* function, TypeSpecifier* result,
                                    List<Suffix> suffixes);
  Declarators* conversion_function(const Lexeme& keyword, const Name* type, bool is_const);
  Deferred* defer();

  // declaration_actions.cpp
  Declaration* begin_struct(const Lexeme& keyword, List<Attribute> attributes, const Name* name);
  static Declaration* with_bases(Declaration* head, List<TemplateArgument> bases);
  List<TemplateArgument> with_base(List<TemplateArgument> bases, const Name* base);
  Declaration* end_struct(Declaration* head, List<Declaration> members);
  Declaration* begin_enum(const Lexeme& keyword, const Name* name, bool is_scoped, const TypeSpecifier* underlying);
  Declaration* end_enum(Declaration* head, List<Declarator> enumerators);
  Container* container(DeclarationKind kind, const Lexeme& keyword, const Declarator* label, List<Declaration> members);
  Declaration* technique(const Lexeme& keyword, Declarator* label, const Deferred* passes);
  Declaration* begin_namespace(const Lexeme& keyword, const Name* name, bool is_inline);
  Declaration* begin_inline_namespace(const Lexeme& modifier, const Lexeme& keyword, const Name* name);
  Declaration* end_namespace(Declaration* head, List<Declaration> members);
  Declaration* using_namespace(const Name* name);
  Declaration* using_name(const Name* name, bool is_type);
  Declaration* namespace_alias(const Name* alias, const Name* name);
  Declaration* alias(Declarator* declarator, const TemplateArgument* aliased);
  Declaration* static_assertion(const Lexeme& keyword, List<Expression> arguments);
  void begin_template(const Lexeme& keyword);
  Declaration* end_template(List<Declaration> parameters, const Declaration* pattern);
  Declaration* type_parameter(const Lexeme& keyword, const Name* name, const TemplateArgument* default_argument);
  Declaration* template_parameter(List<Declaration> parameters, const Lexeme& keyword, const Name* name,
                                  const TemplateArgument* default_argument);
  Declaration* value_parameter(const TypeSpecifier* type, const Lexeme& name, const TemplateArgument* default_argument);

  // statement_actions.cpp
  void open_scope() { names_.open(NameScope::Kind::Block); }
  void open_scope_of(const Name* declared) { names_.open_inside(NameScope::Kind::Block, *declared); }
  void open_condition() { names_.open(NameScope::Kind::Condition); }
  List<Declaration> close_scope(List<Declaration> annotations);
  Statement* statement(StatementKind kind, const Lexeme& keyword, const Expression* expression = nullptr);
  Statement* statement(const Expression* expression);
  Statement* statement(const Declaration* declaration);
  static Statement* with_attributes(Statement* statement, List<Attribute> attributes);
  Statement* end_block(const Lexeme& open, List<Statement> statements, const Lexeme& close);
  Statement* condition(const TypeSpecifier* type, Declarator* declarator, const Expression* initialiser);
  Statement* control(StatementKind kind, const Lexeme& keyword, const Statement* condition, const Statement* body,
                     const Statement* other, int& lookahead);
  Statement* for_loop(const Lexeme& keyword, const Statement* start, const Statement* condition, const Expression* step,
                      const Statement* body, int& lookahead);
  State* state(const Lexeme& name, const Expression* index, List<Expression> arguments, bool is_call);
  List<State> with_state_element(List<State> elements, const Lexeme& open, List<State> states);
  Pass* pass(const Lexeme& keyword, const Declarator* label, List<State> states);

 private:
  // An open list of statements or declarations, where parsing resumes after an error.
  struct OpenList {
    NameScope* scope;
    uint32_t item_start;  // the first token of the item being read
  };
  enum class Remedy : uint8_t { Stop, Skip, InsertSemicolon };

  void find_reachable();
  bool run_unit(std::span<const Token> tokens, uint32_t end);
  bool run_grammar(int start_token, uint32_t first, uint32_t end);
  uint32_t start_of_item(int lookahead) const { return lookahead < 0 ? feeder.position() : feeder.last_position(); }

  // recovery.cpp
  Broken* leave_item(bool holds_statements);
  bool lacks_semicolon(std::span<const ExpectedToken> expected) const;
  std::optional<uint32_t> comma_for_semicolon();
  void report_missing_semicolon(uint32_t after);
  void report_syntax_error(std::span<const ExpectedToken> expected);
  void check_semicolon_after_definition();
  bool starts_next_item(uint32_t position, uint32_t start);
  std::optional<uint32_t> overrun_item(uint32_t start);
  uint32_t end_of_broken_item(uint32_t start);
  Broken* broken(uint32_t start, uint32_t end, bool is_statement);

  void check_declared_word(Word name);
  void check_repetition(ModifierSet earlier, Modifier modifier, SourceLocation location);
  bool run(int start_token, const Deferred& braces, NameScope* scope);
  uint32_t token_count() const { return static_cast<uint32_t>(tokens_.size() - 1); }
  std::string describe_token(uint32_t position) const;
  SourceLocation last_location() const { return feeder.token(feeder.last_position()).location; }

  template <typename Node>
  Node* make_declaration(DeclarationKind kind, SourceLocation location) {
    Node* node = arena_->make<Node>();
    node->kind = kind;
    node->location = location;
    return node;
  }

  Compilation& compilation_;
  Arena lasting_nodes_;
  Arena scopes_and_braces_;  // unlike nodes, these change as later code is parsed
  Arena* arena_ = &lasting_nodes_;
  Reachability reachability_;
  std::span<const Token> tokens_;
  NameTable names_;
  std::vector<OpenList> lists_;
  std::vector<uint32_t> declaration_ends_;  // of the outermost ones
  Remedy remedy_ = Remedy::Stop;            // for the last syntax error
  bool found_error_ = false;
  uint32_t quiet_until_ = 0;  // a syntax error before this token follows from the last one
  uint32_t parts_end_ = 0;
  size_t last_located_ = 0;
  bool is_in_unit_ = true;  // false once deferred braces are being parsed

 public:
  Feeder feeder;
  Result result;
};

}  // namespace hlslc::frontend::syntax
