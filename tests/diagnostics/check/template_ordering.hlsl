template <typename A, typename B> struct Pick {};
template <typename T> struct Pick<int, T> {};
template <typename T> struct Pick<T, T> {};
Pick<int, int> ambiguous;
template <typename U> struct Pick<U, U> {};
template <typename A, typename B> struct Pick<A, B> {};
template <typename T, typename Lost> struct Pick<T, float> {};
template <> struct Pick<int, int> {};

template <typename T> int pick(T a, int b) { return 1; }
template <typename T> int pick(T a, T b) { return 2; }
template <typename U> int pick(U a, U b) { return 3; }
template <> int pick(int a, int b) { return 4; }
template <typename T> int pick<Pick<T, T> >(T a) { return 5; }
template <typename T> int lanes(vector<T, 2> value) { return 2; }
template <typename T> int broken(T value, Missing other) { return 0; }
enum class Mode { On };
template <Mode M> struct Moded {};
Moded<0> moded;
template <template <typename> class C> struct Holder {};
Holder<Pick> holder;
template <typename T = int, typename U> struct Gap {};
template <typename T, typename T> struct Repeats {};
template <typename T> T make();
typedef __decltype(make<int[2]>()) Array;

void main() {
  int number = 1;
  pick(number, number);
  lanes(number);
  broken(1, 2);
}
// ---- expected ----
// template_ordering.hlsl:4:16: error: 'Pick<int, int>' matches several specialisations, and none is the most specialised
//     4 | Pick<int, int> ambiguous;
//       |                ^~~~~~~~~
// template_ordering.hlsl:2:30: note: it could be this one
//     2 | template <typename T> struct Pick<int, T> {};
//       |                              ^~~~
// template_ordering.hlsl:3:30: note: it could be this one
//     3 | template <typename T> struct Pick<T, T> {};
//       |                              ^~~~
// template_ordering.hlsl:5:30: error: 'Pick' is already defined
//     5 | template <typename U> struct Pick<U, U> {};
//       |                              ^~~~
// template_ordering.hlsl:3:30: note: the earlier definition
//     3 | template <typename T> struct Pick<T, T> {};
//       |                              ^~~~
// template_ordering.hlsl:6:42: error: this specialisation of 'Pick' has the same arguments as the template itself
//     6 | template <typename A, typename B> struct Pick<A, B> {};
//       |                                          ^~~~
// template_ordering.hlsl:7:23: warning: 'Lost' cannot be deduced, so this specialisation is never used [-Wunusable-partial-specialization]
//     7 | template <typename T, typename Lost> struct Pick<T, float> {};
//       |                       ^~~~~~~~
// template_ordering.hlsl:8:20: error: this specialisation comes after the instance was defined or used
//     8 | template <> struct Pick<int, int> {};
//       |                    ^~~~
// template_ordering.hlsl:12:23: error: 'pick' is already defined
//    12 | template <typename U> int pick(U a, U b) { return 3; }
//       |                       ^~~
// template_ordering.hlsl:11:23: note: the earlier definition
//    11 | template <typename T> int pick(T a, T b) { return 2; }
//       |                       ^~~
// template_ordering.hlsl:13:17: error: this could specialise several templates named 'pick'
//    13 | template <> int pick(int a, int b) { return 4; }
//       |                 ^~~~
// template_ordering.hlsl:10:27: note: it could be this one
//    10 | template <typename T> int pick(T a, int b) { return 1; }
//       |                           ^~~~
// template_ordering.hlsl:11:27: note: it could be this one
//    11 | template <typename T> int pick(T a, T b) { return 2; }
//       |                           ^~~~
// template_ordering.hlsl:14:27: error: a function template cannot be partially specialised; overload it
//    14 | template <typename T> int pick<Pick<T, T> >(T a) { return 5; }
//       |                           ^~~~
// template_ordering.hlsl:16:43: error: unknown type 'Missing'
//    16 | template <typename T> int broken(T value, Missing other) { return 0; }
//       |                                           ^~~~~~~
// template_ordering.hlsl:19:1: error: template parameter 'M' is a 'Mode', and cannot take a 'literal int' without a cast
//    19 | Moded<0> moded;
//       | ^~~~~
// template_ordering.hlsl:21:1: error: template parameter 'C' needs a template with the same kinds of parameters
//    21 | Holder<Pick> holder;
//       | ^~~~~~
// template_ordering.hlsl:22:29: error: this parameter needs a default argument, since the one before it has one
//    22 | template <typename T = int, typename U> struct Gap {};
//       |                             ^~~~~~~~
// template_ordering.hlsl:23:32: error: 'T' is already declared in this scope
//    23 | template <typename T, typename T> struct Repeats {};
//       |                                ^
// template_ordering.hlsl:23:20: note: the earlier declaration
//    23 | template <typename T, typename T> struct Repeats {};
//       |                    ^
// template_ordering.hlsl:25:20: error: function 'make' cannot take the arguments ()
//    25 | typedef __decltype(make<int[2]>()) Array;
//       |                    ^~~~
// template_ordering.hlsl:24:25: note: this one does not fit: its return type would be an array
//    24 | template <typename T> T make();
//       |                         ^~~~
// template_ordering.hlsl:29:3: error: the call of 'pick' with (int, int) is ambiguous
//    29 |   pick(number, number);
//       |   ^~~~
// template_ordering.hlsl:10:27: note: it could be this one
//    10 | template <typename T> int pick(T a, int b) { return 1; }
//       |                           ^~~~
// template_ordering.hlsl:11:27: note: it could be this one
//    11 | template <typename T> int pick(T a, T b) { return 2; }
//       |                           ^~~~
// template_ordering.hlsl:30:3: error: function 'lanes' cannot take the arguments (int)
//    30 |   lanes(number);
//       |   ^~~~~
// template_ordering.hlsl:15:27: note: this one does not fit: argument 1 is a 'int', which does not match the parameter's form
//    15 | template <typename T> int lanes(vector<T, 2> value) { return 2; }
//       |                           ^~~~~
// template_ordering.hlsl:31:3: error: function 'broken' cannot take the arguments (literal int, literal int)
//    31 |   broken(1, 2);
//       |   ^~~~~~
// template_ordering.hlsl:16:27: note: this one does not fit: its declaration has an error
//    16 | template <typename T> int broken(T value, Missing other) { return 0; }
//       |                           ^~~~~~
