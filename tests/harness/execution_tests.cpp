// Runs tests/execution: each file holds a shader, its inputs and the values that it must compute.

#include "tests/harness/execution_tests.h"

#include <algorithm>

#include "driver/options/flag_parser.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/harness/values.h"

namespace hlslc::testing {

#ifndef HLSLC_NO_NATIVE_TESTS
namespace {

uint32_t to_number(const std::string& word) { return static_cast<uint32_t>(std::stoul(word)); }

// Several lines about one resource are concatenated.
std::map<std::string, std::string> lists_by_resource(const TestFile& file, std::string_view directive) {
  std::map<std::string, std::string> lists;
  for (const Directive& line : file.directives({directive})) lists[line.argument] += ' ' + line.value;
  return lists;
}

void describe_texture(JobResource& resource, const std::vector<std::string>& words) {
  resource.format = words.at(0);
  const auto last =
      std::ranges::find_if(words, [](const std::string& word) { return word == "mips" || word == "samples"; });
  for (auto word = words.begin() + 1; word != last; ++word)
    resource.size.at(word - words.begin() - 1) = to_number(*word);
  if (last != words.end()) (*last == "mips" ? resource.mip_levels : resource.samples) = to_number(words.back());
}

SceneInstance describe_instance(const std::vector<std::string>& words) {
  SceneInstance instance{words.at(0) == "boxes", to_number(words.at(1)), to_number(words.at(2)),
                         to_number(words.at(3))};
  for (size_t i = 0; i < instance.transform.size(); ++i) instance.transform[i] = std::stof(words.at(4 + i));
  return instance;
}

void describe_sampler(JobResource& resource, const std::vector<std::string>& words) {
  const auto has = [&](std::string_view word) { return std::find(words.begin(), words.end(), word) != words.end(); };
  resource.linear_filter = has("linear");
  resource.wraps = has("wrap");
  resource.compares = has("less");
}

void describe_draw(Job& job, const std::vector<std::string>& words) {
  const std::map<std::string, Topology> topologies{{"points", Topology::Points},
                                                   {"lines", Topology::Lines},
                                                   {"triangles", Topology::Triangles},
                                                   {"strip", Topology::TriangleStrip},
                                                   {"patches", Topology::Patches}};
  job.vertex_count = to_number(words.at(0));
  if (words.size() > 1) job.topology = topologies.at(words[1]);
  if (words.size() > 2) job.patch_size = to_number(words[2]);
}

Job describe_job(const TestFile& file) {
  Job job;
  for (const auto& [name, list] : lists_by_resource(file, "data")) job.resources[name].bytes = encode_values(list);
  for (const auto& [name, list] : lists_by_resource(file, "expect")) {
    // Fill outputs with a marker, so that a value that was never written cannot pass for a correct zero.
    constexpr uint8_t kUnwritten = 0xCD;
    if (!job.resources.contains(name) && name != "target")
      job.resources[name].bytes.assign(encode_values(list).size(), kUnwritten);
  }
  for (const Directive& line :
       file.directives({"texture", "sampler", "instance", "address", "specialise", "dispatch", "draw", "instances"})) {
    const std::vector<std::string> words = split_words(line.value);
    if (line.name == "texture") describe_texture(job.resources[line.argument], words);
    if (line.name == "sampler") describe_sampler(job.resources[line.argument], words);
    if (line.name == "instance") job.resources[line.argument].instances.push_back(describe_instance(words));
    if (line.name == "address") job.resources[line.argument].address_of = line.value;
    if (line.name == "specialise") job.specialisation[to_number(line.argument)] = encode_values(line.value);
    if (line.name == "draw") describe_draw(job, words);
    if (line.name == "instances") job.instance_count = to_number(line.value);
    for (size_t i = 0; line.name == "dispatch" && i < words.size(); ++i) job.groups.at(i) = to_number(words[i]);
  }
  return job;
}

JobShader compile_shader(const TestFile& file, const std::string& flags) {
  INFO("with " << flags);
  std::vector<std::string> arguments = driver::split_arguments(flags);
  arguments.push_back(file.path);
  const driver::Result result = compile_file(file, flags);
  require_success(result);
  return {driver::parse_command_line(arguments).options.profile.stage, result.module};
}

void run_at_level(const TestFile& file, const std::string& flags, std::string_view level) {
  INFO("at " << level << " with " << flags);
  Job job = describe_job(file);
  for (const std::string& stage : flags_of_stages(file, flags, level))
    job.shaders.push_back(compile_shader(file, stage));
  run_job(job);
  const double tolerance = std::stod(file.value_of("tolerance", "1e-5"));
  for (const auto& [name, list] : lists_by_resource(file, "expect")) {
    const std::string differences = compare_values(list, job.resources[name].bytes, tolerance);
    INFO("in " << name << ":\n" << differences);
    CHECK(differences.empty());
  }
}

void run_execution_test(const TestFile& file) {
  REQUIRE(!file.directives({"expect"}).empty());
  for (const std::string& extension : split_words(file.value_of("needs"))) {
    if (!device_has_extension(extension)) return skip_test("the Vulkan driver lacks " + extension);
  }
  for (const std::string& flags : file.runs("")) {
    for (const std::string_view level : {"-O0", "-O3"}) run_at_level(file, flags, level);
  }
}

const FileTests kExecutionTests("execution", ".hlsl", run_execution_test);

}  // namespace
#endif

std::vector<std::string> flags_of_stages(const TestFile& file, const std::string& flags, std::string_view level) {
  std::vector<Directive> stages = file.directives({"stage"});
  if (stages.empty()) stages.emplace_back();
  const bool is_dxc = !flags.starts_with("--compat");
  const std::string_view defaults = is_dxc ? "-T cs_6_0 -fspv-target-env=vulkan1.1" : "";
  const std::string_view optimisation = is_dxc || level == "-O0" ? level : "-Os";
  std::vector<std::string> lines;
  lines.reserve(stages.size());
  for (const Directive& stage : stages)
    lines.push_back(format_text("{} {} {} {}", defaults, flags, stage.value, optimisation));
  return lines;
}

}  // namespace hlslc::testing
