/* Makes the program believe in the AVX-512 that immintrin.h simulates. */
#define __builtin_cpu_supports(feature)                                                            \
    (!__builtin_strncmp(feature, "avx512", 6) || __builtin_cpu_supports(feature))
