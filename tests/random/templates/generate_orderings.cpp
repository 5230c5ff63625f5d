// Sets of specialisations and of overloads. Most patterns are made from the very types that the program then uses, so
// that several match and must be ordered.

#include <algorithm>
#include <map>
#include <set>

#include "tests/random/templates/template_program.h"

namespace hlslc::testing {
namespace {

// A type, or a number for a Row.
struct Term {
  std::string head;
  std::vector<Term> parts;

  bool is_number() const { return head[0] <= '9'; }
};

std::string comma_list(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += join({text.empty() ? "" : ", ", item});
  return text;
}

Term random_term(Dice& dice, int depth) {
  if (depth == 0 || dice.one_in(4)) return {dice.pick({"int", "int", "A", "B"})};
  const Term first = random_term(dice, depth - 1);
  const std::string head = dice.pick({"Box", "Box", "Bag", "Two", "Two", "Row"});
  if (head == "Two") return {head, {first, dice.one_in(3) ? first : random_term(dice, depth - 1)}};
  if (head == "Row") return {head, {first, {dice.pick({"1", "2"})}}};
  return {head, {first}};
}

// Also the forms that only a struct's argument can have.
Term random_struct_argument(Dice& dice) {
  const Term term = random_term(dice, 2);
  switch (dice.below(12)) {
    case 0: return {"const", {term}};
    case 1: return {"array", {term, {dice.pick({"1", "2"})}}};
    case 2: return {"function", {term, random_term(dice, 1)}};
    default: return term;
  }
}

std::string spell(const std::string& head, const std::vector<std::string>& parts) {
  if (parts.empty()) return head;
  if (head == "const") return join({"const ", parts[0]});
  if (head == "array") return join({parts[0], "[", parts[1], "]"});
  if (head == "function") return join({parts[0], "(", parts[1], ")"});
  return join({head, "<", comma_list(parts), " >"});
}

std::string spell(const Term& term) {
  std::vector<std::string> parts;
  parts.reserve(term.parts.size());
  for (const Term& part : term.parts) parts.push_back(spell(part));
  return spell(term.head, parts);
}

// Writes one declaration's patterns, and collects the template parameters that they need.
class Generaliser {
 public:
  explicit Generaliser(Dice& dice) : dice_(dice) {}

  std::string pattern(const Term& term) {
    if (dice_.one_in(term.parts.empty() ? 2 : 3)) return parameter_for(term);
    if (term.parts.empty()) return term.is_number() || !dice_.one_in(12) ? term.head : spell(random_term(dice_, 1));
    std::vector<std::string> parts;
    parts.reserve(term.parts.size());
    for (const Term& part : term.parts) parts.push_back(pattern(part));
    if ((term.head == "Box" || term.head == "Bag") && dice_.one_in(8)) {
      declared_.insert("template <typename> class C");
      return spell("C", parts);
    }
    if (term.head == "Two" && dice_.one_in(2)) {
      if (parts[0] == parts[1]) return spell("Twin", {parts[0]});
      return parts[1] == "int" ? spell("Two", {parts[0]}) : spell("Swapped", {parts[1], parts[0]});
    }
    if (term.head == "Row" && parts[1] == "1" && dice_.one_in(2)) parts.pop_back();
    return spell(term.head, parts);
  }

  // `result` if a condition on one of the type parameters holds.
  std::string condition(const std::string& result) {
    if (types_.empty()) return result;
    const std::string type = dice_.pick(types_);
    if (dice_.one_in(4))
      return join({"typename When<Size<typename ", type, "::item>::value != 0, ", result, ">::type"});
    return join(
        {"typename When<(Size<", type, ">::value ", dice_.pick({"== 1", "> 1", "< 3"}), "), ", result, ">::type"});
  }

  std::vector<std::string> parameters() const { return {declared_.begin(), declared_.end()}; }

 private:
  // One term tends to get one parameter, which makes patterns such as `Two<T, T>`.
  std::string parameter_for(const Term& term) {
    std::string& name = names_[spell(term)];
    if (!name.empty() && !dice_.one_in(3)) return term.is_number() || !dice_.one_in(8) ? name : spell("Itself", {name});
    name = join({term.is_number() ? "N" : "T", std::to_string(declared_.size())});
    declared_.insert(join({term.is_number() ? "int " : "typename ", name}));
    if (!term.is_number()) types_.push_back(name);
    return name;
  }

