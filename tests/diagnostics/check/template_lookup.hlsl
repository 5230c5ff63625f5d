template <typename T> struct Base { T count; };
template <typename T> struct Leaf : Base<T> { T get() { return count; } };
template <typename T> int early(T value) { return later(value); }
int later(int value) { return value; }

namespace a { struct Twice {}; }
namespace b { struct Twice {}; }
using namespace a;
using namespace b;
Twice twice;
namespace a { static int clash; void both(); }
namespace b { static int clash; using a::clash; using a::both; void both(); }

template <typename T> void Base<Leaf<T> >::missing() {}
template <typename T> void a::missing(T value) {}
template <typename T> template <typename U> void extra() {}
template <typename T> void define(struct { T field; } value);
namespace a { template <typename T> void generic(T value); }
namespace b { using a::generic; template <typename U> void generic(U value); }

void main() {
  Leaf<int> leaf;
  leaf.get();
  early(1);
  define<int>(1);
}
// ---- expected ----
// template_lookup.hlsl:10:1: error: 'Twice' is ambiguous
//    10 | Twice twice;
//       | ^~~~~
// template_lookup.hlsl:7:22: note: it could be this one
//     7 | namespace b { struct Twice {}; }
//       |                      ^~~~~
// template_lookup.hlsl:6:22: note: it could be this one
//     6 | namespace a { struct Twice {}; }
//       |                      ^~~~~
// template_lookup.hlsl:12:42: error: 'clash' is already declared in this scope
//    12 | namespace b { static int clash; using a::clash; using a::both; void both(); }
//       |                                          ^~~~~
// template_lookup.hlsl:12:26: note: the earlier declaration
//    12 | namespace b { static int clash; using a::clash; using a::both; void both(); }
//       |                          ^~~~~
// template_lookup.hlsl:12:69: error: 'both' is already declared in this scope
//    12 | namespace b { static int clash; using a::clash; using a::both; void both(); }
//       |                                                                     ^~~~
// template_lookup.hlsl:11:38: note: the earlier declaration
//    11 | namespace a { static int clash; void both(); }
//       |                                      ^~~~
// template_lookup.hlsl:14:28: error: these arguments are not those of the template 'Base' or of one of its partial specialisations
//    14 | template <typename T> void Base<Leaf<T> >::missing() {}
//       |                            ^~~~
// template_lookup.hlsl:15:31: error: no template 'missing' with these parameters is declared there
//    15 | template <typename T> void a::missing(T value) {}
//       |                               ^~~~~~~
// template_lookup.hlsl:16:45: error: this declaration has more 'template <...>' headers than templates
//    16 | template <typename T> template <typename U> void extra() {}
//       |                                             ^~~~
// template_lookup.hlsl:17:35: error: a type cannot be defined in a template's parameters or arguments
//    17 | template <typename T> void define(struct { T field; } value);
//       |                                   ^~~~~~
// template_lookup.hlsl:19:55: error: 'generic' is already declared in this scope
//    19 | namespace b { using a::generic; template <typename U> void generic(U value); }
//       |                                                       ^~~~
// template_lookup.hlsl:18:42: note: the earlier declaration
//    18 | namespace a { template <typename T> void generic(T value); }
//       |                                          ^~~~~~~
// template_lookup.hlsl:2:64: error: unknown name 'count'
//     2 | template <typename T> struct Leaf : Base<T> { T get() { return count; } };
//       |                                                                ^~~~~
// template_lookup.hlsl:22:13: note: in 'Leaf<int>', needed here
//    22 |   Leaf<int> leaf;
//       |             ^~~~
// template_lookup.hlsl:1:39: note: a base that depends on a template parameter is not searched; write 'this.count' or 'Base::count'
//     1 | template <typename T> struct Base { T count; };
//       |                                       ^~~~~
// template_lookup.hlsl:3:51: error: unknown name 'later'
//     3 | template <typename T> int early(T value) { return later(value); }
//       |                                                   ^~~~~
// template_lookup.hlsl:24:3: note: in 'early<int>', needed here
//    24 |   early(1);
//       |   ^~~~~
// template_lookup.hlsl:4:5: note: this declaration comes after the template, which cannot see it
//     4 | int later(int value) { return value; }
//       |     ^~~~~
// template_lookup.hlsl:25:3: error: function 'define' cannot take the arguments (literal int)
//    25 |   define<int>(1);
//       |   ^~~~~~
// template_lookup.hlsl:17:28: note: this one does not fit: its declaration has an error
//    17 | template <typename T> void define(struct { T field; } value);
//       |                            ^~~~~~
