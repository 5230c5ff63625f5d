R"hlsl(#pragma once
#if __HLSL_VERSION >= 2021
namespace hlsl {
template <bool Condition, typename Result> struct enable_if {};
template <typename Result> struct enable_if<true, Result> { using type = Result; };
}
#endif
)hlsl"
