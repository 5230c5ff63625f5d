#include "frontend/syntax/parser.h"
#include "support/messages/syntax.h"
#include "support/small_vector.h"

namespace hlslc::frontend::syntax {

Declaration* Parser::begin_struct(const Lexeme& keyword, List<Attribute> attributes, const Name* name) {
  auto* node = make_declaration<Struct>(DeclarationKind::Struct, name ? name->word.location : keyword.word.location);
  node->attributes = attributes;
  node->name = name;
  node->is_interface = names_.meaning(keyword.word.symbol).is(Keyword::Interface);
  if (!name) {
    names_.open(NameScope::Kind::Struct);
    return node;
  }
  // Each specialisation has a scope of its own, which sees its template parameters. `name::` searches all of them.
  NameScope* members =
      name->qualifier || name->has_arguments
          ? names_.resolve(*name).members
          : names_.declare_container(name->word.symbol, NameScope::Kind::Struct, true, keyword.position);
  names_.open_inside(NameScope::Kind::Struct, *name);
  if (names_.current->opened_in->kind == NameScope::Kind::Template) names_.current->summary = members;
  if (members) names_.borrow(members, names_.current);
  names_.has_seen_parameter = false;
  return node;
}

Declaration* Parser::with_bases(Declaration* head, List<TemplateArgument> bases) {
  static_cast<Struct*>(head)->bases = bases;
  return head;
}

List<TemplateArgument> Parser::with_base(List<TemplateArgument> bases, const Name* base) {
  const auto kind = std::exchange(names_.has_seen_parameter, false) ? NameScope::Link::Kind::DependentBase
                                                                    : NameScope::Link::Kind::Base;
  names_.borrow(names_.current, names_.resolve(*base).members, kind);
  return bases.with(argument(named_type(base), nullptr));
}

Declaration* Parser::end_struct(Declaration* head, List<Declaration> members) {
  names_.close();
  static_cast<Struct*>(head)->members = members;
  check_semicolon_after_definition();
  return head;
}

Declaration* Parser::begin_enum(const Lexeme& keyword, const Name* name, bool is_scoped,
                                const TypeSpecifier* underlying) {
  auto* node = make_declaration<Enum>(DeclarationKind::Enum, name ? name->word.location : keyword.word.location);
  node->name = name;
  node->is_scoped = is_scoped;
  node->underlying = underlying;
  if (name) names_.declare_container(name->word.symbol, NameScope::Kind::Struct, true, keyword.position);
  return node;
}

Declaration* Parser::end_enum(Declaration* head, List<Declarator> enumerators) {
  static_cast<Enum*>(head)->enumerators = enumerators;
  check_semicolon_after_definition();
  if (head->as<Enum>().is_scoped) return head;
  for (const Declarator& enumerator : enumerators)
    names_.declare(enumerator.name->word.symbol, {}, feeder.last_position());
  return head;
}

Container* Parser::container(DeclarationKind kind, const Lexeme& keyword, const Declarator* label,
                             List<Declaration> members) {
  auto* node = make_declaration<Container>(kind, label->name ? label->location : keyword.word.location);
  node->keyword = keyword.word;
  node->declarator = label;
  node->members = members;
  return node;
}

Declaration* Parser::technique(const Lexeme& keyword, Declarator* label, const Deferred* passes) {
  label->states = passes;
  return container(DeclarationKind::Technique, keyword, label, {});
}

Declaration* Parser::begin_namespace(const Lexeme& keyword, const Name* name, bool is_inline) {
  SmallVector<Symbol> path;
  for (const Name* part = name; part; part = part->qualifier) path.push_back(part->word.symbol);
  if (!name) path.push_back(compilation_.symbols.intern("(anonymous)"));
  for (; !path.empty(); path.pop_back()) {
    NameScope* members = names_.declare_container(path.back(), NameScope::Kind::Namespace, false, keyword.position);
    if (!name || is_inline) names_.borrow(names_.current, members);
    names_.note_opened(*members);
    if (members->parent == names_.current) {
      names_.current = members;
    } else {  // the name is an alias, or a struct's; the checker reports that
      names_.open(NameScope::Kind::Namespace);
      names_.borrow(names_.current, members);
      names_.borrow(members, names_.current);
    }
  }
  Container* node = container(DeclarationKind::Namespace, keyword, declarator(name), {});
  node->is_inline = is_inline;
  return node;
}

Declaration* Parser::begin_inline_namespace(const Lexeme& modifier, const Lexeme& keyword, const Name* name) {
  if (static_cast<Modifier>(modifier.code) != Modifier::Inline)
    compilation_.diagnostics.report(modifier.word.location, msg::namespace_modifier(describe_token(modifier.position)));
  return begin_namespace(keyword, name, true);
}

Declaration* Parser::end_namespace(Declaration* head, List<Declaration> members) {
  auto& space = static_cast<Container&>(*head);
  names_.close();
  for (const Name* part = space.declarator->name; part && part->qualifier; part = part->qualifier) names_.close();
  space.members = members;
  return head;
}

Declaration* Parser::using_namespace(const Name* name) {
  NameScope* members = names_.resolve(*name).members;
  if (members) names_.use_namespace(*members, feeder.last_position());
  auto* node = make_declaration<Using>(DeclarationKind::UsingNamespace, name->word.location);
  node->name = name;
  return node;
}

Declaration* Parser::using_name(const Name* name, bool is_type) {
  NameInfo used = names_.resolve(*name);
  used.is_type = used.is_type || is_type;
  names_.declare(name->word.symbol, used, feeder.last_position());
  auto* node = make_declaration<Using>(DeclarationKind::UsingName, name->word.location);
  node->name = name;
  return node;
}

Declaration* Parser::namespace_alias(const Name* alias, const Name* name) {
  names_.declare(alias->word.symbol, names_.resolve(*name), feeder.last_position());
  auto* node = make_declaration<Using>(DeclarationKind::UsingName, alias->word.location);
  node->name = name;
  node->alias = alias->word.symbol;
  return node;
}

Declaration* Parser::alias(Declarator* declarator, const TemplateArgument* aliased) {
  auto* type = const_cast<TypeSpecifier*>(aliased->type);
  if (!type) {
    // A name that the feeder could not tell to be a type arrives as an expression.
    const bool is_name = aliased->value->kind == ExpressionKind::Name;
    if (!is_name) compilation_.diagnostics.report(aliased->value->range, msg::alias_of_expression);
    type =
        named_type(is_name ? aliased->value->name : name({{compilation_.symbols.intern("int"), declarator->location}}));
  }
  if (aliased->function) {
    declarator->is_function = true;
    declarator->parameters = aliased->function->parameters;
  }
  type->modifiers.add(Modifier::Typedef);
  return declare(group(type), declarator);
}

Declaration* Parser::static_assertion(const Lexeme& keyword, List<Expression> arguments) {
  auto* node = make_declaration<StaticAssert>(DeclarationKind::StaticAssert, keyword.word.location);
  node->arguments = arguments;
  return node;
}

void Parser::begin_template(const Lexeme& keyword) {
  if (!compilation_.rules.has_templates) {
    compilation_.diagnostics.report(keyword.word.location, msg::templates_need_2021);
  }
  names_.open(NameScope::Kind::Template);
}

Declaration* Parser::end_template(List<Declaration> parameters, const Declaration* pattern) {
  names_.close();
  if (!pattern) return nullptr;
  auto* node = make_declaration<Template>(DeclarationKind::Template, pattern->location);
  node->parameters = parameters;
  node->pattern = pattern;
  return node;
}

Declaration* Parser::type_parameter(const Lexeme& keyword, const Name* name, const TemplateArgument* default_argument) {
  auto* node = make_declaration<TemplateParameter>(DeclarationKind::TemplateParameter, keyword.word.location);
  node->default_argument = default_argument;
  if (name && name->qualifier) {  // `typename enable_if<...>::type = 0` is a value
    node->value_type = named_type(name);
  } else if (name) {
    node->name = name->word;
    names_.declare_template_parameter(name->word.symbol, {true});
  }
  return node;
}

Declaration* Parser::template_parameter(List<Declaration> parameters, const Lexeme& keyword, const Name* name,
                                        const TemplateArgument* default_argument) {
  names_.close();
  auto* node = static_cast<TemplateParameter*>(type_parameter(keyword, name, default_argument));
  node->is_template = true;
  node->parameters = parameters;
  if (node->name.symbol) names_.declare_template_parameter(node->name.symbol, {true, true});
  return node;
}

Declaration* Parser::value_parameter(const TypeSpecifier* type, const Lexeme& name,
                                     const TemplateArgument* default_argument) {
  auto* node = make_declaration<TemplateParameter>(DeclarationKind::TemplateParameter, type->range.first);
  node->name = name.word;
  node->value_type = type;
  node->default_argument = default_argument;
  if (name.word.symbol) names_.declare_template_parameter(name.word.symbol, {});
  return node;
}

}  // namespace hlslc::frontend::syntax
