float ping(float x);
float pong(float x) { return ping(x); }
float ping(float x) { return pong(x); }
float missing(float x);
float4 main() : SV_Target { return ping(1) + missing(2); }
