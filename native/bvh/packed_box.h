#pragma once

#include "kernel/base/intrinsics.h"
#include "kernel/build/box.h"

namespace tessera {

inline __m128 lanesOf(Vec3 v) { return _mm_setr_ps(v.x, v.y, v.z, 0); }
inline Vec3 vectorOf(__m128 lanes) { return {FLOATS_OF(lanes)[0], FLOATS_OF(lanes)[1], FLOATS_OF(lanes)[2]}; }

/// A Box in one AVX register, for the builders' inner loops. Starts empty. Its fourth lanes mean nothing.
class PackedBox {
 public:
  PackedBox() = default;
  PackedBox(__m128 low, __m128 high) : lanes_(_mm256_setr_m128(-low, high)) {}
  /// Both loads stay within the box.
  explicit PackedBox(const Box& box)
      : PackedBox(_mm_loadu_ps(&box.low.x), _mm_permute_ps(_mm_loadu_ps(&box.low.z), _MM_SHUFFLE(0, 3, 2, 1))) {}

  void grow(__m128 point) { grow({point, point}); }
  void grow(const PackedBox& other) { lanes_ = _mm256_max_ps(lanes_, other.lanes_); }

  __m128 low() const { return -_mm256_castps256_ps128(lanes_); }
  __m128 high() const { return _mm256_extractf128_ps(lanes_, 1); }
  __m128 size() const { return high() - low(); }
  __m128 centre() const { return (low() + high()) * 0.5F; }
  Box unpacked() const { return {vectorOf(low()), vectorOf(high())}; }

  float halfArea() const {
    const __m128 extent = size();
    const __m128 faces = extent * _mm_permute_ps(extent, _MM_SHUFFLE(3, 0, 2, 1));
    return FLOATS_OF(faces)[0] + FLOATS_OF(faces)[1] + FLOATS_OF(faces)[2];
  }

  /// As kBoxPadding asks.
  PackedBox padded() const {
    PackedBox box;
    box.lanes_ = lanes_ + largest(vectorOf(_mm_max_ps(-low(), high()))) * kBoxPadding;
    return box;
  }

 private:
  /// The low corner is negated, so that one maximum grows both.
  __m256 lanes_ = _mm256_set1_ps(-kLargestFloat);
};

}  // namespace tessera
