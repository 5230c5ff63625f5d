#include "frontend/check/annotation.h"

#include <algorithm>
#include <bit>

#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "support/messages/check.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using ir::AttributeKind;

struct AttributeRow {
  AttributeKind kind;
  std::string_view spelling;
  std::string_view arguments;
};

constexpr AttributeRow kAttributes[] = {
#define ATTRIBUTE(name, spelling, arguments) {AttributeKind::name, spelling, arguments},
#include "ir/attributes.def"
};

// These mean something to Direct3D only.
constexpr std::string_view kIgnoredAttributes[] = {
    "rootsignature",       "clipplanes", "raypayload", "experimental",      "fastopt",
    "allow_uav_condition", "forcecase",  "call",       "maxrecordspernode", "groupsharedlimit"};

std::string spelling_of(const Context& context, const syntax::Name& name) {
  const std::string_view word = context.text(name.word.symbol);
  return name.qualifier ? format_text("{}::{}", context.text(name.qualifier->word.symbol), word) : std::string(word);
}

bool is_ignored(std::string_view spelling) {
  return std::any_of(std::begin(kIgnoredAttributes), std::end(kIgnoredAttributes),
                     [&](std::string_view known) { return same_but_for_case(known, spelling); });
}

bool applies_to(AttributeKind kind, Subject subject) {
  using enum AttributeKind;
  if (kind <= NoInline || (kind >= NodeLaunch && kind < NodeId) ||
      (kind >= PostDepthCoverage && kind <= StencilRefLessEqualBack))
    return subject == Subject::Function;
  switch (kind) {
    case Binding:
    case CounterBinding: return subject == Subject::Global || subject == Subject::Block;
    case Location:
    case Index:
    case BuiltIn: return subject == Subject::Function || subject == Subject::Parameter || subject == Subject::Field;
    case Offset: return subject == Subject::Field || subject == Subject::Global;
    case GlobalsBinding:
    case ConstantId:
    case InputAttachmentIndex: return subject == Subject::Global;
    case PushConstant:
    case ShaderRecordNv:
    case ShaderRecordExt: return subject == Subject::Global || subject == Subject::Block;
    case NoDiscard: return subject == Subject::Function || subject == Subject::Type;
    case MaybeUnused:
    case ExtReference:
    case ExtLiteral: return subject == Subject::Parameter;
    case ExtInstruction:
    case ExtTypeDefinition:
    case SpirvExecutionMode: return subject == Subject::Function;
    default: return true;
  }
}

const Expression* as_integer_argument(Context& context, const Expression* value, std::string_view attribute) {
  if (!value->type->is(TypeKind::Scalar) || !is_float(value->type->scalar) || !value->is_constant) return value;
  context.diagnostics.report(value->range, msg::attribute_fraction(attribute));
  return cast(context, value, context.types.scalar(ScalarKind::Int), value->range);
}

bool check_argument(Context& context, const syntax::Expression& written, char form, std::string_view attribute,
                    ir::AttributeArgument& argument) {
  if (form == 'w') {
    const bool is_word = written.kind == syntax::ExpressionKind::Name && !written.name->qualifier;
    if (!is_word) context.error(written.range, msg::attribute_needs_parameter(attribute));
    argument.text = is_word ? written.name->word.symbol : Symbol{};
    return is_word;
  }
  const Expression* value = check_expression(context, written);
  if (value->is_error()) return false;
  if (form == 's') {
    if (value->kind != ExpressionKind::String) {
      context.error(written.range, msg::attribute_needs_string(attribute));
      return false;
    }
    argument.text = value->text;
    return true;
  }
  if (value->kind == ExpressionKind::Variable && value->variable->annotations->find(AttributeKind::ConstantId)) {
    argument.value = context.evaluator.global_of(*value->variable);
    const Expression* fallback = value->variable->initialiser;
    argument.integer = fallback ? evaluate_integer(context, fallback).value_or(0) : 0;
    return true;
  }
  if (form == 'f') value = convert(context, value, context.types.scalar(ScalarKind::Float));
  const bool takes_floats = form == 'f' || attribute.starts_with("vk::ext_decorate");
  if (!takes_floats) value = as_integer_argument(context, value, attribute);
  const auto integer = evaluate_integer(context, value);
  argument.integer = integer.value_or(0);
  if (integer || (takes_floats && value->type->is(TypeKind::Scalar)))
    argument.value = evaluate(context, settle(context, value));
  if (!argument.value && !value->is_error()) {
    context.error(written.range, msg::attribute_needs_constant(attribute, form == 'f' ? "number" : "integer"));
  }
  return static_cast<bool>(argument.value);
}