  Dice& dice_;
  std::map<std::string, std::string> names_;
  std::set<std::string> declared_;
  std::vector<std::string> types_;
};

std::string header(const std::vector<std::string>& parameters) {
  return join({"template <", comma_list(parameters), "> "});
}

std::vector<std::string> spell_all(const std::vector<Term>& terms) {
  std::vector<std::string> spelled(terms.size());
  std::ranges::transform(terms, spelled.begin(), [](const Term& term) { return spell(term); });
  return spelled;
}

std::string overload(Dice& dice, const std::vector<Term>& arguments, int number, bool may_have_conditions) {
  Generaliser generaliser(dice);
  std::vector<std::string> parameters;
  parameters.reserve(arguments.size());
  for (const Term& argument : arguments) {
    const std::string type = generaliser.pattern(argument);
    parameters.push_back(join({dice.one_in(8) ? "const " : "", type}));
  }
  std::vector<std::string> template_parameters = generaliser.parameters();
  const bool is_template = !template_parameters.empty();
  const std::string result = may_have_conditions && dice.one_in(4) ? generaliser.condition("int") : "int";
  if (is_template && may_have_conditions && dice.one_in(5))
    template_parameters.push_back(generaliser.condition("int") + " = 0");
  if (dice.one_in(10)) parameters.emplace_back("int extra = 0");
  return join({is_template ? header(template_parameters) : "", "FUNCTION ", result, " pick(", comma_list(parameters),
               ") { return ", std::to_string(number), "; }\n"});
}

}  // namespace

std::string generate_specialisations(Dice& dice) {
  std::vector<Term> arguments{random_struct_argument(dice)};
  while (arguments.size() < 3 && dice.one_in(2))
    arguments.push_back(dice.one_in(3) ? arguments[0] : random_struct_argument(dice));
  std::vector<std::string> primary(arguments.size(), "typename");
  primary.emplace_back("typename = void");
  const bool is_variable = dice.one_in(5);
  const auto define = [&](std::string_view name, int number) {
    if (is_variable)
      return join({number == 0 ? "static " : "", "const int ", name, " = ", std::to_string(number), ";\n"});
    return join({"struct ", name, " { static const int value = ", std::to_string(number), "; };\n"});
  };
  std::string source = header(primary) + define("Pick", 0);
  for (int number = 1, count = 1 + static_cast<int>(dice.below(4)); number <= count; ++number) {
    Generaliser generaliser(dice);
    std::vector<std::string> patterns;
    patterns.reserve(arguments.size());
    for (const Term& argument : arguments) patterns.push_back(generaliser.pattern(argument));
    if (dice.one_in(4)) patterns.push_back(generaliser.condition("void"));
    source += header(generaliser.parameters()) + define(spell("Pick", patterns), number);
  }
  const std::string member = is_variable ? "" : "::value";
  const std::string first = spell("Pick", spell_all(arguments)) + member;
  arguments[dice.below(arguments.size())] = random_term(dice, 1);
  return join({source, "FUNCTION int result() { return ", first, " + 10 * ", spell("Pick", spell_all(arguments)),
               member, "; }\n"});
}

std::string generate_overloads(Dice& dice) {
  std::vector<Term> arguments{random_term(dice, 2)};
  while (arguments.size() < 3 && dice.one_in(2))
    arguments.push_back(dice.one_in(3) ? arguments[0] : random_term(dice, 2));
  // HLSL adds up the arguments' conversions where C++ compares them one by one, so only a lone argument needs one.
  const bool passes_derived = arguments.size() == 1 && dice.one_in(5);
  if (passes_derived) arguments[0] = {"Box", {{"A"}}};
  std::vector<std::string> types = spell_all(arguments);
  std::string source;
  const int count = 2 + static_cast<int>(dice.below(3));
  const int specialised_after = dice.one_in(4) ? 1 + static_cast<int>(dice.below(count)) : 0;
  for (int number = 1; number <= count; ++number) {
    // GCC and Clang differ on how conditions order templates for an explicit specialisation.
    source += overload(dice, arguments, number, specialised_after == 0);
    if (number == specialised_after)
      source += join({"template <> FUNCTION int pick(", comma_list(types), ") { return 9; }\n"});
  }
  if (passes_derived) types[0] = "Leaf";
  for (std::string& type : types) type = join({"make<", type, " >()"});
  const std::string given =
      dice.one_in(8) && arguments.size() == 1 ? join({"<", spell(random_term(dice, 1)), " >"}) : "";
  return join({source, "FUNCTION int result() { return pick", given, "(", comma_list(types), "); }\n"});
}

}  // namespace hlslc::testing
