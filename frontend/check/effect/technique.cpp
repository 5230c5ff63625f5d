#include "frontend/check/effect/effect.h"
#include "frontend/syntax/parser.h"
#include "support/messages/effect.h"
#include "support/messages/warnings.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

Symbol name_of(const syntax::Declarator& label) { return label.name ? label.name->word.symbol : Symbol{}; }

void mention_label(const Context& context, const syntax::Declarator& label, Mentions::Role role) {
  if (label.name) context.mention(label.name->word, role, nullptr);
}

// 9, 10 or 11.
int direct3d_version(const Context& context, const syntax::Container& technique) {
  const std::string_view keyword = context.text(technique.keyword.symbol);
  return static_cast<int>(parse_decimal(keyword.substr(std::string_view("technique").size())).value_or(9));
}

bool is_emitted(const Context& context, int version) {
  const int model = context.options.profile.major;
  return context.is_effect() && (model < 4 ? version == 9 : version == 10 || (version == 11 && model >= 5));
}

}  // namespace

void check_technique(Context& context, const syntax::Container& technique, Symbol group) {
  if (context.rules.has_dxc_warnings)
    context.diagnostics.report(technique.keyword.location, msg::effect_syntax_ignored("a technique"));
  std::optional<Diagnostics::Trap> trap;
  if (!context.rules.checks_effect_syntax) trap.emplace(context.diagnostics);
  const int version = direct3d_version(context, technique);
  if (version == 11 && context.is_effect() && context.options.profile.major < 4) {
    context.error(technique.keyword.location, msg::technique11_needs_fx5);
  }
  ir::EffectTechnique checked{group, name_of(*technique.declarator),
                              check_effect_annotations(context, technique.declarator->annotations)};
  const bool is_kept = is_emitted(context, version);
  mention_label(context, *technique.declarator, Mentions::Role::Technique);
  for (const syntax::Pass& pass : context.parser.parse_passes(*technique.declarator->states)) {
    if (!same_but_for_case(context.text(pass.keyword.symbol), "pass")) {
      context.error(pass.keyword.location, msg::expected_pass(context.text(pass.keyword.symbol)));
    }
    mention_label(context, *pass.declarator, Mentions::Role::Pass);
    const syntax::Word name{name_of(*pass.declarator), pass.keyword.location};
    std::vector<ir::Annotation> annotations = check_effect_annotations(context, pass.declarator->annotations);
    const auto states =
        check_states(context, pass.states, is_kept ? std::optional(StateOwner::Pass) : std::nullopt, name, nullptr);
    if (states) checked.passes.push_back({name.symbol, std::move(annotations), *states});
  }
  if (!is_kept) return;
  for (const ir::EffectTechnique& earlier : context.effect.techniques) {
    if (checked.name && earlier.name == checked.name && earlier.group == group) {
      context.error(technique.location, msg::repeated_technique(context.text(checked.name)));
    }
  }
  context.effect.techniques.push_back(std::move(checked));
}

void check_technique_group(Context& context, const syntax::Container& group) {
  if (!context.rules.checks_effect_syntax) return;
  const Symbol name = name_of(*group.declarator);
  mention_label(context, *group.declarator, Mentions::Role::Technique);
  if (context.is_effect() && context.options.profile.major < 4)
    context.error(group.keyword.location, msg::group_needs_fx5);
  if (!name || group.members.empty()) context.error(group.location, msg::empty_group);
  for (const syntax::Declaration& member : group.members) {
    if (member.kind == syntax::DeclarationKind::Technique &&
        direct3d_version(context, member.as<syntax::Container>()) > 9) {
      check_technique(context, member.as<syntax::Container>(), name);
    } else if (member.kind != syntax::DeclarationKind::Broken) {
      context.error(member.location, msg::bad_group_member);
    }
  }
}

void warn_of_left_out_techniques(Context& context, const syntax::List<syntax::Declaration>& declarations) {
  if (!context.is_effect() || !context.effect.techniques.empty() || context.diagnostics.error_count() > 0) return;
  for (const syntax::Declaration& declaration : declarations) {
    const syntax::Declaration* first = &declaration;
    if (first->kind == syntax::DeclarationKind::TechniqueGroup) first = first->as<syntax::Container>().members.first;
    if (!first || first->kind != syntax::DeclarationKind::Technique) continue;
    const auto& technique = first->as<syntax::Container>();
    const std::string_view profile = direct3d_version(context, technique) == 9 ? "fx_2_0" : "fx_5_0";
    return context.diagnostics.report(technique.keyword.location,
                                      msg::techniques_left_out(context.text(technique.keyword.symbol), profile));
  }
}

}  // namespace hlslc::frontend
