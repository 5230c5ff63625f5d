#include <algorithm>

#include "frontend/check/context.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/lower/function_lowering.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

// Whether a loop's step or test can be duplicated at each `continue`. A call cannot: it may contain wave operations,
// and the lanes must reconverge before those.
bool is_repeatable(const Expression* expression, int depth = 0) {
  constexpr int kDeepest = 8;
  if (!expression) return true;
  if (depth > kDeepest || expression->kind == ExpressionKind::Call || expression->kind == ExpressionKind::Intrinsic)
    return false;
  return std::all_of(expression->operands.begin(), expression->operands.end(),
                     [&](const Expression* operand) { return is_repeatable(operand, depth + 1); });
}

bool ends_in_continue(const Statement* item) {
  while (item && item->next) item = item->next;
  if (item && item->kind == StatementKind::Block) return ends_in_continue(item->body);
  return item && item->kind == StatementKind::Continue;
}

}  // namespace

void FunctionLowering::lower_function(Function& function, const ir::Function& lowered) {
  function_ = &function;
  scope_ = lowered.declaration;
  builder_.location = function.location;
  if (module_.compilation.options.debug.variables)
    builder_.decorations = module_.decorate({}, ir::DecorationKind::Scope, scope_.index);
  SmallVector<Value> values;
  for (size_t i = 0; i < lowered.parameters.size(); ++i) {
    const bool is_pointer =
        (function.owner && i == 0) || function.parameters[i - (function.owner ? 1 : 0)]->passing != Passing::In;
    const ir::Type type = module_[lowered.parameters[i]].type;
    const Override decorations(
        builder_.decorations,
        module_.decorate(builder_.decorations, ir::DecorationKind::Declaration, lowered.parameters[i].index));
    values.push_back(builder_.emit(Op::Parameter, is_pointer ? module_.types.pointer(type) : type));
  }
  size_t next = 0;
  if (function.owner) this_ = values[next++];
  for (Variable* parameter : function.parameters) {
    if (parameter->passing == Passing::In) {
      bind(*parameter, lowered.parameters[next], values[next]);
    } else {
      parameter->lowered = values[next];
    }
    ++next;
  }
  lower_statements(function.body->body);
  if (builder_.is_terminated()) return;
  const Value nothing = lowered.result_type ? constants_.undefined(lowered.result_type) : Value{};
  builder_.emit(Op::Return, ir::kVoid, std::span(&nothing, nothing ? 1 : 0));
}

void FunctionLowering::lower_specialisation(Function& function, std::span<const Expression* const> uniform_arguments) {
  builder_.location = function.location;
  SmallVector<Value> arguments;
  for (size_t i = 0; i < uniform_arguments.size(); ++i) {
    const Variable& parameter = *function.parameters[i];
    const ir::Type type = lowering_.lower(parameter.type.type);
    arguments.push_back(
        uniform_arguments[i]
            ? Value{}
            : builder_.emit(Op::Parameter, parameter.passing == Passing::In ? type : module_.types.pointer(type)));
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (uniform_arguments[i]) arguments[i] = value_of(*uniform_arguments[i]);
  }
  const ir::Type type = lowering_.lower(function.result.type);
  const Value result = builder_.emit(Op::Call, type, arguments, lowering_.index_of(function));
  builder_.emit(Op::Return, ir::kVoid, std::span(&result, type ? 1 : 0));
}

void FunctionLowering::lower_initialiser(Variable& variable) {
  builder_.location = variable.location;
  const Value value = variable.block ? builder_.load(uniform_pointer(variable)) : value_of(*variable.initialiser);
  store(variable_place(variable), value);
  builder_.emit(Op::Return, ir::kVoid);
}

