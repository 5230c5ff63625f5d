// Programs whose result depends on which declaration a name finds, or on which members get instantiated.

#include <algorithm>
#include <set>

#include "tests/random/templates/template_program.h"

namespace hlslc::testing {
namespace {

// Declares a function `f`, a constant `v` and a type `t` in several namespaces, before and after the code that uses
// them.
class LookupWriter {
 public:
  explicit LookupWriter(Dice& dice) : dice_(dice), kind_(static_cast<Kind>(std::min(dice.below(4), 2U))) {}

  std::string write() {
    source_ = join({"namespace a { struct S {}; namespace c { struct S {}; } }\n", dice_.one_in(4) ? "inline " : "",
                    "namespace b { struct S {}; }\n"});
    for (uint32_t count = 1 + dice_.below(4); count > 0; --count) declare();
    const std::string home = dice_.pick(kSpaces);
    in_namespace(home, probe());
    for (uint32_t count = dice_.below(3); count > 0; --count) declare();
    return join({source_, "FUNCTION int result() { return ", home, home.empty() ? "" : "::", call_, "; }\n"});
  }

 private:
  enum class Kind : uint8_t { Constant, Type, Function };
  static inline const std::vector<std::string> kSpaces = {"", "a", "b", "a::c"};

  std::string name() const { return std::string(1, "vtf"[static_cast<int>(kind_)]); }
  std::string next_number() { return std::to_string(++number_); }
  std::string argument_type() { return dice_.pick({"a::S", "b::S", "a::c::S", "Box<b::S>", "A"}); }

  void in_namespace(const std::string& space, const std::string& text) {
    if (space == "a::c") {
      source_ += join({"namespace a { namespace c { ", text, " } }\n"});
    } else {
      source_ += space.empty() ? text + "\n" : join({"namespace ", space, " { ", text, " }\n"});
    }
  }

  std::string definition(std::string_view storage) {
    if (kind_ == Kind::Constant) return join({"static const int v = ", next_number(), ";"});
    if (kind_ == Kind::Type) return join({"struct t { static const int value = ", next_number(), "; };"});
    const bool is_template = dice_.one_in(3);
    const std::string parameter = is_template ? "X" : dice_.one_in(4) ? argument_type() : argument_;
    return join({is_template ? "template <typename X> " : "", storage, "FUNCTION int f(", parameter, ") { return ",
                 next_number(), "; }"});
  }

  void declare() {
    const std::string space = dice_.pick(kSpaces);
    const std::string other = dice_.pick({"a", "b", "a::c"});
    if (dice_.one_in(4)) return in_namespace(space, join({"using namespace ", other, ";"}));
    // One declaration for each namespace, or most programs would be mere redefinitions.
    if (!declaring_.insert(space).second && !dice_.one_in(kind_ == Kind::Function ? 2 : 8)) return;
    const bool is_using = other != space && declaring_.count(other) && dice_.one_in(3);
    in_namespace(space, is_using ? join({"using ", other, "::", name(), ";"}) : definition(""));
  }

  std::string use(const std::string& type) {
    const std::string qualifier = dice_.one_in(4) ? dice_.pick({"a::", "b::", "a::c::"}) : "";
    if (kind_ == Kind::Function) return join({qualifier, "f(make<", type, " >())"});
    return join({qualifier, kind_ == Kind::Type ? "t::value" : "v"});
  }

  std::string body(const std::string& type) {
    const std::string directive =
        dice_.one_in(5) ? join({"using namespace ", dice_.pick({"a", "b", "a::c"}), "; "}) : "";
    return join({"{ ", directive, "return ", use(type), "; }"});
  }

