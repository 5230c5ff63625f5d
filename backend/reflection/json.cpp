#include "backend/reflection/json.h"

#include <cmath>

#include "backend/validate.h"

namespace hlslc::backend::reflection {
namespace {

template <typename T>
Json list(const std::vector<T>& items);

template <typename T>
void set_if(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

Json with_place(Json object, const Place& place) {
  if (!place.line) return object;
  object["file"] = place.file;
  object["line"] = place.line;
  return object;
}

// JSON has no numbers for infinities and NaNs.
Json convert(const Number& number) {
  if (const double* real = std::get_if<double>(&number); real && !std::isfinite(*real)) {
    return std::isnan(*real) ? "nan" : *real > 0 ? "inf" : "-inf";
  }
  return std::visit([](auto value) { return Json(value); }, number);
}

Json convert(const Dimension& dimension) {
  Json object = {{"length", dimension.length}};
  if (dimension.stride) object["stride"] = dimension.stride;
  return object;
}

Json convert(const Type& type) {
  Json object = {{"name", type.name}};
  if (!type.scalar.empty()) {
    object["scalar"] = type.scalar;
    if (type.rows) object["rows"] = type.rows;
    object["columns"] = type.columns;
  }
  if (type.matrix_stride) {
    object["row_major"] = type.row_major;
    object["matrix_stride"] = type.matrix_stride;
  }
  if (!type.array.empty()) object["array"] = list(type.array);
  set_if(object, "struct", type.definition);
  return object;
}

Json convert(const Member& member) {
  Json object = {
      {"name", member.name}, {"type", convert(member.type)}, {"offset", member.offset}, {"size", member.size}};
  if (member.is_base_class) object["base_class"] = true;
  if (member.holds_bit_fields) object["bit_fields"] = true;
  if (!member.default_value.empty()) object["default"] = list(member.default_value);
  return with_place(std::move(object), member.place);
}

Json convert(const Struct& definition) {
  return {{"name", definition.name}, {"size", definition.size}, {"members", list(definition.members)}};
}

Json convert(const Descriptor& descriptor) {
  Json object = {{"name", descriptor.name},
                 {"resource", descriptor.resource},
                 {"descriptor_type", descriptor.descriptor_type},
                 {"set", descriptor.slot.set},
                 {"binding", descriptor.slot.binding},
                 {"count", descriptor.count},
                 {"used", descriptor.is_used}};
  if (!descriptor.hlsl_register.empty()) object["register"] = descriptor.hlsl_register;
  set_if(object, "space", descriptor.space);
  if (descriptor.counter)
    object["counter"] = {{"set", descriptor.counter->set}, {"binding", descriptor.counter->binding}};
  set_if(object, "input_attachment_index", descriptor.input_attachment_index);
  if (descriptor.element) object["element"] = convert(*descriptor.element);
  if (descriptor.stride) object["stride"] = descriptor.stride;
  if (!descriptor.image_format.empty()) object["image_format"] = descriptor.image_format;
  return with_place(std::move(object), descriptor.place);
}

Json convert(const Block& block) {
  return with_place({{"name", block.name}, {"type", convert(block.type)}, {"used", block.is_used}}, block.place);
}

Json convert(const SpecialisationConstant& constant) {
  return with_place({{"name", constant.name},
                     {"id", constant.id},
                     {"type", constant.type},
                     {"default", convert(constant.default_value)},
                     {"used", constant.is_used}},
                    constant.place);
}

Json convert(const Varying& varying) {
  Json object = {{"name", varying.name}, {"semantic", varying.semantic}, {"type", convert(varying.type)}};
  set_if(object, "location", varying.location);
  if (varying.component) object["component"] = varying.component;
  set_if(object, "built_in", varying.built_in);
  object["used"] = varying.is_used;
  return with_place(std::move(object), varying.place);
}

Json convert(const Node& node) {
  Json object = {{"name", node.name}, {"index", node.index}, {"program_entry", node.is_program_entry}};
  if (node.input_record) object["input_record"] = convert(*node.input_record);
  return object;
}

Json convert(const EntryPoint& entry_point) {
  Json object = {{"name", entry_point.name}, {"stage", entry_point.stage}};
  set_if(object, "workgroup_size", entry_point.workgroup_size);
  if (entry_point.workgroup_size) {
    object["groupshared_bytes"] = entry_point.groupshared_bytes;
    object["groupshared_bytes_padded"] = entry_point.groupshared_bytes_padded;
  }
  if (entry_point.node) object["node"] = convert(*entry_point.node);
  object["inputs"] = list(entry_point.inputs);
  object["outputs"] = list(entry_point.outputs);
  return with_place(std::move(object), entry_point.place);
}

template <typename T>
Json list(const std::vector<T>& items) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace

Json as_json(const Needs& needs) {
  Json capabilities = Json::array();
  for (const uint32_t capability : needs.capabilities)
    capabilities.push_back({{"name", capability_name(capability)}, {"value", capability}});
  return {{"capabilities", std::move(capabilities)}, {"extensions", needs.extensions}};
}

Json as_json(const Shader& shader) {
  Json document = {{"version", kFormatVersion},
                   {"entry_points", list(shader.entry_points)},
                   {"descriptors", list(shader.descriptors)},
                   {"push_constants", list(shader.push_constants)},
                   {"shader_records", list(shader.shader_records)},
                   {"specialisation_constants", list(shader.specialisation_constants)},
                   {"structs", list(shader.structs)}};
  document.update(as_json(shader.needs));
  return document;
}

Json as_json(const EntryPoint& entry_point) { return convert(entry_point); }

}  // namespace hlslc::backend::reflection
