// flags: -T ps_6_0 -ferror-limit=0
struct A { float a; };
struct B { float b; };
typedef float Number;
struct FromNumber : Number {};
struct FromTwo : A, B {};
enum Fraction : float { kHalf };
struct Counter { static const int start = 1; };
const int Counter::start = 2;

void main() {}
// ---- expected ----
// records.hlsl:5:21: error: 'float' is not a struct, so it cannot be a base
//     5 | struct FromNumber : Number {};
//       |                     ^~~~~~
// records.hlsl:6:21: error: a struct can have only one base that is not an interface
//     6 | struct FromTwo : A, B {};
//       |                     ^
// records.hlsl:7:17: error: an enum is based on an integer type, not 'float'
//     7 | enum Fraction : float { kHalf };
//       |                 ^~~~~
// records.hlsl:9:20: error: 'start' already has an initialiser
//     9 | const int Counter::start = 2;
//       |                    ^~~~~