  std::string probe() {
    const std::string type = dice_.one_in(3) ? argument_ : "T";
    call_ = join({"Probe<", argument_, " >::run()"});
    switch (dice_.below(5)) {
      case 0: call_ = "probe()"; return join({"FUNCTION int probe() ", body(argument_)});
      case 1:
        call_ = join({"probe<", argument_, " >()"});
        return join({"template <typename T> FUNCTION int probe() ", body(type)});
      case 2:
        return join(
            {"template <typename T, typename = void> struct Probe; template <typename T> struct Probe<T, "
             "typename When<Size<T>::value != 0>::type> { static FUNCTION int run() ",
             body(type), " };"});
      default:
        return join({"template <typename T> struct Base { ", definition("static "),
                     " }; template <typename T> struct Probe : Base<", dice_.pick({"T", "int"}),
                     "> { static FUNCTION int run() ", body(type), " };"});
    }
  }

  Dice& dice_;
  Kind kind_;
  std::string argument_ = argument_type();
  std::string source_;
  std::string call_;
  std::set<std::string> declaring_;
  int number_ = 0;
};

// Right only if `T` has an `item`, so that instantiating it by mistake is an error.
std::string member_value(Dice& dice, int number) {
  return join({std::to_string(number), dice.one_in(4) ? " * Size<typename T::item>::value" : ""});
}

// A struct template with one of each kind of member. Adds to `outside` the definitions that it leaves out.
std::string struct_with_members(Dice& dice, const std::string& name, int number, std::string& outside) {
  const std::string owner = name == "S" ? "S<T>" : name;
  std::string members;
  const auto add = [&](std::string_view header, std::string_view type, std::string_view member,
                       const std::string& definition) {
    const bool is_outside = dice.one_in(2);
    members +=
        join({"  ", header, type == "struct " ? "" : "static ", type, member, is_outside ? ";" : definition, "\n"});
    if (is_outside) outside += join({"template <typename T> ", header, type, owner, "::", member, definition, "\n"});
  };
  add("", "FUNCTION int ", "method()", join({" { return ", member_value(dice, number), "; }"}));
  add("template <typename U> ", "FUNCTION int ", "generic(U)",
      join({" { return ", member_value(dice, number + 1), "; }"}));
  add("", "struct ", "Inner", join({" { static const int value = ", member_value(dice, number + 2), "; };"}));
  // C++ compilers differ on when an initialiser inside the struct is instantiated.
  members += "  static const int data;\n";
  outside += join({"template <typename T> const int ", owner, "::data = ", member_value(dice, number + 3), ";\n"});
  return join({"template <typename T> struct ", name, " {\n", members, "};\n"});
}

}  // namespace

std::string generate_lookups(Dice& dice) { return LookupWriter(dice).write(); }

std::string generate_members(Dice& dice) {
  std::string outside;
  std::string source = struct_with_members(dice, "S", 10, outside);
  if (dice.one_in(2)) source += struct_with_members(dice, "S<Box<T> >", 20, outside);
  source += outside;
  const std::vector<std::string> instances = {"S<A>", "S<Two<A> >", "S<Box<A> >", "S<Box<Box<A> > >"};
  const std::string used = dice.pick(instances);
  for (uint32_t count = dice.below(3); count > 0; --count) {
    const std::string owner = dice.one_in(4) ? dice.pick(instances) : used;
    source += dice.pick({
        join({"template <> FUNCTION int ", owner, "::method() { return 30; }\n"}),
        join({"template <> template <> FUNCTION int ", owner, "::generic(A) { return 31; }\n"}),
        join({"template <> struct ", owner, "::Inner { static const int value = 32; };\n"}),
        join({"template <> const int ", owner, "::data = 33;\n"}),
    });
  }
  const std::vector<std::string> uses = {"::method()", "::generic(make<A>())", "::generic(make<B>())", "::Inner::value",
                                         "::data"};
  return join(
      {source, "FUNCTION int result() { return ", used, dice.pick(uses), " + 100 * ", used, dice.pick(uses), "; }\n"});
}

std::string generate_template_program(uint32_t seed) {
  Dice dice(seed);
  const uint32_t kind = dice.below(10);
  if (kind < 3) return generate_specialisations(dice);
  if (kind < 6) return generate_overloads(dice);
  return kind < 9 ? generate_lookups(dice) : generate_members(dice);
}

}  // namespace hlslc::testing
