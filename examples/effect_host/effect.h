#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

// An effect's manifest, and the values of its parameters. Nothing here calls Vulkan.
namespace example {

using Json = nlohmann::json;

// Fields of Vulkan's structs by their paths, such as "/rasterization/cullMode".
struct Fields {
  std::map<std::string, double> values;

  template <typename T = uint32_t>
  T get(const std::string& path, T otherwise = {}) const {
    const auto found = values.find(path);
    if (found == values.end()) return otherwise;
    if constexpr (std::is_enum_v<T>) return static_cast<T>(static_cast<uint32_t>(found->second));
    return static_cast<T>(found->second);
  }
};

// What the passes so far have set. As in Direct3D, a pass changes only what it names.
struct PassState {
  Fields fields;
  Json shaders = Json::object();  // by stage, as in the manifest
};

class Effect {
 public:
  explicit Effect(const std::filesystem::path& manifest_path);

  // The scalars run through elements, rows and lanes.
  void set(const std::string& parameter, std::vector<double> scalars) { values_.at(parameter) = std::move(scalars); }

  // A number, or an expression of the parameters.
  double evaluate(const Json& expression) const;
  // Copies the Vulkan fields of a pass or an object.
  void apply_fields(const Json& owner, Fields& fields) const;
  void apply_pass(const Json& pass, PassState& state) const;
  // The module that a stage runs, or null.
  const Json* module_for(const Json& shader) const;

  std::vector<uint32_t> words_of(const Json& module) const;
  std::vector<std::byte> contents_of(const Json& uniform_buffer) const;
  bool is_direct3d9() const { return manifest.value("profile", "fx_2_0") == "fx_2_0"; }

  const Json manifest;

 private:
  void store(const Json& type, std::byte* place, const std::vector<double>& scalars, size_t& next) const;

  std::filesystem::path folder_;
  std::map<std::string, std::vector<double>> values_;
};

// The item of a list in the manifest that has this name.
const Json& named(const Json& list, const std::string& name);

}  // namespace example
