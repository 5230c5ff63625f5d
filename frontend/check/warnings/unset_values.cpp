// Finds reads of values that no write can have reached, scalar by scalar, and `out` parameters that are left unset.

#include "frontend/check/conversion.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/syntax/parser.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

// A bit for each scalar of a variable, or for each variable.
using Bits = uint64_t;
constexpr uint32_t kBitCount = 64;

constexpr Bits low_bits(uint64_t count) { return count >= kBitCount ? ~Bits{0} : (Bits{1} << count) - 1; }

// How a value is used decides how much of it must be set.
enum class Need : uint8_t {
  Nothing,  // an argument, which the function may never read
  Copy,     // as for Some; in a loop, the first pass may copy it only for later passes to use
  Some,     // a lane-wise operation, whose unset lanes may never be looked at
  All,      // an operation that mixes the lanes
  Output,   // all of it leaves the shader
};

// Some scalars of a followed variable.
struct Part {
  uint32_t slot;
  Bits scalars;
  bool is_exact;  // or else it is somewhere among them
};

struct FlowState {
  bool is_reached = true;
  // By slot, the scalars that no path has written.
  SmallVector<Bits, 8> unset;
  // The `out` parameters that one branch left unset, with no later branch to write them. This is DXC's rule.
  Bits skipped = 0;

  void join(const FlowState& other) {
    if (!other.is_reached) return;
    if (!is_reached) {
      *this = other;
      return;
    }
    for (size_t slot = 0; slot < unset.size(); ++slot) unset[slot] &= other.unset[slot];
    skipped |= other.skipped;
  }
};

uint64_t first_scalar_of(const Variable& field) {
  const Record& holder = *field.holder;
  uint64_t offset = holder.base ? leaf_count(holder.base) : 0;
  for (size_t i = 0; holder.fields[i] != &field; ++i) offset += leaf_count(holder.fields[i]->type.type);
  return offset;
}

// As in `.colour.w`, for one scalar of a value of this type.
std::string path_to_scalar(const Context& context, const Type* type, uint64_t scalar, Bits unset) {
  const uint64_t count = leaf_count(type);
  if ((unset & low_bits(count)) == low_bits(count)) return {};
  if (type->is(TypeKind::Vector)) return std::string(".") + "xyzw"[scalar];
  if (!type->is(TypeKind::Struct)) return {};
  for (const Variable* field : type->record->fields) {
    const uint64_t first = first_scalar_of(*field);
    if (scalar < first || scalar >= first + leaf_count(field->type.type)) continue;
    return format_text(".{}{}", context.text(field->name),
                       path_to_scalar(context, field->type.type, scalar - first, unset >> first));
  }
  return {};
}

class UnsetValues {
 public:
  UnsetValues(Context& context, bool is_entry_point) : context_(context), is_entry_point_(is_entry_point) {}

  void follow(const Variable* variable) {
    if (variables_.size() == kBitCount) return;
    if (is_scalar_output(*variable)) scalar_outputs_ |= Bits{1} << variables_.size();
    variables_.push_back(variable);
    state_.unset.push_back(low_bits(leaf_count(variable->type.type)));
  }

  static bool is_scalar_output(const Variable& variable) {
    return variable.passing == Passing::Out &&
           (variable.type->is(TypeKind::Scalar) || variable.type->is(TypeKind::Enum));
  }

  void run(const Statement* body, SourceLocation end) {
    if (variables_.empty()) return;
    walk(body);
    leave_function(end);
    for (Finding& finding : findings_) warn(context_, finding.range, std::move(finding.message));
  }

 private:
  struct Finding {
    uint32_t slot;
    bool is_sure_in_loop;  // it happens on the first pass, before any write
    SourceRange range;
    MessageText message;
  };

