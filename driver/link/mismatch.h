#pragma once

#include <vector>

#include "backend/reflection.h"
#include "support/messages/row.h"

// Compares two shaders of one pipeline. Each has one entry point.
namespace hlslc::driver {

struct Mismatch {
  MessageText text;
  SourceLocation here;   // in the later stage
  SourceLocation there;  // in the earlier one
  bool changes_scalar = false;
};

struct LinkRules {
  bool is_effect = false;  // locations follow semantics, and an input that nothing writes reads as zero
  bool input_may_be_narrower = false;
  bool input_may_be_wider = false;
};

// Between one stage's outputs and the next one's inputs.
std::vector<Mismatch> find_varying_mismatches(const backend::reflection::Shader& producer,
                                              const backend::reflection::Shader& consumer, LinkRules rules);
// Between the descriptors, push constants and payloads that any two stages use.
std::vector<Mismatch> find_resource_mismatches(const backend::reflection::Shader& earlier,
                                               const backend::reflection::Shader& later);

}  // namespace hlslc::driver
