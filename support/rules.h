#pragma once

#include "support/options.h"

namespace hlslc {

// Every difference between HLSL's versions, FXC and glslang, by name. Only `rules_for` knows which dialect has which.
struct Rules {
  // Language, by HLSL version
  bool has_enums;
  bool has_templates;
  bool has_operator_overloading;
  bool has_bit_fields;
  bool short_circuits;  // `&&`, `||` and `?:` take scalars and skip what they do not need
  bool for_variable_outlives_loop;
  bool like_structs_convert;        // two named structs with the same members need no cast
  bool arrays_have_length;          // `.Length`
  bool array_index_may_be_outside;  // a constant index out of bounds is only a warning
  bool choice_truncates_condition;  // `?:` between two scalars takes a vector condition's first lane
  bool literals_have_types;         // as in C, rather than adopting the other operand's type
  bool has_sized_float_suffixes;    // `1.0f32`; otherwise they get a warning

  // Language of FXC and Direct3D 9
  bool checks_effect_syntax;   // in states, annotations and techniques, which are otherwise skipped
  bool reserves_effect_words;  // `technique`, `string` and their like
  bool casts_are_assignable;
  bool array_size_may_be_float;
  bool case_label_may_be_float;
  bool has_fxc_words;                // `DWORD`, `FLOAT`, `VECTOR` and `MATRIX` in any case, and `single cbuffer`
  bool resources_have_length;        // `.Length`
  bool unroll_count_is_limit;        // [unroll(N)] ends the loop after N iterations, and N need not be a constant yet
  bool defaults_may_name_uniforms;   // a uniform's initialiser reads the default values of others
  bool functions_hide_intrinsics;    // a call prefers the user's function unless that truncates an argument
  bool registers_are_loosely_spelt;  // `c1abc` is `c1`, a profile may have an index, and `space` any case
  bool registers_may_name_stage;     // `register(ps, t0)`; DXC takes the first, whatever stage it names
  bool registers_take_offsets;       // `t1[2]` is `t3`
  bool registers_place_cbuffer_members;  // `register(c1)` inside a cbuffer
  bool failed_paste_leaves_tokens;
  bool overloads_rank_as_in_dxc;        // a conversion that loses data costs less than one from integer to float
  bool intrinsics_hide_functions;       // an unqualified call prefers an intrinsic that accepts its arguments
  bool has_legacy_sampling;             // `sampler2D` and the `tex2D` family
  bool uniform_parameters_are_globals;  // of an entry point; DXC treats each as a stage input
  bool uniforms_are_writable;           // writing changes a private copy
  bool uniforms_start_registers;        // under the DirectX layout, each loose uniform starts a 16-byte register
  bool has_legacy_semantics;            // POSITION, COLOR, VPOS and their like
  bool has_legacy_point_size;           // PSIZE
  bool semantics_take_suffixes;         // `TEXCOORD0_centroid` and `COLOR0_pp`
  bool inputs_may_share_semantic;

  // Checks that only DXC makes
  bool has_dxc_warnings;                   // otherwise they are advice, or not given
  bool checks_modifier_places;             // `linear` on a local, `uniform` on a function and their like
  bool checks_register_classes;            // a texture needs a `t` register
  bool constructors_need_every_component;  // otherwise one with one argument is a cast
  bool limits_thread_groups;
  bool reserves_cpp_words;         // `new`, `private`, `float` and their like cannot be declared
  bool names_have_one_kind;        // a variable cannot share a typedef's name, nor a global a built-in type's
  bool coordinates_are_exact;      // `texture[x]` neither repeats nor drops lanes
  bool outputs_keep_every_lane;    // an `out float` cannot be given a vector
  bool writable_texels_need_type;  // `RWTexture2D` has no default `<float4>`
  bool checks_integer_like_types;  // no arithmetic updates a bool or an enum, and case labels have the enum's type
  bool body_shares_scope_of_head;  // so that it cannot declare a `for` or `if` variable again

  // Language of glslang
  bool has_dxc_macros;          // otherwise `VULKAN` is defined
  bool has_glslang_attributes;  // `layout(...)`, `[[spv::...]]` and `[[vk::global_cbuffer_binding]]`
  bool has_struct_constructors;
  bool const_globals_are_constants;  // those with an initialiser; a specialisation constant may be static
  bool lengths_may_be_specialised;   // an array's length may be a specialisation constant
  bool packoffset_anywhere;
  bool missing_return_is_warning;
  bool samples_integer_textures;
  bool textures_hold_structs;  // a read-only texture's element may be a struct
  bool samples_level_zero;     // a sample that needs derivatives reads level 0 instead
  bool numthreads_is_optional;
  bool control_point_id_is_optional;  // a hull shader's SV_OutputControlPointID

  // Interface of glslang
  bool binds_as_glslang;
  bool names_as_glslang;     // applies to stage variables
  bool varyings_are_lax;     // any type may pass between stages, with or without a semantic, in declaration order
  bool lays_out_as_glslang;  // a struct keeps its strict size; loose uniforms and 64-bit vectors are not packed
  bool counters_are_unsigned;
  bool three_lanes_have_format;  // a storage image of `float3` is Rgba32f
  bool format_sign_may_differ;   // an image format's signedness need not match the texel type's

  bool operator==(const Rules&) const = default;
};

Rules rules_for(const Options& options);

// How code runs, by the model of the shader. Each shader of an effect has its own.
struct ModelRules {
  uint32_t highest_multiplied_power = 0;  // pow() with a whole constant exponent up to this is a product
  bool has_direct3d9_arithmetic = false;  // roots, logarithms, powers and quotients are finite
  bool colours_are_centroid = false;      // a pixel shader's COLORn inputs
  bool clamps_colours = false;            // between the stages, to 0..1
  bool clamps_targets = false;
};

ModelRules rules_for_model(uint32_t major);

}  // namespace hlslc
