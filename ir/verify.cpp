#include "ir/verify.h"

#include <algorithm>

#include "ir/verify_signature.h"

namespace hlslc::ir {
namespace {

struct Fault {
  std::string message;
};

void require(bool condition, const char* message) {
  if (!condition) throw Fault{message};
}

// `count` consecutive instructions with the same op, starting at `first`.
struct Run {
  uint32_t first = 0;
  uint32_t count = 0;
};

Run run_of(const Body& body, Op op, uint32_t first) {
  uint32_t last = first;
  while (last < body.instructions.size() && body.instructions[last].op == op) ++last;
  return {first, last - first};
}

// Checks an instruction against its op's signature, and the type rules that a signature cannot express. Its operands
// must already have been checked to exist.
class TypeChecker {
 public:
  TypeChecker(const Module& module, const Body& body, const Instruction& instruction)
      : module_(module),
        types_(module.types),
        body_(body),
        instruction_(instruction),
        result_(types_[instruction.type]) {}

  void check() const {
    if (std::string fault = signature_fault(module_, body_, instruction_); !fault.empty())
      throw Fault{std::move(fault)};
    switch (instruction_.op) {
      case Op::Load: return require(pointee(0) == instruction_.type, "must give its pointee");
      case Op::Store: return require(pointee(0) == type(1), "needs a value of the pointee's type");
      case Op::Access: return check_access();
      case Op::Construct: return check_construct();
      case Op::Extract:
        return require(member(type(0), instruction_.immediate) == instruction_.type, "must give the member");
      case Op::Insert: return check_insert(instruction_.immediate);
      case Op::ExtractDynamic:
      case Op::InsertDynamic: return require(info(0).kind == TypeKind::Vector, "needs a vector");
      case Op::Shuffle: return check_shuffle();
      case Op::Select:
        return require(info(0).scalar == Scalar::Bool && (info(0).count == 1 || info(0).count == result_.count),
                       "needs one bool, or one for each lane");
      case Op::Bitcast: return require(total_width(info(0)) == total_width(result_), "must keep the width");
      case Op::MatrixMultiply: return check_product();
      case Op::Call: return check_call();
      default: break;
    }
    if (has_trait(instruction_.op, trait::Atomic)) check_atomic();
  }

 private:
  static bool is_numeric(const TypeInfo& info) {
    return info.kind == TypeKind::Scalar || info.kind == TypeKind::Vector;
  }
  static uint32_t total_width(const TypeInfo& info) {
    return is_numeric(info) ? info.count * bit_width(info.scalar) : 64;
  }

  uint32_t count() const { return instruction_.operand_count; }
  Type type(uint32_t index) const {
    require(index < count() && body_.operand(instruction_, index), "lacks an operand");
    return module_.type_of(body_, body_.operand(instruction_, index));
  }
  TypeInfo info(uint32_t index) const { return types_[type(index)]; }
  Type pointee(uint32_t index) const {
    require(info(index).kind == TypeKind::Pointer, "needs a pointer");
    return info(index).element;
  }
  Type member(Type composite, uint64_t index) const {
    const TypeInfo whole = types_[composite];
    require(whole.kind >= TypeKind::Vector && whole.kind <= TypeKind::Struct, "needs a composite");
    require(index < whole.count || (whole.kind == TypeKind::Array && whole.count == 0), "has an index out of range");
    return types_.member(composite, static_cast<uint32_t>(index));
  }

  void check_access() const {
    uint64_t field = 0;
    if (types_[pointee(0)].kind == TypeKind::Struct) {
      require(body_.operand(instruction_, 1).is_constant(), "needs a constant to pick a field");
      field = module_.constants[body_.operand(instruction_, 1)].bits;
    }
    require(result_.kind == TypeKind::Pointer && result_.element == member(pointee(0), field),
            "must point to the member");
  }

  void check_construct() const {
    uint32_t members = 0;
    for (uint32_t i = 0; i < count(); ++i) {
      const bool is_lanes = result_.kind == TypeKind::Vector && is_numeric(info(i));
      require(is_lanes ? info(i).scalar == result_.scalar : type(i) == member(instruction_.type, i),
              "has a member of the wrong type");
      members += is_lanes ? info(i).count : 1;
    }
    require(members == result_.count, "has the wrong number of members");
  }

  void check_insert(uint32_t index) const {
    require(type(0) == instruction_.type && type(1) == member(type(0), index), "needs a composite and its member");
  }