bool check_arguments(Context& context, const syntax::Attribute& written, const AttributeRow& row,
                     ir::Attribute& attribute) {
  const bool repeats = row.arguments.ends_with('*');
  const std::string_view forms = row.arguments.substr(0, row.arguments.size() - repeats);
  const auto least =
      static_cast<size_t>(std::count_if(forms.begin(), forms.end(), [](char form) { return form >= 'a'; }));
  const size_t count = written.arguments.size();
  if (count < least || (count > forms.size() && !repeats)) {
    context.error(attribute.location,
                  msg::attribute_argument_count(
                      row.spelling, least == forms.size() ? "" : (count < least ? "at least " : "at most "),
                      count < least ? least : forms.size(), (count < least ? least : forms.size()) == 1 ? "" : "s"));
    return false;
  }
  const auto arguments = context.attribute_storage.array<ir::AttributeArgument>(count);
  size_t index = 0;
  for (const syntax::Expression& argument : written.arguments) {
    const char form = to_ascii_lower(forms[std::min(index, forms.size() - 1)]);
    if (!check_argument(context, argument, form, row.spelling, arguments[index++])) return false;
  }
  attribute.arguments = arguments;
  return true;
}

// Returns the count, or 0. Where it limits the loop, `most_iterations` is set too.
int64_t check_unroll_count(Context& context, const syntax::Attribute& attribute, const Expression*& most_iterations) {
  if (attribute.arguments.size() > 1) context.error(attribute.name->word.location, msg::unroll_argument_count);
  const Expression* given = check_expression(context, *attribute.arguments.first);
  // A uniform argument is a constant only once it is bound.
  const bool may_be_constant = context.rules.unroll_count_is_limit && !given->is_constant && !given->has_effects;
  const Expression* count = may_be_constant ? given : as_integer_argument(context, given, "unroll");
  const int64_t known = may_be_constant ? 0 : require_integer(context, count, "the count of [unroll]").value_or(0);
  if (may_be_constant || (known > 0 && context.rules.unroll_count_is_limit))
    most_iterations = convert(context, count, context.types.scalar(ScalarKind::Uint));
  return known;
}

void check_wave_size(Context& context, const ir::Attribute& attribute) {
  const auto sizes = attribute.arguments;
  for (const ir::AttributeArgument& size : sizes) {
    if (size.integer >= 4 && size.integer <= 128 && std::has_single_bit(static_cast<uint64_t>(size.integer))) continue;
    context.error(attribute.location, msg::bad_wave_size(size.integer));
    return;
  }
  if (sizes.size() > 1 && sizes[0].integer > sizes[1].integer) {
    context.error(attribute.location, msg::wave_size_range);
  } else if (sizes.size() > 2 && (sizes[2].integer < sizes[0].integer || sizes[2].integer > sizes[1].integer)) {
    context.error(attribute.location, msg::preferred_wave_size);
  }
}

constexpr std::string_view kLoopAttributes[] = {"unroll", "loop", "fastopt", "allow_uav_condition"};
constexpr std::string_view kChoiceAttributes[] = {"branch", "flatten", "forcecase", "call"};

bool is_among(std::span<const std::string_view> spellings, std::string_view spelling) {
  return std::ranges::any_of(spellings, [&](std::string_view known) { return same_but_for_case(known, spelling); });
}

const AttributeRow* find_attribute(std::string_view spelling) {
  const auto* row = std::ranges::find_if(
      kAttributes, [&](const AttributeRow& known) { return same_but_for_case(known.spelling, spelling); });
  return row == std::end(kAttributes) ? nullptr : row;
}

