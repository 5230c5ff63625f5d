#include <algorithm>
#include <unordered_map>

#include "ir/passes/bounds.h"
#include "ir/passes/copier.h"
#include "support/messages/optimise.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

// A multi-level jump, which SPIR-V forbids. It sets a flag, stores its values and exits the innermost construct in its
// way. After each such construct, a test of the flag exits the next. Jumps with the same op, target and outermost
// obstacle share one.
struct Escape {
  Op op;
  uint32_t target;
  uint32_t first_receiver;
  uint32_t value_count;
  Value flag;  // the variables for the values follow it
};

class ExitLegaliser {
 public:
  ExitLegaliser(Workspace& workspace, Body& body)
      : workspace_(workspace), structure_(workspace.structure), body_(body) {}

  bool run() {
    const auto size = static_cast<uint32_t>(body_.instructions.size());
    structure_.scan(body_);
    const bool needs_switches = find_switches();
    for (uint32_t i = 0; i < size; ++i) {
      if (op_at(i) == Op::Exit || op_at(i) == Op::Continue) plan_jump(i);
    }
    if (!needs_switches && escapes_.empty()) return false;
    Copier out(workspace_, body_);
    for (uint32_t i = 0; i < size; ++i) i = copy(out, i);
    out.finish();
    return !escapes_.empty();
  }

 private:
  struct Crossing {
    std::vector<uint32_t> declared;  // the escapes for which this is the outermost construct in the way
    std::vector<uint32_t> tested;
  };

  Op op_at(uint32_t index) const { return body_.instructions[index].op; }
  uint32_t target_of(uint32_t jump) const { return body_.operand(body_.instructions[jump], 0).index(); }
  bool becomes_switch(uint32_t construct) const {
    return op_at(construct) == Op::Block || (!deep_ifs_.empty() && deep_ifs_[construct]);
  }

  bool find_switches() {
    bool found = false;
    uint32_t depth = 0;
    for (uint32_t i = 0; i < body_.instructions.size(); ++i) {
      const Op op = op_at(i);
      found = found || op == Op::Block;
      if (op == Op::End) --depth;
      if (has_trait(op, trait::Opens) && ++depth > limit::kNesting) {
        workspace_.module.compilation.diagnostics.fatal(body_.instructions[i].location,
                                                        msg::control_flow_too_deep(limit::kNesting));
      }
      if (op != Op::Exit || op_at(target_of(i)) != Op::If || structure_.parent(i) == target_of(i)) continue;
      deep_ifs_.resize(body_.instructions.size());
      deep_ifs_[target_of(i)] = found = true;
    }
    return found;
  }

  // The innermost construct that a jump from `from` must exit before it can reach `target`. kNowhere if SPIR-V allows
  // the jump as it is.
  uint32_t obstacle(uint32_t from, uint32_t target) const {
    uint32_t innermost_switch = kNowhere;
    for (uint32_t at = structure_.parent(from); at != target; at = structure_.parent(at)) {
      if (op_at(at) == Op::Loop) return at;
      if (innermost_switch == kNowhere && (op_at(at) == Op::Switch || becomes_switch(at))) innermost_switch = at;
    }
    return op_at(target) == Op::Loop ? kNowhere : innermost_switch;
  }

  void plan_jump(uint32_t jump) {
    const uint32_t target = target_of(jump);
    SmallVector<uint32_t> obstacles;
    for (uint32_t at = obstacle(jump, target); at != kNowhere; at = obstacle(at, target)) obstacles.push_back(at);
    if (obstacles.empty()) return;
    std::vector<uint32_t>& declared = crossings_[obstacles.back()].declared;
    auto known = std::find_if(declared.begin(), declared.end(), [&](uint32_t escape) {
      return escapes_[escape].target == target && escapes_[escape].op == op_at(jump);
    });
    if (known == declared.end()) {
      known = declared.insert(known, static_cast<uint32_t>(escapes_.size()));
      escapes_.push_back(
          {op_at(jump), target, structure_.first_receiver(body_, jump), body_.instructions[jump].operand_count - 1});
    }
    const uint32_t escape = escape_of_[jump] = *known;
    for (const uint32_t construct : obstacles) {
      std::vector<uint32_t>& tested = crossings_[construct].tested;
      if (std::find(tested.begin(), tested.end(), escape) == tested.end()) tested.push_back(escape);
    }
  }