void FunctionLowering::lower_states(std::span<const StateEntry> entries, ir::DeclarationId declaration) {
  const ir::DecorationList decorations = module_.decorate({}, ir::DecorationKind::Declaration, declaration.index);
  for (const StateEntry& entry : entries) {
    SmallVector<Value> operands{entry.index ? value_of(*entry.index) : Value{}};
    for (const Expression* argument : entry.arguments) operands.push_back(value_of(*argument));
    builder_.location = entry.name.location;
    const Override decorated(builder_.decorations, decorations);
    builder_.emit(Op::State, ir::kVoid, operands, entry.name.symbol.index);
  }
  builder_.emit(Op::Return, ir::kVoid);
}

ir::DeclarationId FunctionLowering::declare_local(const Variable& variable) {
  ir::Declaration declaration = lowering_.describe(variable, ir::DeclarationKind::Local);
  declaration.parent = scope_;
  return module_.add_declaration(declaration);
}

void FunctionLowering::allocate(Variable& variable, ir::DeclarationId declaration) {
  const Override decorations(
      builder_.decorations, module_.decorate(builder_.decorations, ir::DecorationKind::Declaration, declaration.index));
  builder_.location = variable.location;
  set_precision(variable.type->without_arrays());
  variable.lowered = builder_.variable(lowering_.lower(variable.type.type));
}

// A variable that is never written after its initialiser needs no memory, and is bound to that value.
void FunctionLowering::bind(Variable& variable, ir::DeclarationId declaration, Value value) {
  const bool needs_memory = variable.is_written || variable.needs_memory ||
                            variable.modifiers.has(syntax::Modifier::Precise) ||
                            module_.compilation.options.debug.variables;
  if (needs_memory) {
    if (!variable.lowered) allocate(variable, declaration);
    Place place{Place::Root::Pointer, variable.lowered};
    place.is_precise = variable.modifiers.has(syntax::Modifier::Precise);
    builder_.location = variable.location;
    return store(place, value);
  }
  variable.lowered = value;
  if (!value.is_instruction() || builder_.body[value].decorations) return;
  builder_.body[value].decorations = module_.decorate({}, ir::DecorationKind::Declaration, declaration.index);
}

void FunctionLowering::lower_local(Variable& variable) {
  if (variable.storage == Storage::StaticLocal) return lower_static_local(variable);
  if (variable.constant && !module_.compilation.options.debug.variables) return;
  const Expression* initialiser = variable.initialiser;
  const ir::DeclarationId declaration = variable.lowered ? ir::DeclarationId{} : declare_local(variable);
  if (!variable.lowered && (!initialiser || variable.needs_memory || variable.is_written))
    allocate(variable, declaration);
  if (initialiser) bind(variable, declaration, with_precise_fields(value_of(*initialiser), variable.type.type));
}

// Unless it is a constant, the initialiser runs the first time that control reaches it.
void FunctionLowering::lower_static_local(Variable& variable) {
  if (!variable.initialiser || variable.constant || module_.globals[lowering_.global_of(variable).index()].initialiser)
    return;
  const Value is_set = module_.add_global(ir::Space::Private, ir::kBool, {}, constants_.boolean(false));
  const Value branch = builder_.begin_if(builder_.load(is_set));
  builder_.begin_else(branch);
  const Value value = value_of(*variable.initialiser);
  store(variable_place(variable), value);
  builder_.store(is_set, constants_.boolean(true));
  builder_.end(branch);
}

void FunctionLowering::lower_statements(const Statement* first) {
  for (const Statement* item = first; item && item->kind != StatementKind::Case && !builder_.is_terminated();
       item = item->next) {
    lower_statement(*item);
  }
}

void FunctionLowering::lower_statement(const Statement& statement) {
  builder_.location = statement.location;
  switch (statement.kind) {
    case StatementKind::Block: return lower_block(statement);
    case StatementKind::Expression:
      if (statement.expression->is_place) {
        place_of(*statement.expression);
      } else {
        value_of(*statement.expression);
      }
      return;
    case StatementKind::Declare: return lower_local(*statement.variable);
    case StatementKind::If: return lower_if(statement);
    case StatementKind::Switch: return lower_switch(statement);
    case StatementKind::Loop:
    case StatementKind::DoLoop: return lower_loop(statement);
    case StatementKind::Break: builder_.emit(Op::Exit, ir::kVoid, {targets_.breakable}); return;
    case StatementKind::Continue: return lower_continue();
    case StatementKind::Return: return lower_return(statement);
    case StatementKind::Discard: return emit_discard(builder_);
    case StatementKind::Case: return;
  }
}