  std::optional<Part> part_of(const Expression* place) {
    if (place->kind == ExpressionKind::Variable) {
      const auto slot = static_cast<uint32_t>(std::ranges::find(variables_, place->variable) - variables_.begin());
      if (slot == variables_.size()) return std::nullopt;
      return Part{slot, low_bits(leaf_count(place->type)), leaf_count(place->type) <= kBitCount};
    }
    std::optional<Part> part = part_of(place->operands[0]);
    if (!part || !part->is_exact || !part->scalars) return part;
    const int first = std::countr_zero(part->scalars);
    const uint64_t count = leaf_count(place->type);
    const ExpressionKind inner = place->operands[0]->kind;
    if (inner == ExpressionKind::Swizzle || inner == ExpressionKind::MatrixCells)
      return Part{part->slot, part->scalars, false};
    if (place->kind == ExpressionKind::Swizzle || place->kind == ExpressionKind::MatrixCells) {
      part->scalars = 0;
      for (const uint8_t lane : place->lanes.span())
        part->scalars |= Bits{1} << (first + lane / 4 * place->operands[0]->type->columns + lane % 4);
      return part;
    }
    uint64_t offset = place->kind == ExpressionKind::Field ? first_scalar_of(*place->variable) : 0;
    if (place->kind == ExpressionKind::Index) {
      const std::optional<int64_t> index = evaluate_integer(context_, place->operands[1]);
      if (!index || *index < 0 || *index >= kBitCount) return Part{part->slot, part->scalars, false};
      offset = static_cast<uint64_t>(*index) * count;
    }
    part->scalars &= first + offset < kBitCount ? low_bits(count) << (first + offset) : 0;
    return part;
  }

  static bool is_part(const Expression* value) {
    return value->kind >= ExpressionKind::Field && value->kind <= ExpressionKind::Index;
  }

  // Evaluates the place's indices, and gives its part if it is of a followed variable.
  std::optional<Part> locate(const Expression* place) {
    const Expression* root = place;
    for (; is_part(root); root = root->operands[0]) {
      if (root->kind == ExpressionKind::Index) use(root->operands[1], Need::All);
    }
    if (root->kind == ExpressionKind::Variable) return part_of(place);
    // FXC lets a cast or constructor of places be written to.
    const bool is_made_of_places =
        root->is_place && (root->kind == ExpressionKind::Convert || root->kind == ExpressionKind::Gather);
    if (!is_made_of_places) use(root, Need::Nothing);
    for (size_t i = 0; is_made_of_places && i < root->operands.size(); ++i) write(locate(root->operands[i]));
    return std::nullopt;
  }

  void write(std::optional<Part> part, bool gives_value = true) {
    if (!part) return;
    const Bits slot = Bits{1} << part->slot;
    state_.unset[part->slot] &= ~part->scalars;
    state_.skipped &= ~slot;
    written_ |= slot;
    if (gives_value) written_in_loop_ |= slot;
  }

  void read(std::optional<Part> part, Need need, SourceRange range) {
    if (!part || !state_.is_reached) return;
    const Variable& variable = *variables_[part->slot];
    const Bits unset = state_.unset[part->slot] & part->scalars;
    const bool is_scalar_parameter = scalar_outputs_ >> part->slot & 1;
    if (!unset || (need == Need::Nothing && !is_scalar_parameter)) return;
    if (unset != part->scalars && (need <= Need::Some || !part->is_exact)) return;
    std::string name(context_.text(variable.name));
    if (part->is_exact)
      name += path_to_scalar(context_, variable.type.type, std::countr_zero(unset), state_.unset[part->slot]);
    const auto& row = is_scalar_parameter    ? msg::output_read_unset
                      : need == Need::Output ? msg::stage_output_unset
                                             : msg::uninitialised_read;
    add_finding(part->slot, range, row(name), need != Need::Copy);
  }

  void add_finding(uint32_t slot, SourceRange range, MessageText message, bool matters_at_once = true) {
    if (is_in_constant_switch_) return;
    if (std::exchange(reported_, reported_ | Bits{1} << slot) >> slot & 1) return;
    const bool is_sure = matters_at_once && branches_in_loop_ == 0 && !(scalar_outputs_ >> slot & 1);
    findings_.push_back({slot, is_sure, range, std::move(message)});
  }