  // Returns the index of the last input instruction that it consumed.
  uint32_t copy(Copier& out, uint32_t index) {
    const Instruction& instruction = body_.instructions[index];
    out.adopt(instruction);
    if (instruction.op == Op::End) return close(out, index);
    if (has_trait(instruction.op, trait::Opens)) {
      open(out, index);
    } else if (const auto escape =
                   has_trait(instruction.op, trait::Terminator) ? escape_of_.find(index) : escape_of_.end();
               escape != escape_of_.end()) {
      begin_escape(out, index, escapes_[escape->second]);
    } else {
      out.copy(index);
    }
    return index;
  }

  void open(Copier& out, uint32_t index) {
    if (const auto crossing = crossings_.find(index); crossing != crossings_.end()) {
      for (const uint32_t escape : crossing->second.declared) declare(out, escapes_[escape]);
    }
    if (!becomes_switch(index)) {
      out.copy(index);
      return;
    }
    const Value wrapper = out.emit(Op::Switch, kVoid, {out.module.constants.uint32(0)});
    out.emit(Op::Case, kVoid, {}, 1);
    if (op_at(index) == Op::If) out.copy(index);
    out.copies[index] = wrapper;
  }

  uint32_t close(Copier& out, uint32_t index) {
    const uint32_t construct = structure_.parent(index);
    if (op_at(construct) == Op::If && becomes_switch(construct)) {
      out.emit(Op::End, kVoid, {Value::instruction(out.copies[construct].index() + 2)});
      out.emit(Op::Unreachable, kVoid);
    }
    out.copy(index);
    while (op_at(index + 1) == Op::Result) out.copy(++index);
    const auto crossing = crossings_.find(construct);
    if (crossing == crossings_.end()) return index;
    for (const uint32_t escape : crossing->second.tested) {
      if (escape == crossing->second.tested.back() && op_at(index + 1) == Op::Unreachable) {
        continue_escape(out, construct, escapes_[escape]);
        return index + 1;
      }
      const Value test = out.begin_if(out.load(escapes_[escape].flag));
      continue_escape(out, construct, escapes_[escape]);
      out.begin_else(test);
      out.end(test);
    }
    return index;
  }

  static Value saved_value(const Escape& escape, uint32_t index) {
    return Value::instruction(escape.flag.index() + 1 + index);
  }

  void declare(Copier& out, Escape& escape) const {
    escape.flag = out.variable(kBool);
    for (uint32_t i = 0; i < escape.value_count; ++i) out.variable(body_.instructions[escape.first_receiver + i].type);
    out.store(escape.flag, out.module.constants.boolean(false));
  }

  void begin_escape(Copier& out, uint32_t jump, const Escape& escape) const {
    out.store(escape.flag, out.module.constants.boolean(true));
    for (uint32_t i = 0; i < escape.value_count; ++i) {
      out.store(saved_value(escape, i), out.copy_of_operand(body_.instructions[jump], i + 1));
    }
    continue_escape(out, jump, escape);
  }

  void continue_escape(Copier& out, uint32_t from, const Escape& escape) const {
    const uint32_t next = obstacle(from, escape.target);
    SmallVector<Value> operands{out.copies[next == kNowhere ? escape.target : next]};
    if (next == kNowhere) {
      for (uint32_t i = 0; i < escape.value_count; ++i) operands.push_back(out.load(saved_value(escape, i)));
    } else {
      for (uint32_t i = structure_.end(next) + 1; op_at(i) == Op::Result; ++i) {
        operands.push_back(out.module.constants.undefined(body_.instructions[i].type));
      }
    }
    out.emit(next == kNowhere ? escape.op : Op::Exit, kVoid, operands);
  }

  Workspace& workspace_;
  Structure& structure_;
  Body& body_;
  std::vector<bool> deep_ifs_;  // ifs exited from a nested construct; each is wrapped in a switch
  std::vector<Escape> escapes_;
  std::unordered_map<uint32_t, uint32_t> escape_of_;  // by jump
  std::unordered_map<uint32_t, Crossing> crossings_;  // by construct
};

}  // namespace

bool legalise_exits(Workspace& workspace, Body& body) { return ExitLegaliser(workspace, body).run(); }

}  // namespace hlslc::ir
