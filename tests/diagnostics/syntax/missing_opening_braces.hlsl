float first(float x)
{
    if (x > 0)
        x = 1;
        return absent_one;
    }
    return x;
}
}
float second(float x,
             float y)
    return x + absent_two;
}
float4 main() : SV_Target { return first(1) + second(1, 2) + absent_three; }
// ---- expected ----
// missing_opening_braces.hlsl:4:9: error: expected '{' before 'x'
//     4 |         x = 1;
//       |         ^
//   fix |         { x = 1;
// missing_opening_braces.hlsl:5:16: error: unknown name 'absent_one'
//     5 |         return absent_one;
//       |                ^~~~~~~~~~
// missing_opening_braces.hlsl:9:1: error: this '}' closes nothing
//     9 | }
//       | ^
// missing_opening_braces.hlsl:12:5: error: expected '{' before 'return'
//    12 |     return x + absent_two;
//       |     ^~~~~~
//   fix |     { return x + absent_two;
// missing_opening_braces.hlsl:12:16: error: unknown name 'absent_two'
//    12 |     return x + absent_two;
//       |                ^~~~~~~~~~
// missing_opening_braces.hlsl:14:62: error: unknown name 'absent_three'
//    14 | float4 main() : SV_Target { return first(1) + second(1, 2) + absent_three; }
//       |                                                              ^~~~~~~~~~~~
