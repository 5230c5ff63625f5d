// Parts of declarations that have no effect.

#include "frontend/check/expression.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/syntax/parser.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

// None where the expression does not say.
std::optional<bool> is_coherent(const Expression* value) {
  while (value->kind == ExpressionKind::Index) value = value->operands[0];
  if (value->kind == ExpressionKind::Call) return bool{value->function->result.qualifiers.is_coherent};
  if (value->kind != ExpressionKind::Variable && value->kind != ExpressionKind::Field) return std::nullopt;
  return bool{value->variable->type.qualifiers.is_coherent};
}

}  // namespace

void warn_of_initialiser(Context& context, const Variable& variable, const syntax::Declarators& group,
                         const syntax::Expression& written) {
  const std::string_view name = context.text(variable.name);
  if (variable.storage == Storage::GroupShared) return warn(context, written.range, msg::groupshared_initialiser(name));
  // In FXC's language it is the default value, which the effect's manifest and the reflection pass on.
  if (variable.storage == Storage::BlockMember && context.rules.has_dxc_warnings) {
    const bool may_be_static =
        !context.open_block && !variable.modifiers.has(syntax::Modifier::Uniform, syntax::Modifier::Extern);
    warn(context, variable.location, msg::uniform_initialiser(name, may_be_static ? "; should it be 'static'?" : ""));
    if (may_be_static && group.declarators.size() == 1 && group.type->name && !group.type->is_elaborated &&
        variable.annotations == &kNoAnnotations)
      context.diagnostics.offer_fix({Edit::before(group.type->range.first, "static ")});
  }
}

void warn_of_mixed_offsets(Context& context, const Block& buffer) {
  const auto is_placed = [](const Variable* member) { return member->annotations->pack_offset.has_value(); };
  const auto loose = std::ranges::find_if_not(buffer.members, is_placed);
  if (loose != buffer.members.end() && std::ranges::any_of(buffer.members, is_placed) && context.rules.has_dxc_warnings)
    warn(context, (*loose)->location, msg::mixed_packoffset(context.text((*loose)->name)));
}

void warn_of_coherence(Context& context, const Expression* value, QualifiedType to) {
  if (!to->is_resource() || !context.rules.has_dxc_warnings) return;
  const bool wanted = to.qualifiers.is_coherent;
  if (is_coherent(value).value_or(wanted) == wanted) return;
  // A cast to the same type leaves no node, so only the `)` before the value shows it.
  const SourceManager& sources = context.compilation.sources;
  const SourceLocation before = context.parser.location_before(value->range.first);
  if (before && sources.text_from(sources.spelling_location(before)).starts_with(')')) return;
  warn(context, value->range,
       msg::coherence_differs(wanted ? "resource is not declared" : "copy of the resource drops"));
}

}  // namespace hlslc::frontend
