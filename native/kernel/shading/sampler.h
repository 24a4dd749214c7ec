// Shuffled, Owen-scrambled Sobol points (Burley 2020), two dimensions at a time.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/vec.h"

namespace tessera {

/// The decisions made at each vertex of a path. Each has a sequence of its own.
enum class Decision : uint32_t { kPixel, kLightPoint, kDirection, kLightAndLobe, kRoulette, kCount };

struct RandomBits {
  uint32_t x, y;
  HOST_DEVICE Vec2 unit() const { return {toUnitFloat(x), toUnitFloat(y)}; }
};

/// A value depends on the seed, the pixel, the sample's number, the bounce and the decision, and on nothing else.
class Sampler {
 public:
  HOST_DEVICE Sampler(uint32_t seed, uint32_t pixel, uint32_t sample, uint32_t bounce)
      : key_(hash(hash(seed), pixel)),
        reversedSample_(reverseBits(sample)),
        firstDecision_(bounce * static_cast<uint32_t>(Decision::kCount)) {}

  HOST_DEVICE RandomBits bits(Decision decision) const {
    const uint32_t key = hash(key_, firstDecision_ + static_cast<uint32_t>(decision));
    const uint32_t index = reverseBits(scrambleUpwards(reversedSample_, key));
    return {reverseBits(scrambleUpwards(index, hash(key, 0))),
            reverseBits(scrambleUpwards(timesPascalMatrix(index), hash(key, 1)))};
  }

  HOST_DEVICE Vec2 point(Decision decision) const { return bits(decision).unit(); }

 private:
  /// Flips each bit by a hash of the bits under it (Laine and Karras 2011): Owen's scramble, on reversed bits.
  HOST_DEVICE static uint32_t scrambleUpwards(uint32_t bits, uint32_t key) {
    bits ^= bits * 0x3D20ADEAU;
    bits += key;
    bits *= key >> 16 | 1U;
    bits ^= bits * 0x05526C56U;
    return bits ^ bits * 0x53A22864U;
  }

  /// Sobol's second dimension, reversed. Pascal's triangle modulo 2 factors into five shifts.
  HOST_DEVICE static uint32_t timesPascalMatrix(uint32_t index) {
    index ^= index >> 16;
    index ^= (index & 0xFF00FF00U) >> 8;
    index ^= (index & 0xF0F0F0F0U) >> 4;
    index ^= (index & 0xCCCCCCCCU) >> 2;
    return index ^ (index & 0xAAAAAAAAU) >> 1;
  }

  uint32_t key_;
  uint32_t reversedSample_;
  uint32_t firstDecision_;
};

}  // namespace tessera
