#include "frontend/check/annotation.h"
#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"
#include "support/messages/warnings.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

constexpr uint32_t kConstantRegisters = 1 << 27;  // 2 GiB

std::string_view word_of(const Context& context, const syntax::Expression* argument) {
  return argument && argument->kind == syntax::ExpressionKind::Name ? context.text(argument->name->word.symbol) : "";
}

bool is_profile(std::string_view word) {
  return word.size() >= 2 && word[1] == 's' && (word.size() == 2 || word[2] == '_');
}

bool names_this_stage(const Options& options, std::string_view profile) {
  // In the order of Stage.
  constexpr std::string_view kStageLetters = "vhdgpcam";
  return kStageLetters.find(profile[0]) == static_cast<size_t>(options.profile.stage);
}

// `t3`, or `t3[2]`, which is t5 for FXC and still t3 for DXC's SPIR-V.
bool read_slot(Context& context, const syntax::Expression& written, ir::Register& slot) {
  const bool has_offset = written.kind == syntax::ExpressionKind::Index;
  const std::string_view word = word_of(context, has_offset ? written.left : &written);
  std::string_view digits = word.substr(std::min<size_t>(word.size(), 1));
  if (context.rules.registers_are_loosely_spelt) digits = digits.substr(0, digits.find_first_not_of("0123456789"));
  const auto number = digits.empty() ? std::optional(0U) : parse_decimal(digits);
  if (word.empty() || !number || std::string_view("bcistu").find(to_ascii_lower(word[0])) == std::string_view::npos) {
    context.error(written.range, msg::bad_register);
    return false;
  }
  slot.register_class = to_ascii_lower(word[0]);
  slot.number = *number;
  if (has_offset && context.rules.registers_take_offsets) {
    slot.number += static_cast<uint32_t>(
        require_integer(context, check_expression(context, *written.right), "a register's offset").value_or(0));
  }
  if (slot.register_class == 'c' && slot.number >= kConstantRegisters) {
    context.error(written.range, msg::too_many_constant_registers(kConstantRegisters));
  }
  return true;
}

// The register classes that DXC accepts for a variable of this type, the usual one first. Empty for any.
std::string_view classes_for(const Type* type) {
  if (type->is_numeric()) return "cbi";
  if (type->is_block()) return type->is(ObjectKind::ConstantBuffer) ? "b" : "t";
  if (!type->is_resource()) return {};
  const ir::ResourceInfo info = info_of(type->object).resource;
  if (info.writable) return "u";
  if (info.kind == ir::ResourceKind::Sampler) return "st";
  if (info.kind == ir::ResourceKind::AccelerationStructure || info.dimension == ir::ImageDimension::Subpass) return {};
  return info.kind == ir::ResourceKind::Image && info.dimension != ir::ImageDimension::Buffer ? "ts" : "t";
}

void require_class(Context& context, const ir::Register& slot, std::string_view classes, std::string_view holder) {
  if (!context.rules.checks_register_classes || !slot.register_class || classes.empty() ||
      classes.find(slot.register_class) != classes.npos)
    return;
  context.error(slot.location, msg::wrong_register_class(holder, classes[0], slot.register_class, slot.number));
}

}  // namespace

void check_register_class(Context& context, const ir::Register& slot, const Type* type) {
  const Type* element = type->without_arrays();
  const std::string_view classes = classes_for(element);
  if (classes.find(slot.register_class) == classes.npos) require_class(context, slot, classes, context.text(element));
}

void check_register_class(Context& context, const ir::Register& slot, const Block& buffer) {
  require_class(context, slot, buffer.is_texture ? "t" : "b", buffer.is_texture ? "tbuffer" : "cbuffer");
}

void check_register(Context& context, const syntax::Suffix& suffix, Annotations& annotations) {
  ir::Register slot{.location = suffix.word.location};
  const syntax::Expression* argument = suffix.arguments.first;
  if (!argument) {
    context.error(slot.location, msg::empty_register);
    return;
  }
  const bool is_loose = context.rules.registers_are_loosely_spelt;
  const std::string_view first =
      word_of(context, is_loose && argument->kind == syntax::ExpressionKind::Index ? argument->left : argument);
  const std::string_view profile = is_profile(first) && argument->next ? first : "";
  const auto names_space = [&](std::string_view word) {
    return is_loose ? same_but_for_case(word.substr(0, 5), "space") : word.starts_with("space");
  };
  if (!profile.empty()) argument = argument->next;
  if (!names_space(word_of(context, argument))) {
    if (!read_slot(context, *argument, slot)) return;
    argument = argument->next;
  }
  if (argument) {
    const std::string_view word = word_of(context, argument);
    if (names_space(word)) slot.space = parse_decimal(word.substr(5));
    if (!slot.space || argument->next) {
      context.error(argument->range, msg::bad_register_space);
      return;
    }
  }
  if (!context.rules.registers_place_cbuffer_members && slot.register_class == 'c' && context.open_block) return;
  const bool heeds_stage = context.rules.registers_may_name_stage;
  // A profile with an index names no stage.
  const bool is_indexed = suffix.arguments.first->kind == syntax::ExpressionKind::Index;
  if (heeds_stage && !profile.empty() && (is_indexed || !names_this_stage(context.options, profile))) return;
  const auto& earlier = annotations.bound_register;
  // A register that names this stage overrides one that names none. Registers of different classes do not conflict.
  if (earlier && (profile.empty() || !heeds_stage)) {
    const bool are_for_all = profile.empty() && !annotations.has_stage_register;
    if (are_for_all && earlier->register_class == slot.register_class && earlier->number != slot.number) {
      context.error(slot.location, msg::registers_contradict);
    }
    return;
  }
  annotations.has_stage_register = !profile.empty();
  annotations.bound_register = slot;
}

void check_pack_offset(Context& context, const syntax::Suffix& suffix, Annotations& annotations) {
  const syntax::Expression* argument = suffix.arguments.first;
  const bool has_lane = argument && argument->kind == syntax::ExpressionKind::Member;
  const std::string_view word = word_of(context, has_lane ? argument->left : argument);
  const std::string_view lane = has_lane ? context.text(argument->name->word.symbol) : "x";
  const size_t lane_index = std::string_view("xyzwrgba").find(lane);
  std::optional<uint32_t> number;
  if (!word.empty() && to_ascii_lower(word[0]) == 'c') number = word.size() == 1 ? 0 : parse_decimal(word.substr(1));
  if (!number || *number >= kConstantRegisters || argument->next || lane.size() != 1 ||
      lane_index == std::string_view::npos) {
    context.error(suffix.word.location, msg::bad_packoffset);
    return;
  }
  if (annotations.pack_offset) warn(context, suffix.word.location, msg::second_packoffset);
  annotations.pack_offset = *number * 16 + static_cast<uint32_t>(lane_index % 4) * 4;
}

}  // namespace hlslc::frontend
