#include <algorithm>
#include <utility>

#include "ir/builder.h"
#include "ir/passes/bounds.h"
#include "ir/passes/passes.h"
#include "ir/passes/swizzle_views.h"
#include "support/messages/optimise.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

class Inliner {
 public:
  explicit Inliner(Workspace& workspace)
      : module_(workspace.module),
        out_(module_, output_),
        copies_(workspace.copies),
        summaries_(module_.functions.size()),
        locals_(module_.globals.size()),
        is_shared_(module_.globals.size()),
        tracks_calls_(module_.compilation.options.debug.variables) {}

  std::vector<Function*> run() {
    for (const EntryPoint& entry : module_.entry_points) keep(entry.function);
    const size_t entry_count = kept_.size();
    for (uint32_t i = 0; i < module_.functions.size(); ++i) {
      const Function& function = module_.functions[i];
      if ((function.exported || function.is_state_block) && !function.body.instructions.empty()) keep(i);
    }
    for (const uint32_t root : kept_) summarise(root, 0);
    find_shared_globals();
    for (size_t i = 0; i < kept_.size(); ++i)
      expand(kept_[i], i < entry_count || module_.functions[kept_[i]].is_state_block);

    std::vector<Function*> remaining;
    for (uint32_t i = 0; i < module_.functions.size(); ++i) {
      if (summaries_[i].is_kept) {
        remaining.push_back(&module_.functions[i]);
      } else {
        module_.functions[i].body = {};
      }
    }
    return remaining;
  }

 private:
  struct Summary {
    bool is_known = false;
    bool is_kept = false;
    bool needs_entry = false;  // it or a callee has an op that must be in the entry point's own function
    uint32_t size = 0;         // with every call inlined
    uint32_t height = 0;       // of the deepest chain of calls below it
    uint32_t nesting = 0;      // of control flow, with every call inlined
    uint32_t last_walk = 0;
    std::vector<uint32_t> callees;
    std::vector<uint32_t> private_globals;
  };

  void keep(uint32_t index) {
    if (!summaries_[index].is_kept) kept_.push_back(index);
    summaries_[index].is_kept = true;
  }

  const Summary& summarise(uint32_t index, uint32_t depth) {
    Summary& summary = summaries_[index];
    if (summary.is_known) return summary;
    const Body& body = module_.functions[index].body;
    summary.size = static_cast<uint32_t>(body.instructions.size());
    uint32_t nesting = 0;
    for (const Instruction& instruction : body.instructions) {
      if (instruction.op == Op::Call) add_callee(summary, instruction, depth, nesting);
      if (instruction.op == Op::End) --nesting;
      // The fragment interlock must enclose every access to a rasterizer-ordered view, and is placed in the entry
      // point.
      if (has_trait(instruction.op, trait::InEntry) ||
          (instruction.op == Op::Load && is_rasterizer_ordered(module_.types, instruction.type))) {
        summary.needs_entry = true;
      }
      if (has_trait(instruction.op, trait::Opens)) summary.nesting = std::max(summary.nesting, ++nesting);
    }
    for (const Value operand : body.operand_pool) {
      if (!operand.is_global() || module_.globals[operand.index()].space != Space::Private) continue;
      summary.private_globals.push_back(operand.index());
      spell_out_zero(module_.globals[operand.index()]);
      summary.needs_entry |= module_.types.contains_resource(module_.globals[operand.index()].type);
    }
    summary.is_known = true;
    return summary;
  }

  // A static starts as zero, but SPIR-V leaves a variable without an initialiser undefined. Opaque types have no zero.
  void spell_out_zero(Global& global) {
    if (global.initialiser || module_.types[module_.types.without_arrays(global.type)].kind > TypeKind::Struct) return;
    global.initialiser = module_.constants.zero(global.type);
  }

  void add_callee(Summary& summary, const Instruction& call, uint32_t depth, uint32_t nesting) {
    Diagnostics& diagnostics = module_.compilation.diagnostics;
    if (depth + summaries_[call.immediate].height >= limit::kCallDepth) {
      diagnostics.fatal(call.location, msg::calls_too_deep(limit::kCallDepth));
    }
    const Summary& callee = summarise(call.immediate, depth + 1);
    summary.callees.push_back(call.immediate);
    summary.height = std::max(summary.height, callee.height + 1);
    summary.needs_entry |= callee.needs_entry;
    if (may_stay(call.immediate)) return;
    summary.size += callee.size;
    if (summary.size > limit::kInlinedInstructions) report_size(call);
    summary.nesting = std::max(summary.nesting, nesting + callee.nesting);
    // `legalise_exits` enforces the real limit, after constant conditions are folded. This stops early where folding
    // would take too long.
    if (summary.nesting > 8 * limit::kNesting) {
      diagnostics.fatal(call.location, msg::control_flow_too_deep(limit::kNesting));
    }
  }