void FunctionLowering::lower_block(const Statement& block, bool ends_iteration) {
  const auto lower_body = [&] { ends_iteration ? lower_end_of_iteration(block.body) : lower_statements(block.body); };
  if (!module_.compilation.options.debug.variables) return lower_body();
  const Override scope(scope_, module_.add_declaration(
                                   {.kind = ir::DeclarationKind::Scope, .location = block.location, .parent = scope_}));
  const Override decorations(builder_.decorations, module_.decorate({}, ir::DecorationKind::Scope, scope_.index));
  lower_body();
}

void FunctionLowering::lower_if(const Statement& statement) {
  const Value condition = value_of(*statement.expression);
  if (condition.is_constant()) return lower_statements(constants_[condition].bits ? statement.body : statement.other);
  builder_.location = statement.location;
  const Value branch = builder_.begin_if(condition, ir::control_hint(statement.hint));
  lower_statements(statement.body);
  // If the first arm always jumps away, the second is placed after the if, where its values dominate later code.
  const bool has_left = builder_.is_terminated() && builder_.body.instructions.back().op != Op::Continue;
  builder_.begin_else(branch);
  if (!has_left) lower_statements(statement.other);
  builder_.end(branch);
  if (has_left) lower_statements(statement.other);
}

// Lowers the statements that end a loop's iteration. Here `continue` needs no jump, since the code after `if (...)
// continue;` can become its else arm. Plain ifs unroll without a switch and can become selects.
void FunctionLowering::lower_end_of_iteration(const Statement* first) {
  constexpr uint32_t kMostGuards = 8;
  for (const Statement* item = first; item && !builder_.is_terminated(); item = item->next) {
    if (item->kind == StatementKind::Continue) return;
    if (item->kind == StatementKind::Block && !item->next) return lower_block(*item, true);
    if (item->kind == StatementKind::If &&
        (!item->next || (ends_in_continue(item->body) && ++targets_.guards <= kMostGuards))) {
      return lower_last_if(*item);
    }
    lower_statement(*item);
  }
}

// An if that is the last statement of an iteration, or whose first arm ends the iteration.
void FunctionLowering::lower_last_if(const Statement& statement) {
  const auto lower_other_arm = [&] {
    if (!statement.next) return lower_end_of_iteration(statement.other);
    lower_statements(statement.other);
    lower_end_of_iteration(statement.next);
  };
  builder_.location = statement.location;
  const Value condition = value_of(*statement.expression);
  if (condition.is_constant())
    return constants_[condition].bits ? lower_end_of_iteration(statement.body) : lower_other_arm();
  builder_.location = statement.location;
  const Value branch = builder_.begin_if(condition, ir::control_hint(statement.hint));
  lower_end_of_iteration(statement.body);
  builder_.begin_else(branch);
  lower_other_arm();
  builder_.end(branch);
}

void FunctionLowering::lower_switch(const Statement& statement) {
  const Value selector = value_of(*statement.expression);
  // A variable declared under one label is in scope under the next.
  for (const Statement* item = statement.body; item; item = item->next) {
    if (item->kind != StatementKind::Declare || item->variable->storage != Storage::Local) continue;
    item->variable->needs_memory = true;
    allocate(*item->variable, declare_local(*item->variable));
  }
  builder_.location = statement.location;
  const Override breakable(targets_.breakable, builder_.emit(Op::Switch, ir::kVoid, {selector},
                                                             static_cast<uint32_t>(ir::control_hint(statement.hint))));
  bool has_default = false;
  bool has_case = false;
  for (const Statement* item = statement.body; item;) {
    if (item->kind != StatementKind::Case) {
      item = item->next;
      continue;
    }
    SmallVector<Value> labels;
    bool is_default = false;
    for (; item && item->kind == StatementKind::Case; item = item->next) {
      if (item->expression) labels.push_back(item->expression->constant);
      is_default = is_default || !item->expression;
    }
    if (std::exchange(has_case, true) && !builder_.is_terminated()) builder_.emit(Op::Fallthrough, ir::kVoid);
    builder_.emit(Op::Case, ir::kVoid, labels, is_default);
    has_default = has_default || is_default;
    lower_statements(item);
  }
  if (!has_default) {
    if (has_case && !builder_.is_terminated()) builder_.emit(Op::Exit, ir::kVoid, {targets_.breakable});
    builder_.emit(Op::Case, ir::kVoid, {}, 1);
  }
  builder_.end(targets_.breakable);
}

