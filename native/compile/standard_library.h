// NVRTC has no standard library. This is the little of it that kernels use on a GPU; its headers are given as empty.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned int;
// NVRTC defines ptrdiff_t and size_t itself, and `long` has 32 bits on Windows.
using int64_t = ptrdiff_t;
using uint64_t = size_t;
using uintptr_t = size_t;

namespace std {

template <typename A, typename B>
constexpr bool is_same_v = false;
template <typename A>
constexpr bool is_same_v<A, A> = true;

template <bool First, typename A, typename B>
struct conditional {
  using type = A;
};
template <typename A, typename B>
struct conditional<false, A, B> {
  using type = B;
};
template <bool First, typename A, typename B>
using conditional_t = typename conditional<First, A, B>::type;

constexpr int bit_width(uint64_t bits) { return bits == 0 ? 0 : 1 + bit_width(bits >> 1); }

}  // namespace std