void report_misspelling(Context& context, const syntax::Name& name, std::string_view spelling,
                        const Suggester& suggester) {
  context.diagnostics.report(name.word.location, msg::unknown_attribute(spelling, did_you_mean(suggester)));
  offer_spelling(context, {name.qualifier ? name.qualifier->word.location : name.word.location, name.word.location},
                 suggester);
}

void report_statement_attribute(Context& context, const syntax::Name& name, std::string_view spelling, bool is_loop) {
  if (is_among(kLoopAttributes, spelling) || is_among(kChoiceAttributes, spelling))
    return context.diagnostics.report(name.word.location, msg::attribute_not_for_statement(spelling));
  if (find_attribute(spelling) && context.rules.checks_modifier_places) {
    context.error(name.word.location, msg::declaration_attribute_on_statement(spelling));
    return;
  }
  Suggester suggester(spelling);
  for (const std::string_view known : is_loop ? kLoopAttributes : kChoiceAttributes) suggester.consider(known);
  report_misspelling(context, name, spelling, suggester);
}

void report_unknown_attribute(Context& context, const syntax::Name& name, std::string_view spelling) {
  if (is_ignored(spelling)) return;
  if (is_among(kLoopAttributes, spelling) || is_among(kChoiceAttributes, spelling))
    return context.diagnostics.report(name.word.location, msg::statement_attribute_on_declaration(spelling));
  Suggester suggester(spelling);
  for (const AttributeRow& row : kAttributes) {
    if (row.spelling != spelling) suggester.consider(row.spelling);
  }
  report_misspelling(context, name, spelling, suggester);
}

void check_attribute(Context& context, const syntax::Attribute& written, Subject subject,
                     SmallVector<ir::Attribute, 4>& attributes) {
  const std::string spelling = spelling_of(context, *written.name);
  if (spelling == "layout" && context.rules.has_glslang_attributes)
    return check_layout_qualifier(context, written, attributes);
  if (same_but_for_case(spelling, "rootsignature") && context.rules.checks_modifier_places) {
    // Vulkan has no use for it, but the same source is compiled for Direct3D too.
    ir::Attribute unused{{}, written.name->word.location};
    check_arguments(context, written, {{}, "RootSignature", "s"}, unused);
  }
  const AttributeRow* row = find_attribute(spelling);
  if (context.rules.has_glslang_attributes && check_image_qualifier(context, spelling, written, attributes)) return;
  if (!row || (row->kind == AttributeKind::GlobalsBinding && !context.rules.has_glslang_attributes))
    return report_unknown_attribute(context, *written.name, spelling);
  ir::Attribute attribute{row->kind, written.name->word.location};
  if (!applies_to(row->kind, subject)) {
    if (written.name->qualifier) {
      context.error(attribute.location, msg::attribute_misplaced(spelling));
    } else {
      context.diagnostics.report(attribute.location, msg::attribute_only_for_functions(spelling));
    }
    return;
  }
  if (!check_arguments(context, written, *row, attribute)) return;
  if (row->kind == AttributeKind::WaveSize) check_wave_size(context, attribute);
  if (row->kind >= AttributeKind::Binding && row->kind <= AttributeKind::Offset &&
      std::ranges::any_of(attribute.arguments,
                          [](const ir::AttributeArgument& argument) { return argument.integer < 0; }))
    context.diagnostics.report(attribute.location, msg::negative_attribute_argument(spelling));
  const bool is_single = row->kind == AttributeKind::WaveSize || row->kind == AttributeKind::NumThreads ||
                         row->kind >= AttributeKind::NodeLaunch;
  for (const ir::Attribute& earlier : attributes) {
    if (is_single && earlier.kind == row->kind &&
        !std::equal(earlier.arguments.begin(), earlier.arguments.end(), attribute.arguments.begin(),
                    attribute.arguments.end(),
                    [](const auto& a, const auto& b) { return a.integer == b.integer && a.text == b.text; })) {
      context.error(earlier.location, msg::attributes_contradict(spelling));
    }
  }
  attributes.push_back(attribute);
}

enum PayloadStage : uint8_t { kCaller = 1, kAnyHit = 2, kClosestHit = 4, kMiss = 8 };

