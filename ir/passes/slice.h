#pragma once

#include <unordered_map>
#include <vector>

#include "ir/passes/structure.h"

namespace hlslc::ir {

// A backward slice: the instructions that the added values depend on, through operands, memory and control flow.
class Slice {
 public:
  // `structure` must have scanned the body.
  Slice(const Body& body, const Structure& structure);

  void add(Value value);
  bool contains(uint32_t instruction) const { return contained_[instruction]; }

 private:
  void mark(Value value);
  void mark_dependencies(uint32_t index);
  void mark_conditions(uint32_t index, uint32_t outermost);
  void mark_writers(uint32_t key);
  uint32_t memory_key(Value pointer) const;

  const Body& body_;
  const Structure& structure_;
  std::unordered_map<uint32_t, std::vector<uint32_t>> writers_;  // by memory key, until a load needs them
  std::vector<uint32_t> global_keys_;  // the keys of written memory other than local variables
  std::vector<bool> contained_;
  std::vector<uint32_t> pending_;
};

}  // namespace hlslc::ir
