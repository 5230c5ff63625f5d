#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/check/effect/state_table.h"
#include "frontend/check/mentions.h"
#include "frontend/check/scope.h"
#include "frontend/check/typed_tree.h"
#include "ir/module.h"
#include "support/attributes.h"
#include "support/compilation.h"
#include "support/messages/check.h"

namespace hlslc::frontend {

namespace syntax {
class Parser;
}

inline constexpr uint32_t kMaxNesting = 1024;       // expressions, statements and declarations within each other
inline constexpr uint32_t kMaxTemplateDepth = 256;  // instantiations that ask for one another
inline constexpr uint32_t kMaxTemplateInstances = 1 << 18;
inline constexpr uint32_t kMaxSubstitutions = 1 << 19;  // attempts to instantiate, failed or not
inline constexpr uint32_t kMaxMembers = 16383;          // SPIR-V's limit for a struct's fields and a switch's cases
inline constexpr uint32_t kMaxNestedFields = 1 << 18;
inline constexpr uint32_t kMaxTypeDepth = 128;           // structs and arrays within each other
inline constexpr uint64_t kMaxTypeLeaves = 1 << 26;      // scalars in one type
inline constexpr uint64_t kMaxGatheredLeaves = 1 << 20;  // scalars that one cast or initialiser builds

// Sets a variable for as long as it lives.
template <typename T>
class Override {
 public:
  Override(T& variable, std::type_identity_t<T> value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

// A condition that the code being checked depends on.
struct Guard {
  const Expression* condition;
  bool holds;
  const Guard* outer;
};

// The place in the program that is being checked. An instantiation swaps all of it, so it can start at any point.
struct Position {
  Scope* scope = nullptr;
  Function* function = nullptr;
  const Instantiation* instantiation = nullptr;
  uint32_t visible_until = UINT32_MAX;  // in namespaces, later declarations than this many are hidden
  bool is_unevaluated = false;          // inside `sizeof` or `__decltype`
  bool is_symbolic = false;             // some template parameter is bound to a dependent type
  // A name that depends on a template parameter has been looked up since this was cleared. An instance is checked with
  // real arguments, so this is how it tells which of its bases and calls are dependent.
  bool has_seen_dependent = false;
  const Guard* guard = nullptr;
  bool follows_constant_test = false;  // in this function, which may have returned under it
};

// The definition of an instance's member, which is checked only once the member is used.
struct Postponed {
  Position position;
  const syntax::Expression* initialiser;  // none if it is defined outside the struct, or not at all
  const syntax::Struct* definition;
};

// A workspace with its own memory.
struct ScratchWorkspace {
  Arena arena;
  Workspace workspace{arena, arena};
};

// Messages that hold only if a function proves to be called, or only if it does not.
struct ConditionalReports {
  Symbol function;
  bool if_called;
  std::vector<Report> reports;
};

// Remembers which uncalled functions' bodies need no check.
class BodyMemory {
 public:
  virtual void check_unless_known(const Function& function, const std::function<void()>& check) = 0;

 protected:
  ~BodyMemory() = default;
};

// A small direct-mapped cache by symbol.
template <typename Answer>
class RecentAnswers {
 public:
  template <typename Compute>
  Answer get(Symbol symbol, uint32_t variant, Compute compute) {
    Entry& entry = entries_[(symbol.index + variant * 37) % entries_.size()];
    if (entry.symbol != symbol || entry.variant != variant) entry = {symbol, variant, compute()};
    return entry.answer;
  }

 private:
  struct Entry {
    Symbol symbol;
    uint32_t variant = 0;
    Answer answer;
  };

  std::array<Entry, 256> entries_{};
};

// The checker's state. Its work is done by free functions, in a file for each kind of construct.
struct Context {
  Context(ir::Module& module, syntax::Parser& source_parser, Evaluator& lowering, Program& output);

  Compilation& compilation;
  const Options& options;
  const Rules& rules = compilation.rules;
  // The memory of these two goes to the later phases, so the IR must not point into them.
  Arena arena;          // entities, types and scopes, which later code can change
  Arena lasting_nodes;  // trees, which never change once they are made
  Arena& attribute_storage;
  Diagnostics& diagnostics;
  syntax::Parser& parser;
  ir::ConstantTable& constants;
  ir::Effect& effect;
  Evaluator& evaluator;
  Program& program;
  TypeTable types;
  Scopes scopes;
  Scope* global_scope;
  Position at;
  Mentions* mentions = nullptr;  // null in a plain compilation
  BodyMemory* body_memory = nullptr;
  uint32_t nesting = 0;
  uint32_t substitution_count = 0;
  uint32_t instance_count = 0;
  // Counts what code in a body can do to the rest of the source, where no table grows by it.
  uint32_t outside_change_count = 0;
  uint32_t dropped_argument_count = 0;  // by aliases, as `void_t<typename T::x>` drops its dependent argument

  std::optional<uint32_t> wanted_effect_shader;
  // Set while an effect state's value is checked, to the enum whose names are in scope. StateValue::None accepts any
  // name.
  std::optional<StateValue> state_value;
  Block* open_block = nullptr;  // the cbuffer whose members are being declared
  Block* globals_block = nullptr;
  const Annotations* globals_annotations = &kNoAnnotations;
  Scope* builtin_scope;                   // built-in constants and structs, made on first use
  std::vector<Function*> pending_bodies;  // wait until the declaration around them is complete
  // Instances' bodies wait for the end of the file, as in Clang, and so do static members that have no definition yet.
  std::vector<Function*> wanted_bodies;
  std::vector<Variable*> wanted_statics;
  std::vector<Template*> builtin_templates;
  std::set<std::pair<const Record*, const Pattern*>> defined_outside_members;
  struct Instance {
    const Template* origin;
    std::span<const TemplateValue> arguments;
    Entity* entity;
  };
  std::vector<Instance> instances;
  HashIndex instance_index;
  std::vector<std::pair<int64_t, const Type*>> numbered_spirv_types;  // by vk::ext_type_def

  // Symbols that code with a syntax error may have declared, each with the function that it is local to, if any.
  std::unordered_map<uint32_t, const Function*> lost_names;

  std::vector<std::shared_ptr<ScratchWorkspace>> kept_workspaces;
  // The bodies that matter to other code even if they are never called, in the order of their checks.
  std::vector<const syntax::Deferred*> influential_bodies;
  // Where the spacing of the text, which tokens do not show, has decided whether to warn.
  std::vector<SourceLocation> layout_reads;
  std::vector<ConditionalReports> conditional_reports;  // from parts of the unit before its last
  RecentAnswers<std::span<const Intrinsic>> intrinsics;
  struct Number {
    const Type* type = nullptr;  // none if it is malformed
    ir::Value value;
  };
  RecentAnswers<Number> numbers;

  Arena& nodes() const { return at.scope->workspace->nodes; }
  std::string_view text(Symbol symbol) const { return compilation.symbols.text(symbol); }
  std::string text(const Type* type) const { return types.text(type); }
  Symbol intern(std::string_view text) { return compilation.symbols.intern(text); }
  bool is_effect() const { return options.profile.stage == Stage::Effect; }

  // Reports with a template backtrace, and gives an expression that draws no further errors.
  const Expression* error(SourceRange range, MessageText message);
  // Reports with a template backtrace, even under a trap, and ends the compilation.
  [[noreturn]] void fatal(SourceRange range, MessageText message);
  const Expression* invalid() const { return &invalid_; }

  template <typename Derived>
  Derived* make_entity(syntax::Word name) {
    Arena& storage = Derived::kKind == EntityKind::Variable ? at.scope->workspace->arena : arena;
    Derived* entity = storage.make<Derived>();
    static_cast<Entity&>(*entity) = {Derived::kKind, name.symbol, name.location};
    mention(name, Mentions::Role::Declaration, entity);
    return entity;
  }

  // A uniform that any function writes is copied, even if that function is never called.
  void note_write(Variable& variable) {
    outside_change_count += variable.storage == Storage::BlockMember && !variable.is_written;
    variable.is_written = true;
  }

  void mention(syntax::Word word, Mentions::Role role, const Entity* entity) const {
    if (mentions) [[unlikely]]
      mentions->names.push_back({word, role, entity});
  }
  void mention_all(syntax::Word word, const Found& found) const {
    for (size_t i = 0; mentions && i < found.size(); ++i) mention(word, Mentions::Role::Lookup, found[i]);
  }

  // A node that is constant if all its operands are, and has effects if any has.
  HLSLC_ALWAYS_INLINE Expression* make(ExpressionKind kind, const Type* type, SourceRange range,
                                       std::span<const Expression* const> operands) {
    auto* node = static_cast<Expression*>(nodes().allocate(sizeof(Expression) + operands.size_bytes()));
    auto* copies = reinterpret_cast<const Expression**>(node + 1);
    bool is_constant = true;
    bool has_effects = false;
    for (size_t i = 0; i < operands.size(); ++i) {
      copies[i] = operands[i];
      is_constant &= operands[i]->is_constant;
      has_effects |= operands[i]->has_effects;
    }
    return new (node) Expression{kind,  Operator::None, false,       false, is_constant, has_effects,
                                 false, false,          range.first, range, type,        {copies, operands.size()}};
  }
  HLSLC_ALWAYS_INLINE Expression* make(ExpressionKind kind, const Type* type, SourceRange range,
                                       std::initializer_list<const Expression*> operands = {}) {
    return make(kind, type, range, std::span<const Expression* const>(operands.begin(), operands.size()));
  }
  const Expression* make_constant(const Type* type, SourceRange range, ir::Value value) {
    Expression* node = make(ExpressionKind::Constant, type, range);
    node->constant = value;
    return node;
  }
  const Expression* make_integer(ScalarKind scalar, SourceRange range, int64_t value);

 private:
  Expression invalid_{};
};

// Counts one level of the checker's recursion against kMaxNesting.
class Nested {
 public:
  Nested(Context& context, SourceLocation location) : level_(context.nesting, context.nesting + 1) {
    if (context.nesting > kMaxNesting) context.fatal(location, msg::nested_too_deep(kMaxNesting));
  }

 private:
  Override<uint32_t> level_;
};

// "; did you mean 'x'?", or nothing.
std::string did_you_mean(const Suggester& suggester);
// Offers the suggestion, if there is one, as the fix of the last message.
void offer_spelling(Context& context, SourceRange tokens, const Suggester& suggester);

}  // namespace hlslc::frontend
