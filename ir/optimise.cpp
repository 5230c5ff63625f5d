#include "ir/optimise.h"

#include <algorithm>

#include "ir/passes/bounds.h"
#include "ir/passes/passes.h"

namespace hlslc::ir {
namespace {

bool has_precise_marker(const Function* function) {
  const std::vector<Instruction>& instructions = function->body.instructions;
  return std::any_of(instructions.begin(), instructions.end(),
                     [](const Instruction& instruction) { return instruction.op == Op::Precise; });
}

class Pipeline {
 public:
  Pipeline(Module& module, const PassObserver& observer)
      : workspace_(module), options_(module.compilation.options), observer_(observer) {}

  void run() {
    const std::vector<Function*> functions = inline_calls(workspace_);
    report("inline");
    for (Function* function : functions) has_postponed_loops_ |= postpone_unrolling(function->body);
    workspace_.owns_shared_memory = functions.size() == 1 && !functions[0]->exported;
    const TypeTable& types = workspace_.module.types;
    workspace_.has_interlock = std::ranges::any_of(workspace_.module.globals, [&](const Global& global) {
      return is_rasterizer_ordered(types, types.without_arrays(global.type));
    });
    if (options_.ieee_strict || std::any_of(functions.begin(), functions.end(), has_precise_marker)) {
      // Promote variables first. Through memory, `precise` would spread to every value ever stored to a variable.
      for (Function* function : functions) settle(function->body, std::min(effort_for(*function), Effort::Exact));
      propagate_precise(workspace_, functions);
      report("precise");
    }
    for (Function* function : functions) finish(*function);
  }

 private:
  Effort effort_for(const Function& function) const {
    return options_.optimisation_level > 0 || function.is_state_block ? Effort::Full : Effort::Resources;
  }

  void finish(Function& function) {
    Body& body = function.body;
    const Effort effort = effort_for(function);
    const bool optimises = effort == Effort::Full;
    const bool has_chances = settle_and_unroll(body, effort);
    make_constants(body, effort);
    const bool narrowed = narrow_loads(workspace_, body, !optimises);
    if (narrowed) report("narrow");
    if (merge_queries(workspace_, body)) report("queries");
    const bool had_choices = legalise_resources(workspace_, function);
    if (had_choices) report("resources");
    if (had_choices || (optimises && (has_chances || narrowed))) settle(body, effort);
    const bool added_flags = legalise_exits(workspace_, body);
    report("exits");
    if (!added_flags || !optimises) return;
    settle(body, effort);
    legalise_exits(workspace_, body);
    report("exits");
  }

  // Vulkan requires some operands to be constants. While one is not, this promotes and unrolls, even at -O0.
  void make_constants(Body& body, Effort effort) {
    bool is_promoted = effort >= Effort::Constants;
    for (uint32_t round = 0; round < limit::kRewrites; ++round) {
      // Through memory, an operand would seem to depend on more loops than it does.
      const bool is_crowded = workspace_.has_crowded_variables && !workspace_.promotes_crowded_variables;
      const ConstantNeeds needs = request_constants(workspace_, body, !is_crowded);
      if (!needs.unmet || (is_promoted && !is_crowded && !needs.marked_loops)) return;
      workspace_.promotes_crowded_variables |= is_crowded;
      settle_and_unroll(body, std::max(effort, Effort::Constants));
      is_promoted = true;
    }
  }

  bool settle_and_unroll(Body& body, Effort effort) {
    bool has_chances = settle(body, effort);
    if (!has_postponed_loops_ || effort < Effort::Constants) return has_chances;
    for (uint32_t round = 0; round < limit::kRewrites && resume_unrolling(workspace_, body, effort); ++round)
      has_chances = settle(body, effort);
    return has_chances;
  }

  // Repeats `rewrite` and dead code removal until the rewrite has no more to do. Returns whether the last removal
  // exposed new chances to simplify.
  bool settle(Body& body, Effort effort) {
    bool has_chances = false;
    bool is_unsettled = true;
    for (uint32_t round = 0; is_unsettled && round < limit::kRewrites; ++round) {
      is_unsettled = rewrite(workspace_, body, effort);
      report("rewrite");
      has_chances = remove_dead_code(workspace_, body, effort == Effort::Resources);
      report("dead-code");
    }
    return has_chances;
  }

  void report(std::string_view pass) const {
    if (observer_) observer_(pass);
  }

  Workspace workspace_;
  const Options& options_;
  const PassObserver& observer_;
  bool has_postponed_loops_ = false;
};

bool run_function_pass(Workspace& workspace, Function& function, std::string_view name) {
  if (name == "rewrite") {
    rewrite(workspace, function.body, Effort::Full);
  } else if (name == "dead-code") {
    remove_dead_code(workspace, function.body, false);
  } else if (name == "narrow") {
    narrow_loads(workspace, function.body, false);
  } else if (name == "queries") {
    merge_queries(workspace, function.body);
  } else if (name == "resources") {
    legalise_resources(workspace, function);
  } else if (name == "exits") {
    legalise_exits(workspace, function.body);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void optimise(Module& module, const PassObserver& observer) { Pipeline(module, observer).run(); }

bool run_pass(Module& module, std::string_view name) {
  Workspace workspace(module);
  std::vector<Function*> functions;
  for (Function& function : module.functions) {
    if (!function.body.instructions.empty()) functions.push_back(&function);
  }
  if (name == "optimise") {
    optimise(module);
  } else if (name == "inline") {
    inline_calls(workspace);
  } else if (name == "precise") {
    propagate_precise(workspace, functions);
  } else {
    return std::all_of(functions.begin(), functions.end(),
                       [&](Function* function) { return run_function_pass(workspace, *function, name); });
  }
  return true;
}

}  // namespace hlslc::ir