  void use(const Expression* value, Need need) {
    // A long sum leans left, and is walked without recursion.
    SmallVector<const Expression*> chain;
    for (; value->kind == ExpressionKind::Binary || value->kind == ExpressionKind::Convert ||
           value->kind == ExpressionKind::Unary || value->kind == ExpressionKind::ShortCircuit ||
           value->kind == ExpressionKind::Sequence;
         value = value->operands[0]) {
      if (value->is_constant) break;
      // `(void)x` reads nothing.
      if (value->type->is(TypeKind::Void) && !value->has_effects) return;
      chain.push_back(value);
      const bool keeps_all = value->kind == ExpressionKind::Convert && value->type == value->operands[0]->type;
      if (!keeps_all)
        need = value->type->is(TypeKind::Void) || value->kind == ExpressionKind::Sequence ? Need::Nothing : Need::Some;
    }
    if (!value->is_constant) use_operand(value, need);
    for (; !chain.empty(); chain.pop_back()) {
      const Expression* link = chain.back();
      if (link->kind == ExpressionKind::ShortCircuit) {
        if (known_truth(context_, link->operands[0]) != (link->op == Operator::LogicalOr))
          branch_on_value(link->operands[1], nullptr);
      } else if (link->operands.size() > 1) {
        use(link->operands[1], link->kind == ExpressionKind::Sequence ? Need::Nothing : Need::Some);
      }
    }
  }

  // Nothing is asked of values that are chosen between, since the choice may avoid the unset one.
  void branch_on_value(const Expression* first, const Expression* second) {
    branch([&] { use(first, Need::Nothing); },
           [&] {
             if (second) use(second, Need::Nothing);
           });
  }

  void use_operand(const Expression* value, Need need) {
    const auto operands = value->operands;
    if (value->kind == ExpressionKind::Variable || is_part(value)) {
      // A struct or array is often copied with nothing in it yet.
      const bool is_whole_copy = need <= Need::Some && value->type->is_aggregate();
      // DXC does not follow a scalar parameter through a swizzle.
      if (value->kind == ExpressionKind::Swizzle && value->operands[0]->type->is(TypeKind::Scalar))
        return write(locate(value));
      return read(locate(value), is_whole_copy ? Need::Nothing : need, value->range);
    }
    switch (value->kind) {
      case ExpressionKind::Assign: use(operands[1], Need::Copy); return write(locate(operands[0]));
      case ExpressionKind::Update:
      case ExpressionKind::PostUpdate: {
        use(operands[1], Need::Some);
        const std::optional<Part> part = locate(operands[0]);
        read(part, Need::Some, operands[0]->range);
        return write(part, false);
      }
      case ExpressionKind::Conditional:
      case ExpressionKind::Select:
        use(operands[0], Need::Some);
        if (const std::optional<bool> known = known_truth(context_, operands[0]))
          return use(operands[*known ? 1 : 2], Need::Nothing);
        return branch_on_value(operands[1], operands[2]);
      case ExpressionKind::Call:
      case ExpressionKind::Intrinsic: return call(value);
      default:
        for (const Expression* operand : operands) {
          const bool is_gathered = value->kind == ExpressionKind::Gather;
          use(operand, !is_gathered ? Need::Some : need <= Need::Some ? Need::Nothing : need);
        }
    }
  }

  void call(const Expression* call) {
    const bool is_intrinsic = call->kind == ExpressionKind::Intrinsic;
    const size_t first_argument = !is_intrinsic && call->function->owner ? 1 : 0;
    Need need = Need::Nothing;
    if (is_intrinsic) {
      const ir::Op op = call->intrinsic->row->lowering.op;
      need =
          ir::has_trait(op, ir::trait::Arithmetic) && !ir::has_trait(op, ir::trait::PerLane) ? Need::All : Need::Some;
    }
    SmallVector<Part, 4> results;
    for (size_t i = 0; i < call->operands.size(); ++i) {
      const Expression* operand = call->operands[i];
      const Passing passing = is_intrinsic         ? call->intrinsic->parameters[i].passing
                              : i < first_argument ? Passing::Reference
                                                   : call->function->parameters[i - first_argument]->passing;
      if (passing == Passing::In) {
        use(operand, need);
      } else if (const std::optional<Part> part = locate(operand)) {
        if (passing == Passing::InOut) read(part, Need::Nothing, operand->range);
        results.push_back(*part);
      }
    }
    for (const Part& part : results) write(part);
  }

