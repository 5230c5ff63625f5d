#pragma once

#include <functional>

#include "tools/lsp/workspace/unit.h"

// What only the phases after checking know of a shader.
namespace hlslc::lsp {

// Where the compiler puts a resource, a member of a buffer or a stage variable.
struct Placement {
  enum class Kind : uint8_t { Binding, Offset, Location };

  Kind kind;
  Span name;
  std::string brief;    // as in "set 0, binding 3"
  std::string context;  // as in "in `Lights`", or empty
  uint32_t size = 0;    // of a member
};

enum class Depth : uint8_t {
  Interface,  // enough for the placements
  Module,     // every message that a compile would give, short of validation
};

struct ModuleReport {
  Depth depth;
  std::vector<driver::Message> messages;
  std::vector<Placement> placements;  // none if there are errors
};

// For the setup's entry point, and for those that the source seems to have.
ModuleReport report_on_modules(const Unit& unit, const Inputs& inputs, Depth depth,
                               const std::function<void()>& checkpoint);

// The options for one of the unit's likely entry points.
Options options_for(const Setup& setup, const frontend::LikelyEntryPoint& entry);

}  // namespace hlslc::lsp
