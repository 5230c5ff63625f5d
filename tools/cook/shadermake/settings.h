#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/message.h"

namespace hlslc::cook::shadermake {

// ShaderMake's command line, with its defaults.
struct Settings {
  std::string platform;
  std::string config;
  std::string folder;
  bool binary = false;
  bool header = false;
  bool binary_blob = false;
  bool header_blob = false;

  std::string model = "6_5";
  uint32_t optimisation = 3;
  std::vector<std::string> compiler_options;  // each is a list of flags
  bool warnings_are_errors = false;
  bool all_resources_bound = false;
  bool pdb = false;
  bool embed_pdb = false;
  bool row_major = false;
  bool hlsl_2021 = false;
  bool slang = false;
  std::string compiler;
  std::vector<std::string> compiler_aliases;  // each is NAME=PATH
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;

  bool force = false;
  std::string project;
  std::string source_folder;
  std::vector<std::string> relaxed_includes;
  std::string extension = ".spirv";
  bool serial = false;
  uint32_t jobs = 0;  // one for each core
  bool flatten = false;
  bool keep_going = false;
  bool colour = false;
  bool verbose = false;
  bool ignore_config_folder = false;
  bool compact_progress = false;
  bool help = false;

  std::string memory_layout;
  std::string vulkan_version = "1.3";
  std::vector<std::string> spirv_extensions{"SPV_EXT_descriptor_indexing", "KHR"};
  uint32_t s_shift = 100;
  uint32_t t_shift = 200;
  uint32_t b_shift = 300;
  uint32_t u_shift = 400;
  bool no_shifts = false;

  // The option that asks for another compiler than hlslc. Empty if none does.
  std::string option_for_real_tool() const;
  size_t count_aliases(std::string_view name) const;
};

Settings read_settings(std::span<const std::string> arguments, std::vector<driver::Message>& messages);
std::string help_text();

}  // namespace hlslc::cook::shadermake