  template <typename First, typename Second>
  void branch(First first, Second second) {
    const Bits inherited = std::exchange(state_.skipped, 0);
    const Bits written_before = std::exchange(written_, 0);
    const uint32_t jumps_before = jump_count_;
    const uint32_t branches_before = branches_in_loop_;
    branches_in_loop_ += loop_depth_ > 0;
    FlowState other = state_;
    first();
    std::swap(state_, other);
    second();
    for (size_t slot = 0; slot < variables_.size() && state_.is_reached && other.is_reached; ++slot) {
      if (state_.unset[slot] != other.unset[slot]) state_.skipped |= scalar_outputs_ & Bits{1} << slot;
    }
    state_.join(other);
    if (jump_count_ == jumps_before) {
      state_.skipped |= inherited & ~written_;
      branches_in_loop_ = branches_before;
    }
    written_ |= written_before;
  }

  void walk_if(const Statement& statement) {
    use(statement.expression, Need::All);
    if (const std::optional<bool> known = known_truth(context_, statement.expression))
      return walk(*known ? statement.body : statement.other);
    const Override nested(is_conditional_, true);
    branch([&] { walk(statement.body); }, [&] { walk(statement.other); });
  }

  void walk_switch(const Statement& statement) {
    use(statement.expression, Need::All);
    state_.skipped = 0;
    const FlowState entry = state_;
    FlowState exits = entry;
    const Override breaks(breaks_, &exits);
    const Override nested(is_conditional_, true);
    const Override constant(is_in_constant_switch_, is_in_constant_switch_ || statement.expression->is_constant);
    branches_in_loop_ += loop_depth_ > 0;
    state_.is_reached = false;
    for (const Statement* item = statement.body; item; item = item->next) {
      if (item->kind == StatementKind::Case) state_.join(entry);
      walk_one(*item);
    }
    state_.join(exits);
    state_.skipped = 0;
  }

  // The body is walked once. Its findings then stand only if no later pass could have set the variable.
  void walk_loop(const Statement& statement) {
    if (statement.kind == StatementKind::Loop && statement.expression &&
        known_truth(context_, statement.expression) == false)
      return;
    const size_t first_finding = findings_.size();
    if (loop_depth_ == 0) written_in_loop_ = branches_in_loop_ = 0;
    branches_in_loop_ += loop_depth_++ > 0;
    state_.skipped = 0;
    if (statement.kind == StatementKind::Loop && statement.expression) use(statement.expression, Need::All);
    FlowState exits = state_;
    // These are left only by a jump, or after their body.
    if (statement.kind == StatementKind::DoLoop || !statement.expression || statement.expression->is_constant)
      exits.is_reached = false;
    FlowState restarts{false};
    const Override breaks(breaks_, &exits);
    const Override continues(continues_, &restarts);
    walk(statement.body);
    state_.join(restarts);
    if (statement.step) use(statement.step, Need::Nothing);
    if (statement.kind == StatementKind::DoLoop) use(statement.expression, Need::All);
    const FlowState last_pass = state_;
    state_.is_reached &= statement.expression && known_truth(context_, statement.expression) != true;
    state_.join(exits);
    if (state_.is_reached) state_.join(last_pass);
    state_.skipped = 0;
    if (--loop_depth_ > 0) return;
    branches_in_loop_ = 0;
    const auto may_be_set = [&](const Finding& finding) {
      return !finding.is_sure_in_loop && written_in_loop_ >> finding.slot & 1;
    };
    findings_.erase(
        std::remove_if(findings_.begin() + static_cast<ptrdiff_t>(first_finding), findings_.end(), may_be_set),
        findings_.end());
  }

  // An early return often follows a discard or a culled vertex, whose outputs do not matter.
  bool checks_outputs() const { return is_entry_point_ && !is_conditional_; }

