#pragma once

#include <string>
#include <vector>

#include "frontend/preprocess/includes.h"
#include "frontend/preprocess/preprocessor_memory.h"
#include "frontend/preprocess/token.h"

namespace hlslc::frontend {

struct PreprocessorTrace;

// A pragma that must be kept in preprocessed output.
struct KeptPragma {
  size_t next_token;
  SourceLocation location;
  std::string text;
};

struct Preprocessed {
  std::vector<Token> tokens;  // ends with EndOfFile
  std::vector<KeptPragma> pragmas;
  std::vector<bool> defines_read;  // for each of the options' defines, whether its value could have mattered
  bool is_cut_short = false;       // by an error such as a limit that was passed
};

Preprocessed preprocess(Compilation& compilation, Includes& includes, IncludedFile& main_file,
                        PreprocessorTrace* trace = nullptr, PreprocessorMemory* memory = nullptr);

// Text that preprocesses to the same tokens, on the same lines of the same files.
std::string print_preprocessed(const Compilation& compilation, const Preprocessed& preprocessed);

}  // namespace hlslc::frontend
