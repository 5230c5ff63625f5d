#pragma once

#include "driver/options/command_line.h"

namespace hlslc::cook {

// Part `number` of `count`, from 1.
struct Shard {
  uint32_t number = 1;
  uint32_t count = 1;

  // Each shard is a contiguous range, because neighbouring permutations are the likeliest to share a compilation.
  size_t first(size_t total) const { return static_cast<size_t>(uint64_t{total} * (number - 1) / count); }
  size_t end(size_t total) const { return static_cast<size_t>(uint64_t{total} * number / count); }
};

// The command line of `hlslc cook`.
struct Request {
  std::string config;
  std::string folder;
  std::string model = "6_5";
  std::vector<std::string> flags;  // the compiler's, for all lines
  driver::CommandLine compiler;    // those flags, parsed
  std::vector<std::string> response_files;
  uint32_t thread_count = 1;
  bool keep_going = false;
  bool overwrite = false;
  bool watch = false;
  bool quiet = false;
  bool link = false;
  bool blobs = false;
  bool header_blobs = false;
  bool headers = false;
  bool pack = false;
  std::string trace;
  std::string compile_commands;
  std::string cache;
  std::optional<uint64_t> cache_size;
  std::optional<Shard> shard;
  std::vector<std::string> merged_folders;
};

Request read_request(std::span<const std::string> arguments, std::vector<driver::Message>& errors);
// Why a cook cannot honour one of the compiler's flags on this line. Empty if it can honour them all.
MessageText find_idle_flag(const driver::CommandLine& line);
std::string cook_help();

}  // namespace hlslc::cook
