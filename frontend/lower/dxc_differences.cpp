// The part of -Wdxc-differences that the typed tree shows. It marks the places to which the list in docs/language.md
// applies, and the intrinsics in those of docs/vulkan.md and docs/work-graphs.md.

#include <algorithm>
#include <set>

#include "frontend/check/expression.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/lower/module_lowering.h"
#include "ir/reach.h"
#include "support/messages/differences.h"

namespace hlslc::frontend {
namespace {

const Variable* variable_behind(const Expression& place) {
  const Expression& root = *root_of(&place);
  return root.kind == ExpressionKind::Variable ? root.variable : nullptr;
}

bool is_in_shared_memory(const Expression& place) {
  const Variable* variable = variable_behind(place);
  return root_of(&place)->kind == ExpressionKind::BufferElement ||
         (variable && variable->storage == Storage::GroupShared);
}

bool has_bit_fields(const Type* type) {
  return type->is(TypeKind::Struct) &&
         std::ranges::any_of(type->record->fields, [](const Variable* field) { return field->bit_width != 0; });
}

bool has_16_bit_scalars(const Type* whole) {
  const Type* type = whole->without_arrays();
  if (!type->is(TypeKind::Struct)) return type->is_numeric() && bit_width(ir_scalar(type->scalar)) == 16;
  return std::ranges::any_of(type->record->fields,
                             [](const Variable* field) { return has_16_bit_scalars(field->type.type); });
}

class TreeDifferences {
 public:
  explicit TreeDifferences(ModuleLowering& lowering)
      : lowering_(lowering), module_(lowering.module), diagnostics_(module_.compilation.diagnostics) {}

  void visit(const Function& function) {
    const auto& instructions = module_.functions[*function.lowered].body.instructions;
    makes_calls_ = std::ranges::find(instructions, ir::Op::Call, &ir::Instruction::op) != instructions.end();
    if (function.modifiers.has(syntax::Modifier::Precise) && makes_calls_)
      mark(function.location, msg::unlike_dxc_precise_calls);
    if (function.result.qualifiers.is_coherent) mark(function.location, msg::unlike_dxc_coherent_view);
    for (const Variable* parameter : function.parameters) {
      if (parameter->modifiers.has(syntax::Modifier::In) && parameter->modifiers.has(syntax::Modifier::Out))
        mark(parameter->location, msg::unlike_dxc_in_out);
      if (parameter->annotations->find(ir::AttributeKind::MaxRecordsSharedWith))
        mark(parameter->location, msg::unlike_dxc_shared_limit);
      visit(*parameter);
    }
    visit(function.body, false);
  }

  void visit(const Variable& variable) {
    visit(variable.type.type);
    if (variable.modifiers.has(syntax::Modifier::Precise) && makes_calls_)
      mark(variable.location, msg::unlike_dxc_precise_calls);
    if (variable.type.qualifiers.is_coherent && variable.storage != Storage::External)
      mark(variable.location, msg::unlike_dxc_coherent_view);
    if (!variable.initialiser) return;
    if (variable.type->is(ObjectKind::RayQuery) && variable.initialiser->is_place)
      mark(variable.location, msg::unlike_dxc_query_copy);
    visit(*variable.initialiser, false);
  }

  // Whether a function, or one that it calls, reads or writes the global.
  bool uses(const Function& function, const Variable& global) const {
    if (!function.lowered || !global.lowered) return false;
    return std::ranges::any_of(reachable_functions(module_, *function.lowered), [&](uint32_t reached) {
      return std::ranges::count(module_.functions[reached].body.operand_pool, global.lowered) > 0;
    });
  }

 private:
  void mark(SourceRange range, MessageText text) const { diagnostics_.report(range, std::move(text)); }

  void visit(const Type* type) {
    while (type->element.type) type = type->element.type;
    if (!type->is(TypeKind::Struct) || !visited_.insert(type->record).second) return;
    if (type->record->base) visit(type->record->base);
    const std::span<Variable* const> fields = type->record->fields;
    for (const Variable* field : fields) {
      visit(field->type.type);
      if (field->type.qualifiers.is_coherent) mark(field->location, msg::unlike_dxc_coherent_view);
      const auto shares_word = [&](const Variable* other) {
        return other->index == field->index && other->type.type != field->type.type;
      };
      if (field->bit_width && field->type->is(TypeKind::Enum) && std::ranges::any_of(fields, shares_word))
        mark(field->location, msg::unlike_dxc_enum_bit_field);
    }
  }

  void visit(const Statement* statement, bool is_conditional) {
    for (; statement; statement = statement->next) {
      if (statement->kind == StatementKind::Declare) visit(*statement->variable);
      for (const Expression* expression : {statement->expression, statement->step}) {
        if (expression) visit(*expression, is_conditional);
      }
      const bool chooses =
          statement->kind != StatementKind::Block && statement->expression && !statement->expression->is_constant;
      visit(statement->body, is_conditional || chooses);
      visit(statement->other, is_conditional || chooses);
    }
  }