void FunctionLowering::exit_unless(const Expression& condition, Value construct) {
  const Value holds = value_of(condition);
  if (holds.is_constant()) {
    if (!constants_[holds].bits) builder_.emit(Op::Exit, ir::kVoid, {construct});
    return;
  }
  const Value branch = builder_.begin_if(holds);
  builder_.begin_else(branch);
  builder_.emit(Op::Exit, ir::kVoid, {construct});
  builder_.end(branch);
}

void FunctionLowering::count_down(Value remaining, Value loop) {
  const Value count = builder_.load(remaining);
  const Value branch = builder_.begin_if(builder_.compare(Op::NotEqual, count, constants_.uint32(0)));
  builder_.begin_else(branch);
  builder_.emit(Op::Exit, ir::kVoid, {loop});
  builder_.end(branch);
  builder_.store(remaining, builder_.binary(Op::Subtract, count, constants_.uint32(1)));
}

void FunctionLowering::lower_loop(const Statement& statement) {
  if (statement.most_iterations) builder_.flags.relaxed = false;
  const Value remaining = statement.most_iterations ? builder_.variable(ir::kUint) : Value{};
  if (remaining) builder_.store(remaining, value_of(*statement.most_iterations));
  builder_.location = statement.location;
  const Value loop = builder_.emit(Op::Loop, ir::kVoid, {}, statement.hint);
  if (remaining) count_down(remaining, loop);
  const Override targets(targets_, {loop, loop, {}, &statement});
  const bool tests_first = statement.kind == StatementKind::Loop;
  if (tests_first && statement.expression) exit_unless(*statement.expression, loop);
  if (statement.has_continue && !builder_.is_terminated() &&
      !is_repeatable(tests_first ? statement.step : statement.expression)) {
    targets_.body_block = builder_.emit(Op::Block, ir::kVoid);
  }
  statement.has_continue ? lower_end_of_iteration(statement.body) : lower_statements(statement.body);
  if (targets_.body_block) builder_.end(targets_.body_block);
  if (!builder_.is_terminated()) lower_loop_tail();
  builder_.end(loop);
}

void FunctionLowering::lower_continue() {
  if (!targets_.body_block) return lower_loop_tail();
  builder_.emit(Op::Exit, ir::kVoid, {targets_.body_block});
}

void FunctionLowering::lower_loop_tail() {
  const Statement& loop = *targets_.loop_statement;
  if (loop.step) value_of(*loop.step);
  if (loop.kind == StatementKind::DoLoop && loop.expression) exit_unless(*loop.expression, targets_.loop);
  if (!builder_.is_terminated()) builder_.emit(Op::Continue, ir::kVoid, {targets_.loop});
}

void FunctionLowering::lower_return(const Statement& statement) {
  Value value = statement.expression ? value_of(*statement.expression) : Value{};
  builder_.location = statement.location;
  if (function_->result->is(TypeKind::Void)) {
    builder_.emit(Op::Return, ir::kVoid);
    return;
  }
  if (function_->modifiers.has(syntax::Modifier::Precise)) value = builder_.unary(Op::Precise, value);
  builder_.emit(Op::Return, ir::kVoid, {with_precise_fields(value, function_->result.type)});
}

}  // namespace hlslc::frontend
