// The CPU's vector types. GCC and Clang give them operators; MSVC gets here those that we use.
#pragma once

#include <immintrin.h>

#if defined(_MSC_VER) && !defined(__clang__)

inline __m128 operator-(__m128 a) { return _mm_xor_ps(a, _mm_set1_ps(-0.0F)); }
inline __m128 operator+(__m128 a, __m128 b) { return _mm_add_ps(a, b); }
inline __m128 operator-(__m128 a, __m128 b) { return _mm_sub_ps(a, b); }
inline __m128 operator*(__m128 a, __m128 b) { return _mm_mul_ps(a, b); }
inline __m128 operator*(__m128 a, float b) { return _mm_mul_ps(a, _mm_set1_ps(b)); }
inline __m256 operator-(__m256 a) { return _mm256_xor_ps(a, _mm256_set1_ps(-0.0F)); }
inline __m256 operator+(__m256 a, float b) { return _mm256_add_ps(a, _mm256_set1_ps(b)); }
inline __m256i operator|(__m256i a, __m256i b) { return _mm256_or_si256(a, b); }

// The floats of an __m128, to be indexed.
#define FLOATS_OF(lanes) (lanes).m128_f32

#else

#define FLOATS_OF(lanes) (lanes)

#endif
