float main() : SV_Target { return 1; }
