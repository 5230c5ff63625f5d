// flags: -T fx_2_0 -D EMPTY
// flags: -T fx_2_0 -D NEWER
// flags: -T fx_5_0 -D MISTAKES
#if EMPTY
float scale;
#elif NEWER
technique11 Alone { pass {} }
fxgroup Group { technique10 Inside { pass {} } }
#elif MISTAKES
technique11 Twice { pass {} }
technique11 Twice { past {} }
fxgroup Empty {}
fxgroup Old { technique Nine { pass {} } }
#endif
// ---- expected ----
// with -T fx_2_0 -D EMPTY
// technique_structure.hlsl:5:1: error: an fx_2_0 effect needs at least one 'technique'
//     5 | float scale;
//       | ^~~~~
// with -T fx_2_0 -D NEWER
// technique_structure.hlsl:7:1: error: 'technique11' needs the profile fx_5_0
//     7 | technique11 Alone { pass {} }
//       | ^~~~~~~~~~~
// technique_structure.hlsl:8:1: error: 'fxgroup' needs the profile fx_5_0
//     8 | fxgroup Group { technique10 Inside { pass {} } }
//       | ^~~~~~~
// with -T fx_5_0 -D MISTAKES
// technique_structure.hlsl:11:13: error: there is already a technique named 'Twice'
//    11 | technique11 Twice { past {} }
//       |             ^~~~~
// technique_structure.hlsl:11:21: error: expected 'pass', found 'past'
//    11 | technique11 Twice { past {} }
//       |                     ^~~~
// technique_structure.hlsl:12:9: error: a group needs a name and at least one technique
//    12 | fxgroup Empty {}
//       |         ^~~~~
// technique_structure.hlsl:13:25: error: a group holds only 'technique10' and 'technique11'
//    13 | fxgroup Old { technique Nine { pass {} } }
//       |                         ^~~~