  void check_shuffle() const {
    for (const TypeInfo& vector : {result_, info(0), info(1)}) {
      require(vector.kind == TypeKind::Vector && vector.scalar == result_.scalar, "needs vectors of one scalar");
    }
    for (uint32_t i = 0; i < result_.count; ++i) {
      require((instruction_.immediate >> (8 * i) & 0xFF) < info(0).count + info(1).count, "picks a lane out of range");
    }
  }

  void check_product() const {
    const auto columns = [&](TypeInfo type) {
      return type.kind == TypeKind::Matrix ? types_[type.element].count : type.count;
    };
    require(info(0).kind == TypeKind::Matrix || info(1).kind == TypeKind::Matrix, "needs a matrix");
    require(is_float(result_.scalar) && info(0).scalar == result_.scalar && info(1).scalar == result_.scalar,
            "needs floats of one width");
    require(columns(info(0)) == info(1).count, "needs as many columns on the left as rows on the right");
  }

  // Raw buffers and counters are typed as 32-bit words, but take atomics of any integer type.
  void check_atomic() const {
    const bool is_word = pointee(0) == kUint || pointee(0) == kInt;
    require(is_word || pointee(0) == type(1), "needs a value of the pointee's type");
  }

  void check_call() const {
    require(instruction_.immediate < module_.functions.size(), "names no function");
    const Function& callee = module_.functions[instruction_.immediate];
    require(!callee.body.instructions.empty(), "names a function without a body");
    require(callee.result_type == instruction_.type, "must give the function's result type");
    require(run_of(callee.body, Op::Parameter, 0).count == count(), "has the wrong number of arguments");
    for (uint32_t i = 0; i < count(); ++i) {
      require(type(i) == callee.body.instructions[i].type, "has an argument of the wrong type");
    }
  }

  const Module& module_;
  const TypeTable& types_;
  const Body& body_;
  const Instruction& instruction_;
  const TypeInfo result_;
};

class FunctionVerifier {
 public:
  FunctionVerifier(const Module& module, const Function& function)
      : module_(module),
        function_(function),
        body_(function.body),
        size_(static_cast<uint32_t>(body_.instructions.size())) {}

  std::string verify() {
    try {
      find_ends();
      for (at_ = 0; at_ < size_; ++at_) check(body_.instructions[at_]);
      at_ = size_ - 1;
      require(has_trait(op_at(at_), trait::Terminator), "ends the function but is no terminator");
    } catch (const Fault& fault) {
      return format_text("in function {}, %{} ({}) {}", module_.text(function_.name), at_, info(op_at(at_)).text,
                         fault.message);
    }
    return {};
  }

 private:
  struct OpenConstruct {
    uint32_t opening;
    uint32_t region;  // the opening, `else` or `case` that began the current region
    uint32_t defaults = 0;
  };

  Op op_at(uint32_t index) const { return body_.instructions[index].op; }

  void find_ends() {
    ends_.resize(size_);
    regions_.resize(size_);
    closed_.resize(size_);
    std::vector<uint32_t> openings;
    for (at_ = 0; at_ < size_; ++at_) {
      const Instruction& instruction = body_.instructions[at_];
      require(size_t{instruction.first_operand} + instruction.operand_count <= body_.operand_pool.size(),
              "has operands outside the pool");
      if (has_trait(instruction.op, trait::Opens)) openings.push_back(at_);
      if (has_trait(instruction.op, trait::Divides | trait::Closes)) require(!openings.empty(), "is in no construct");
      if (instruction.op != Op::End) continue;
      require(instruction.operand_count == 1 && body_.operand(instruction, 0) == Value::instruction(openings.back()),
              "must name the innermost construct");
      ends_[openings.back()] = at_;
      openings.pop_back();
    }
    if (!openings.empty()) at_ = openings.back();
    require(openings.empty(), "has no end");
  }

  void check(const Instruction& instruction) {
    const Op previous = at_ ? op_at(at_ - 1) : Op::Parameter;
    const bool ends_region = has_trait(instruction.op, trait::Divides | trait::Closes);
    if (previous == Op::Switch) {
      require(instruction.op == Op::Case, "stands before the first case");
    } else {
      require(has_trait(previous, trait::Terminator) == ends_region,
              ends_region ? "must follow a terminator" : "follows a terminator");
    }
    if (ends_region) closed_[open_.back().region] = true;
    regions_[at_] = open_.empty() ? kOutermost : open_.back().region;

    const bool names_construct =
        instruction.op == Op::Exit || instruction.op == Op::Continue || instruction.op == Op::End;
    for (uint32_t i = names_construct; i < instruction.operand_count; ++i) check_operand(body_.operand(instruction, i));
    check_structure(instruction, previous);
    TypeChecker(module_, body_, instruction).check();
  }

