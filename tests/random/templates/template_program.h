#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

// Random programs that are both HLSL and C++14. Each defines `int result()`, and many are ill-formed.
namespace hlslc::testing {

// What the programs use. Each language first defines the macro FUNCTION, and `make<T>()`, which gives a T.
inline constexpr std::string_view kTemplatePrelude = R"(
struct A {}; struct B {};
template <typename T> struct Box { typedef T item; };
template <typename T> struct Bag {};
template <typename T, typename U = int> struct Two { typedef U item; };
template <typename T, int N = 1> struct Row {};
struct Leaf : Box<A> {};
template <typename T> using Itself = T;
template <typename T> using Twin = Two<T, T>;
template <typename T, typename U> using Swapped = Two<U, T>;
template <typename T> struct Identity { typedef T type; };
template <bool Holds, typename T = void> struct When {};
template <typename T> struct When<true, T> { typedef T type; };
template <typename T> struct Size { static const int value = 1; };
template <typename T> struct Size<Box<T> > { static const int value = 1 + Size<T>::value; };
template <typename T, typename U> struct Size<Two<T, U> > { static const int value = Size<T>::value + Size<U>::value; };
)";

// The same seed gives the same program on every host.
std::string generate_template_program(uint32_t seed);

class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  uint32_t below(size_t limit) { return static_cast<uint32_t>(engine_() % limit); }
  bool one_in(uint32_t count) { return below(count) == 0; }
  std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

 private:
  std::mt19937 engine_;
};

// The pieces of a list in braces are evaluated in order, unlike a call's arguments, so they may use the dice.
inline std::string join(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

std::string generate_specialisations(Dice& dice);
std::string generate_overloads(Dice& dice);
std::string generate_lookups(Dice& dice);
std::string generate_members(Dice& dice);

}  // namespace hlslc::testing
