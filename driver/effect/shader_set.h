#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "backend/linkage.h"
#include "backend/reflection.h"
#include "driver/inspector.h"
#include "frontend/preprocess/token.h"

namespace hlslc::driver {

// The modules of one effect. A shader is compiled once for each way that it is linked, and equal modules are merged.
class ShaderSet {
 public:
  struct Module {
    std::vector<uint32_t> words;
    backend::reflection::Shader reflection;
    std::string listing;
  };

  ShaderSet(Compilation& compilation, std::span<const frontend::Token> tokens, const Products& products,
            Inspector& inspector)
      : compilation_(compilation), tokens_(tokens), products_(products), inspector_(inspector) {}

  // The index of the module. Inputs at locations outside `written` read as zero.
  uint32_t add(uint32_t shader, backend::Linkage& linkage, uint64_t written);
  // Reports what does not fit between two modules of a pass. The other arguments are those that made the second.
  void check_link(uint32_t producer, uint32_t consumer, uint32_t shader, const backend::Linkage& linkage);
  // The locations that a module writes, as bits.
  uint64_t outputs(uint32_t module) const;
  std::vector<Module>& modules() { return modules_; }

 private:
  struct Compiled {
    uint32_t module;
    backend::Linkage linkage;
  };

  backend::reflection::Shader reflect_with_all_inputs(uint32_t shader, backend::Linkage linkage);

  Compilation& compilation_;
  std::span<const frontend::Token> tokens_;
  const Products& products_;
  Inspector& inspector_;
  std::vector<Module> modules_;
  std::map<std::pair<uint32_t, backend::Linkage>, Compiled> compiled_;
  std::set<std::pair<uint32_t, uint32_t>> checked_links_;
};

}  // namespace hlslc::driver
