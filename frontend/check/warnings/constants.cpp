// Constants that change on conversion, or that make an operation undefined.

#include <cmath>

#include "frontend/check/conversion.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/warnings.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

// The scalar's value, if no evaluation is needed to know it.
std::optional<ir::Constant> known_scalar(const Context& context, const Expression* value) {
  ir::Value known;
  if (value->kind == ExpressionKind::Constant) known = value->constant;
  if (value->kind == ExpressionKind::Variable) known = value->variable->constant;
  if (!known || !value->type->is(TypeKind::Scalar) || context.constants[known].kind != ir::ConstantKind::Scalar)
    return std::nullopt;
  return context.constants[known];
}

std::optional<int64_t> known_integer(const Context& context, const Expression* value) {
  const auto known = is_integer(value->type->scalar) ? known_scalar(context, value) : std::nullopt;
  return known ? std::optional(ir::integer_from_bits(ir_scalar(value->type->scalar), known->bits)) : std::nullopt;
}

// A folded expression is a constant too, but spans several tokens.
bool is_one_literal(Context& context, SourceRange range) {
  if (range.first == range.last) return true;
  const SourceManager& sources = context.compilation.sources;
  if (!sources.text_from(sources.spelling_location(range.first)).starts_with('-')) return false;
  context.layout_reads.push_back(range.first);
  return range.last.index == range.first.index + 1;
}

void check_float_literal(Context& context, const Expression* literal, const Type* to) {
  const double number =
      ir::float_from_bits(ir_scalar(literal->type->scalar), context.constants[literal->constant].bits);
  const double result = to->scalar == ScalarKind::Bool ? number != 0 : std::trunc(number);
  if (result == number || !is_one_literal(context, literal->range)) return;
  warn(context, literal->range, msg::literal_changes(number, result + 0.0, context.text(to)));
}

}  // namespace

void warn_of_changed_constant(Context& context, const Expression* value, const Type* to) {
  if (is_float(to->scalar)) return;
  if (is_float(value->type->scalar)) {
    if (value->kind == ExpressionKind::Constant) check_float_literal(context, value, to);
    return;
  }
  const uint32_t width = ir::bit_width(ir_scalar(to->scalar));
  if (to->scalar == ScalarKind::Bool || width >= ir::bit_width(ir_scalar(value->type->scalar))) return;
  const std::optional<int64_t> number = known_integer(context, value);
  // It may fit as a signed number or as an unsigned one.
  if (!number || (*number >= -(int64_t{1} << (width - 1)) && *number < int64_t{1} << width) || may_be_dead(context))
    return;
  const uint64_t bits = static_cast<uint64_t>(*number) & ((uint64_t{1} << width) - 1);
  warn(context, value->range,
       msg::constant_changes(*number, context.text(to), ir::integer_from_bits(ir_scalar(to->scalar), bits)));
}

void warn_of_operands(Context& context, const syntax::Expression& written, const Expression* left,
                      const Expression* right) {
  if (!is_integer(left->type->scalar)) return;
  const std::optional<int64_t> number = known_integer(context, right);
  if (!is_shift(written.op)) {
    if (number == 0 && !may_be_dead(context)) warn(context, written.location, msg::division_by_zero);
  } else if (left->type->is_literal()) {
    if (!right->type->is_literal() && left->kind == ExpressionKind::Constant && context.rules.has_dxc_warnings &&
        !context.at.instantiation)
      warn(context, written.location, msg::literal_shifted);
  } else if (const uint32_t width = ir::bit_width(ir_scalar(left->type->scalar));
             number && (*number < 0 || *number >= width) && !may_be_dead(context)) {
    warn(context, written.location, msg::shift_too_far(width, *number, *number & (width - 1)));
  }
}

// `kRadius / 2` is often meant to round down. `4 / 3` written out is not, and nor is anything that gives zero.
bool is_lossy_quotient(Context& context, const syntax::Expression& written, const Expression* left,
                       const Expression* right) {
  const std::optional<int64_t> dividend = known_integer(context, left);
  const std::optional<int64_t> divisor = known_integer(context, right);
  if (!dividend || !divisor || *divisor <= 0 || *dividend % *divisor == 0) return false;
  const auto is_written_out = [&](const syntax::Expression* operand) {
    return operand->kind == syntax::ExpressionKind::Number && !is_in_macro(context, operand->location);
  };
  return is_written_out(written.left) && (*dividend / *divisor == 0 || is_written_out(written.right));
}

void warn_of_lossy_quotient(Context& context, const Expression* quotient) {
  const std::optional<int64_t> number = evaluate_integer(context, quotient);
  if (!number || may_be_dead(context)) return;
  warn(context, quotient->range, msg::integer_quotient_as_float(*number));
  const std::string_view text = context.compilation.sources.text_from(quotient->range.first);
  const size_t digits = text.find_first_not_of("0123456789");
  if (text[0] != '0' && digits != text.npos && !is_word_character(text[digits]))
    context.diagnostics.offer_fix({Edit::after(quotient->range.first, ".0")});
}

void warn_of_power(Context& context, const Expression* base) {
  if (!base->type->is(TypeKind::Scalar) || !base->is_constant || base->type->scalar == ScalarKind::Bool) return;
  const ir::Value known = evaluate(context, base);
  if (!known || context.constants[known].kind != ir::ConstantKind::Scalar) return;
  const ir::Scalar scalar = ir_scalar(base->type->scalar);
  const uint64_t bits = context.constants[known].bits;
  const bool is_negative = is_float(base->type->scalar)
                               ? ir::float_from_bits(scalar, bits) < 0
                               : ir::is_signed(scalar) && ir::integer_from_bits(scalar, bits) < 0;
  if (is_negative && !may_be_dead(context)) warn(context, base->range, msg::power_of_negative);
}

}  // namespace hlslc::frontend
