R"hlsl(#pragma once
#if __HLSL_VERSION >= 2021
namespace hlsl {

template <typename Left, typename Right> struct is_same { static const bool value = false; };
template <typename Both> struct is_same<Both, Both> { static const bool value = true; };

template <typename Type> struct is_arithmetic {
  static const bool value =
#if __HLSL_ENABLE_16_BIT
      is_same<Type, int16_t>::value || is_same<Type, uint16_t>::value ||
#endif
      is_same<Type, int>::value || is_same<Type, uint>::value || is_same<Type, int64_t>::value ||
      is_same<Type, uint64_t>::value || is_same<Type, half>::value || is_same<Type, float>::value ||
      is_same<Type, double>::value;
};

// True of every type but the unsigned integers.
template <typename Type> struct is_signed {
  static const bool value = !(
#if __HLSL_ENABLE_16_BIT
      is_same<Type, uint16_t>::value ||
#endif
      is_same<Type, uint>::value || is_same<Type, uint64_t>::value);
};

template <typename Type> struct is_vector { static const bool value = false; };
template <typename Lane, int Count> struct is_vector<vector<Lane, Count> > { static const bool value = true; };

template <typename Type> struct strip_vector_type { using type = Type; };
template <typename Lane, int Count> struct strip_vector_type<vector<Lane, Count> > { using type = Lane; };

template <typename Type> struct is_arithmetic_vector {
  static const bool value = is_vector<Type>::value && is_arithmetic<typename strip_vector_type<Type>::type>::value;
};

}
#endif
)hlsl"
