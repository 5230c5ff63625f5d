#pragma once

#include <optional>
#include <span>

#include "frontend/check/type.h"
#include "frontend/syntax/tree.h"
#include "ir/declaration.h"
#include "support/options.h"

// Declared things. Members called `lowered` cache what lowering made of them; the checker never touches those.
namespace hlslc::frontend {

struct Expression;
struct Statement;
struct Scope;
struct Template;
struct Block;
struct Function;
struct Pattern;
struct Postponed;

enum class EntityKind : uint8_t { Variable, Function, Record, Alias, Namespace, Template };

struct Entity {
  EntityKind kind;
  Symbol name;
  SourceLocation location;
  bool is_dependent = false;    // in an instance: its declaration uses the template's parameters
  bool is_specialised = false;  // by `template <>`, so the template does not define it

  template <typename Derived>
  Derived* as() {
    return kind == Derived::kKind ? static_cast<Derived*>(this) : nullptr;
  }
};

// Why a template is being instantiated, for backtraces.
struct Instantiation {
  const Template* origin;
  std::span<const TemplateValue> arguments;
  SourceLocation wanted_at;
  const Instantiation* outer;
  uint32_t depth;
};

// The attributes and suffixes of a declaration. Few have any, so they are kept apart.
struct Annotations {
  Symbol semantic;
  SourceLocation semantic_location;
  std::optional<ir::Register> bound_register;
  bool has_centroid_suffix = false;  // on the semantic, from which it is removed
  bool has_stage_register = false;   // as in `register(ps, t0)`
  std::optional<uint32_t> pack_offset;
  std::span<const ir::Attribute> attributes;

  const ir::Attribute* find(ir::AttributeKind wanted) const {
    for (const ir::Attribute& attribute : attributes) {
      if (attribute.kind == wanted) return &attribute;
    }
    return nullptr;
  }
};

inline constexpr Annotations kNoAnnotations{};

enum class Storage : uint8_t {
  Local,
  Parameter,
  Field,
  Static,
  StaticLocal,
  GroupShared,
  External,     // a resource, push constant, specialisation constant or the like: a global of its own
  BlockMember,  // of a cbuffer, a tbuffer or $Globals
  Constant,     // an enumerator, a template's value or a built-in constant
  Ignored,
};

enum class Passing : uint8_t { In, Out, InOut, Reference };

// One entry of a state block. An effect object among its arguments is replaced by its number.
struct StateEntry {
  syntax::Word name;
  const Expression* index;
  std::span<const Expression* const> arguments;
};

struct Variable : Entity {
  static constexpr EntityKind kKind = EntityKind::Variable;

  QualifiedType type;
  Storage storage = Storage::Local;
  Passing passing = Passing::In;
  bool is_written : 1 = false;
  bool needs_memory : 1 = false;  // is indexed at run time, or pointed to
  bool ends_word : 1 = false;     // a bit-field of no width
  bool has_leaked : 1 = false;    // a `for` variable that is still in scope after its loop, as before HLSL 2021
  bool is_effect_parameter : 1 = false;
  bool is_of_instance : 1 = false;  // a static of a template, which has no place in the order of declarations
  uint8_t bit_offset = 0;
  uint8_t bit_width = 0;
  uint32_t index = 0;         // of a field in the lowered struct, or of a static in the order of declaration
  uint32_t first_object = 0;  // in ir::Effect::objects
  SourceLocation first_use;
  syntax::ModifierSet modifiers;
  const Annotations* annotations = &kNoAnnotations;
  const Expression* initialiser = nullptr;  // or default argument
  const Postponed* postponed = nullptr;     // of an instance's static member, until it is defined
  Block* block = nullptr;
  const Record* holder = nullptr;   // of a field
  const Function* owner = nullptr;  // of a local or parameter
  ir::Value constant;               // where the value is known at compile time
  ir::Value lowered;
};

struct Block {
  Symbol name;
  SourceLocation location;
  bool is_texture = false;
  const Annotations* annotations = &kNoAnnotations;
  std::span<Variable*> members;
  ir::Value lowered;
};

// A struct, class, interface or enum.
struct Record : Entity {
  static constexpr EntityKind kKind = EntityKind::Record;
  enum class State : uint8_t { Declared, BeingDefined, Complete };

