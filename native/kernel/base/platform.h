// The few operations that differ between nvcc and the host compiler.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(_MSC_VER) && !defined(__CUDACC__)
#include <intrin.h>
#endif

// FLATTENED inlines all that a function of the CPU calls. Under a sanitizer that would only slow the build.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || (defined(_MSC_VER) && defined(__CUDACC__))
#define FLATTENED
#elif defined(_MSC_VER)
#define FLATTENED [[msvc::flatten]]
#else
#define FLATTENED [[gnu::flatten]]
#endif

#ifdef _MSC_VER
#define NOT_INLINED [[msvc::noinline]]
#define UNREACHABLE __assume(false)
#else
#define NOT_INLINED [[gnu::noinline]]
#define UNREACHABLE __builtin_unreachable()
#endif

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__ __forceinline__
#define HOST_DEVICE_LARGE HOST_DEVICE
#else
#define HOST_DEVICE inline
// The CPU keeps one copy of it. Inlining it everywhere would take the compiler minutes, and gain nothing.
#define HOST_DEVICE_LARGE NOT_INLINED FLATTENED inline
#endif

// Constants that a kernel indexes.
#ifdef __CUDA_ARCH__
#define DEVICE_TABLE __device__ constexpr
#else
#define DEVICE_TABLE inline constexpr
#endif

// For a large lambda, which nvcc would otherwise call through a stack frame. Windows has no such attribute.
#if defined(__CUDA_ARCH__) && !defined(_WIN64)
#define INLINED __attribute__((always_inline))
#else
#define INLINED
#endif

// An array stays in registers only if every loop over it is unrolled.
#ifdef __CUDA_ARCH__
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#endif

// For a short loop whose turns the CPU can take in one vector. Unrolled, it would stay scalar.
#if defined(__CUDACC__) || defined(__clang__) || defined(_MSC_VER)
#define SIDE_BY_SIDE UNROLL
#else
#define SIDE_BY_SIDE _Pragma("GCC unroll 1")
#endif

namespace tessera {

constexpr float kPi = 3.14159265358979323846F;
constexpr float kLargestFloat = 3.402823466e38F;
constexpr float kUnderOne = 1.0F - 0x1p-24F;
constexpr uint32_t kNone = 0xFFFFFFFFU;

template <typename To, typename From>
HOST_DEVICE To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

/// Unlike fminf, one instruction on the host. Callers keep NaN away.
HOST_DEVICE float lesser(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

HOST_DEVICE float greater(float a, float b) {
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return a > b ? a : b;
#endif
}

template <typename T>
HOST_DEVICE T lesser(T a, T b) {
  return a < b ? a : b;
}

template <typename T>
HOST_DEVICE T greater(T a, T b) {
  return a > b ? a : b;
}

template <typename T>
HOST_DEVICE T clamp(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

/// For conditions that are joined with no branch.
HOST_DEVICE uint32_t asBit(bool condition) {
  uint32_t bit = condition ? 1 : 0;
#if defined(__GNUC__) && !defined(__CUDACC__)
  asm("" : "+r"(bit));  // Or the compiler would make branches of them again.
#endif
  return bit;
}

/// `condition ? a : b`, which is never a branch: a CPU loses dozens of cycles at each one that it cannot foresee.
template <typename T>
HOST_DEVICE T select(bool condition, T a, T b) {
#ifdef __CUDA_ARCH__
  return condition ? a : b;
#else
  const auto otherwise = bitCast<uint32_t>(b);
  return bitCast<T>(otherwise ^ ((otherwise ^ bitCast<uint32_t>(a)) & (0U - asBit(condition))));
#endif
}

HOST_DEVICE float squared(float value) { return value * value; }
HOST_DEVICE float saturate(float value) { return clamp(value, 0.0F, 1.0F); }
/// A sine from its cosine, or the other way round.
HOST_DEVICE float otherLeg(float leg) { return sqrtf(greater(fmaf(-leg, leg, 1.0F), 0.0F)); }

/// True if the random `u` is under `chance`. It stretches what is left of `u` over [0, 1) again, so that the next
/// choice is still stratified.
HOST_DEVICE bool choose(float& u, float chance) {
  const bool chosen = u < chance;
  u = lesser(select(chosen, u, u - chance) / select(chosen, chance, 1.0F - chance), kUnderOne);
  return chosen;
}

/// A product that the compiler may not fuse with an addition.
HOST_DEVICE float roundedProduct(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fmul_rn(a, b);
#else
  return a * b;  // The host build turns contraction off.
#endif
}

/// The same value, but what is computed from it stays where it is written. Otherwise the GPU's compiler lifts
/// addresses that a loop seldom needs out of it, and holds two registers for each.
HOST_DEVICE uint32_t unhoisted(uint32_t value) {
#ifdef __CUDA_ARCH__
  asm volatile("" : "+r"(value));
#endif
  return value;
}

HOST_DEVICE uint32_t countBits(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return std::popcount(bits);
#endif
}

/// 32 for zero.
HOST_DEVICE uint32_t countTrailingZeros(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(~bits & (bits - 1));
#else
  return std::countr_zero(bits);
#endif
}

HOST_DEVICE uint32_t reverseBits(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __brev(bits);
#else
#ifdef _MSC_VER
  bits = _byteswap_ulong(bits);
#else
  bits = __builtin_bswap32(bits);
#endif
  bits = (bits & 0xF0F0F0F0U) >> 4 | (bits & 0x0F0F0F0FU) << 4;
  bits = (bits & 0xCCCCCCCCU) >> 2 | (bits & 0x33333333U) << 2;
  return (bits & 0xAAAAAAAAU) >> 1 | (bits & 0x55555555U) << 1;
#endif
}

/// The low word of (high, low) >> shift, for shifts of 0 to 32.
HOST_DEVICE uint32_t shiftPairRight(uint32_t low, uint32_t high, uint32_t shift) {
#ifdef __CUDA_ARCH__
  return __funnelshift_rc(low, high, shift);
#else
  return static_cast<uint32_t>((uint64_t{high} << 32 | low) >> shift);
#endif
}

/// Reads data that no running kernel writes, through the GPU's read-only path, 16 bytes at a time if aligned so.
template <typename T>
HOST_DEVICE T loadConstant(const T* address) {
#ifdef __CUDA_ARCH__
  if constexpr (alignof(T) >= 16) {
    uint4 quads[sizeof(T) / 16];
    UNROLL
    for (uint32_t i = 0; i < sizeof(T) / 16; ++i) quads[i] = __ldg(reinterpret_cast<const uint4*>(address) + i);
    return bitCast<T>(quads);
  } else {
    return __ldg(address);
  }
#else
  return *address;
#endif
}

/// Asks for the cache lines at both ends of a record.
template <typename T>
inline void prefetch([[maybe_unused]] const T* record) {
#if defined(_MSC_VER) && !defined(__CUDACC__)
  _mm_prefetch(reinterpret_cast<const char*>(record), _MM_HINT_T0);
  _mm_prefetch(reinterpret_cast<const char*>(record + 1) - 1, _MM_HINT_T0);
#elif defined(__GNUC__) && !defined(__CUDA_ARCH__)
  __builtin_prefetch(record);
  __builtin_prefetch(reinterpret_cast<const char*>(record + 1) - 1);
#endif
}

}  // namespace tessera
