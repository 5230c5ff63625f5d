#include "frontend/check/default_argument.h"

#include "frontend/check/expression.h"
#include "frontend/check/template.h"

namespace hlslc::frontend {
namespace {

// A default argument of an instance, which is checked on first use. It is marked by the kind Error with a valid type.
struct DeferredDefault : Expression {
  const syntax::Expression* written;
  Position position;
};

}  // namespace

const Expression* declare_default_argument(Context& context, const syntax::Expression& written, const Type* type) {
  if (!context.at.instantiation || type->is_error()) return check_initialiser(context, written, type);
  return context.arena.make<DeferredDefault>(Expression{.type = type}, &written, context.at);
}

const Expression* default_argument_of(Context& context, Variable& parameter, SourceLocation wanted_at) {
  const Expression& known = *parameter.initialiser;
  if (known.kind != ExpressionKind::Error || known.is_error()) return &known;
  const auto& deferred = static_cast<const DeferredDefault&>(known);
  const Override moved(context.at, resume_instantiation(context, deferred.position, wanted_at));
  // Like a function's body, it sees all the members of its struct.
  context.at.scope = context.scopes.make(Scope::Kind::Block, context.at.scope);
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  return parameter.initialiser = check_initialiser(context, *deferred.written, parameter.type.type);
}

}  // namespace hlslc::frontend