// The stages that a payload's field is qualified for.
struct PayloadAccess {
  uint32_t readers = 0;
  uint32_t writers = 0;
};

uint32_t payload_stages(Context& context, const syntax::Suffix& suffix) {
  constexpr std::string_view kStages[] = {"caller", "anyhit", "closesthit", "miss"};
  uint32_t stages = 0;
  for (const syntax::Expression& stage : suffix.arguments) {
    const std::string_view name =
        stage.kind == syntax::ExpressionKind::Name ? context.text(stage.name->word.symbol) : "";
    const auto* found = std::ranges::find(kStages, name);
    if (found == std::end(kStages)) {
      context.error(stage.range, msg::bad_payload_stage);
    } else {
      stages |= 1U << (found - kStages);
    }
  }
  return stages;
}

// A payload goes from the caller through any-hit shaders to a closest-hit or miss shader, and back to the caller.
void check_payload_flow(Context& context, PayloadAccess access, SourceLocation location) {
  const bool is_written_early = access.writers & (kCaller | kAnyHit);
  if (access.readers && !is_written_early && (access.readers != kCaller || !access.writers)) {
    context.error(location, msg::payload_read_early);
  } else if (access.writers && !(access.readers & kCaller) &&
             ((access.writers & (kClosestHit | kMiss)) || !access.readers)) {
    context.error(location, msg::payload_never_read);
  }
}

// `_pp` allows partial precision, which need not be used.
Symbol without_suffixes(Context& context, std::string_view semantic, Annotations& annotations) {
  const auto take = [&](std::string_view suffix) {
    const bool is_there =
        semantic.size() > suffix.size() && same_but_for_case(semantic.substr(semantic.size() - suffix.size()), suffix);
    if (is_there) semantic.remove_suffix(suffix.size());
    return is_there;
  };
  take("_pp");
  annotations.has_centroid_suffix = take("_centroid");
  take("_pp");
  return context.intern(semantic);
}

void check_suffix(Context& context, const syntax::Suffix& suffix, Subject subject, Annotations& annotations) {
  const std::string_view word = context.text(suffix.word.symbol);
  if (!suffix.has_arguments) {
    if (subject == Subject::Local) context.error(suffix.word.location, msg::semantic_on_local);
    constexpr std::string_view kTarget = "sv_target";
    if (same_but_for_case(word.substr(0, kTarget.size()), kTarget) && parse_decimal(word.substr(kTarget.size())) > 7U) {
      context.error(suffix.word.location, msg::bad_target_semantic);
    }
    annotations.semantic =
        context.rules.semantics_take_suffixes ? without_suffixes(context, word, annotations) : suffix.word.symbol;
    annotations.semantic_location = suffix.word.location;
  } else if (word == "register" || word == "packoffset") {
    if (subject == Subject::Local || subject == Subject::Function || subject == Subject::Type) {
      context.error(suffix.word.location, msg::qualifier_misplaced(word));
    } else if (word == "register") {
      check_register(context, suffix, annotations);
    } else if ((!context.open_block || subject != Subject::Global) && !context.rules.packoffset_anywhere) {
      context.error(suffix.word.location, msg::packoffset_misplaced);
    } else {
      check_pack_offset(context, suffix, annotations);
    }
  } else if (word != "read" && word != "write") {
    context.error(suffix.word.location, msg::semantic_with_arguments);
  }
}

}  // namespace

std::string_view attribute_name(AttributeKind kind) { return kAttributes[static_cast<size_t>(kind)].spelling; }

void warn_of_discarded_result(Context& context, const Expression& value) {
  if (value.kind == ExpressionKind::Sequence || value.kind == ExpressionKind::Conditional) {
    const Nested nested(context, value.location);
    for (const Expression* operand : value.operands.last(2)) warn_of_discarded_result(context, *operand);
  }
  if (value.kind != ExpressionKind::Call || value.type->is(TypeKind::Void)) return;
  const ir::Attribute* mark = value.function->annotations->find(AttributeKind::NoDiscard);
  if (!mark && value.type->record) mark = value.type->record->annotations->find(AttributeKind::NoDiscard);
  if (!mark) return;
  context.diagnostics.report(
      value.location, msg::discarded_result(context.text(value.function->name), mark->arguments.empty() ? "" : ": ",
                                            mark->arguments.empty() ? "" : context.text(mark->arguments[0].text)));
}

