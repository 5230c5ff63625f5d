#include "support/rules.h"

namespace hlslc {

Rules rules_for(const Options& options) {
  const Dialect& dialect = options.dialect;
  const Profile& profile = options.profile;
  const int version = dialect.version;
  const bool is_2021 = version >= 2021;
  const bool is_backward_compatible = dialect.backward_compatible;
  // DXC has no profile before shader model 6, so one of those means FXC's language.
  const bool is_fxc = profile.major < 6;
  const bool is_direct3d9 = profile.major < 4;
  const bool is_glslang = options.compatibility != Compatibility::Dxc;
  const bool is_dxc = !is_fxc && !is_glslang;
  return {
      .has_enums = version >= 2017,
      .has_templates = is_2021,
      .has_operator_overloading = is_2021,
      .has_bit_fields = is_2021,
      .short_circuits = is_2021,
      .for_variable_outlives_loop = !is_2021,
      .like_structs_convert = !is_2021,
      .arrays_have_length = version < 2017,
      .array_index_may_be_outside = (version < 2017),
      .choice_truncates_condition = (version > 2021),
      .literals_have_types = (version > 2021),
      .has_sized_float_suffixes = (version > 2021),
      .checks_effect_syntax = is_fxc,
      .reserves_effect_words = is_fxc,
      .casts_are_assignable = is_fxc,
      .array_size_may_be_float = is_fxc,
      .case_label_may_be_float = is_fxc,
      .has_fxc_words = is_fxc,
      .resources_have_length = is_fxc,
      .unroll_count_is_limit = is_fxc,
      .defaults_may_name_uniforms = is_fxc,
      .functions_hide_intrinsics = is_fxc,
      .registers_are_loosely_spelt = is_fxc,
      .registers_may_name_stage = is_fxc,
      .registers_take_offsets = is_fxc,
      .registers_place_cbuffer_members = is_fxc,
      .failed_paste_leaves_tokens = is_fxc || is_backward_compatible || dialect.legacy_macro_expansion,
      .overloads_rank_as_in_dxc = is_dxc,
      .intrinsics_hide_functions = is_dxc,
      .has_legacy_sampling = is_fxc || is_glslang || is_backward_compatible,
      .uniform_parameters_are_globals = is_fxc || is_glslang,
      .uniforms_are_writable = is_direct3d9 || is_backward_compatible,
      .uniforms_start_registers = is_direct3d9,
      .has_legacy_semantics = is_direct3d9 || is_backward_compatible,
      .has_legacy_point_size = is_direct3d9,
      .semantics_take_suffixes = is_direct3d9,
      .inputs_may_share_semantic = !is_glslang && (is_fxc || is_backward_compatible),
      .has_dxc_warnings = is_dxc,
      .checks_modifier_places = is_dxc,
      .checks_register_classes = is_dxc,
      .constructors_need_every_component = is_dxc,
      .limits_thread_groups = is_dxc,
      .reserves_cpp_words = is_dxc,
      .names_have_one_kind = is_dxc,
      .coordinates_are_exact = is_dxc,
      .outputs_keep_every_lane = is_dxc,
      .writable_texels_need_type = is_dxc,
      .checks_integer_like_types = is_dxc,
      .body_shares_scope_of_head = is_dxc && is_2021,
      .has_dxc_macros = !is_glslang,
      .has_glslang_attributes = is_glslang,
      .has_struct_constructors = is_glslang,
      .const_globals_are_constants = is_glslang,
      .lengths_may_be_specialised = is_glslang,
      .packoffset_anywhere = is_glslang,
      .missing_return_is_warning = is_glslang,
      .samples_integer_textures = is_glslang || profile.at_least(6, 7),
      .textures_hold_structs = is_glslang,
      .samples_level_zero = is_glslang && profile.stage != Stage::Pixel,
      .numthreads_is_optional = is_glslang,
      .control_point_id_is_optional = is_glslang,
      .binds_as_glslang = is_glslang,
      .names_as_glslang = is_glslang,
      .varyings_are_lax = is_glslang,
      .lays_out_as_glslang = is_glslang,
      .counters_are_unsigned = is_glslang,
      .three_lanes_have_format = is_glslang,
      .format_sign_may_differ = is_glslang,
  };
}

ModelRules rules_for_model(uint32_t major) {
  if (major >= 6) return {};
  const bool is_direct3d9 = major < 4;
  return {.highest_multiplied_power = is_direct3d9 ? 6U : 16U,
          .has_direct3d9_arithmetic = is_direct3d9,
          .colours_are_centroid = is_direct3d9,
          .clamps_colours = major < 3,
          .clamps_targets = major < 2};
}

}  // namespace hlslc
