// flags: -T ps_6_0 -ferror-limit=0
void main(float2 pair : PAIR, int choice : CHOICE) {
  switch (pair) { default: break; }
  switch (choice) {
    case 0: if (pair.x > 0) { case 1: break; }
    default: continue;
  }
  return 1;
}
// ---- expected ----
// jumps_and_labels.hlsl:3:11: error: a switch chooses by one integer, not by 'float2'
//     3 |   switch (pair) { default: break; }
//       |           ^~~~
// jumps_and_labels.hlsl:5:31: error: a case label must stand directly in the braces of a switch
//     5 |     case 0: if (pair.x > 0) { case 1: break; }
//       |                               ^~~~
// jumps_and_labels.hlsl:6:14: error: 'continue' is outside any loop
//     6 |     default: continue;
//       |              ^~~~~~~~
// jumps_and_labels.hlsl:8:10: error: 'main' is void, and cannot return a value
//     8 |   return 1;
//       |          ^
