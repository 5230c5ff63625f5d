#include <algorithm>

#include "backend/advice/advice.h"
#include "backend/advice/variation.h"
#include "support/messages/advice.h"

namespace hlslc::backend {

using ir::Op;

namespace {

bool is_derivative(Op op) {
  return op == Op::Ddx || op == Op::Ddy || op == Op::Fwidth || op == Op::DdxFine || op == Op::DdyFine ||
         op == Op::DdxCoarse || op == Op::DdyCoarse;
}

// Where invocations part on their way to an instruction.
struct Parting {
  uint32_t branch = ir::kNowhere;  // the `if` or `switch`
  uint32_t from = ir::kNowhere;    // the same, or the start of the loop that they leave at different times
};

class DivergenceAdvisor {
 public:
  DivergenceAdvisor(ir::Module& module, const Interface& interface, uint32_t entry_point, const ir::Body& body)
      : module_(module),
        body_(body),
        diagnostics_(module.compilation.diagnostics),
        variation_(module, interface, entry_point, structure_) {
    structure_.scan(body);
  }

  void check(uint32_t site) {
    if (!variation_.spend()) return;
    const ir::Instruction& instruction = body_.instructions[site];
    if (instruction.op == Op::Sample) return check_sample(site);
    const Parting parting = find_parting(site);
    if (parting.branch == ir::kNowhere) return;
    if (instruction.op == Op::ControlBarrier) return report(site, msg::divergent_barrier, parting, "threads");
    if (variation_.varies(body_.operand(instruction, 0))) report(site, msg::divergent_derivative, parting, "pixels");
  }

 private:
  // Coordinates from before the branch are still in the neighbours' registers, and devices get those right.
  void check_sample(uint32_t site) {
    const ir::Instruction& sample = body_.instructions[site];
    const Parting parting = find_parting(site);
    if (parting.branch == ir::kNowhere) return;
    const ir::Value image = body_.operand(sample, ir::sample_operand::kImage);
    const ir::Value coordinate = body_.operand(sample, ir::sample_operand::kCoordinate);
    const bool has_layer = image && module_.types.resource_info(module_.type_of(body_, image)).arrayed;
    const uint32_t lanes = module_.types[module_.type_of(body_, coordinate)].count - has_layer;
    if (!variation_.is_computed_after(coordinate, lanes, parting.from)) return;
    // FXC flattens other branches to make the sample valid, and most such samples are of textures with one level.
    const bool is_sure = parting.from != parting.branch ||
                         ir::control_hint(body_.instructions[parting.branch].immediate) == ir::ControlHint::Branch;
    report(site, is_sure ? msg::divergent_sample() : msg::sample_in_varying_flow(), parting, "pixels");
  }

  void report(uint32_t site, MessageText message, Parting parting, std::string_view invocations) const {
    diagnostics_.report(body_.instructions[site].location, std::move(message));
    diagnostics_.report(body_.instructions[parting.branch].location, msg::note_varying_condition(invocations));
  }

  // The earliest parting, since everything computed after it is missing in the invocations that went elsewhere.
  Parting find_parting(uint32_t site) {
    Parting earliest;
    const auto consider = [&](uint32_t branch, uint32_t from) {
      if (from < earliest.from && parts_invocations(branch)) earliest = {branch, from};
    };
    for (uint32_t around = structure_.parent(site); around != ir::kNowhere; around = structure_.parent(around)) {
      consider(around, around);
      structure_.for_each_jump(around, [&](uint32_t jump) {
        if (!variation_.spend() || encloses(structure_.parent(jump), site)) return;
        // The jump skips the site in later iterations if it leaves a loop that holds both.
        uint32_t left_loop = ir::kNowhere;
        uint32_t shared = structure_.parent(jump);
        while (!encloses(shared, site)) shared = structure_.parent(shared);
        for (uint32_t at = shared; at != structure_.parent(around); at = structure_.parent(at)) {
          const bool restarts = at == around && body_.instructions[jump].op == Op::Continue;
          if (body_.instructions[at].op == Op::Loop && !restarts) left_loop = at;
        }
        if (left_loop == ir::kNowhere && (jump > site || region_of(jump, shared) != region_of(site, shared))) return;
        for (uint32_t guard = structure_.parent(jump); guard != shared; guard = structure_.parent(guard))
          consider(guard, std::min(guard, left_loop));
      });
    }
    return earliest;
  }

  bool parts_invocations(uint32_t construct) {
    const ir::Instruction& opening = body_.instructions[construct];
    if (opening.op == Op::If && ir::control_hint(opening.immediate) == ir::ControlHint::Flatten) return false;
    return variation_.branches(construct);
  }

  bool encloses(uint32_t construct, uint32_t index) const {
    return construct < index && index < structure_.end(construct);
  }

  uint32_t region_of(uint32_t index, uint32_t construct) const {
    uint32_t end = structure_.region_end(construct);
    while (end < index) end = structure_.region_end(end);
    return end;
  }

  const ir::Module& module_;
  const ir::Body& body_;
  Diagnostics& diagnostics_;
  ir::Structure structure_;
  Variation variation_;
};

}  // namespace

void advise_on_divergence(ir::Module& module, const Interface& interface, uint32_t entry_point) {
  const bool is_pixel = module.entry_points[entry_point].stage == Stage::Pixel;
  if (!is_pixel && !interface.entry_points[entry_point].workgroup_size[0]) return;
  const ir::Body& body = module.functions[module.entry_points[entry_point].function].body;
  std::optional<DivergenceAdvisor> advisor;  // made only if a construct holds something to check
  uint32_t depth = 0;
  for (const ir::Instruction& instruction : body.instructions) {
    const Op op = instruction.op;
    if (!has_trait(op, ir::trait::Opens | ir::trait::Closes | ir::trait::Convergent)) continue;
    if (has_trait(op, ir::trait::Opens)) ++depth;
    if (op == Op::End) --depth;
    const bool needs_all =
        is_pixel ? is_derivative(op) || samples_with_derivatives(body, instruction) : op == Op::ControlBarrier;
    if (depth == 0 || !needs_all) continue;
    if (!advisor) advisor.emplace(module, interface, entry_point, body);
    advisor->check(body.result(instruction).index());
  }
}

}  // namespace hlslc::backend
