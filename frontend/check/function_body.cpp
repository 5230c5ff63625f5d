// Decides when each function's body is checked.

#include <algorithm>

#include "frontend/check/function.h"
#include "frontend/check/record.h"
#include "frontend/check/statement.h"
#include "frontend/check/template.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {
namespace {

// These are the only ways for something that a body declares to become part of the program.
size_t count_program_parts(const Program& program) {
  return program.externals.size() + program.statics.size() + program.functions.size() + program.state_blocks.size();
}

size_t count_effects(const Context& context) {
  return count_program_parts(context.program) + context.evaluator.added_count() + context.instance_count +
         context.outside_change_count + context.wanted_bodies.size() + context.wanted_statics.size() +
         context.influential_bodies.size();
}

// Other code may depend on what such a body has in it.
bool is_always_needed(const Function& function) {
  return function.instantiation || function.origin || function.has_auto_result;
}

void check_function_body(Context& context, Function& function, Workspace& workspace) {
  if (std::exchange(function.is_checked, true)) return;
  const Diagnostics::Trap untrapped(context.diagnostics, false);
  const syntax::Statement* block = context.parser.parse_body(*function.definition, workspace.nodes);
  if (!block) return;
  const size_t effects_before = count_effects(context);
  const Position inside{context.scopes.make_in(workspace, Scope::Kind::Block, function.scope), &function,
                        function.instantiation, function.instantiation ? function.visible_until : UINT32_MAX};
  const Override position(context.at, inside);
  const Override open_block(context.open_block, nullptr);
  require_complete(context, function.result.type, function.location);
  for (Variable* parameter : function.parameters) {
    if (!require_complete(context, parameter->type.type, parameter->location))
      parameter->type.type = context.types.error();
    parameter->owner = &function;
    if (parameter->name) declare_unique(context, parameter, Wanted::Values);
  }
  const bool has_syntax_errors = function.definition->body->has_errors;
  const uint32_t errors_before = context.diagnostics.error_count();
  function.body = check_body(context, *block, has_syntax_errors);
  function.awaits_result = false;
  if (is_always_needed(function) || count_effects(context) != effects_before)
    context.influential_bodies.push_back(function.definition->body);
  const bool needs_value = !function.result->is(TypeKind::Void) && !function.result->is_error();
  const bool has_errors = has_syntax_errors || context.diagnostics.error_count() > errors_before;
  if (needs_value && !has_errors && can_complete(context, function.body)) {
    const auto& row = context.rules.missing_return_is_warning ? msg::missing_return_allowed : msg::missing_return;
    context.diagnostics.report(block->last, row(context.text(function.name)));
  }
}

// The body is checked only for its errors and warnings, so its trees can be freed.
void check_uncalled_body(Context& context, Function& function) {
  constexpr size_t kMostKeptWorkspaces = 64;
  constexpr size_t kUsualNameCount = 32;
  if (context.kept_workspaces.size() >= kMostKeptWorkspaces)
    return check_function_body(context, function, context.scopes.lasting());
  const size_t parts = count_program_parts(context.program);
  auto scratch = std::make_unique<ScratchWorkspace>();
  scratch->workspace.bindings.reserve(kUsualNameCount);
  check_function_body(context, function, scratch->workspace);
  if (scratch->workspace.encloses_types || count_program_parts(context.program) != parts) {
    context.kept_workspaces.push_back(std::move(scratch));
  } else {
    function.body = nullptr;
  }
}

}  // namespace

void queue_body(Context& context, Function& function) {
  if (!std::exchange(function.is_queued, true)) context.pending_bodies.push_back(&function);
}

void note_use(Context& context, Function& function, SourceLocation location) {
  if (context.at.is_unevaluated || std::exchange(function.is_used, true) || !function.instantiation) return;
  if (function.origin)
    function.instantiation =
        begin_instantiation(context, *function.origin, function.instantiation->arguments, location);
  context.wanted_bodies.push_back(&function);
}

bool deduce_result(Context& context, Function& function, SourceLocation location) {
  if (!function.is_checked) {
    const Override unevaluated(context.at.is_unevaluated, false);
    const Nested nested(context, location);
    note_use(context, function, location);
    find_definition(context, function);
    if (function.definition) check_function_body(context, function, context.scopes.lasting());
  }
  if (function.awaits_result) context.error(location, msg::result_not_deduced(context.text(function.name)));
  return !function.awaits_result;
}

void check_pending_bodies(Context& context) {
  // Checking one body may queue more.
  for (size_t i = 0; i < context.pending_bodies.size(); ++i) {
    Function& function = *context.pending_bodies[i];
    const bool is_needed = is_always_needed(function);
    if (context.mentions && context.mentions->wants_body && !is_needed &&
        !context.mentions->wants_body(*function.definition->body))
      continue;
    if (is_needed || context.mentions || context.parser.may_be_called(function.name)) {
      check_function_body(context, function, context.scopes.lasting());
    } else if (context.body_memory) {
      context.body_memory->check_unless_known(function, [&] { check_uncalled_body(context, function); });
    } else if (context.options.checks_unreachable_functions) {
      check_uncalled_body(context, function);
    }
  }
  context.pending_bodies.clear();
}

// Depth first, so that runaway recursion meets the limit on depth before it has made very many instances.
void check_wanted_instances(Context& context) {
  std::vector<Function*>& bodies = context.wanted_bodies;
  for (size_t ordered = 0; !bodies.empty() || !context.wanted_statics.empty();) {
    if (bodies.empty()) {
      Variable& member = *context.wanted_statics.back();
      context.wanted_statics.pop_back();
      if (member.postponed) define_outside_members(context, *member.postponed->position.scope, member.name);
    } else {
      // The newest go on top, and among them the first that was used.
      std::reverse(bodies.begin() + static_cast<ptrdiff_t>(ordered), bodies.end());
      Function& function = *bodies.back();
      bodies.pop_back();
      ordered = bodies.size();
      find_definition(context, function);
      if (function.definition) queue_body(context, function);
    }
    check_pending_bodies(context);
  }
}

}  // namespace hlslc::frontend
