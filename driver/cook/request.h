#pragma once

#include "driver/options/command_line.h"

namespace hlslc::cook {

// Part `number` of `count`, from 1.
struct Shard {
  uint32_t number = 1;
  uint32_t count = 1;

  // Neighbours in a config are the likeliest to be equivalent, so each shard is one run of permutations.
  size_t first(size_t total) const { return static_cast<size_t>(uint64_t{total} * (number - 1) / count); }
  size_t end(size_t total) const { return static_cast<size_t>(uint64_t{total} * number / count); }
};

// The command line of `hlslc cook`.
struct Request {
  std::string config;
  std::string folder;
  std::string model = "6_5";
  std::vector<std::string> flags;  // the compiler's, for all lines
  driver::CommandLine compiler;    // what they mean
  uint32_t thread_count = 1;
  bool keep_going = false;
  bool watch = false;
  bool quiet = false;
  bool blobs = false;
  bool header_blobs = false;
  bool headers = false;
  bool pack = false;
  std::string trace;
  std::string cache;
  uint64_t cache_size = uint64_t{2} << 30;
  std::optional<Shard> shard;
  std::vector<std::string> merged_folders;
};

Request read_request(std::span<const std::string> arguments, std::vector<driver::Message>& errors);
std::string cook_help();

}  // namespace hlslc::cook
