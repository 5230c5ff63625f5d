// flags: -T cs_6_0
RWBuffer<uint> result;
[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    result[index { 1] = 2;
}
// ---- expected ----
// brace_inside_brackets.hlsl:6:18: error: unexpected '{'
//     6 |     result[index { 1] = 2;
//       |                  ^