  void visit(const Expression& expression, bool is_conditional) {
    visit(expression.type);
    if (expression.is_coherent) mark(expression.range, msg::unlike_dxc_coherent_view);
    if (expression.is_constant && expression.type->is_numeric() && is_minimum_precision(expression.type->scalar)) {
      if (needs_32_bits(lowering_.evaluate(expression)))
        return mark(expression.range, msg::unlike_dxc_minimum_precision_constant);
    }
    if (MessageText text = difference_of(expression, is_conditional)) mark(expression.range, std::move(text));
    if (expression.kind == ExpressionKind::Call) mark_copied_arguments(expression);
    for (const Expression* operand : expression.operands) {
      if (operand) visit(*operand, is_conditional);
    }
  }

  bool needs_32_bits(ir::Value value) const {
    if (!value) return false;
    const ir::Constant constant = module_.constants[value];
    if (constant.kind != ir::ConstantKind::Scalar)
      return std::ranges::any_of(constant.members, [&](ir::Value member) { return needs_32_bits(member); });
    if (constant.type != ir::kFloat) return false;
    const double number = float_from_bits(ir::Scalar::F32, constant.bits);
    return float_from_bits(ir::Scalar::F16, bits_from_float(ir::Scalar::F16, number)) != number;
  }

  // Copying shows only if the callee can reach the variable in a second way.
  void mark_copied_arguments(const Expression& call) const {
    const Function& callee = *call.function;
    const size_t first = callee.owner ? 1 : 0;
    const auto is_by_place = [&](size_t i) {
      return i < first || callee.parameters[i - first]->passing != Passing::In;
    };
    for (size_t i = first; i < call.operands.size(); ++i) {
      const Variable* variable = variable_behind(*call.operands[i]);
      if (!variable || !is_by_place(i) || callee.parameters[i - first]->passing == Passing::Reference) continue;
      const bool is_static = variable->storage == Storage::Static || variable->storage == Storage::StaticLocal;
      if (!is_static && variable->storage != Storage::Local && variable->storage != Storage::Parameter) continue;
      bool is_aliased = is_static && uses(callee, *variable);
      for (size_t other = 0; other < i; ++other)
        is_aliased = is_aliased || (is_by_place(other) && may_overlap(call.operands[other], call.operands[i]));
      if (is_aliased) mark(call.operands[i]->range, msg::unlike_dxc_argument_copied(module_.text(variable->name)));
    }
  }

  // Whether two places are in one variable, and not in different fields, lanes or elements of it.
  bool may_overlap(const Expression* a, const Expression* b) const {
    if (variable_behind(*a) != variable_behind(*b)) return false;
    const auto steps = [](const Expression* place) {
      std::vector<const Expression*> chain;
      for (; place != root_of(place); place = place->operands[0]) chain.insert(chain.begin(), place);
      return chain;
    };
    const auto are_apart = [&](const Expression& x, const Expression& y) {
      if (x.kind != y.kind) return false;
      if (x.kind == ExpressionKind::Field) return x.variable != y.variable;
      if (x.kind == ExpressionKind::Swizzle)
        return std::ranges::find_first_of(x.lanes.span(), y.lanes.span()) == x.lanes.span().end();
      if (x.kind != ExpressionKind::Index) return false;
      const ir::Value i = lowering_.evaluate(*x.operands[1]);
      const ir::Value j = lowering_.evaluate(*y.operands[1]);
      return i && j && module_.constants[i].bits != module_.constants[j].bits;
    };
    const std::vector<const Expression*> left = steps(a);
    const std::vector<const Expression*> right = steps(b);
    for (size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
      if (are_apart(*left[i], *right[i])) return false;
    }
    return true;
  }

  MessageText difference_of(const Expression& expression, bool is_conditional) const {
    const std::span<const Expression* const> operands = expression.operands;
    switch (expression.kind) {
      case ExpressionKind::Assign:
      case ExpressionKind::Update:
      case ExpressionKind::PostUpdate: return difference_of_store(*operands[0], is_conditional);
      case ExpressionKind::Conditional:
      case ExpressionKind::Select:
        return expression.type->is_resource() && !operands[0]->is_constant ? msg::unlike_dxc_resource_choice()
                                                                           : MessageText{};
      case ExpressionKind::Binary:
        if (expression.op != Operator::LogicalAnd && expression.op != Operator::LogicalOr) return {};
        if (expression.type->is(TypeKind::Matrix)) return msg::unlike_dxc_matrix_logic;
        return operands[0]->is_constant && operands[1]->has_effects ? msg::unlike_dxc_right_side_evaluated()
                                                                    : MessageText{};
      case ExpressionKind::Convert: {
        const auto is_sequence = [](const Type* type) {
          return type->is(TypeKind::Vector) || type->is(TypeKind::Array);
        };
        const Type* from = operands[0]->type;
        const bool flattens = (has_bit_fields(from) && is_sequence(expression.type)) ||
                              (has_bit_fields(expression.type) && is_sequence(from));
        return flattens ? msg::unlike_dxc_bit_field_cast() : MessageText{};
      }
      case ExpressionKind::Intrinsic: return difference_of_intrinsic(expression);
      default: return {};
    }
  }

