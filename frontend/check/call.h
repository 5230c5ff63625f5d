#pragma once

#include "frontend/check/conversion.h"

namespace hlslc::frontend {

// A call whose arguments are checked and whose function is still to be chosen.
struct Call {
  SourceRange range;
  SourceLocation location;  // of the name
  std::string_view name;
  const Expression* object = nullptr;
  std::span<const Expression* const> arguments;
  std::span<const TemplateValue> template_arguments;
  bool has_template_arguments = false;
  bool is_dependent = false;  // in an instance: an argument uses the template's parameters
};

// The candidate that is better than every other, and none. If there is no such candidate, two that are not ordered.
template <typename Candidate, typename IsBetter>
std::pair<const Candidate*, const Candidate*> find_best(std::span<const Candidate> candidates, IsBetter is_better) {
  const Candidate* best = candidates.data();
  for (const Candidate& candidate : candidates.subspan(1)) {
    if (is_better(candidate, *best)) best = &candidate;
  }
  for (const Candidate& candidate : candidates) {
    if (&candidate != best && !is_better(*best, candidate)) return {best, &candidate};
  }
  return {best, nullptr};
}

// call.cpp
const Expression* check_call(Context& context, const syntax::Expression& written);
// None unless `object` is a struct that overloads the operator.
const Expression* call_operator(Context& context, std::string_view spelling, const Expression* object,
                                std::span<const Expression* const> arguments, SourceRange range);
// Where `object.name` or `object.Base::name` looks. None after an error.
Scope* member_scope(Context& context, const Type* object, const syntax::Name& name);

// associated_lookup.cpp
void add_associated_functions(Context& context, const Call& call, Symbol name, Found& candidates);

// overload.cpp
struct Choice {
  Function* function = nullptr;
  Cost cost = 0;
  Function* rival = nullptr;  // another overload of the same rank, which makes the call ambiguous
};
Choice choose_overload(Context& context, const Call& call, const Found& candidates);
void report_no_overload(Context& context, const Call& call, const Found& candidates);
const Expression* make_call(Context& context, const Call& call, const Choice& choice);

std::optional<Cost> argument_cost(Context& context, const Expression* argument, Parameter parameter);
// Converts an `in` argument. An `out` or `inout` one stays an lvalue, which lowering converts as it copies in and out.
const Expression* bind_argument(Context& context, const Expression* argument, Parameter parameter);
MessageText describe_argument_count(size_t least, size_t most);
std::string describe_arguments(const Context& context, const Call& call);
std::string describe_mismatch(Context& context, size_t index, const Expression* argument, Parameter parameter);

// intrinsic_call.cpp
std::optional<Cost> intrinsic_cost(Context& context, const Call& call, std::span<const Intrinsic> rows);
const Expression* call_intrinsic(Context& context, const Call& call, std::span<const Intrinsic> rows);

}  // namespace hlslc::frontend
