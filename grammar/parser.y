// HLSL's grammar. It is LALR(1) because the feeder (frontend/syntax/feeder.h) settles every ambiguity in the tokens.

%require "3.8"
%expect 0
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type {hlslc::frontend::syntax::SemanticValue}
%define parse.error custom
%param {hlslc::frontend::syntax::Parser& p}
%initial-action { yychar = p.feeder.start_token(); }

%code requires {
#include "frontend/syntax/semantic_value.h"

namespace hlslc::frontend::syntax {
class Parser;
}
}

%code {
#include "frontend/syntax/parser.h"

using namespace hlslc::frontend::syntax;
using Kind = ExpressionKind;

#define YYSTYPE_IS_TRIVIAL 1  // lets the stack grow
#define YYMAXDEPTH static_cast<long>(kMaxParserDepth)

static int yylex(SemanticValue* value, Parser& p) {
  const int token = p.feeder.next();
  p.feeder.describe(value->token);
  return token;
}

// Called only when the stack is full, which yyparse's result also says.
static void yyerror(Parser&, const char*) {}
}

%token START_UNIT START_BODY START_STATES START_PASSES START_FRAGMENT
%token <token> NAME "a name" TYPE_NAME "a type" SCOPE "a qualified name" MODIFIER "a modifier"
%token <token> NUMBER "a number" CHARACTER "a character" STRING "a string" BOOLEAN "a boolean"
%token <token> IF "'if'" ELSE "'else'" FOR "'for'" WHILE "'while'" DO "'do'" SWITCH "'switch'" CASE "'case'"
%token <token> DEFAULT "'default'" BREAK "'break'" CONTINUE "'continue'" RETURN "'return'" DISCARD "'discard'"
%token <token> STRUCT "'struct'" ENUM "'enum'" ELABORATED "a tag" SCOPED "'class'" BUFFER "'cbuffer'"
%token <token> NAMESPACE "'namespace'" USING "'using'" TEMPLATE "'template'" TYPENAME "'typename'" OPERATOR "'operator'"
%token <token> LAYOUT "'layout'" DECLTYPE "'__decltype'" THIS "'this'" SIZEOF "'sizeof'" STATIC_ASSERT "'static_assert'"
%token <token> TECHNIQUE "'technique'" TECHNIQUE_GROUP "'fxgroup'" SAMPLER_STATE "'sampler_state'" COMPILE "'compile'"
%token <token> LPAREN "'('" RPAREN "')'" LBRACKET "'['" RBRACKET "']'" LBRACE "'{'" RBRACE "'}'" LATTRIBUTE "'[['"
%token <token> LANGLE "template arguments" RANGLE "a closing '>'" RANGLE_SCOPE "'>::'" GLOBAL_SCOPE "'::'"
%token <token> AUTO "'auto'" ARROW "'->'" RPAREN_SCOPE "')::'"
%token <token> DOT "'.'" COMMA "','" COLON "':'" BIT_WIDTH "a bit width" SEMICOLON "';'" QUESTION "'?'"
%token <token> ASSIGN "'='" COMPOUND_ASSIGN "an assignment" STEP "'++'" PREFIX "a unary operator"
%token <token> OR "'||'" AND "'&&'" BIT_OR "'|'" BIT_XOR "'^'" BIT_AND "'&'" EQUALITY "'=='"
%token <token> LESS "'<'" GREATER "'>'" RELATION "'<='" SHIFT "'<<'" SUM "'+'" PRODUCT "'*'"

%precedence THEN
%precedence ELSE
%right ASSIGN COMPOUND_ASSIGN QUESTION
%precedence BIT_WIDTH
%left OR
%left AND
%left BIT_OR
%left BIT_XOR
%left BIT_AND
%left EQUALITY
%left LESS GREATER RELATION
%left SHIFT
%left SUM
%left PRODUCT
%precedence PREFIX
%precedence LPAREN LBRACKET DOT STEP
%precedence SIZEOF

%type <token> word
%type <name> qualifier scope_part plain_type plain_value long_type long_value long_name
%type <name> type_name any_name optional_name type_of
%type <arguments> template_arguments template_argument_list bases base_list
%type <argument> template_argument default_argument
%type <expression> strings operation expression optional_expression initialiser
%type <expression> dimension state_value state_index
%type <expressions> arguments argument_list initialisers dimensions
%type <attributes> attribute attribute_items attributes double_attribute
%type <attribute> attribute_item
%type <type> modifiers long_base_type type_specifier type_id underlying_type
%type <declarator> declarator bare_declarator function_declarator suffixed parameter_declarator label
%type <declarator> enumerator
%type <declarators> enumerators enumerator_list
%type <suffix> suffix
%type <suffixes> suffixes
%type <deferred> deferred
%type <group> variable_head variables function_head
%type <declaration> declaration block_declaration struct_name struct_head struct enum_head enum parameter
%type <declaration> template_parameter namespace_head
%type <declarations> open_declarations
%type <declarations> declarations parameters parameter_list template_head template_parameters annotations
%type <declarations> annotation_list
%type <statement> statement block condition optional_condition simple_statement
%type <statements> statements open_statements
%type <state> state
%type <states> states state_elements
%type <passes> passes

%%

start
  : START_UNIT declarations                         { p.result.declarations = $2; }
  | START_BODY block                                { p.result.statement = $2; }
  | START_STATES LBRACE states RBRACE               { p.result.states = $3; }
  | START_STATES LBRACE state_elements RBRACE       { p.result.states = $3; }
  | START_PASSES LBRACE passes RBRACE               { p.result.passes = $3; }
  | START_FRAGMENT type_id                          { p.result.fragment = p.argument($2, nullptr); }
  | START_FRAGMENT expression                       { p.result.fragment = p.argument(nullptr, $2); }
  ;

// Names

word: NAME | TYPE_NAME;

scope_part
  : SCOPE                                           { $$ = p.name($1); }
  | TYPE_NAME LANGLE template_arguments RANGLE_SCOPE { $$ = p.name($1, $3); }
  ;

type_of: DECLTYPE LPAREN expression RPAREN          { $$ = p.type_of($1, $3); };

qualifier
  : GLOBAL_SCOPE                                    { $$ = p.name($1); }
  | DECLTYPE LPAREN expression RPAREN_SCOPE         { $$ = p.type_of($1, $3); }
  | scope_part
  | qualifier scope_part                            { $$ = Parser::qualify($1, $2); }
  ;

plain_type
  : TYPE_NAME                                       { $$ = p.name($1); }
  | TYPE_NAME LANGLE template_arguments RANGLE      { $$ = p.name($1, $3); }
  ;

plain_value
  : NAME                                            { $$ = p.name($1); }
  | NAME LANGLE template_arguments RANGLE           { $$ = p.name($1, $3); }
  ;

// Nearly every name is a bare word, so the busiest rules take that token directly, which saves a third of all
// reductions. The `long_` rules are the other forms of a name.
long_type
  : TYPE_NAME LANGLE template_arguments RANGLE      { $$ = p.name($1, $3); }
  | qualifier plain_type                            { $$ = Parser::qualify($1, $2); }
  | type_of
  ;

long_value
  : NAME LANGLE template_arguments RANGLE           { $$ = p.name($1, $3); }
  | qualifier plain_value                           { $$ = Parser::qualify($1, $2); }
  ;

long_name: long_type | long_value;
type_name: TYPE_NAME { $$ = p.name($1); } | long_type;
any_name: word { $$ = p.name($1); } | long_name;
optional_name: %empty { $$ = nullptr; } | any_name;

template_arguments: %empty { $$ = {}; } | template_argument_list;

template_argument_list
  : template_argument                               { $$ = {$1, $1}; }
  | template_argument_list COMMA template_argument  { $$ = $1.with($3); }
  ;

template_argument
  : type_id                                         { $$ = p.argument($1, nullptr); }
  | operation                                       { $$ = p.argument(nullptr, $1); }
  | TYPE_NAME LPAREN parameter_list RPAREN          { $$ = p.function_type(p.named_type(p.name($1)), $3); }
  | long_type LPAREN parameter_list RPAREN          { $$ = p.function_type(p.named_type($1), $3); }
  | modifiers TYPE_NAME LPAREN parameters RPAREN
                                      { $$ = p.function_type(Parser::with_modifiers(p.named_type(p.name($2)), $1), $4); }
  ;

