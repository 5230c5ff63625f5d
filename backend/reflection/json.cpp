#include "backend/reflection/json.h"

#include <charconv>
#include <cmath>
#include <map>
#include <unordered_map>

#include "backend/validate.h"
#include "support/json_writer.h"

namespace hlslc::backend::reflection {
namespace {

class ReflectionWriter {
 public:
  template <typename T>
  std::string text_of(const T& document) {
    write(document);
    return out_.finish();
  }

 private:
  template <typename T>
  void write(const T& value) {
    if constexpr (requires { out_.value(value); }) {
      out_.value(value);
    } else if constexpr (requires { value.begin(); }) {
      out_.array([&] {
        for (const auto& item : value) {
          out_.item();
          write(item);
        }
      });
    } else {
      out_.object([&] { fields(value); });
    }
  }

  // JSON has no numbers for infinities and NaNs.
  void write(const Number& number) {
    if (const double* real = std::get_if<double>(&number); real && !std::isfinite(*real))
      return out_.value(std::isnan(*real) ? "nan" : *real > 0 ? "inf" : "-inf");
    std::visit([&](auto value) { out_.value(value); }, number);
  }

  template <typename T>
  void field(std::string_view key, const T& value) {
    out_.key(key);
    write(value);
  }

  template <typename T>
  void field(std::string_view key, const std::optional<T>& value) {
    if (value) field(key, *value);
  }

  void fields(const Place& place) {
    if (!place.line) return;
    field("file", place.file);
    field("line", place.line);
  }

  void fields(const Dimension& dimension) {
    field("length", dimension.length);
    if (dimension.stride) field("stride", dimension.stride);
  }

  void fields(const Type& type) {
    field("name", type.name);
    if (!type.scalar.empty()) {
      field("scalar", type.scalar);
      if (type.rows) field("rows", type.rows);
      field("columns", type.columns);
    }
    if (type.matrix_stride) {
      field("row_major", type.row_major);
      field("matrix_stride", type.matrix_stride);
    }
    if (!type.array.empty()) field("array", type.array);
    field("struct", type.definition);
  }

  void fields(const Member& member) {
    field("name", member.name);
    field("type", member.type);
    field("offset", member.offset);
    field("size", member.size);
    if (member.is_base_class) field("base_class", true);
    if (member.holds_bit_fields) field("bit_fields", true);
    if (!member.default_value.empty()) field("default", member.default_value);
    fields(member.place);
  }

  void fields(const Struct& definition) {
    field("name", definition.name);
    field("size", definition.size);
    field("members", definition.members);
  }

  void fields(const Slot& slot) {
    field("set", slot.set);
    field("binding", slot.binding);
  }

  void fields(const Descriptor& descriptor) {
    field("name", descriptor.name);
    field("resource", descriptor.resource);
    field("descriptor_type", descriptor.descriptor_type);
    fields(descriptor.slot);
    field("count", descriptor.count);
    field("used", descriptor.is_used);
    if (!descriptor.hlsl_register.empty()) field("register", descriptor.hlsl_register);
    field("space", descriptor.space);
    field("counter", descriptor.counter);
    field("input_attachment_index", descriptor.input_attachment_index);
    field("element", descriptor.element);
    if (descriptor.stride) field("stride", descriptor.stride);
    if (!descriptor.image_format.empty()) field("image_format", descriptor.image_format);
    fields(descriptor.place);
  }

  void fields(const Block& block) {
    field("name", block.name);
    field("type", block.type);
    field("used", block.is_used);
    fields(block.place);
  }

  void fields(const SpecialisationConstant& constant) {
    field("name", constant.name);
    field("id", constant.id);
    field("type", constant.type);
    field("default", constant.default_value);
    field("used", constant.is_used);
    fields(constant.place);
  }

  void fields(const Varying& varying) {
    field("name", varying.name);
    field("semantic", varying.semantic);
    field("type", varying.type);
    field("location", varying.location);
    if (varying.component) field("component", varying.component);
    field("built_in", varying.built_in);
    field("used", varying.is_used);
    fields(varying.place);
  }

  void fields(const Node& node) {
    field("name", node.name);
    field("index", node.index);
    field("program_entry", node.is_program_entry);
    field("input_record", node.input_record);
  }

  void fields(const EntryPoint& entry_point) {
    field("name", entry_point.name);
    field("stage", entry_point.stage);
    field("workgroup_size", entry_point.workgroup_size);
    if (entry_point.workgroup_size) {
      field("groupshared_bytes", entry_point.groupshared_bytes);
      field("groupshared_bytes_padded", entry_point.groupshared_bytes_padded);
    }
    field("node", entry_point.node);
    field("inputs", entry_point.inputs);
    field("outputs", entry_point.outputs);
    fields(entry_point.place);
  }

  void fields(const Needs& needs) {
    out_.key("capabilities");
    out_.array([&] {
      for (const uint32_t capability : needs.capabilities) {
        out_.item();
        out_.object([&] {
          field("name", capability_name(capability));
          field("value", capability);
        });
      }
    });
    field("extensions", needs.extensions);
  }

  void fields(const Shader& shader) {
    field("version", kFormatVersion);
    field("entry_points", shader.entry_points);
    field("descriptors", shader.descriptors);
    field("push_constants", shader.push_constants);
    field("shader_records", shader.shader_records);
    field("specialisation_constants", shader.specialisation_constants);
    field("structs", shader.structs);
    fields(shader.needs);
  }

  JsonWriter out_;
};

}  // namespace

std::string as_json_text(const Shader& shader) { return ReflectionWriter().text_of(shader); }
Json as_json(const Needs& needs) { return Json::parse(ReflectionWriter().text_of(needs)); }
Json as_json(const Shader& shader) { return Json::parse(as_json_text(shader)); }
Json as_json(const EntryPoint& entry_point) { return Json::parse(ReflectionWriter().text_of(entry_point)); }

// It edits the text, since parsing it would take longer than compiling the shader.
std::optional<std::string> with_lines_moved(std::string_view text, std::span<const MovedLine> moves) {
  using Lines = std::unordered_map<uint32_t, uint32_t>;
  std::map<std::string, Lines, std::less<>> by_quoted_file;
  Lines* lines = nullptr;
  for (size_t i = 0; i < moves.size(); ++i) {
    const auto [file, from, to] = moves[i];
    if (i == 0 || file != moves[i - 1].file) {
      std::string quoted = json_text(file);
      quoted.back() = ',';
      lines = &by_quoted_file[quoted];
    }
    // A place on line 0 is left out.
    if (lines->try_emplace(from, to).first->second != to || (from == 0) != (to == 0)) return std::nullopt;
  }

  constexpr std::string_view kFileKey = R"(file": )";
  std::string moved;
  moved.reserve(text.size() + text.size() / 64);
  size_t copied = 0;
  for (size_t key = text.find(kFileKey); key != text.npos; key = text.find(kFileKey, key + 1)) {
    if (text[key - 1] != '"') continue;
    const size_t name = key + kFileKey.size();
    const size_t name_end = text.find('\n', name);
    const auto file = by_quoted_file.find(text.substr(name, name_end - name));
    const size_t number = text.find(':', name_end) + 2;
    uint32_t line = 0;
    const char* const number_end = std::from_chars(text.data() + number, text.data() + text.size(), line).ptr;
    if (file == by_quoted_file.end() || !file->second.contains(line)) return std::nullopt;
    moved.append(text, copied, number - copied).append(std::to_string(file->second[line]));
    copied = number_end - text.data();
  }
  return moved.append(text, copied);
}

}  // namespace hlslc::backend::reflection
