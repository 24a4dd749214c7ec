// Dimensions of a Sobol sequence, with the first digit in the lowest bit.
#pragma once

#include "kernel/base/platform.h"

namespace tessera {

/// Sobol's second dimension. Pascal's triangle modulo 2 factors into five shifts. Paired with `index`, it is as well
/// stratified as two dimensions can be, also if that is another dimension of the sequence.
HOST_DEVICE uint32_t timesPascalMatrix(uint32_t index) {
  index ^= index >> 16;
  index ^= (index & 0xFF00FF00U) >> 8;
  index ^= (index & 0xF0F0F0F0U) >> 4;
  index ^= (index & 0xCCCCCCCCU) >> 2;
  return index ^ (index & 0xAAAAAAAAU) >> 1;
}

/// The generator matrices of three further dimensions. Of all up to degree 4, these leave the fewest uneven boxes when
/// each is paired as above and joined with those before it.
struct SobolMatrices {
  static constexpr uint32_t kCount = 3;
  static constexpr uint32_t kIndexBits = 20;

  uint32_t columns[kCount][kIndexBits]{{0b1, 0b10, 0b101}, {0b1, 0b11, 0b110, 0b1100}, {0b1, 0b11, 0b100}};

  constexpr SobolMatrices() {
    constexpr uint32_t kPolynomials[kCount]{0b1011, 0b10011, 0b1101};
    for (uint32_t matrix = 0; matrix < kCount; ++matrix) {
      uint32_t* column = columns[matrix];
      const uint32_t degree = std::bit_width(kPolynomials[matrix]) - 1;
      for (uint32_t bit = degree; bit < kIndexBits; ++bit) {
        column[bit] = column[bit - degree] << degree;
        for (uint32_t back = 1; back <= degree; ++back)
          column[bit] ^= (kPolynomials[matrix] >> (degree - back) & 1U) * column[bit - back];
      }
    }
  }
};

DEVICE_TABLE SobolMatrices kSobolMatrices;

HOST_DEVICE uint32_t timesSobolMatrix(uint32_t matrix, uint32_t index) {
  uint32_t sum = 0;
  for (index %= 1U << SobolMatrices::kIndexBits; index != 0; index &= index - 1)
    sum ^= kSobolMatrices.columns[matrix][countTrailingZeros(index)];
  return sum;
}

}  // namespace tessera
