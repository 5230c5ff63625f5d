#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/check/context.h"

namespace hlslc::frontend {

// Reads tokens that the checker could not: broken and unfinished code, and templates without an instance. It follows
// braces for the scopes, takes a name after a type for a declaration, and hands single types and operands to the real
// parser and checker. Where the checker has recorded a name, that is used instead.
//
// While it lives, the context is at the skimmer's position and reports nothing.
class Skimmer {
 public:
  Skimmer(Context& context, const Mentions& mentions);

  // The names in templates that the checker did not record. With `everywhere`, those outside templates too.
  std::vector<Mentions::Name> find_unchecked_names(bool everywhere);

  // Moves to just before a token. The calls after this one answer for that position.
  void move_to(uint32_t token);
  // The type of the operand before the `.` at this index. An error if it is unknown.
  const Type* type_before(uint32_t dot);
  // The scope that the `::` at this index looks into, or null.
  Scope* scope_before(uint32_t separator);
  // What the name at this index may be.
  Found candidates_for(uint32_t name);
  struct Intrinsics {
    std::span<const Intrinsic> rows;
    const Type* object = nullptr;  // of a method
  };
  Intrinsics intrinsics_for(uint32_t name);

 private:
  // The statement or declaration that is being read.
  struct Item {
    Scope* head = nullptr;       // holds parameters and loop variables
    Scope* outer = nullptr;      // the scope around the head
    Entity* declared = nullptr;  // the last thing outside its parentheses
    QualifiedType type;          // that a declarator after a comma has
    int depth = 0;               // of parentheses and brackets
    int type_depth = 0;
    int header_depth = 0;     // in a template's header: one more than the open angle brackets
    int loop_semicolons = 0;  // still to come in the parentheses of a `for`
    bool has_choice = false;  // a `?`, so that a `:` starts no semantic
    bool is_in_register = false;
    bool is_template = false;
    bool is_buffer = false;
  };

  // An open brace, with what goes on after it closes.
  struct Level {
    Position outside;
    Item item;
    bool is_list;
  };

  void read(uint32_t first, uint32_t end, bool skips_closed_braces);
  bool wants_braces(uint32_t open, uint32_t close) const;
  void open_brace(uint32_t index);
  void close_brace();
  void end_item();
  void read_punctuation(uint32_t index);
  void read_word(uint32_t index);
  void declare(Entity* entity);
  Scope* head();
  bool is_name(uint32_t index) const;
  bool is_label(uint32_t index) const;
  bool is_in_template() const { return item_.is_template || template_depth_ > 0; }
  Entity* make_declared(uint32_t index);
  std::optional<QualifiedType> type_ending_at(uint32_t end);
  const syntax::TemplateArgument* parse(std::optional<uint32_t> first, uint32_t end);
  WordMeaning meaning(uint32_t index) const;

  Context& context_;
  const Mentions& mentions_;
  std::span<const Token> tokens_;
  Diagnostics::Trap silence_;
  Override<Position> position_;
  Override<std::unordered_map<uint32_t, const Function*>> lost_names_;
  std::unordered_map<uint32_t, const Mentions::Name*> checked_;  // by location
  std::vector<Mentions::Name> found_;
  std::vector<Level> levels_;
  Item item_;
  uint32_t template_depth_ = 0;
  bool reads_everywhere_ = true;
};

}  // namespace hlslc::frontend
