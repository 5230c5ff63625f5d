#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "support/messages/check.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using ir::AttributeKind;

constexpr std::pair<std::string_view, AttributeKind> kNumbered[] = {
    {"location", AttributeKind::Location},
    {"offset", AttributeKind::Offset},
    {"constant_id", AttributeKind::ConstantId},
    {"input_attachment_index", AttributeKind::InputAttachmentIndex}};

bool is_image_format(std::string_view word) {
  const size_t digits = word.find_first_not_of("rgba");
  return word.starts_with('r') && digits != std::string_view::npos && is_ascii_digit(word[digits]);
}

}  // namespace

bool check_image_qualifier(Context& context, std::string_view spelling, const syntax::Attribute& written,
                           SmallVector<ir::Attribute, 4>& attributes) {
  constexpr std::string_view kFormat = "spv::format_";
  const auto add = [&](AttributeKind kind, ir::AttributeArgument argument) {
    attributes.push_back({kind, written.name->word.location, context.attribute_storage.copy(std::span(&argument, 1))});
    return true;
  };
  if (spelling == "spv::nonwritable") return add(AttributeKind::ExtDecorate, {spv::DecorationNonWritable});
  if (spelling == "spv::nonreadable") return add(AttributeKind::ExtDecorate, {spv::DecorationNonReadable});
  if (!spelling.starts_with(kFormat)) return false;
  const std::string_view format = spelling.substr(kFormat.size());
  return add(AttributeKind::ImageFormat, {0, context.intern(format == "r11fg11fb10f" ? "r11g11b10f" : format)});
}

void check_layout_qualifier(Context& context, const syntax::Attribute& layout,
                            SmallVector<ir::Attribute, 4>& attributes) {
  const auto add = [&](AttributeKind kind, std::initializer_list<ir::AttributeArgument> arguments) {
    attributes.push_back({kind, layout.name->word.location, context.attribute_storage.copy(arguments)});
  };
  std::optional<int64_t> binding;
  std::optional<int64_t> set;
  for (const syntax::Expression& item : layout.arguments) {
    const bool has_value = item.kind == syntax::ExpressionKind::Assign;
    const syntax::Expression& key = has_value ? *item.left : item;
    const std::string_view word = key.kind == syntax::ExpressionKind::Name ? context.text(key.name->word.symbol) : "";
    const auto value =
        has_value ? require_integer(context, check_expression(context, *item.right), "a layout's value") : std::nullopt;
    const auto* numbered = std::find_if(std::begin(kNumbered), std::end(kNumbered),
                                        [&](const auto& known) { return known.first == word; });
    if (value && numbered != std::end(kNumbered)) {
      add(numbered->second, {{*value}});
    } else if (value && (word == "binding" || word == "set")) {
      (word == "set" ? set : binding) = value;
    } else if (word == "push_constant") {
      add(AttributeKind::PushConstant, {});
    } else if (is_image_format(word)) {
      add(AttributeKind::ImageFormat, {{0, key.name->word.symbol}});
    } else if (word != "std140" && word != "std430") {
      context.error(item.range, msg::unsupported_layout_qualifier);
    }
  }
  if (set && !binding) context.error(layout.name->word.location, msg::set_without_binding);
  if (binding && set) add(AttributeKind::Binding, {{*binding}, {*set}});
  if (binding && !set) add(AttributeKind::Binding, {{*binding}});
}

}  // namespace hlslc::frontend
