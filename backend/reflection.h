#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/source_location.h"

// What an engine needs to know of a shader, in HLSL's terms. docs/reflection.md describes each field.
namespace hlslc::backend::reflection {

inline constexpr uint32_t kFormatVersion = 1;

struct Place {
  std::string file;
  uint32_t line = 0;
  SourceLocation location;  // for messages
};

struct Dimension {
  uint32_t length;  // 0 if unbounded
  uint32_t stride;  // 0 outside buffers
};

struct Type {
  std::string name;    // without its arrays, as in "float4x4" or "Light"
  std::string scalar;  // empty for a struct
  uint32_t rows = 0;   // 0 unless it is a matrix
  uint32_t columns = 1;
  bool row_major = false;
  uint32_t matrix_stride = 0;
  std::vector<Dimension> array;        // outermost first
  std::optional<uint32_t> definition;  // an index into Shader::structs
};

using Number = std::variant<bool, int64_t, uint64_t, double>;

struct Member {
  std::string name;
  Type type;
  uint32_t offset;
  uint32_t size;
  bool is_base_class;
  bool holds_bit_fields;
  std::vector<Number> default_value;  // every scalar, row by row; empty if there is none
  Place place;
};

// A struct under one set of layout rules.
struct Struct {
  std::string name;
  uint32_t size;
  std::vector<Member> members;
};

struct Slot {
  uint32_t set;
  uint32_t binding;
};

struct Descriptor {
  std::string name;
  std::string resource;         // as in "RWTexture2D"
  std::string descriptor_type;  // VkDescriptorType's name in lower case, as in "storage_image"
  Slot slot;
  uint32_t count;             // 0 if unbounded
  std::string hlsl_register;  // as in "t3"; empty if there is none
  std::optional<uint32_t> space;
  bool is_used;
  std::optional<Slot> counter;
  std::optional<uint32_t> input_attachment_index;
  std::optional<Type> element;
  uint32_t stride = 0;       // of a structured buffer
  std::string image_format;  // of a storage image or storage texel buffer, as [[vk::image_format]] spells it
  Place place;
};

struct Block {
  std::string name;
  Type type;
  bool is_used;
  Place place;
};

struct SpecialisationConstant {
  std::string name;
  uint32_t id;
  std::string type;
  Number default_value;
  bool is_used;
  Place place;
};

struct Varying {
  std::string name;
  std::string semantic;
  Type type;
  std::optional<uint32_t> location;
  uint32_t component = 0;
  std::optional<uint32_t> built_in;
  bool is_used;
  Place place;

  // Only linking uses these.
  enum class Rate : uint8_t { Vertex, Patch, Primitive } rate = Rate::Vertex;
  uint32_t vertex_count = 0;  // if not 0, it is also the outermost dimension of `type`
  uint32_t stream = 0;
  bool has_explicit_location = false;
  std::string interpolation;  // as HLSL's modifiers
};

// What a work graph knows an entry point by.
struct Node {
  std::string name;
  uint32_t index = 0;
  bool is_program_entry = false;
  std::optional<Type> input_record;
};

struct EntryPoint {
  std::string name;
  std::string stage;
  std::optional<std::array<uint32_t, 3>> workgroup_size;
  uint64_t groupshared_bytes = 0;         // without padding, as Direct3D counts
  uint64_t groupshared_bytes_padded = 0;  // under std430, which is the most that Vulkan may count
  std::optional<Node> node;
  std::vector<Varying> inputs;
  std::vector<Varying> outputs;
  Place place;

  // Only linking uses these.
  std::string domain;
  std::optional<Block> payload;
};

// What a device must support to load a module.
struct Needs {
  std::set<uint32_t> capabilities;
  std::set<std::string> extensions;
};

struct Shader {
  Needs needs;
  std::vector<EntryPoint> entry_points;
  std::vector<Descriptor> descriptors;
  std::vector<Block> push_constants;
  std::vector<Block> shader_records;
  std::vector<SpecialisationConstant> specialisation_constants;
  std::vector<Struct> structs;  // each comes after the structs that it contains
};

// C++ structs with the buffers' layouts, in namespaces named after the source's stem and the header's file.
std::string to_cpp_header(const Shader& shader, std::string_view stem, std::string_view header);

}  // namespace hlslc::backend::reflection
