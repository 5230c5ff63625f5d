#if A != 1 || !defined(N) || defined(NEVER) || !GREATER(2, 1) || !defined(FROM_OPTION) || !FROM_TARGET
#error the macros are wrong
#endif
void main() {}