  void check_operand(Value operand) const {
    if (operand.is_constant()) require(operand.index() < module_.constants.size(), "uses an unknown constant");
    if (operand.is_global()) require(operand.index() < module_.globals.size(), "uses an unknown global");
    if (!operand.is_instruction()) return;
    require(operand.index() < at_, "uses a value that comes later");
    const uint32_t region = regions_[operand.index()];
    require(region == kOutermost || !closed_[region], "uses a value from a region that has ended");
    require(body_[operand].type != kVoid, "uses an instruction that has no result");
  }

  void check_structure(const Instruction& instruction, Op previous) {
    const std::span<const Value> operands = body_.operands(instruction);
    switch (instruction.op) {
      case Op::Block:
      case Op::If:
      case Op::Loop:
      case Op::Switch: return open_.push_back({at_, at_});
      case Op::Else:
        require(op_at(open_.back().region) == Op::If, "must follow the first arm of an if");
        open_.back().region = at_;
        return;
      case Op::Case:
        require(op_at(open_.back().opening) == Op::Switch, "is not in a switch");
        require(std::all_of(operands.begin(), operands.end(), [](Value label) { return label.is_constant(); }),
                "needs constant labels");
        open_.back().region = at_;
        open_.back().defaults += instruction.immediate;
        return;
      case Op::End:
        require(op_at(open_.back().region) != Op::If, "closes an if that has no else");
        require(op_at(open_.back().opening) != Op::Switch || open_.back().defaults == 1, "needs exactly one default");
        return open_.pop_back();
      case Op::Parameter: return require(previous == Op::Parameter, "is not at the start of the function");
      case Op::Param:
        return require(previous == Op::Param || previous == Op::Loop || previous == Op::Case,
                       "follows no loop or case");
      case Op::Result: return require(previous == Op::Result || previous == Op::End, "follows no end");
      case Op::Exit: return check_delivery(operands.subspan(1), run_of(body_, Op::Result, ends_[target(operands)] + 1));
      case Op::Continue:
        require(op_at(target(operands)) == Op::Loop, "must name a loop");
        return check_delivery(operands.subspan(1), run_of(body_, Op::Param, target(operands) + 1));
      case Op::Fallthrough:
        require(at_ + 1 < size_ && op_at(at_ + 1) == Op::Case, "is not followed by a case");
        return check_delivery(operands, run_of(body_, Op::Param, at_ + 2));
      case Op::Return:
        return require((operands.empty() ? kVoid : module_.type_of(body_, operands[0])) == function_.result_type,
                       "needs a value of the function's result type");
      default: return;
    }
  }

  uint32_t target(std::span<const Value> operands) const {
    require(!operands.empty() && operands[0].is_instruction() && operands[0].index() < at_ &&
                ends_[operands[0].index()] > at_,
            "must name an enclosing construct");
    return operands[0].index();
  }

  void check_delivery(std::span<const Value> values, Run receivers) const {
    require(values.size() == receivers.count, "delivers the wrong number of values");
    for (uint32_t i = 0; i < receivers.count; ++i) {
      require(module_.type_of(body_, values[i]) == body_.instructions[receivers.first + i].type,
              "delivers a value of the wrong type");
    }
  }

  static constexpr uint32_t kOutermost = ~0U;

  const Module& module_;
  const Function& function_;
  const Body& body_;
  const uint32_t size_;
  uint32_t at_ = 0;
  std::vector<uint32_t> ends_;     // by opening instruction
  std::vector<uint32_t> regions_;  // by instruction
  std::vector<bool> closed_;       // by region
  std::vector<OpenConstruct> open_;
};

}  // namespace

std::string verify(const Module& module) {
  for (const Function& function : module.functions) {
    if (function.body.instructions.empty()) continue;
    if (std::string fault = FunctionVerifier(module, function).verify(); !fault.empty()) return fault;
  }
  return {};
}

}  // namespace hlslc::ir