  const Type* type = nullptr;
  Scope* members = nullptr;
  State state = State::Declared;
  bool is_scoped_enum = false;
  bool has_unsigned_bit_fields = false;  // an enum with no stated type and no negative value, as in C++
  bool is_interface = false;
  bool has_resources = false;
  bool is_plain_data = true;
  bool has_precise_fields = false;
  bool has_volatile_fields = false;
  uint32_t depth = 0;
  uint64_t leaf_count = 0;
  uint64_t extent = 0;
  uint64_t nested_field_count = 0;  // its own and those of every struct in it, as a walk over the type meets them
  const Type* base = nullptr;
  std::span<Variable* const> fields;
  std::span<Variable* const> enumerators;
  Variable* unnamed_field = nullptr;  // that an anonymous struct is in the struct around it
  const Annotations* annotations = &kNoAnnotations;
  Template* origin = nullptr;
  std::span<const TemplateValue> arguments;
  const Instantiation* instantiation = nullptr;
  // What an instance was defined from, and the values of that pattern's own parameters.
  const Pattern* pattern = nullptr;
  std::span<const TemplateValue> pattern_arguments;
  const Postponed* postponed = nullptr;  // of a struct inside an instance, until it is needed
  // The namespaces of argument-dependent lookup, as they were in that state.
  std::span<Scope* const> associated;
  State state_of_associated = State::Declared;
};

struct Function : Entity {
  static constexpr EntityKind kKind = EntityKind::Function;

  QualifiedType result;
  std::span<Variable* const> parameters;
  syntax::ModifierSet modifiers;
  const Annotations* annotations = &kNoAnnotations;
  Record* owner = nullptr;  // of a method that has a `this`
  bool is_const = false;
  bool is_used = false;
  bool is_queued = false;
  bool is_checked = false;  // its body's check has begun
  bool has_auto_result = false;
  bool awaits_result = false;  // no `return` has decided the `auto` yet
  Scope* home = nullptr;       // where its name is declared
  const syntax::Declarator* definition = nullptr;
  Scope* scope = nullptr;      // in which the definition's names are looked up
  uint32_t visible_until = 0;  // how many names had been declared at the definition
  Template* origin = nullptr;
  const Instantiation* instantiation = nullptr;
  const Statement* body = nullptr;
  std::optional<uint32_t> lowered;
};

// A typedef, or a template's type parameter under its binding.
struct Alias : Entity {
  static constexpr EntityKind kKind = EntityKind::Alias;

  QualifiedType type;
  const Annotations* annotations = &kNoAnnotations;
};

struct Namespace : Entity {
  static constexpr EntityKind kKind = EntityKind::Namespace;

  Scope* members = nullptr;
};

// One declaration under a `template <...>` header, with the names that were visible there.
struct Pattern {
  const syntax::Template* head;
  Scope* scope;
  uint32_t visible_until;
  // These are dependent types. A function's are worked out when first needed.
  std::span<const Type* const> value_types;  // by parameter; none for a type or a template
  std::span<const TemplateValue> types;      // a partial specialisation's arguments, or a function's signature
  bool drops_arguments = false;              // through an alias, so `types` do not show all that must be valid
  Pattern* outside_members = nullptr;        // `template <...> void S<...>::f() {...}`
  Pattern* next = nullptr;
};

struct Template : Entity {
  static constexpr EntityKind kKind = EntityKind::Template;
  enum class Form : uint8_t { Struct, Function, Alias, Variable, Builtin, Placeholder };

  Form form = Form::Struct;
  Scope* home = nullptr;               // where its name is declared
  Pattern* declarations = nullptr;     // in source order; any of them may give default arguments
  Pattern* definition = nullptr;       // one of those
  Pattern* specialisations = nullptr;  // the partial ones; an explicit one is an instance
  WordMeaning builtin;
  const Type* stands_for = nullptr;  // of a placeholder: a dependent type
};

}  // namespace hlslc::frontend
