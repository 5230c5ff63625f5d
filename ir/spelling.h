#pragma once

#include <string_view>

// The words of the text form, each list in the order of its enum.
namespace hlslc::ir::spelling {

inline constexpr std::string_view kScalars[] = {"bool", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"};
inline constexpr std::string_view kResourceKinds[] = {
    "sampler",        "image",       "constant_buffer",        "texture_buffer", "structured_buffer", "append_buffer",
    "consume_buffer", "byte_buffer", "acceleration_structure", "node_input",     "node_output",       "node_records",
    "point_stream",   "line_stream", "triangle_stream"};
inline constexpr std::string_view kDimensions[] = {"none", "1d", "2d", "3d", "cube", "buffer", "subpass"};
inline constexpr std::string_view kSpaces[] = {"private",
                                               "constant",
                                               "workgroup",
                                               "descriptor",
                                               "push_constant",
                                               "shader_record",
                                               "specialisation",
                                               "input",
                                               "output",
                                               "ray_payload",
                                               "incoming_ray_payload",
                                               "hit_attribute",
                                               "callable_data",
                                               "incoming_callable_data",
                                               "task_payload",
                                               "explicit"};
inline constexpr std::string_view kHints[] = {"none", "flatten", "branch", "unroll", "dont_unroll", "driver_unroll"};

}  // namespace hlslc::ir::spelling