void check_payload_qualifiers(Context& context, const syntax::Declarator& declarator) {
  PayloadAccess access;
  for (const syntax::Suffix& suffix : declarator.suffixes) {
    const std::string_view word = suffix.has_arguments ? context.text(suffix.word.symbol) : "";
    if (word == "read") access.readers |= payload_stages(context, suffix);
    if (word == "write") access.writers |= payload_stages(context, suffix);
  }
  check_payload_flow(context, access, declarator.location);
}

const Annotations* check_annotations(Context& context,
                                     std::initializer_list<syntax::List<syntax::Attribute>> attributes,
                                     const syntax::Declarator* declarator, Subject subject) {
  const bool has_suffixes = declarator && !declarator->suffixes.empty();
  if (!has_suffixes &&
      std::all_of(attributes.begin(), attributes.end(), [](const auto& list) { return list.empty(); })) {
    return &kNoAnnotations;
  }
  SmallVector<ir::Attribute, 4> checked;
  for (const auto& list : attributes) {
    for (const syntax::Attribute& attribute : list) check_attribute(context, attribute, subject, checked);
  }
  auto* annotations = context.arena.make<Annotations>();
  annotations->attributes = context.attribute_storage.copy(checked);
  if (has_suffixes) {
    for (const syntax::Suffix& suffix : declarator->suffixes) check_suffix(context, suffix, subject, *annotations);
    check_payload_qualifiers(context, *declarator);
  }
  return annotations;
}

const Annotations* merge_annotations(Context& context, const Annotations* earlier, const Annotations* later) {
  if (earlier == &kNoAnnotations || later == &kNoAnnotations) return later == &kNoAnnotations ? earlier : later;
  auto* merged = context.arena.make<Annotations>(later->semantic ? *later : *earlier);
  SmallVector<ir::Attribute, 4> attributes(later->attributes);
  for (const ir::Attribute& attribute : earlier->attributes) {
    if (!later->find(attribute.kind)) attributes.push_back(attribute);
  }
  merged->attributes = context.attribute_storage.copy(attributes);
  return merged;
}

uint32_t check_control_hints(Context& context, const syntax::Attribute* first, syntax::StatementKind statement,
                             const Expression*& most_iterations) {
  using syntax::StatementKind;
  const bool is_loop =
      statement == StatementKind::For || statement == StatementKind::While || statement == StatementKind::DoWhile;
  const bool is_choice = statement == StatementKind::If || statement == StatementKind::Switch;
  auto hint = ir::ControlHint::None;
  int64_t limit = 0;
  bool is_unrolled = false;
  const syntax::Name* rolled = nullptr;
  for (const syntax::Attribute* attribute = first; attribute; attribute = attribute->next) {
    const std::string spelling = spelling_of(context, *attribute->name);
    const auto is = [&](std::string_view known) { return same_but_for_case(spelling, known); };
    if (is_loop && is("unroll")) {
      is_unrolled = true;
      hint = ir::ControlHint::Unroll;
      if (attribute->arguments.empty()) continue;
      limit = check_unroll_count(context, *attribute, most_iterations);
    } else if (is_loop && (is("loop") || is("fastopt"))) {
      hint = ir::ControlHint::DontUnroll;
      rolled = attribute->name;
    } else if (is_choice && (is("branch") || is("flatten"))) {
      hint = is("branch") ? ir::ControlHint::Branch : ir::ControlHint::Flatten;
    } else if (is_loop ? !is("allow_uav_condition") : statement != StatementKind::Switch || !is_ignored(spelling)) {
      report_statement_attribute(context, *attribute->name, spelling, is_loop);
    }
  }
  if (is_unrolled && rolled && context.rules.checks_modifier_places)
    context.error(rolled->word.location, msg::hints_contradict(context.text(rolled->word.symbol)));
  return ir::loop_immediate(hint, static_cast<uint32_t>(std::clamp<int64_t>(limit, 0, (1 << 24) - 1)));
}

}  // namespace hlslc::frontend
