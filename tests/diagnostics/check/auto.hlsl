auto unknown();
auto forever(int n) { return forever(n); }
auto mixed(bool b) { if (b) return 1; return 2.5; }
void parameter(auto value) {}
typedef int Function(float);
Function variable;

void main() {
  auto nothing;
  auto list = {1, 2};
  auto first = 1, second = 2.5;
  unknown();
  using References = __decltype((first))[2];
}
// ---- expected ----
// auto.hlsl:2:30: error: 'forever' is called before its 'auto' return type is known
//     2 | auto forever(int n) { return forever(n); }
//       |                              ^~~~~~~
// auto.hlsl:3:46: error: 'auto' would be both 'int' and 'float'
//     3 | auto mixed(bool b) { if (b) return 1; return 2.5; }
//       |                                              ^~~
// auto.hlsl:4:16: error: 'auto' stands for the type of a variable with an initialiser, or for a function's return type
//     4 | void parameter(auto value) {}
//       |                ^~~~
// auto.hlsl:6:10: error: 'int(float)' is a function type, which only a template can take as an argument
//     6 | Function variable;
//       |          ^~~~~~~~
// auto.hlsl:9:8: error: an 'auto' variable needs one expression as its initialiser, and no array size
//     9 |   auto nothing;
//       |        ^~~~~~~
// auto.hlsl:10:8: error: an 'auto' variable needs one expression as its initialiser, and no array size
//    10 |   auto list = {1, 2};
//       |        ^~~~
// auto.hlsl:11:28: error: 'auto' would be both 'int' and 'float'
//    11 |   auto first = 1, second = 2.5;
//       |                            ^~~
// auto.hlsl:12:3: error: 'unknown' is called before its 'auto' return type is known
//    12 |   unknown();
//       |   ^~~~~~~
// auto.hlsl:13:22: error: an array cannot hold references, which '__decltype' gives for an element or a name in parentheses
//    13 |   using References = __decltype((first))[2];
//       |                      ^~~~~~~~~~
