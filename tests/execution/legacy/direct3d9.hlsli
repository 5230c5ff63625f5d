float four;
float half_one;
float zero;

float4 vertex(uint id : SV_VertexID) : POSITION { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }
