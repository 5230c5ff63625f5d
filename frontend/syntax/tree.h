#pragma once

#include <cstdint>

#include "support/source_location.h"
#include "support/symbol.h"

// The syntax tree. The checker only reads it, so one template's tree serves all its instances.
namespace hlslc::frontend::syntax {

// Nodes chained through their `next`, small enough for the parser's stack.
template <typename Node>
struct List {
  Node* first = nullptr;
  Node* last = nullptr;

  struct Iterator {
    const Node* node;
    const Node& operator*() const { return *node; }
    void operator++() { node = static_cast<const Node*>(node->next); }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {first}; }
  Iterator end() const { return {nullptr}; }
  bool empty() const { return !first; }
  uint32_t size() const {
    uint32_t count = 0;
    for (auto item = begin(); item != end(); ++item) ++count;
    return count;
  }

  List with(Node* node) const { return node ? joined({node, node}) : *this; }
  List joined(List rest) const {
    if (!first || !rest.first) return first ? *this : rest;
    last->next = rest.first;
    return {first, rest.last};
  }
};

struct Word {
  Symbol symbol;
  SourceLocation location;
};

struct Expression;
struct Declaration;
struct Statement;
struct TypeSpecifier;
struct NameScope;
struct Deferred;
struct Declarator;

struct TemplateArgument {
  const TypeSpecifier* type;  // exactly one of `type` and `value` is set
  const Expression* value;
  const Declarator* function;  // the parameters of a function type, whose result is `type`
  TemplateArgument* next;
};

// `qualifier::word<arguments>`. A leading `::` is a qualifier without a word.
struct Name {
  Word word;
  const Name* qualifier;
  const TemplateArgument* first_argument;
  bool has_arguments;
  bool packs_row_major;
  bool is_decltype;  // `__decltype(e)`, where `e` is the one argument's value
};

enum class Operator : uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  LogicalAnd,
  LogicalOr,
  Comma,
  Plus,
  Negate,
  BitNot,
  LogicalNot,
  Increment,
  Decrement,
};

std::string_view spelling_of(Operator op);
constexpr bool is_comparison(Operator op) { return op >= Operator::Less && op <= Operator::NotEqual; }
constexpr bool is_shift(Operator op) { return op == Operator::ShiftLeft || op == Operator::ShiftRight; }

enum class ExpressionKind : uint8_t {
  Number,       // text
  Character,    // text
  String,       // text, with its quotes; `left` is the string that it continues
  Boolean,      // text
  Name,         // name
  This,         //
  Parentheses,  // left
  Prefix,       // op left
  Postfix,      // left op
  Binary,       // left op right
  Assign,       // left op= right
  Conditional,  // left ? right : third
  Index,        // left[right]; an array dimension is one without `left`, and `right` may be missing
  Member,       // left.name
  Call,         // left(right...)
  Construct,    // type(right...)
  Cast,         // (type)left
  SizeOf,       // of type, or else of left
  List,         // {right...}
  Compile,      // compile text left, in an effect
  States,       // sampler_state states
};

struct Expression {
  ExpressionKind kind;
  Operator op;
  SourceLocation location;  // of the operator or name
  SourceRange range;
  const Expression* left;
  const Expression* right;  // or the first of a list
  union {
    const Expression* third;
    const Name* name;
    const TypeSpecifier* type;
    const Deferred* states;
    uint32_t text;  // a symbol's index
  };
  Expression* next;
};

struct Attribute {
  const Name* name;
  List<Expression> arguments;
  Attribute* next;
};

enum class Modifier : uint8_t {
  Const,
  Static,
  Extern,
  Uniform,
  GroupShared,
  Shared,
  Volatile,
  Precise,
  Inline,
  Export,
  Typedef,
  In,
  Out,
  InOut,
  RowMajor,
  ColumnMajor,
  Unorm,
  Snorm,
  Unsigned,
  Signed,
  GloballyCoherent,
  ReorderCoherent,
  Linear,
  Centroid,
  Center,
  NoInterpolation,
  NoPerspective,
  Sample,
  Point,
  Line,
  Triangle,
  LineAdjacent,
  TriangleAdjacent,
  Vertices,
  Indices,
  Primitives,
  Payload,
};

std::string_view spelling_of(Modifier modifier);

struct ModifierSet {
  uint64_t bits = 0;

  template <typename... Modifiers>
  static constexpr ModifierSet of(Modifiers... modifiers) {
    return {((uint64_t{1} << static_cast<int>(modifiers)) | ...)};
  }
  template <typename... Modifiers>
  constexpr bool has(Modifiers... modifiers) const {
    return (bits & of(modifiers...).bits) != 0;
  }
  constexpr void add(Modifier modifier) { bits |= of(modifier).bits; }
  constexpr void remove(Modifier modifier) { bits &= ~of(modifier).bits; }
};

