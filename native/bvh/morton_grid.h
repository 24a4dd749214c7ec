#pragma once

#include <array>
#include <vector>

#include "bvh/packed_box.h"

namespace tessera {

/// Cuts a box into 2^bits cells by halving their longest side again and again. Each halving is a bit of a cell's
/// number, the first the highest.
class MortonGrid {
 public:
  static constexpr uint32_t kMostBits = 16;

  MortonGrid(const Box& bounds, uint32_t bits);

  /// A point outside gets the nearest cell.
  uint16_t cellOf(__m128 point) const {
    const __m128i place = _mm_cvttps_epi32(_mm_min_ps(_mm_max_ps((point - low_) * scale_, _mm_setzero_ps()), last_));
    return cellBits_[0][_mm_extract_epi32(place, 0)] | cellBits_[1][_mm_extract_epi32(place, 1)] |
           cellBits_[2][_mm_extract_epi32(place, 2)];
  }

 private:
  __m128 low_, scale_{}, last_{};
  /// What each place along each axis adds to a cell's number.
  std::array<std::vector<uint16_t>, 3> cellBits_;
};

}  // namespace tessera
