#pragma once

// Makes libFuzzer use the mutator. A target includes this once.

#include "tests/fuzz/mutator.h"

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t capacity);

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t capacity, unsigned seed) {
  if (seed % 8 == 0) return LLVMFuzzerMutate(data, size, capacity);
  return hlslc::fuzz::mutate_shader({data, size}, {}, seed).copy(data, capacity);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const char* data, size_t size, const char* donor, size_t donor_size,
                                            char* result, size_t capacity, unsigned seed) {
  return hlslc::fuzz::mutate_shader({data, size}, {donor, donor_size}, seed).copy(result, capacity);
}