  MessageText difference_of_store(const Expression& place, bool is_conditional) const {
    if (place.type->is(ObjectKind::RayQuery)) return msg::unlike_dxc_query_copy;
    if (place.type->is_resource() && is_conditional) return msg::unlike_dxc_resource_choice;
    if (place.kind == ExpressionKind::Field && place.variable->modifiers.has(syntax::Modifier::Precise) && makes_calls_)
      return msg::unlike_dxc_precise_calls;
    if (place.kind == ExpressionKind::Swizzle && place.lanes.count > 1 &&
        place.lanes.count < place.operands[0]->type->columns && is_in_shared_memory(place))
      return msg::unlike_dxc_lanes_stored;
    return {};
  }

  MessageText difference_of_intrinsic(const Expression& call) const {
    const Intrinsic& row = *call.intrinsic->row;
    const std::string_view name = row.name;
    if (name == "lit") return msg::unlike_dxc_lit;
    if (name == "msad4") return msg::unlike_dxc_msad4;
    if (name.ends_with("NodeOutputRecords")) return msg::unlike_dxc_records_in_place;
    if (name.ends_with("IncrementOutputCount")) return msg::unlike_dxc_output_count;
    if (name == "IsValid" && call.operands[0]->type->is_of_node()) return msg::unlike_dxc_node_index;
    if (name == "Barrier") return difference_of_barrier(*call.operands[0]);
    if (name == "NonUniformResourceIndex") return msg::unlike_dxc_non_uniform;
    if (name == "countbits" || name == "reversebits" || name == "firstbithigh" || name == "firstbitlow") {
      const uint32_t bits = bit_width(ir_scalar(call.operands[0]->type->scalar));
      return bits == 32 ? MessageText{} : msg::unlike_dxc_bit_width(name, bits);
    }
    if (name == "DispatchMesh" && !is_in_shared_memory(*call.operands.back())) return msg::unlike_dxc_payload_variable;
    if (name.starts_with("Interlocked")) return difference_of_atomic(call, row);
    return row.rule == Rule::RawAccess && row.owners ? difference_of_raw_access(call, name == "Store") : MessageText{};
  }

  MessageText difference_of_barrier(const Expression& memory) const {
    constexpr uint64_t kUavOrNodeOutput = 1 | 8;
    const ir::Value flags = lowering_.evaluate(memory);
    return flags && (module_.constants[flags].bits & kUavOrNodeOutput) ? msg::unlike_dxc_barrier_memory()
                                                                       : MessageText{};
  }

  static MessageText difference_of_atomic(const Expression& call, const Intrinsic& row) {
    if (row.owners && row.name.ends_with("64")) return msg::unlike_dxc_raw_atomic_64;
    if (!row.owners && row.name.ends_with("FloatBitwise")) return msg::unlike_dxc_float_compare_exchange;
    const auto is_converted_float = [](const Expression* argument) {
      return argument->kind == ExpressionKind::Convert && is_float(argument->operands[0]->type->scalar) &&
             is_integer(argument->type->scalar);
    };
    return std::ranges::any_of(call.operands.subspan(row.owners ? 2 : 1), is_converted_float)
               ? msg::unlike_dxc_atomic_float()
               : MessageText{};
  }

  MessageText difference_of_raw_access(const Expression& call, bool stores) const {
    const Type* type = stores ? call.operands.back()->type : call.type;
    const uint32_t size = lowering_.size_of(type);
    const uint32_t padded = ir::LayoutEngine(module_, ir::BufferClass::Storage).layout(lowering_.lower(type)).size;
    if (type->is_aggregate() && padded != size) return msg::unlike_dxc_raw_offsets(size, padded);
    return stores && has_16_bit_scalars(type) ? msg::unlike_dxc_half_word_stored() : MessageText{};
  }

  ModuleLowering& lowering_;
  ir::Module& module_;
  Diagnostics& diagnostics_;
  std::set<const Record*> visited_;
  bool makes_calls_ = false;  // of the function being visited
};

}  // namespace

void ModuleLowering::mark_dxc_differences() {
  TreeDifferences differences(*this);
  for (const Program::External& external : program_.externals) {
    if (external.variable) differences.visit(*external.variable);
    if (!external.block) continue;
    for (const Variable* member : external.block->members) differences.visit(*member);
  }
  for (const Variable* variable : program_.statics) {
    if (!variable->lowered.is_global() || variable->storage != Storage::Static) continue;
    differences.visit(*variable);
    if (!variable->initialiser || module.globals[variable->lowered.index()].initialiser) continue;
    for (const ExportedFunction& exported : program_.exports) {
      if (!differences.uses(*exported.function, *variable)) continue;
      module.compilation.diagnostics.report(exported.function->location,
                                            msg::unlike_dxc_export_initialises(module.text(variable->name)));
    }
  }
  for (const Function* function : functions_) differences.visit(*function);
}

}  // namespace hlslc::frontend
