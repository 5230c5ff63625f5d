#ifndef AGAIN
#define AGAIN
#include "include_chain.hlsli"
#else
#error two deep
#endif
