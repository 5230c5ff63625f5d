// Statements that do less, or more, than they seem to.

#include "frontend/check/conversion.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/syntax/parser.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

// Whether only spaces stand between a `)` and this `;`. An empty macro there shows that the body is meant to be empty.
bool follows_parenthesis(const Context& context, SourceLocation semicolon) {
  const SourcePosition position = context.compilation.sources.position(semicolon);
  const std::string_view before = position.line_text.substr(0, position.column - 1);
  const size_t last = before.find_last_not_of(" \t");
  return last != before.npos && !is_in_macro(context, semicolon) &&
         context.parser.location_before(semicolon).index == semicolon.index - (before.size() - last);
}

// A loop may do all its work in its head, so an empty body is suspect only before what looks like its real one.
bool is_followed_by_body(const Context& context, const syntax::Statement& loop) {
  const SourceManager& sources = context.compilation.sources;
  if (!loop.next || is_in_macro(context, loop.next->location)) return false;
  return loop.next->kind == syntax::StatementKind::Block ||
         sources.position(loop.next->location).column > sources.position(loop.location).column;
}

const Expression* without_conversion(const Expression* value) {
  return value->kind == ExpressionKind::Convert ? value->operands[0] : value;
}

}  // namespace

void warn_of_body(Context& context, const syntax::Statement& statement) {
  using enum syntax::StatementKind;
  const syntax::Statement& body = *statement.body;
  if (statement.kind == If && body.kind == If && body.other && !statement.other && !body.first_attribute &&
      context.rules.has_dxc_warnings && !is_in_macro(context, body.location)) {
    return warn(context, body.location, msg::dangling_else);
  }
  if (body.kind != Empty || (statement.other && statement.kind == If) || statement.kind == DoWhile) return;
  const bool is_loop = statement.kind == For || statement.kind == While;
  context.layout_reads.push_back(body.location);
  if (!follows_parenthesis(context, body.location) || (is_loop && !is_followed_by_body(context, statement))) return;
  const char* keyword = statement.kind == If ? "if" : statement.kind == For ? "for" : is_loop ? "while" : "switch";
  warn(context, body.location, msg::empty_body(keyword));
  if (statement.next && statement.next->kind != Declaration && statement.next->kind != Case)
    context.diagnostics.offer_fix({Edit::replace(body.location, "")});
}

void warn_of_switch(Context& context, const Expression* selector, const Statement* first_in_body,
                    SourceLocation location) {
  const Type* type = selector->type;
  if (!context.rules.has_dxc_warnings || context.at.instantiation) return;
  if (type->is(TypeKind::Scalar) && type->scalar == ScalarKind::Bool)
    return warn(context, location, msg::switch_on_bool);
  if (!type->is(TypeKind::Enum) || selector->is_constant) return;
  std::vector<uint32_t> handled;
  for (const Statement* item = first_in_body; item; item = item->next) {
    if (item->kind != StatementKind::Case) continue;
    if (!item->expression) return;
    handled.push_back(static_cast<uint32_t>(context.constants[item->expression->constant].bits));
  }
  std::ranges::sort(handled);
  constexpr size_t kMostNamed = 3;
  std::string missing;
  size_t count = 0;
  for (const Variable* enumerator : type->record->enumerators) {
    const auto value = ir::integer_from_bits(ir_scalar(type->scalar), context.constants[enumerator->constant].bits);
    if (std::ranges::binary_search(handled, static_cast<uint32_t>(value)) || ++count > kMostNamed) continue;
    missing += format_text("{}'{}'", missing.empty() ? "" : ", ", context.text(enumerator->name));
  }
  if (count > kMostNamed) missing += format_text(" or {} more", count - kMostNamed);
  if (count > 0) warn(context, selector->range, msg::enumerator_not_handled(missing));
}

void warn_of_endless_loop(Context& context, const Expression* condition) {
  if (condition->kind != ExpressionKind::Binary) return;
  const bool is_reversed = condition->op == Operator::LessEqual;
  if (condition->op != Operator::GreaterEqual && !is_reversed) return;
  const Expression* counter = condition->operands[is_reversed];
  const Expression* bound = without_conversion(condition->operands[!is_reversed]);
  if (!is_integer(counter->type->scalar) || ir::is_signed(ir_scalar(counter->type->scalar))) return;
  if (evaluate_integer(context, bound) == 0 && !may_be_dead(context))
    warn(context, condition->range, msg::endless_unsigned_loop);
}

}  // namespace hlslc::frontend
