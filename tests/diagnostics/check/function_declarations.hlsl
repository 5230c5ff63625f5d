// flags: -T ps_6_0 -ferror-limit=0
struct Light { float range; float reach(int steps); };
static float taken;
float taken() { return 1; }
float list()[] {}
void empty(void nothing) {}
void kept(static float x) {}
void fixed(const out float x) {}
struct Inner { float x; } make() { return (Inner)0; }
Light operator+(Light a, Light b) { return a; }
void emit(PointStream<Light> stream) {}
float Light::reach(float distance) { return distance; }
void optional(float a = 1, float b) {}

void main() {}
// ---- expected ----
// function_declarations.hlsl:4:7: error: 'taken' is already declared as a variable
//     4 | float taken() { return 1; }
//       |       ^~~~~
// function_declarations.hlsl:5:7: error: a function cannot return an array without a size
//     5 | float list()[] {}
//       |       ^~~~
// function_declarations.hlsl:6:12: error: a parameter cannot be void
//     6 | void empty(void nothing) {}
//       |            ^~~~
// function_declarations.hlsl:7:11: error: a parameter cannot have this storage class
//     7 | void kept(static float x) {}
//       |           ^~~~~~~~~~~~
// function_declarations.hlsl:8:12: error: an 'out' parameter cannot be const or uniform
//     8 | void fixed(const out float x) {}
//       |            ^~~~~~~~~~~~~~~
// function_declarations.hlsl:8:32: warning: the 'out' parameter 'x' has no value when the function returns here [-Wparameter-usage]
//     8 | void fixed(const out float x) {}
//       |                                ^
// function_declarations.hlsl:9:8: error: a type cannot be defined in a function's return type
//     9 | struct Inner { float x; } make() { return (Inner)0; }
//       |        ^~~~~
// function_declarations.hlsl:10:7: error: an operator can be overloaded only as a method
//    10 | Light operator+(Light a, Light b) { return a; }
//       |       ^~~~~~~~
// function_declarations.hlsl:11:30: error: an output stream must be passed as 'inout'
//    11 | void emit(PointStream<Light> stream) {}
//       |                              ^~~~~~
// function_declarations.hlsl:12:14: error: no 'reach' with these parameters is declared there
//    12 | float Light::reach(float distance) { return distance; }
//       |              ^~~~~
// function_declarations.hlsl:13:34: error: this parameter needs a default argument, since the one before it has one
//    13 | void optional(float a = 1, float b) {}
//       |                                  ^