  [[noreturn]] void report_size(const Instruction& call) const {
    module_.compilation.diagnostics.fatal(
        call.location,
        msg::inlining_too_large(module_.text(module_.functions[call.immediate].name), limit::kInlinedInstructions));
  }

  bool may_stay(uint32_t index) const {
    const Function& function = module_.functions[index];
    if (!function.no_inline || summaries_[index].needs_entry) return false;
    for (const Instruction& instruction : function.body.instructions) {
      if (instruction.op != Op::Parameter) break;
      if (holds_resource(module_.types, instruction.type)) return false;
      // For a parameter that is an array of physical addresses, the validator both requires and rejects an aliasing
      // decoration.
      const Type element = module_.types.without_arrays(instruction.type);
      if (element != instruction.type && module_.types[element].kind == TypeKind::Address) return false;
    }
    return !holds_resource(module_.types, function.result_type);
  }

  // Visits the private globals that a function or its callees use, skipping functions that this walk has seen.
  template <typename Visit>
  void walk_globals(uint32_t index, Visit&& visit) {
    Summary& summary = summaries_[index];
    if (std::exchange(summary.last_walk, walk_) == walk_) return;
    for (const uint32_t global : summary.private_globals) visit(global);
    for (const uint32_t callee : summary.callees) walk_globals(callee, visit);
  }

  void find_shared_globals() {
    ++walk_;
    for (uint32_t i = 0; i < summaries_.size(); ++i) {
      if (!summaries_[i].is_known || !(module_.functions[i].exported || may_stay(i))) continue;
      walk_globals(i, [&](uint32_t global) { is_shared_[global] = true; });
    }
  }

  void localise(uint32_t index) {
    const Global global = module_.globals[index];
    const Declaration& declaration = module_[global.declaration];
    const bool has_resource = module_.types.contains_resource(global.type);
    // A static with attributes stays global, since they may decorate its SPIR-V variable.
    if (locals_[index] || (!has_resource && (is_shared_[index] || !declaration.attributes.empty()))) return;
    out_.location = declaration.location;
    out_.flags = {.relaxed = declaration.shape.minimum_precision};
    out_.decorations = {};
    if (global.declaration) {
      out_.decorations = module_.decorate({}, DecorationKind::Declaration, global.declaration.index);
    }
    locals_[index] = out_.variable(global.type);
    localised_.push_back(index);
    out_.decorations = {};
    if (global.initialiser) out_.store(locals_[index], global.initialiser);
  }

  void expand(uint32_t index, bool is_entry) {
    Body& body = module_.functions[index].body;
    const size_t size = summaries_[index].size;
    output_ = {};
    output_.instructions.reserve(size + size / 8 + 16);
    output_.operand_pool.reserve(2 * size + 16);
    ++walk_;
    if (is_entry) walk_globals(index, [&](uint32_t global) { localise(global); });
    copies_.resize(std::max(copies_.size(), body.instructions.size()));
    copy_range(body, 0, static_cast<uint32_t>(body.instructions.size()), 0, kNowhere);
    body = std::move(output_);
    for (const uint32_t global : localised_) locals_[global] = {};
    localised_.clear();
    views_.clear();
  }

  // `copies_` is a stack with a frame for each call being inlined. `base` is where the current frame starts.
  Value copy_of(Value value, size_t base) const {
    if (value.is_instruction()) return copies_[base + value.index()];
    return value.is_global() && locals_[value.index()] ? locals_[value.index()] : value;
  }

  DecorationList inlined_at(DecorationList list, uint32_t site) {
    return site == kNowhere ? list : module_.decorate(list, DecorationKind::InlinedAt, site);
  }

  // Whether this call is left as a call. SPIR-V's pointer arguments must be whole variables in Function storage.
  bool stays(const Body& body, const Instruction& call, size_t base) const {
    if (!may_stay(call.immediate)) return false;
    return std::all_of(body.operands(call).begin(), body.operands(call).end(), [&](Value operand) {
      const Value argument = copy_of(operand, base);
      return out_.info_of(argument).kind != TypeKind::Pointer || is_op(output_, argument, Op::Parameter) ||
             (is_op(output_, argument, Op::Variable) && !views_.is_shared(argument));
    });
  }

  void copy_range(const Body& body, uint32_t first, uint32_t last, size_t base, uint32_t site) {
    for (uint32_t i = first; i < last; ++i) {
      const Instruction& instruction = body.instructions[i];
      if (instruction.op == Op::Call) {
        if (!stays(body, instruction, base)) {
          const Value result = inline_call(body, instruction, base, site);
          copies_[base + i] = result;
          continue;
        }
        keep(instruction.immediate);
      } else if (instruction.op == Op::CopyIn || instruction.op == Op::CopyLanesIn || instruction.op == Op::CopyOut) {
        copies_[base + i] = pass_argument(body, instruction, base, site);
        continue;
      }
      copies_[base + i] = views_.empty() ? copy_instruction(body, instruction, base, site)
                                         : copy_through_views(body, instruction, base, site);
    }
  }

