#include <algorithm>

#include "frontend/syntax/parser.h"
#include "support/messages/syntax.h"

namespace hlslc::frontend::syntax {
namespace {

constexpr std::string_view kReservedByFxc[] = {"string",       "String",      "vertexshader",
                                               "VertexShader", "pixelshader", "PixelShader"};
constexpr std::string_view kTypeKeywords[] = {"void", "bool", "int", "float", "double"};

}  // namespace

TypeSpecifier* Parser::named_type(const Name* name) {
  return arena_->make<TypeSpecifier>(ModifierSet{}, name->word.location, name);
}

TypeSpecifier* Parser::elaborated_type(const Lexeme& tag, const Name* name) {
  const Symbol symbol = name->word.symbol;
  if (meaning(tag.word.symbol).is(Keyword::Enum) && !name->qualifier && !names_.is_type(symbol))
    compilation_.diagnostics.report(name->word.location, msg::enum_not_defined);
  if (!name->qualifier && !name->has_arguments &&
      (names_.current->kind == NameScope::Kind::Template || !names_.is_type(symbol))) {
    names_.declare_container(symbol, NameScope::Kind::Struct, true, feeder.last_position());
  }
  TypeSpecifier* type = named_type(name);
  type->is_elaborated = true;
  return type;
}

TypeSpecifier* Parser::defined_type(const Declaration* definition) {
  return arena_->make<TypeSpecifier>(ModifierSet{}, definition->location, nullptr, definition);
}

TypeSpecifier* Parser::deduced_type(const Lexeme& keyword) {
  return arena_->make<TypeSpecifier>(ModifierSet{}, keyword.word.location);
}

void Parser::check_repetition(ModifierSet earlier, Modifier modifier, SourceLocation location) {
  using enum Modifier;
  const ModifierSet given = ModifierSet::of(modifier);
  const bool is_repeated =
      earlier.has(modifier) || (given.has(In, Out) && earlier.has(InOut)) || (given.has(InOut) && earlier.has(In, Out));
  if (!is_repeated || given.has(Precise, GroupShared, Uniform, Shared, Export)) return;
  // DXC files those that HLSL has from C under another warning.
  const auto& row = given.has(In, Out, InOut) ? msg::repeated_direction
                    : given.has(Const, Static, Extern, Inline, Typedef, Volatile, Unsigned, Signed)
                        ? msg::repeated_specifier
                        : msg::repeated_modifier;
  compilation_.diagnostics.report(location, row(spelling_of(modifier)));
  if (earlier.has(modifier)) compilation_.diagnostics.offer_fix({Edit::replace(location, "")});
}

TypeSpecifier* Parser::with_modifier(TypeSpecifier* type, const Lexeme& modifier) {
  if (!type) type = arena_->make<TypeSpecifier>(ModifierSet{}, modifier.word.location);
  const auto which = static_cast<Modifier>(modifier.code);
  if (type->modifiers.bits && compilation_.rules.checks_modifier_places)
    check_repetition(type->modifiers, which, modifier.word.location);
  type->modifiers.add(which);
  type->range.last = modifier.word.location;
  return type;
}

TypeSpecifier* Parser::with_modifiers(TypeSpecifier* type, const TypeSpecifier* modifiers) {
  type->modifiers = modifiers->modifiers;
  type->attributes = modifiers->attributes;
  type->range.first = modifiers->range.first;
  return type;
}

TypeSpecifier* Parser::with_dimensions(TypeSpecifier* type, List<Expression> dimensions) {
  type->dimensions = dimensions;
  return type;
}

Declarator* Parser::declarator(const Name* name) {
  return arena_->make<Declarator>(name, name ? name->word.location : last_location());
}

Declarator* Parser::unnamed(const Lexeme& place) { return arena_->make<Declarator>(nullptr, place.word.location); }

Declarator* Parser::unnamed(List<Expression> dimensions) {
  return arena_->make<Declarator>(nullptr, last_location(), dimensions);
}

Declarator* Parser::function(const Name* name, const Lexeme& open, List<Declaration> parameters) {
  Declarator* node = declarator(name);
  node->is_function = true;
  node->may_name_parameters = feeder.last_type_query() > open.position;
  node->parameters = parameters;
  return node;
}

Declarator* Parser::const_method(Declarator* function, const Lexeme& modifier) {
  if (static_cast<Modifier>(modifier.code) != Modifier::Const) {
    compilation_.diagnostics.report(modifier.word.location,
                                    msg::expected_function_body(describe_token(modifier.position)));
  }
  function->is_const_method = true;
  return function;
}

Suffix* Parser::suffix(const Lexeme& word, bool has_arguments, List<Expression> arguments) {
  return arena_->make<Suffix>(word.word, has_arguments, arguments);
}

Declarator* Parser::with_dimension(Declarator* declarator, Expression* dimension) {
  declarator->dimensions = declarator->dimensions.with(dimension);
  return declarator;
}

Declarator* Parser::with_suffix(Declarator* declarator, Suffix* suffix) {
  declarator->suffixes = declarator->suffixes.with(suffix);
  return declarator;
}

Declarator* Parser::with_bit_width(Declarator* declarator, const Expression* width) {
  declarator->bit_width = width;
  return declarator;
}

Declarator* Parser::annotated(Declarator* declarator, List<Declaration> annotations) {
  declarator->annotations = annotations;
  return declarator;
}

Declarator* Parser::initialised(Declarator* declarator, const Expression* initialiser) {
  declarator->initialiser = initialiser;
  return declarator;
}

Declarators* Parser::initialised(Declarators* group, const Expression* initialiser) {
  group->declarators.last->initialiser = initialiser;
  return group;
}

Declarators* Parser::with_states(Declarators* group, const Deferred* states) {
  group->declarators.last->states = states;
  return group;
}

Declarators* Parser::with_body(Declarators* group, const Deferred* body) {
  group->declarators.last->body = body;
  if (is_in_unit_) reachability_.name_last_braces(group->declarators.last->name->word.symbol);
  return group;
}

Declarators* Parser::group(const TypeSpecifier* type) {
  auto* node = make_declaration<Declarators>(DeclarationKind::Declarators, type->range.first);
  node->type = type;
  return node;
}

void Parser::check_declared_word(Word name) {
  const Rules& rules = compilation_.rules;
  const WordMeaning known = meaning(name.symbol);
  if (known.word_class == WordClass::Ordinary && !rules.reserves_effect_words) return;
  const std::string_view word = compilation_.symbols.text(name.symbol);
  if (rules.reserves_effect_words && std::ranges::count(kReservedByFxc, word) > 0)
    compilation_.diagnostics.report(name.location, msg::reserved_word(word));
  // Another word after it is a syntax error, which is reported instead.
  const Token& next = feeder.token(feeder.last_position());
  if (next.kind == TokenKind::Identifier && next.location != name.location) return;
  if (rules.reserves_cpp_words && (known.is(Keyword::Reserved) || known.is(Keyword::Register) ||
                                   known.is(Keyword::Auto) || std::ranges::count(kTypeKeywords, word) > 0))
    compilation_.diagnostics.report(name.location, msg::keyword_as_name(word));
}

Declarators* Parser::declare(Declarators* group, Declarator* declarator) {
  group->declarators = group->declarators.with(declarator);
  if (!declarator->name || declarator->name->qualifier) return group;
  check_declared_word(declarator->name->word);
  NameInfo declared;
  if (const TypeSpecifier* type = group->type; type->modifiers.has(Modifier::Typedef)) {
    const bool defines_struct = type->definition && type->definition->kind == DeclarationKind::Struct;
    const Name* aliased = defines_struct ? type->definition->as<Struct>().name : type->name;
    declared = {true, false, aliased ? names_.resolve(*aliased).members : nullptr};
  }
  names_.declare(declarator->name->word.symbol, declared, feeder.last_position());
  return group;
}

Declarators* Parser::parameter(const TypeSpecifier* type, Declarator* declarator, const Expression* default_value) {
  Declarators* node = group(type);
  node->declarators = {declarator, declarator};
  if (declarator->name && compilation_.rules.reserves_cpp_words) check_declared_word(declarator->name->word);
  return initialised(node, default_value);
}

Declarators* Parser::with_trailing_result(const TypeSpecifier* leading, Declarator* function, TypeSpecifier* result,
                                          List<Suffix> suffixes) {
  if (!leading->is_auto()) compilation_.diagnostics.report(leading->range, msg::trailing_result_needs_auto);
  result->modifiers.bits |= leading->modifiers.bits;
  function->suffixes = function->suffixes.joined(suffixes);
  function->may_name_parameters = function->has_trailing_result = true;
  return declare(group(with_attributes(result, leading->attributes)), function);
}

Declarators* Parser::conversion_function(const Lexeme& keyword, const Name* type, bool is_const) {
  Declarator* node = function(name(keyword), keyword, {});
  node->is_const_method = is_const;
  return parameter(named_type(type), node, nullptr);
}

Deferred* Parser::defer() {
  const uint32_t open = feeder.last_position();
  const uint32_t close = feeder.skip_braces();
  auto* braces = scopes_and_braces_.make<Deferred>(open, close, names_.current);
  if (is_in_unit_) reachability_.add_braces(*braces);
  return braces;
}

}  // namespace hlslc::frontend::syntax
