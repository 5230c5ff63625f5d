// flags: -P -WX
// flags: -P -WX -Wno-error=macro-redefined
// flags: -P -Wno-macro-redefined
// flags: -P -no-warnings
#define A 0
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wmacro-redefined"
#define A 1
#pragma dxc diagnostic pop
#pragma warning(push)
#pragma warning(disable : 1519)
#define A 2
#pragma warning(pop)
#define A 3
// ---- expected ----
// with -P -WX
// warning_control.hlsl:14:9: error: macro 'A' is redefined with another meaning [-Wmacro-redefined]
//    14 | #define A 3
//       |         ^
// warning_control.hlsl:12:9: note: the earlier definition is here
//    12 | #define A 2
//       |         ^
// with -P -WX -Wno-error=macro-redefined
// warning_control.hlsl:14:9: warning: macro 'A' is redefined with another meaning [-Wmacro-redefined]
//    14 | #define A 3
//       |         ^
// warning_control.hlsl:12:9: note: the earlier definition is here
//    12 | #define A 2
//       |         ^
// compiles
// with -P -Wno-macro-redefined
// compiles
// with -P -no-warnings
// compiles
