#include "frontend/query/entity_text.h"

#include <algorithm>

#include "frontend/preprocess/preprocessor.h"
#include "frontend/query/token_shapes.h"
#include "frontend/syntax/parser.h"

namespace hlslc::frontend {
namespace {

using syntax::Modifier;

constexpr size_t kLongestValue = 400;

NameKind kind_of_variable(const Variable& variable) {
  switch (variable.storage) {
    case Storage::Parameter: return NameKind::Parameter;
    case Storage::Field: return NameKind::Field;
    case Storage::Constant: return NameKind::Constant;
    default: return NameKind::Variable;
  }
}

NameKind kind_of_template(const Template& origin) {
  switch (origin.form) {
    case Template::Form::Struct:
    case Template::Form::Builtin:
    case Template::Form::Placeholder: return NameKind::Struct;
    case Template::Form::Function: return origin.home->record ? NameKind::Method : NameKind::Function;
    case Template::Form::Alias: return NameKind::Alias;
    case Template::Form::Variable: break;
  }
  return NameKind::Variable;
}

bool is_known(const Type* type) { return type && !type->is_error() && !type->is(TypeKind::Dependent); }

std::string modifiers_text(syntax::ModifierSet modifiers) {
  std::string text;
  const auto add = [&](Modifier modifier) {
    if (modifiers.has(modifier)) text.append(spelling_of(modifier)) += ' ';
    modifiers.remove(modifier);
  };
  add(Modifier::Static);
  for (int i = 0; i <= static_cast<int>(Modifier::Payload); ++i) add(static_cast<Modifier>(i));
  return text;
}

// An array's dimensions follow the name.
std::string declarator_text(const Context& context, const Type* type, std::string_view name) {
  if (!is_known(type)) return std::string(name);
  std::string text = context.text(type->without_arrays());
  if (!name.empty()) text.append(" ").append(name);
  for (; type->is(TypeKind::Array); type = type->element.type)
    text += type->count ? format_text("[{}]", type->count) : "[]";
  return text;
}

std::string semantic_text(const Context& context, const Annotations& annotations) {
  return annotations.semantic ? format_text(" : {}", context.text(annotations.semantic)) : "";
}

std::string member_name(const Context& context, const Record* holder, Symbol name) {
  if (!holder || !holder->name) return std::string(context.text(name));
  return format_text("{}::{}", context.text(holder->type), context.text(name));
}

std::string variable_text(const Context& context, const Variable& variable) {
  return modifiers_text(variable.modifiers) +
         declarator_text(context, variable.type.type, member_name(context, variable.holder, variable.name)) +
         semantic_text(context, *variable.annotations);
}

// A template is shown as it is written, from `template` up to its body.
std::span<const Token> head_tokens(const Context& context, const Template& origin) {
  if (!origin.declarations) return {};
  const std::span<const Token> tokens = context.parser.tokens();
  const auto name = std::ranges::find(tokens, origin.location, &Token::location);
  if (name == tokens.end()) return {};
  const auto first = tokens.begin() + start_of_declaration(tokens, static_cast<uint32_t>(name - tokens.begin()));
  return {first, std::find_if(name, tokens.end(), [](const Token& token) {
            return token.kind == TokenKind::LeftBrace || token.kind == TokenKind::Semicolon ||
                   token.kind == TokenKind::EndOfFile;
          })};
}

CallSignature template_signature(const Context& context, const Template& origin) {
  const SymbolTable& symbols = context.compilation.symbols;
  const std::span<const Token> tokens = head_tokens(context, origin);
  auto start = std::ranges::find(tokens, origin.location, &Token::location);
  start = std::find_if(start, tokens.end(), [](const Token& token) { return token.kind == TokenKind::LeftParen; });
  if (start != tokens.end()) ++start;
  CallSignature signature{spell_tokens({tokens.begin(), start}, symbols)};
  int depth = 0;
  for (auto token = start; token != tokens.end() && depth >= 0; ++token) {
    const TokenKind kind = token->kind;
    depth += (kind == TokenKind::LeftParen || kind == TokenKind::Less) -
             (kind == TokenKind::RightParen || kind == TokenKind::Greater) - 2 * (kind == TokenKind::GreaterGreater);
    if (depth > 0 || (depth == 0 && kind != TokenKind::Comma)) continue;
    if (token != start) signature.add_parameter(spell_tokens({start, token}, symbols));
    start = token + 1;
  }
  signature.text += ')';
  return signature;
}

CallSignature function_signature(const Context& context, const Function& function) {
  const std::string name = member_name(context, function.home ? function.home->record : nullptr, function.name);
  CallSignature signature{declarator_text(context, function.result.type, name) + '('};
  for (const Variable* parameter : function.parameters)
    signature.add_parameter(variable_text(context, *parameter) + (parameter->initialiser ? " = ..." : ""));
  signature.text += ')' + semantic_text(context, *function.annotations);
  return signature;
}

std::string scalar_text(ir::Scalar scalar, uint64_t bits) {
  if (scalar == ir::Scalar::Bool) return bits ? "true" : "false";
  if (ir::is_float(scalar)) {
    const double number = ir::float_from_bits(scalar, bits);
    return scalar == ir::Scalar::F64 ? format_text("{}", number) : format_text("{}", static_cast<float>(number));
  }
  return ir::is_signed(scalar) ? format_text("{}", ir::integer_from_bits(scalar, bits)) : format_text("{}", bits);
}

void append_value(std::string& text, const ir::Module& module, ir::Value value, bool has_braces) {
  const ir::Constant constant = module.constants[value];
  switch (constant.kind) {
    case ir::ConstantKind::Scalar: text += scalar_text(module.types[constant.type].scalar, constant.bits); return;
    case ir::ConstantKind::Zero: text += '0'; return;
    case ir::ConstantKind::Undefined: text += '?'; return;
    case ir::ConstantKind::Composite: break;
  }
  if (has_braces) text += '{';
  for (size_t i = 0; i < constant.members.size(); ++i) {
    if (i > 0) text += ", ";
    if (text.size() > kLongestValue) {
      text += "...";
      break;
    }
    append_value(text, module, constant.members[i], has_braces);
  }
  if (has_braces) text += '}';
}

}  // namespace

NameKind kind_of(const Entity& entity) {
  switch (entity.kind) {
    case EntityKind::Variable: return kind_of_variable(static_cast<const Variable&>(entity));
    case EntityKind::Function:
      return static_cast<const Function&>(entity).owner ? NameKind::Method : NameKind::Function;
    case EntityKind::Record:
      return static_cast<const Record&>(entity).type->is(TypeKind::Enum) ? NameKind::Enum : NameKind::Struct;
    case EntityKind::Alias: return NameKind::Alias;
    case EntityKind::Template: return kind_of_template(static_cast<const Template&>(entity));
    case EntityKind::Namespace: break;
  }
  return NameKind::Namespace;
}

bool is_local(const Variable& variable) {
  return variable.storage == Storage::Local || variable.storage == Storage::Parameter ||
         variable.storage == Storage::StaticLocal;
}

FilePosition position_of(const SourceManager& sources, SourceLocation location) {
  return location ? sources.file_position(sources.file_range(location).first) : FilePosition{};
}

std::string type_text(const Context& context, const Entity& entity) {
  const auto text_of = [&](const Type* type) { return is_known(type) ? context.text(type) : std::string(); };
  switch (entity.kind) {
    case EntityKind::Variable: return text_of(static_cast<const Variable&>(entity).type.type);
    case EntityKind::Record: return text_of(static_cast<const Record&>(entity).type);
    case EntityKind::Alias: return text_of(static_cast<const Alias&>(entity).type.type);
    case EntityKind::Function: break;
    default: return {};
  }
  const auto& function = static_cast<const Function&>(entity);
  std::string parameters;
  for (const Variable* parameter : function.parameters) {
    if (!is_known(parameter->type.type)) return {};
    parameters += parameters.empty() ? "" : ", ";
    parameters += parameter->passing == Passing::Out ? "out " : parameter->passing == Passing::InOut ? "inout " : "";
    parameters += text_of(parameter->type.type);
  }
  return is_known(function.result.type) ? format_text("{}({})", text_of(function.result.type), parameters) : "";
}

std::optional<CallSignature> signature_of(const Context& context, const Entity& entity) {
  const Template* origin = entity_as<Template>(&entity);
  const Function* function = entity_as<Function>(&entity);
  if (!function && (!origin || origin->form != Template::Form::Function)) return std::nullopt;
  CallSignature signature = function ? function_signature(context, *function) : template_signature(context, *origin);
  signature.declared_at = position_of(context.compilation.sources, entity.location);
  return signature;
}

std::string declaration_text(const Context& context, const Entity& entity) {
  const std::string_view name = context.text(entity.name);
  switch (entity.kind) {
    case EntityKind::Variable: return variable_text(context, static_cast<const Variable&>(entity));
    case EntityKind::Function: return function_signature(context, static_cast<const Function&>(entity)).text;
    case EntityKind::Record: {
      const auto& record = static_cast<const Record&>(entity);
      return format_text("{} {}{}{}", record.type->is(TypeKind::Enum) ? "enum" : "struct", context.text(record.type),
                         record.base ? " : " : "", record.base ? context.text(record.base) : "");
    }
    case EntityKind::Alias: {
      const Type* type = static_cast<const Alias&>(entity).type.type;
      return (is_known(type) ? "typedef " : "typename ") + declarator_text(context, type, name);
    }
    case EntityKind::Template: {
      const std::span<const Token> tokens = head_tokens(context, static_cast<const Template&>(entity));
      return tokens.empty() ? std::string(name) : spell_tokens(tokens, context.compilation.symbols);
    }
    case EntityKind::Namespace: break;
  }
  return format_text("namespace {}", name);
}

std::string value_text(const Context& context, const ir::Module& module, ir::Value constant, const Type* type) {
  const bool is_constructed = type->is(TypeKind::Vector) || type->is(TypeKind::Matrix);
  std::string text;
  append_value(text, module, constant, !is_constructed);
  return is_constructed ? format_text("{}({})", context.text(type), text) : text;
}

}  // namespace hlslc::frontend
