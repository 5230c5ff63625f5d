#include "effect.h"

#include <hlslc/hlslc.h>

#include <cstring>
#include <fstream>
#include <stdexcept>

namespace example {
namespace {

double as_number(const Json& value) { return value.is_boolean() ? value.get<bool>() : value.get<double>(); }

std::ifstream open_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return file;
}

}  // namespace

const Json& named(const Json& list, const std::string& name) {
  for (const Json& item : list) {
    if (item.value("name", "") == name) return item;
  }
  throw std::runtime_error("the effect has nothing named " + name);
}

Effect::Effect(const std::filesystem::path& manifest_path)
    : manifest(Json::parse(open_file(manifest_path))), folder_(manifest_path.parent_path()) {
  if (manifest.at("version") != 1) throw std::runtime_error("the manifest is not of version 1");
  for (const Json& parameter : manifest.at("parameters")) {
    std::vector<double>& scalars = values_[parameter.at("name")];
    for (const Json& scalar : parameter.value("default", Json::array())) scalars.push_back(as_number(scalar));
  }
}

double Effect::evaluate(const Json& expression) const {
  if (expression.is_primitive()) return as_number(expression);
  const auto read = [](void* effect, const char* parameter, uint32_t element) {
    const std::vector<double>& scalars = static_cast<const Effect*>(effect)->values_.at(parameter);
    return element < scalars.size() ? scalars[element] : 0;
  };
  double value = 0;
  if (!hlslc_evaluate(expression.dump().c_str(), read, const_cast<Effect*>(this), &value))
    throw std::runtime_error("a state has no value with these parameters");
  return value;
}

void Effect::apply_fields(const Json& owner, Fields& fields) const {
  const Json constants = owner.value("vulkan", Json::object()).flatten();
  for (const auto& [path, value] : constants.items()) {
    if (!value.is_null()) fields.values[path] = as_number(value);
  }
  const Json expressions = owner.value("vulkan_expressions", Json::object());
  for (const auto& [path, value] : expressions.items()) {
    if (!value.is_array()) fields.values[path] = evaluate(value);
    for (size_t i = 0; value.is_array() && i < value.size(); ++i)
      fields.values[path + '/' + std::to_string(i)] = evaluate(value[i]);
  }
}

void Effect::apply_pass(const Json& pass, PassState& state) const {
  // A blend, depth-stencil or rasteriser object that a parameter chooses is not among the pass's own fields.
  for (const Json& written : pass.at("states")) {
    const Json& argument = written.at("args").at(0);
    if (written.at("name").get<std::string>().ends_with("State") && argument.is_object())
      apply_fields(manifest.at("objects").at(static_cast<size_t>(evaluate(argument))), state.fields);
  }
  apply_fields(pass, state.fields);
  state.shaders.update(pass.at("shaders"));
}

const Json* Effect::module_for(const Json& shader) const {
  const std::string object = std::to_string(static_cast<size_t>(evaluate(shader.at("object"))));
  const Json index = shader.value(Json::json_pointer("/modules/" + object), shader.value("module", Json()));
  return index.is_null() ? nullptr : &manifest.at("modules").at(index.get<size_t>());
}

std::vector<uint32_t> Effect::words_of(const Json& module) const {
  const std::filesystem::path path = folder_ / module.at("file").get<std::string>();
  std::ifstream file = open_file(path);
  std::vector<uint32_t> words(std::filesystem::file_size(path) / 4);
  file.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(4 * words.size()));
  return words;
}

std::vector<std::byte> Effect::contents_of(const Json& uniform_buffer) const {
  const Json& layout = manifest.at("structs").at(uniform_buffer.at("element").at("struct").get<size_t>());
  std::vector<std::byte> bytes(layout.at("size").get<size_t>());
  for (const Json& member : layout.at("members")) {
    size_t next = 0;
    store(member.at("type"), bytes.data() + member.at("offset").get<size_t>(), values_.at(member.at("name")), next);
  }
  return bytes;
}

void Effect::store(const Json& type, std::byte* place, const std::vector<double>& scalars, size_t& next) const {
  if (type.contains("array") && !type["array"].empty()) {
    Json element = type;
    element["array"].erase(0);
    const Json& outer = type["array"][0];
    for (size_t i = 0; i < outer.at("length"); ++i)
      store(element, place + i * outer.value("stride", 0U), scalars, next);
  } else if (type.contains("struct")) {
    for (const Json& member : manifest.at("structs").at(type["struct"].get<size_t>()).at("members"))
      store(member.at("type"), place + member.at("offset").get<size_t>(), scalars, next);
  } else {
    if (type.at("scalar") == "double") throw std::runtime_error("this host stores only 32-bit numbers");
    const size_t columns = type.at("columns");
    const size_t stride = type.value("matrix_stride", 0U);
    for (size_t i = 0; i < type.value("rows", 1U) * columns && next < scalars.size(); ++i, ++next) {
      const size_t row = i / columns;
      const size_t column = i % columns;
      std::byte* cell = place + (type.value("row_major", true) ? row * stride + 4 * column : column * stride + 4 * row);
      const auto real = static_cast<float>(scalars[next]);
      const auto whole = static_cast<uint32_t>(static_cast<int64_t>(scalars[next]));
      std::memcpy(cell, type["scalar"] == "float" ? static_cast<const void*>(&real) : &whole, 4);
    }
  }
}

}  // namespace example
