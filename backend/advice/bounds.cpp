#include <algorithm>

#include "backend/advice/advice.h"
#include "ir/passes/structure.h"
#include "support/messages/advice.h"

namespace hlslc::backend {
namespace {

// An index is reported only if no run-time test guards it, since such a test may be what keeps it in bounds.
class BoundsAdvisor {
  using Op = ir::Op;
  using Value = ir::Value;

 public:
  BoundsAdvisor(const ir::Module& module, const ir::Body& body) : module_(module), body_(body) {}

  void run() {
    for (const ir::Instruction& instruction : body_.instructions) {
      if (instruction.op == Op::Access && !has_reported_) check(instruction);
    }
  }

 private:
  void check(const ir::Instruction& access) {
    const Value index = body_.operand(access, 1);
    if (!index.is_constant() && !is_op(body_, index, Op::Param)) return;
    const ir::Type indexed = module_.types[module_.type_of(body_, body_.operand(access, 0))].element;
    const uint32_t count = module_.types[indexed].count;
    // An array of one element often stands for one whose length only the application knows.
    if (count < 2 || (index.is_constant() && module_.constants[index].bits < count)) return;
    if (module_.types.specialised_length(indexed)) return;
    const uint32_t at = body_.result(access).index();
    const std::optional<int64_t> reached = index.is_constant() ? integer(index) : last_count(index.index(), at);
    if (!reached || (*reached >= 0 && *reached < count)) return;
    if ((index.is_constant() && !follows_earlier_iteration(at)) || is_speculated(at)) return;
    module_.compilation.diagnostics.report(access.location, msg::loop_index_out_of_bounds(*reached, count));
    has_reported_ = true;  // later iterations would repeat it
  }

  std::optional<int64_t> integer(Value value) const {
    if (!value.is_constant()) return std::nullopt;
    const ir::Constant& constant = module_.constants[value];
    if (constant.kind != ir::ConstantKind::Scalar || (constant.type != ir::kInt && constant.type != ir::kUint))
      return std::nullopt;
    return static_cast<int32_t>(constant.bits);
  }

  const ir::Structure& structure() {
    if (!structure_) structure_.emplace().scan(body_);
    return *structure_;
  }

  // Whether whatever runs an earlier copy of this access, or enters the function, also runs this one.
  bool follows_earlier_iteration(uint32_t access) {
    const ir::Structure& nesting = structure();
    uint32_t inside = nesting.parent(access);
    for (uint32_t at = access; at-- > 0;) {
      if (budget_ == 0) return false;
      --budget_;
      const ir::Instruction& instruction = body_.instructions[at];
      const Op op = instruction.op;
      if (op == Op::Access && instruction.location == body_.instructions[access].location &&
          nesting.parent(at) == inside && instruction.type == body_.instructions[access].type)
        return true;
      if (op == Op::Return) return false;
      if (has_trait(op, ir::trait::Jumps) && nesting.end(body_.operand(instruction, 0).index()) > access) return false;
      if (at != inside) continue;
      if (op != Op::Block && op != Op::Loop) return false;
      inside = nesting.parent(at);
    }
    return true;
  }

  // The optimiser turns a small `if` into a select, after which its loads run whatever the condition.
  bool is_speculated(uint32_t access) const {
    constexpr uint32_t kWindow = 64;
    uint64_t users = 1;
    const auto depends = [&](Value value) {
      return value.is_instruction() && value.index() - access < kWindow && (users >> (value.index() - access) & 1);
    };
    for (uint32_t at = access + 1; at - access < kWindow && at < body_.instructions.size(); ++at) {
      const ir::Instruction& instruction = body_.instructions[at];
      if (std::ranges::none_of(body_.operands(instruction), depends)) continue;
      if (instruction.op == Op::Select && !depends(body_.operand(instruction, 0))) return true;
      users |= uint64_t{1} << (at - access);
    }
    return false;
  }

  // The last value of a counter that goes up by one between two constants, if every iteration runs the access.
  std::optional<int64_t> last_count(uint32_t counter, uint32_t access) {
    uint32_t loop = counter;
    while (body_.instructions[loop].op == Op::Param) --loop;
    uint32_t test = counter;
    while (body_.instructions[test].op == Op::Param) ++test;
    const ir::Instruction& compare = body_.instructions[test];
    if (body_.instructions[loop].op != Op::Loop || (compare.op != Op::Less && compare.op != Op::LessEqual)) return {};
    const ir::Instruction& branch = body_.instructions[test + 1];
    if (body_.operand(compare, 0) != Value::instruction(counter) || branch.op != Op::If ||
        body_.operand(branch, 0) != Value::instruction(test))
      return {};
    const std::optional<int64_t> first = integer(body_.operand(body_.instructions[counter], 0));
    const std::optional<int64_t> limit = integer(body_.operand(compare, 1));
    if (!first || !limit) return {};
    const int64_t last = compare.op == Op::Less ? *limit - 1 : *limit;
    const uint32_t count =
        module_.types[module_.types[module_.type_of(body_, body_.operand(body_.instructions[access], 0))].element]
            .count;
    if (*first > last || last < count) return {};
    return runs_every_iteration(loop, test + 1, access) && counts_up(counter) ? std::optional(last) : std::nullopt;
  }

  // The loop's only ways out or round must be the `else` of its test, and its end.
  bool runs_every_iteration(uint32_t loop, uint32_t branch, uint32_t access) {
    const ir::Structure& nesting = structure();
    if (nesting.parent(access) != loop) return false;
    for (uint32_t at = loop; at + 1 < nesting.end(loop); ++at) {
      const ir::Instruction& instruction = body_.instructions[at];
      const bool leaves = instruction.op == Op::Return || (has_trait(instruction.op, ir::trait::Jumps) &&
                                                           body_.operand(instruction, 0).index() <= loop);
      if (leaves && (nesting.parent(at) != branch || at < nesting.region_end(branch))) return false;
    }
    return true;
  }

  bool counts_up(uint32_t counter) {
    bool is_stepped = false;
    structure().for_each_delivery(body_, counter, [&](uint32_t, Value next) {
      is_stepped = is_op(body_, next, Op::Add) && body_.operand(body_[next], 0) == Value::instruction(counter) &&
                   integer(body_.operand(body_[next], 1)) == 1;
    });
    return is_stepped;
  }

  const ir::Module& module_;
  const ir::Body& body_;
  std::optional<ir::Structure> structure_;
  size_t budget_ = 16 * body_.instructions.size();  // keeps the searches linear
  bool has_reported_ = false;
};

}  // namespace

void advise_on_bounds(const ir::Module& module, const ir::Body& body) { BoundsAdvisor(module, body).run(); }

}  // namespace hlslc::backend