// A type as written before a declarator, in a cast or as a template argument.
struct TypeSpecifier {
  ModifierSet modifiers;
  SourceRange range;
  const Name* name;               // `auto` has neither a name nor a definition
  const Declaration* definition;  // a struct or enum defined in place
  bool is_elaborated;             // `struct S`, which may be the first mention of S
  List<Expression> dimensions;
  List<Attribute> attributes;

  bool is_auto() const { return !name && !definition; }
};

// `: SEMANTIC`, `: register(...)`, `: packoffset(...)` or a ray payload's `: read(...)`.
struct Suffix {
  Word word;
  bool has_arguments;
  List<Expression> arguments;
  Suffix* next;
};

// Braces whose contents are parsed when they are needed.
struct Deferred {
  uint32_t open_token;
  uint32_t close_token;
  NameScope* scope;
  mutable bool was_parsed;
  mutable bool has_errors;
  mutable bool changes_hints;      // see NameTable::hash_of_hints
  mutable const Statement* block;  // a function's, once parsed
};

struct Declarator {
  const Name* name;  // none for an unnamed parameter or bit-field
  SourceLocation location;
  List<Expression> dimensions;
  List<Suffix> suffixes;
  List<Attribute> attributes;
  List<Declaration> annotations;
  const Expression* initialiser;
  const Expression* bit_width;
  const Deferred* states;
  bool is_function;
  bool is_const_method;
  bool may_name_parameters;  // its signature has a `__decltype` or `sizeof`
  bool has_trailing_result;
  List<Declaration> parameters;
  const Deferred* body;
  Declarator* next;
};

enum class DeclarationKind : uint8_t {
  Declarators,  // variables, functions, typedefs or one parameter
  Struct,
  Enum,
  Buffer,
  Namespace,
  UsingNamespace,
  UsingName,
  Template,
  TemplateParameter,
  StaticAssert,
  Technique,
  TechniqueGroup,
  Broken,
};

struct Declaration {
  DeclarationKind kind;
  SourceLocation location;
  List<Attribute> attributes;
  Declaration* next;

  template <typename Node>
  const Node& as() const {
    return static_cast<const Node&>(*this);
  }
};

struct Declarators : Declaration {
  const TypeSpecifier* type;
  List<Declarator> declarators;
};

struct Struct : Declaration {
  const Name* name;
  bool is_interface;
  List<TemplateArgument> bases;
  List<Declaration> members;
};

struct Enum : Declaration {
  const Name* name;
  bool is_scoped;
  const TypeSpecifier* underlying;
  List<Declarator> enumerators;
};

// A cbuffer, tbuffer, namespace or technique group, named by its declarator.
struct Container : Declaration {
  Word keyword;
  const Declarator* declarator;
  List<Declaration> members;
  bool is_inline;
};

struct Using : Declaration {
  const Name* name;
  Symbol alias;  // of `namespace alias = name;`
};

struct TemplateParameter : Declaration {
  Word name;
  const TypeSpecifier* value_type;  // none for a type or a template
  bool is_template;
  List<Declaration> parameters;  // of a template
  const TemplateArgument* default_argument;
};

struct Template : Declaration {
  List<Declaration> parameters;
  const Declaration* pattern;
};

struct StaticAssert : Declaration {
  List<Expression> arguments;
};

// Stands for a declaration or statement that has a syntax error.
struct Broken : Declaration {
  List<Declarator> names;  // that it may have declared
};

// `name[index] = value;`, a call such as `SetPixelShader(value);`, or one `{...}` of an array of state objects.
struct State {
  Word name;
  const Expression* index;
  List<Expression> arguments;
  bool is_call;
  List<State> element;
  State* next;
};

struct Pass {
  Word keyword;
  const Declarator* declarator;
  List<State> states;
  Pass* next;
};

enum class StatementKind : uint8_t {
  Empty,
  Block,        // body...; `last` is the closing brace
  Expression,   // expression
  Declaration,  // declaration
  If,           // if (condition) body else other
  Switch,       // switch (condition) body
  While,        // while (condition) body
  DoWhile,      // do body while (condition)
  For,          // for (other condition; expression) body
  Case,         // case expression:, or default: without one
  Break,
  Continue,
  Return,  // expression?
  Discard,
};

struct Statement {
  StatementKind kind;
  SourceLocation location;
  SourceLocation last;
  const Attribute* first_attribute;
  const Expression* expression;
  const Declaration* declaration;
  const Statement* condition;  // an expression or a declaration
  const Statement* body;
  const Statement* other;
  Statement* next;
};

}  // namespace hlslc::frontend::syntax
