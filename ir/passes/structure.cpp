#include "ir/passes/structure.h"

#include "support/small_vector.h"

namespace hlslc::ir {

void Structure::scan(const Body& body) {
  const auto size = static_cast<uint32_t>(body.instructions.size());
  if (links_.size() < size) links_.resize(size);
  SmallVector<uint32_t, 32> regions;
  uint32_t construct = kNowhere;
  uint32_t anchor = kNowhere;
  for (uint32_t i = 0; i < size; ++i) {
    const Instruction& instruction = body.instructions[i];
    Links& links = links_[i];
    links.parent = construct;
    if (!has_trait(instruction.op, trait::Opens | trait::Divides | trait::Closes | trait::Binds | trait::Jumps))
      continue;
    if (has_trait(instruction.op, trait::Opens)) {
      links.end = kNowhere;
      regions.push_back(i);
      construct = anchor = i;
    } else if (has_trait(instruction.op, trait::Divides)) {
      links_[regions.back()].next = i;
      regions.back() = anchor = i;
    } else if (instruction.op == Op::End) {
      links_[regions.back()].next = i;
      regions.pop_back();
      links.next = links_[construct].end;
      links_[construct].end = anchor = i;
      construct = links_[construct].parent;
    } else if (has_trait(instruction.op, trait::Binds)) {
      links.next = anchor;
    } else {
      Links& target = links_[body.operand(instruction, 0).index()];
      links.next = target.end;
      target.end = i;
    }
  }
}

uint32_t Structure::first_receiver(const Body& body, uint32_t terminator) const {
  const Instruction& instruction = body.instructions[terminator];
  if (instruction.op == Op::Fallthrough) return terminator + 2;
  const uint32_t target = body.operand(instruction, 0).index();
  return (instruction.op == Op::Exit ? end(target) : target) + 1;
}

}  // namespace hlslc::ir