// Expressions

strings
  : STRING                                          { $$ = p.literal(Kind::String, $1); }
  | strings STRING                                  { $$ = p.literal(Kind::String, $2, $1); }
  ;

// One nonterminal with precedence declarations. One for each level would cost every operand a reduction for each level.
operation
  : strings
  | NUMBER                                          { $$ = p.literal(Kind::Number, $1); }
  | CHARACTER                                       { $$ = p.literal(Kind::Character, $1); }
  | BOOLEAN                                         { $$ = p.literal(Kind::Boolean, $1); }
  | THIS                                            { $$ = p.literal(Kind::This, $1); }
  | NAME                                            { $$ = p.name_expression(p.name($1)); }
  | long_value                                      { $$ = p.name_expression($1); }
  | LPAREN expression RPAREN                        { $$ = p.enclosed(Kind::Parentheses, $1, $2, nullptr, $3); }
  | TYPE_NAME LPAREN arguments RPAREN               { $$ = p.construct(p.name($1), $3, $4); }
  | long_type LPAREN arguments RPAREN               { $$ = p.construct($1, $3, $4); }
  | TYPENAME any_name LPAREN arguments RPAREN       { $$ = p.construct($2, $4, $5); }
  | operation LBRACKET expression RBRACKET          { $$ = p.applied(Kind::Index, $1, $2, $3, $4); }
  | operation LPAREN argument_list RPAREN           { $$ = p.applied(Kind::Call, $1, $2, $3.first, $4); }
  | operation LPAREN RPAREN                         { $$ = p.applied(Kind::Call, $1, $2, nullptr, $3); }
  | operation DOT NAME                              { $$ = p.member($1, p.name($3)); }
  | operation DOT long_value                        { $$ = p.member($1, $3); }
  | operation STEP                                  { $$ = p.applied(Kind::Postfix, $1, $2, nullptr, $2); }
  | STEP operation %prec PREFIX                     { $$ = p.prefix(Kind::Prefix, $1, $2); }
  | SUM operation %prec PREFIX                      { $$ = p.prefix(Kind::Prefix, $1, $2); }
  | PREFIX operation                                { $$ = p.prefix(Kind::Prefix, $1, $2); }
  | SIZEOF operation %prec PREFIX                   { $$ = p.prefix(Kind::SizeOf, $1, $2); }
  | SIZEOF LPAREN type_id RPAREN %prec SIZEOF       { $$ = p.size_of($1, $3, $4); }
  | COMPILE word operation %prec PREFIX             { $$ = p.literal(Kind::Compile, $2, $3); }
  | LPAREN type_id RPAREN operation %prec PREFIX    { $$ = p.cast($1, $2, $4); }
  | operation PRODUCT operation                     { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation SUM operation                         { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation SHIFT operation                       { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation LESS operation                        { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation GREATER operation                     { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation RELATION operation                    { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation EQUALITY operation                    { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation BIT_AND operation                     { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation BIT_XOR operation                     { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation BIT_OR operation                      { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation AND operation                         { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation OR operation                          { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  | operation ASSIGN operation                      { $$ = p.infix(Kind::Assign, $1, $2, $3); }
  | operation COMPOUND_ASSIGN operation             { $$ = p.infix(Kind::Assign, $1, $2, $3); }
  | operation QUESTION expression COLON operation %prec QUESTION { $$ = p.conditional($1, $2, $3, $5); }
  ;

arguments: %empty { $$ = {}; } | argument_list;

argument_list
  : operation                                       { $$ = {$1, $1}; }
  | argument_list COMMA operation                   { $$ = $1.with($3); }
  ;

expression
  : operation
  | expression COMMA operation                      { $$ = p.infix(Kind::Binary, $1, $2, $3); }
  ;

optional_expression: %empty { $$ = nullptr; } | expression;

initialiser
  : operation
  | SAMPLER_STATE deferred                          { $$ = p.sampler_states($1, $2); }
  | LBRACE RBRACE                                   { $$ = p.enclosed(Kind::List, $1, nullptr, nullptr, $2); }
  | LBRACE initialisers RBRACE                      { $$ = p.enclosed(Kind::List, $1, nullptr, $2.first, $3); }
  | LBRACE initialisers COMMA RBRACE                { $$ = p.enclosed(Kind::List, $1, nullptr, $2.first, $4); }
  ;

initialisers
  : initialiser                                     { $$ = {$1, $1}; }
  | initialisers COMMA initialiser                  { $$ = $1.with($3); }
  ;

// Attributes

attribute_item
  : any_name                                        { $$ = p.attribute($1, {}); }
  | any_name LPAREN arguments RPAREN                { $$ = p.attribute($1, $3); }
  ;

attribute_items
  : attribute_item                                  { $$ = {$1, $1}; }
  | attribute_items COMMA attribute_item            { $$ = $1.with($3); }
  ;

double_attribute
  : LATTRIBUTE attribute_items RBRACKET RBRACKET    { $$ = $2; }
  | LAYOUT LPAREN arguments RPAREN                  { $$ = List<Attribute>{}.with(p.attribute(p.name($1), $3)); }
  ;

attribute: double_attribute | LBRACKET attribute_items RBRACKET { $$ = $2; };
attributes: %empty { $$ = {}; } | attributes attribute { $$ = $1.joined($2); };

// Types

modifiers
  : MODIFIER                                        { $$ = p.with_modifier(nullptr, $1); }
  | modifiers MODIFIER                              { $$ = p.with_modifier($1, $2); }
  | modifiers double_attribute                      { $$ = Parser::with_attributes($1, $2); }
  ;

long_base_type
  : long_type                                       { $$ = p.named_type($1); }
  | TYPENAME any_name                               { $$ = p.named_type($2); }
  | ELABORATED any_name                             { $$ = p.elaborated_type($1, $2); }
  | AUTO                                            { $$ = p.deduced_type($1); }
  | struct                                          { $$ = p.defined_type($1); }
  | enum                                            { $$ = p.defined_type($1); }
  ;

type_specifier
  : TYPE_NAME                                       { $$ = p.named_type(p.name($1)); }
  | long_base_type
  | modifiers TYPE_NAME                             { $$ = Parser::with_modifiers(p.named_type(p.name($2)), $1); }
  | modifiers long_base_type                        { $$ = Parser::with_modifiers($2, $1); }
  | modifiers qualifier plain_value                 { $$ = Parser::with_modifiers(p.named_type(Parser::qualify($2, $3)), $1); }
  | type_specifier MODIFIER                         { $$ = p.with_modifier($1, $2); }
  ;

dimension: LBRACKET optional_expression RBRACKET    { $$ = p.enclosed(Kind::Index, $1, nullptr, $2, $3); };
dimensions: %empty { $$ = {}; } | dimensions dimension { $$ = $1.with($2); };
type_id: type_specifier dimensions                  { $$ = Parser::with_dimensions($1, $2); };

struct_name: STRUCT attributes optional_name        { $$ = p.begin_struct($1, $2, $3); };
struct_head: struct_name bases                      { $$ = Parser::with_bases($1, $2); };
struct: struct_head LBRACE declarations RBRACE      { $$ = p.end_struct($1, $3); };
bases: %empty { $$ = {}; } | COLON base_list        { $$ = $2; };

base_list
  : any_name                                        { $$ = p.with_base({}, $1); }
  | base_list COMMA any_name                        { $$ = p.with_base($1, $3); }
  ;

enum_head
  : ENUM optional_name underlying_type              { $$ = p.begin_enum($1, $2, false, $3); }
  | ENUM SCOPED optional_name underlying_type       { $$ = p.begin_enum($1, $3, true, $4); }
  ;

underlying_type
  : %empty                                          { $$ = nullptr; }
  | COLON any_name                                  { $$ = p.named_type($2); }
  | COLON modifiers type_name                       { $$ = Parser::with_modifiers(p.named_type($3), $2); }
  ;

enum: enum_head LBRACE enumerators RBRACE           { $$ = p.end_enum($1, $3); };
enumerators: %empty { $$ = {}; } | enumerator_list | enumerator_list COMMA;

enumerator_list
  : enumerator                                      { $$ = {$1, $1}; }
  | enumerator_list COMMA enumerator                { $$ = $1.with($3); }
  ;

enumerator
  : word                                            { $$ = p.declarator(p.name($1)); }
  | word ASSIGN operation                           { $$ = Parser::initialised(p.declarator(p.name($1)), $3); }
  ;

// Declarators

suffix
  : COLON word                                      { $$ = p.suffix($2, false, {}); }
  | COLON word LPAREN arguments RPAREN              { $$ = p.suffix($2, true, $4); }
  ;

suffixes: %empty { $$ = {}; } | suffixes suffix     { $$ = $1.with($2); };

bare_declarator
  : NAME                                            { $$ = p.declarator(p.name($1)); }
  | TYPE_NAME                                       { $$ = p.declarator(p.name($1)); }
  | long_name                                       { $$ = p.declarator($1); }
  | bare_declarator dimension                       { $$ = Parser::with_dimension($1, $2); }
  | bare_declarator double_attribute                { $$ = Parser::with_attributes($1, $2); }
  ;

suffixed: bare_declarator | suffixed suffix         { $$ = Parser::with_suffix($1, $2); };

declarator
  : suffixed
  | suffixed annotations                            { $$ = Parser::annotated($1, $2); }
  | bare_declarator BIT_WIDTH operation %prec BIT_WIDTH    { $$ = Parser::with_bit_width($1, $3); }
  | BIT_WIDTH operation %prec BIT_WIDTH                    { $$ = Parser::with_bit_width(p.unnamed($1), $2); }
  ;

annotations: LESS { p.open_scope(); } annotation_list GREATER { $$ = p.close_scope($3); };

annotation_list
  : %empty                                          { $$ = {}; }
  | annotation_list variables SEMICOLON             { $$ = $1.with($2); }
  ;

// The name of a buffer, technique or pass, with what may follow it.
label
  : %empty                                          { $$ = p.declarator(nullptr); }
  | annotations                                     { $$ = Parser::annotated(p.declarator(nullptr), $1); }
  | suffixed
  | suffixed annotations                            { $$ = Parser::annotated($1, $2); }
  ;

deferred: LBRACE <deferred>{ $$ = p.defer(); } RBRACE { $$ = $2; };

variable_head
  : type_specifier declarator                       { $$ = p.declare(p.group($1), $2); }
  | variables COMMA declarator                      { $$ = p.declare($1, $3); }
  ;

variables
  : variable_head
  | variable_head ASSIGN initialiser                { $$ = Parser::initialised($1, $3); }
  | variable_head deferred                          { $$ = Parser::with_states($1, $2); }
  ;

function_declarator
  : NAME LPAREN parameters RPAREN                   { $$ = p.function(p.name($1), $2, $3); }
  | TYPE_NAME LPAREN parameters RPAREN              { $$ = p.function(p.name($1), $2, $3); }
  | long_name LPAREN { p.open_scope_of($1); } parameters RPAREN { $$ = p.function($1, $2, p.close_scope($4)); }
  | function_declarator dimension                   { $$ = Parser::with_dimension($1, $2); }
  | function_declarator suffix                      { $$ = Parser::with_suffix($1, $2); }
  | function_declarator MODIFIER                    { $$ = p.const_method($1, $2); }
  ;

function_head
  : type_specifier function_declarator              { $$ = p.declare(p.group($1), $2); }
  | type_specifier function_declarator ARROW type_id suffixes { $$ = p.with_trailing_result($1, $2, $4, $5); }
  | OPERATOR type_name LPAREN RPAREN                { $$ = p.conversion_function($1, $2, false); }
  | OPERATOR type_name LPAREN RPAREN MODIFIER       { $$ = p.conversion_function($1, $2, true); }
  ;

parameters: %empty { $$ = {}; } | parameter_list;

parameter_list
  : parameter                                       { $$ = {$1, $1}; }
  | parameter_list COMMA parameter                  { $$ = $1.with($3); }
  ;

parameter
  : attribute parameter                             { $$ = Parser::with_attributes($2, $1); }
  | type_specifier parameter_declarator             { $$ = p.parameter($1, $2, nullptr); }
  | type_specifier parameter_declarator ASSIGN initialiser { $$ = p.parameter($1, $2, $4); }
  ;

parameter_declarator
  : dimensions                                      { $$ = p.unnamed($1); }
  | bare_declarator
  | parameter_declarator suffix                     { $$ = Parser::with_suffix($1, $2); }
  ;

// Declarations

declarations: open_declarations                     { $$ = $1; p.end_list(); };

// At a syntax error, Bison goes back to the innermost open list, whose `error` rule skips or mends the item at fault.
open_declarations
  : %empty                                          { $$ = {}; p.begin_list(yychar); }
  | open_declarations declaration                   { $$ = p.with_item($1, $2, yychar); }
  | open_declarations SEMICOLON                     { $$ = p.with_item<Declaration>($1, nullptr, yychar); }
  | open_declarations error                         { $$ = $1; if (!p.recover($$)) YYABORT; yyclearin; yyerrok; }
  ;

block_declaration
  : variables SEMICOLON                             { $$ = $1; }
  | type_specifier SEMICOLON                        { $$ = p.group($1); }
  | function_head SEMICOLON                         { $$ = $1; }
  | USING NAMESPACE any_name SEMICOLON              { $$ = p.using_namespace($3); }
  | USING any_name SEMICOLON                        { $$ = p.using_name($2, false); }
  | USING TYPENAME any_name SEMICOLON               { $$ = p.using_name($3, true); }
  | USING bare_declarator ASSIGN template_argument SEMICOLON { $$ = p.alias($2, $4); }
  | NAMESPACE any_name ASSIGN any_name SEMICOLON    { $$ = p.namespace_alias($2, $4); }
  | STATIC_ASSERT LPAREN argument_list RPAREN SEMICOLON { $$ = p.static_assertion($1, $3); }
  ;

declaration
  : block_declaration
  | attribute declaration                           { $$ = Parser::with_attributes($2, $1); }
  | function_head deferred                          { $$ = p.with_body($1, $2); }
  | BUFFER label LBRACE declarations RBRACE         { $$ = p.container(DeclarationKind::Buffer, $1, $2, $4); }
  | namespace_head LBRACE declarations RBRACE       { $$ = p.end_namespace($1, $3); }
  | template_head declaration                       { $$ = p.end_template($1, $2); }
  | TEMPLATE block_declaration                      { $$ = nullptr; }  // an explicit instantiation; every use instantiates anyway
  | TECHNIQUE label deferred                        { $$ = p.technique($1, $2, $3); }
  | TECHNIQUE_GROUP label LBRACE declarations RBRACE { $$ = p.container(DeclarationKind::TechniqueGroup, $1, $2, $4); }
  ;

namespace_head
  : NAMESPACE optional_name                         { $$ = p.begin_namespace($1, $2, false); }
  | MODIFIER NAMESPACE optional_name                { $$ = p.begin_inline_namespace($1, $2, $3); }
  ;

template_head
  : template_open RANGLE                            { $$ = {}; }
  | template_open template_parameters RANGLE        { $$ = $2; }
  ;

template_open: TEMPLATE LANGLE                      { p.begin_template($1); };

template_parameters
  : template_parameter                              { $$ = {$1, $1}; }
  | template_parameters COMMA template_parameter    { $$ = $1.with($3); }
  ;

template_parameter
  : TYPENAME optional_name default_argument         { $$ = p.type_parameter($1, $2, $3); }
  | ELABORATED optional_name default_argument       { $$ = p.type_parameter($1, $2, $3); }
  | template_head ELABORATED optional_name default_argument { $$ = p.template_parameter($1, $2, $3, $4); }
  | template_head TYPENAME optional_name default_argument { $$ = p.template_parameter($1, $2, $3, $4); }
  | type_specifier word default_argument            { $$ = p.value_parameter($1, $2, $3); }
  | type_name default_argument                      { $$ = p.value_parameter(p.named_type($1), {}, $2); }
  ;

default_argument: %empty { $$ = nullptr; } | ASSIGN template_argument { $$ = $2; };

// Statements

block: LBRACE { p.open_scope(); } statements RBRACE { $$ = p.end_block($1, $3, $4); };

statements: open_statements                         { $$ = $1; p.end_list(); };

open_statements
  : %empty                                          { $$ = {}; p.begin_list(yychar); }
  | open_statements statement                       { $$ = p.with_item($1, $2, yychar); }
  | open_statements error                           { $$ = $1; if (!p.recover($$)) YYABORT; yyclearin; yyerrok; }
  ;

simple_statement
  : SEMICOLON                                       { $$ = p.statement(StatementKind::Empty, $1); }
  | expression SEMICOLON                            { $$ = p.statement($1); }
  | block_declaration                               { $$ = p.statement($1); }
  ;

condition
  : expression                                      { $$ = p.statement($1); }
  | type_specifier bare_declarator ASSIGN initialiser { $$ = p.condition($1, $2, $4); }
  ;

optional_condition: %empty { $$ = nullptr; } | condition;
open: LPAREN                                        { p.open_condition(); };

// A control statement may close its scope after the lookahead was read, so its action classifies that token again.
statement
  : simple_statement
  | block
  | attribute statement                             { $$ = Parser::with_attributes($2, $1); }
  | IF open condition RPAREN statement %prec THEN   { $$ = p.control(StatementKind::If, $1, $3, $5, nullptr, yychar); }
  | IF open condition RPAREN statement ELSE statement { $$ = p.control(StatementKind::If, $1, $3, $5, $7, yychar); }
  | SWITCH open condition RPAREN statement          { $$ = p.control(StatementKind::Switch, $1, $3, $5, nullptr, yychar); }
  | WHILE open condition RPAREN statement           { $$ = p.control(StatementKind::While, $1, $3, $5, nullptr, yychar); }
  | DO statement WHILE open condition RPAREN SEMICOLON { $$ = p.control(StatementKind::DoWhile, $1, $5, $2, nullptr, yychar); }
  | FOR open simple_statement optional_condition SEMICOLON optional_expression RPAREN statement
                                                    { $$ = p.for_loop($1, $3, $4, $6, $8, yychar); }
  | CASE operation COLON                           { $$ = p.statement(StatementKind::Case, $1, $2); }
  | DEFAULT COLON                                   { $$ = p.statement(StatementKind::Case, $1); }
  | BREAK SEMICOLON                                 { $$ = p.statement(StatementKind::Break, $1); }
  | CONTINUE SEMICOLON                              { $$ = p.statement(StatementKind::Continue, $1); }
  | DISCARD SEMICOLON                               { $$ = p.statement(StatementKind::Discard, $1); }
  | RETURN optional_expression SEMICOLON            { $$ = p.statement(StatementKind::Return, $1, $2); }
  ;

// Effects

states: %empty { $$ = {}; } | states state SEMICOLON { $$ = $1.with($2); };

state_elements
  : LBRACE states RBRACE                            { $$ = p.with_state_element({}, $1, $2); }
  | state_elements COMMA LBRACE states RBRACE       { $$ = p.with_state_element($1, $3, $4); }
  ;

state
  : word state_index ASSIGN state_value             { $$ = p.state($1, $2, {$4, $4}, false); }
  | word LPAREN arguments RPAREN                    { $$ = p.state($1, nullptr, $3, true); }
  ;

state_index: %empty { $$ = nullptr; } | LBRACKET expression RBRACKET { $$ = $2; };

state_value
  : initialiser
  | TYPE_NAME                                       { $$ = p.name_expression(p.name($1)); }
  | LESS operation GREATER                          { $$ = $2; }
  ;

passes
  : %empty                                          { $$ = {}; }
  | passes NAME label LBRACE states RBRACE          { $$ = $1.with(p.pass($2, $3, $5)); }
  | passes SEMICOLON
  ;

%%

static int yyreport_syntax_error(const yypcontext_t* context, Parser& p) {
  yysymbol_kind_t kinds[YYNTOKENS];
  const int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
  std::vector<ExpectedToken> expected;
  for (int i = 0; i < count; ++i) expected.push_back({kinds[i], yysymbol_name(kinds[i])});
  p.note_syntax_error(expected);
  return 0;
}