  Value copy_instruction(const Body& body, const Instruction& instruction, size_t base, uint32_t site) {
    const Value copy = out_.append_copy(body, instruction, [&](Value operand) { return copy_of(operand, base); });
    output_.instructions.back().decorations = inlined_at(instruction.decorations, site);
    return copy;
  }

  // A swizzle of shared memory is passed by reference: its view is loaded before each use and stored back after it.
  Value copy_through_views(const Body& body, const Instruction& instruction, size_t base, uint32_t site) {
    SmallVector<Value, 2> used;
    for (const Value operand : body.operands(instruction)) {
      if (views_.is_shared(copy_of(operand, base))) used.push_back(copy_of(operand, base));
    }
    if (used.empty()) return copy_instruction(body, instruction, base, site);
    out_.adopt(instruction);
    out_.decorations = {};
    if (instruction.op == Op::Access) return views_.lane(used[0], copy_of(body.operand(instruction, 1), base));
    for (const Value view : used) {
      if (instruction.op != Op::Store) views_.fetch(view);
    }
    const Value copy = copy_instruction(body, instruction, base, site);
    for (const Value view : used) {
      if (instruction.op != Op::Load) views_.put_back(view);
    }
    return copy;
  }

  // Lowers copy_in and copy_out. Shared memory is passed by reference, since a copy would miss other invocations'
  // writes during the call and then overwrite them.
  Value pass_argument(const Body& body, const Instruction& instruction, size_t base, uint32_t site) {
    out_.adopt(instruction);
    out_.decorations = inlined_at(instruction.decorations, site);
    const Value argument = copy_of(body.operand(instruction, instruction.op == Op::CopyOut ? 1 : 0), base);
    if (instruction.op == Op::CopyLanesIn)
      return views_.open(module_.types[instruction.type].element, argument, body.operand(instruction, 1));
    if (instruction.op == Op::CopyOut) {
      const Value copy = copy_of(body.operand(instruction, 0), base);
      if (body[body.operand(instruction, 0)].op == Op::CopyLanesIn) {
        views_.close(copy);
      } else if (copy != argument) {
        out_.store(argument, out_.load(copy));
      }
      return {};
    }
    if (views_.is_shared(argument) || is_shared(memory_at(module_, output_, argument))) return argument;
    const Value copy = out_.variable(out_.info_of(argument).element);
    out_.store(copy, out_.load(argument));
    return copy;
  }

  Value inline_call(const Body& caller, const Instruction& call, size_t caller_base, uint32_t caller_site) {
    if (output_.instructions.size() > 2 * size_t{limit::kInlinedInstructions}) report_size(call);
    Function& callee = module_.functions[call.immediate];
    merge_returns(returns_workspace_, callee);
    const Body& body = callee.body;
    const size_t base = caller_base + caller.instructions.size();
    copies_.resize(std::max(copies_.size(), base + body.instructions.size()));
    uint32_t site = kNowhere;
    if (tracks_calls_) {
      site = static_cast<uint32_t>(module_.call_sites.size());
      module_.call_sites.push_back({call.location, inlined_at(call.decorations, caller_site)});
    }
    for (uint32_t i = 0; i < call.operand_count; ++i) {
      copies_[base + i] = copy_of(caller.operand(call, i), caller_base);
      if (tracks_calls_) describe_argument(body.instructions[i], copies_[base + i], site);
    }
    copy_range(body, call.operand_count, static_cast<uint32_t>(body.instructions.size() - 1), base, site);
    return call.type ? copy_of(body.operand(body.instructions.back(), 0), base) : Value{};
  }

  void describe_argument(const Instruction& parameter, Value argument, uint32_t site) {
    if (module_.types[parameter.type].kind == TypeKind::Pointer || holds_resource(module_.types, parameter.type) ||
        !module_.find_decoration(parameter.decorations, DecorationKind::Declaration)) {
      return;
    }
    out_.location = parameter.location;
    out_.flags = {};
    out_.decorations = inlined_at(parameter.decorations, site);
    out_.emit(Op::DebugValue, kVoid, {argument});
  }

  Module& module_;
  Workspace returns_workspace_{module_};
  Body output_;
  Builder out_;
  SwizzleViews views_{out_};
  std::vector<Value>& copies_;
  std::vector<Summary> summaries_;  // by function
  std::vector<uint32_t> kept_;
  std::vector<Value> locals_;    // by global: the variable that stands for it in the function being built
  std::vector<bool> is_shared_;  // by global
  std::vector<uint32_t> localised_;
  uint32_t walk_ = 0;
  const bool tracks_calls_;
};

}  // namespace

std::vector<Function*> inline_calls(Workspace& workspace) { return Inliner(workspace).run(); }

}  // namespace hlslc::ir
