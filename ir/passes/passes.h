#pragma once

#include <vector>

#include "ir/module.h"
#include "ir/passes/structure.h"

namespace hlslc::ir {

// Scratch storage that passes share, so that a compilation allocates it once.
struct Workspace {
  explicit Workspace(Module& target) : module(target) {}

  Module& module;
  Body spare;                 // a pass builds here, then swaps it with its input
  std::vector<Value> copies;  // by instruction of the input: what stands for it in the output
  std::vector<uint32_t> notes;
  Structure structure;
  // The only function left is an entry point, so nothing else reads groupshared memory.
  bool owns_shared_memory = false;
  bool has_interlock = false;  // if set, every path through an entry point must reach its one `return`
  // A rewrite leaves variables in memory where their phis would grow with the square of the source, unless told not to.
  bool has_crowded_variables = false;
  bool promotes_crowded_variables = false;
};

// How far a rewrite may go. Each level includes those before it.
enum class Effort : uint8_t {
  Resources,  // promotes only the variables that hold resources, and folds what is already constant
  Constants,  // promotes every variable and obeys [unroll]
  Exact,      // optimises, but changes no result by a bit
  Full,       // may also change the rounding of results that are not exact
};

// Gives a function one `return`, as its last instruction.
void merge_returns(Workspace& workspace, Function& function);

// Inlines calls into the roots, turns private globals into variables, and empties every other function.
// Returns the functions that are left.
std::vector<Function*> inline_calls(Workspace& workspace);

// The main optimiser. In one copy of the body it splits and promotes variables, folds constants, numbers values, drops
// dead branches, unrolls loops and turns small ifs into selects. Returns whether another rewrite could do more.
bool rewrite(Workspace& workspace, Body& body, Effort effort);

// With `keep_arithmetic`, unused arithmetic stays. Returns whether the removal exposed work for another rewrite.
bool remove_dead_code(Workspace& workspace, Body& body, bool keep_arithmetic);

// Marks as exact every instruction that a `precise` marker depends on, and removes the markers.
void propagate_precise(Workspace& workspace, std::span<Function* const> functions);

// Replaces a load of an aggregate with loads of the members that are used. Handles are always loaded one by one.
bool narrow_loads(Workspace& workspace, Body& body, bool only_resources);

struct ConstantNeeds {
  bool unmet = false;         // an operand that Vulkan wants as a constant is not one yet
  bool marked_loops = false;  // some loops that it depends on have been marked for unrolling
};
ConstantNeeds request_constants(Workspace& workspace, Body& body, bool may_mark_loops);

// The first leaves some [unroll] loops to the driver. Once variables are promoted, the second takes back those that are
// worth unrolling after all. Each returns whether it changed a hint.
bool postpone_unrolling(Body& body);
bool resume_unrolling(Workspace& workspace, Body& body, Effort effort);

// Turns each variable that is assigned a ray query into an alias of it. Returns whether it changed the body.
bool merge_queries(Workspace& workspace, Body& body);

// Makes every handle a load of a descriptor. Loads must have been narrowed. Returns whether it changed the body.
bool legalise_resources(Workspace& workspace, Function& function);

// Turns blocks into switches and routes the jumps that SPIR-V forbids through flags. Returns whether it added flags.
bool legalise_exits(Workspace& workspace, Body& body);

}  // namespace hlslc::ir