  void leave_function(SourceLocation location) {
    for (uint32_t slot = 0; slot < variables_.size() && state_.is_reached; ++slot) {
      const Variable& variable = *variables_[slot];
      if (variable.passing != Passing::Out) continue;
      if (!is_scalar_output(variable)) {
        const uint64_t count = leaf_count(variable.type.type);
        if (checks_outputs()) read(Part{slot, low_bits(count), count <= kBitCount}, Need::Output, location);
      } else if (state_.unset[slot] || state_.skipped >> slot & 1) {
        add_finding(slot, location,
                    msg::output_not_written(context_.text(variable.name), state_.unset[slot] ? "has" : "may have"));
      }
    }
  }

  void jump(FlowState* target) {
    if (target) target->join(state_);
    state_.is_reached = false;
    ++jump_count_;
  }

  void walk(const Statement* first) {
    for (; first; first = first->next) walk_one(*first);
  }

  void walk_one(const Statement& statement) {
    switch (statement.kind) {
      case StatementKind::Block: return walk(statement.body);
      case StatementKind::Expression: return use(statement.expression, Need::Nothing);
      case StatementKind::Declare:
        if (statement.variable->initialiser) use(statement.variable->initialiser, Need::Copy);
        return;
      case StatementKind::If: return walk_if(statement);
      case StatementKind::Switch: return walk_switch(statement);
      case StatementKind::Loop:
      case StatementKind::DoLoop: return walk_loop(statement);
      case StatementKind::Break: return jump(breaks_);
      case StatementKind::Continue: return jump(continues_);
      case StatementKind::Return:
        if (statement.expression)
          use(statement.expression, checks_outputs() ? Need::Output : is_entry_point_ ? Need::Nothing : Need::Some);
        leave_function(statement.location);
        return jump(nullptr);
      case StatementKind::Discard:
      case StatementKind::Case: return;
    }
  }

  Context& context_;
  bool is_entry_point_;
  SmallVector<const Variable*, 8> variables_;  // by slot
  Bits scalar_outputs_ = 0;
  FlowState state_;
  FlowState* breaks_ = nullptr;
  FlowState* continues_ = nullptr;
  std::vector<Finding> findings_;
  Bits reported_ = 0;
  Bits written_ = 0;          // in the innermost branch
  Bits written_in_loop_ = 0;  // in the outermost loop, other than by an update
  uint32_t loop_depth_ = 0;
  uint32_t branches_in_loop_ = 0;  // that may have kept the first pass from getting here
  uint32_t jump_count_ = 0;
  bool is_conditional_ = false;
  bool is_in_constant_switch_ = false;
};

void find_unset_values(Context& context, const Statement* body, std::span<Variable* const> locals, SourceLocation end,
                       bool gives_advice) {
  const Function& function = *context.at.function;
  const bool is_entry_point = context.text(function.name) == context.options.entry_point && !function.owner &&
                              context.options.profile.stage < Stage::Compute;
  UnsetValues flow(context, is_entry_point);
  for (const Variable* parameter : function.parameters) {
    if (parameter->passing != Passing::Out || !parameter->name) continue;
    if (parameter->annotations->find(ir::AttributeKind::MaybeUnused)) continue;
    if (UnsetValues::is_scalar_output(*parameter) || (gives_advice && is_plain_data(parameter->type.type)))
      flow.follow(parameter);
  }
  for (const Variable* local : locals) {
    if (gives_advice && !local->initialiser && local->first_use && is_plain_data(local->type.type)) flow.follow(local);
  }
  flow.run(body, end);
}

}  // namespace

// Advice about code that the shader never calls would be noise.
void warn_of_unset_values(Context& context, const Statement* body, std::span<Variable* const> locals,
                          SourceLocation end) {
  const Function& function = *context.at.function;
  if (function.instantiation) return;
  if (!context.parser.awaits_more_parts())
    return find_unset_values(context, body, locals, end, context.parser.may_be_called(function.name));
  for (const bool is_called : {true, false}) {
    ConditionalReports conditional{function.name, is_called};
    const Diagnostics::Recording recording(context.diagnostics, conditional.reports);
    find_unset_values(context, body, locals, end, is_called);
    if (!conditional.reports.empty()) context.conditional_reports.push_back(std::move(conditional));
  }
}

}  // namespace hlslc::frontend
