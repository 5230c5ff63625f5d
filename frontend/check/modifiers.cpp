#include "frontend/check/modifiers.h"

#include <bit>

#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

using syntax::ModifierSet;
using enum syntax::Modifier;

constexpr uint64_t kInterpolation =
    ModifierSet::of(Linear, Centroid, Center, NoInterpolation, NoPerspective, Sample).bits;
constexpr uint64_t kPrimitives = ModifierSet::of(Point, Line, Triangle, LineAdjacent, TriangleAdjacent).bits;
constexpr uint64_t kStageParameters = kPrimitives | ModifierSet::of(Vertices, Indices, Primitives, Payload).bits;
constexpr uint64_t kExternal = ModifierSet::of(Extern, Uniform, GroupShared, In, Out, InOut).bits;

struct Place {
  const char* description;
  uint64_t refused;
};

// Variables and parameters have further checks of their own, which hold in every dialect.
constexpr Place place_of(Subject subject) {
  switch (subject) {
    case Subject::Function: return {"a function", kExternal | kStageParameters};
    case Subject::Field: return {"a field", kPrimitives};
    case Subject::Local: return {"a local variable", kInterpolation | kStageParameters};
    case Subject::Global: return {"a global variable", kInterpolation | kStageParameters};
    case Subject::Type:
      return {"a typedef", kInterpolation | kStageParameters | kExternal | ModifierSet::of(Static).bits};
    default: return {"", 0};
  }
}

constexpr std::pair<ModifierSet, ModifierSet> kContradictions[] = {
    {ModifierSet::of(NoInterpolation), ModifierSet::of(Linear, Centroid, NoPerspective, Sample)},
    {ModifierSet::of(Unorm), ModifierSet::of(Snorm)},
    {ModifierSet::of(Extern), ModifierSet::of(GroupShared)},
    {ModifierSet::of(Static), ModifierSet::of(Export)},
    {ModifierSet::of(Uniform), ModifierSet::of(InOut)},
};

std::string_view first_of(uint64_t modifiers) {
  return spelling_of(static_cast<syntax::Modifier>(std::countr_zero(modifiers)));
}

}  // namespace

void check_modifiers(Context& context, const syntax::TypeSpecifier& type, Subject subject) {
  const ModifierSet modifiers = type.modifiers;
  if (!(modifiers.bits & ~ModifierSet::of(Const, Static).bits) && subject != Subject::Field && subject != Subject::Type)
    return;
  if (!context.rules.checks_modifier_places) return;
  Place place = place_of(subject);
  if (subject == Subject::Field && !modifiers.has(Static)) place.refused |= ModifierSet::of(Const).bits;
  if (const uint64_t refused = modifiers.bits & place.refused) {
    context.error(type.range, msg::modifier_misplaced(first_of(refused), place.description));
    return;
  }
  for (const auto& [one, others] : kContradictions) {
    if (modifiers.bits & one.bits && modifiers.bits & others.bits)
      context.error(type.range, msg::modifiers_contradict(first_of(one.bits), first_of(modifiers.bits & others.bits)));
  }
  if (const uint64_t primitives = modifiers.bits & kPrimitives; primitives & (primitives - 1))
    context.error(type.range, msg::modifiers_contradict(first_of(primitives), first_of(primitives & (primitives - 1))));
  if (modifiers.has(Center, Centroid) && modifiers.has(Sample)) {
    warn(context, type.range, msg::interpolation_overridden("sample", modifiers.has(Centroid) ? "centroid" : "center"));
  } else if (modifiers.has(Center) && modifiers.has(Centroid)) {
    warn(context, type.range, msg::interpolation_overridden("centroid", "center"));
  }
}

}  // namespace hlslc::frontend
