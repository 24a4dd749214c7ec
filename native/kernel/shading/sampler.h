// Shuffled, Owen-scrambled Sobol points (Burley 2020), two dimensions at a time, with blue-noise error on screen.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/vec.h"

namespace tessera {

/// The decisions made at each vertex of a path. Each has a sequence of its own.
enum class Decision : uint32_t { kLight, kDirection, kRoulette, kPixel, kLens, kWavelength, kCount };

struct RandomBits {
  uint32_t x, y;
  HOST_DEVICE Vec2 unit() const { return {toUnitFloat(x), toUnitFloat(y)}; }
};

struct PixelPosition {
  uint32_t x, y;
};

/// A value depends on the seed, the pixel, the sample's number, the bounce and the decision, and on nothing else.
/// All pixels share one scrambled sequence, and each flips its bits by a Sobol point of its own, numbered along a
/// shuffled Z curve (after Ahmed and Wonka 2020). So a pixel's samples are stratified, however many are taken, and so
/// is each sample over a square of neighbours.
class Sampler {
 public:
  HOST_DEVICE Sampler(uint32_t seed, PixelPosition pixel, uint32_t sample, uint32_t bounce)
      : key_(hash(seed)),
        reversedPixel_(reverseBits(spreadBits(pixel.x) | spreadBits(pixel.y) << 1)),
        reversedSample_(reverseBits(sample)),
        bounce_(bounce) {}

  /// For what a path decides once.
  HOST_DEVICE Sampler atCamera() const {
    Sampler first = *this;
    first.bounce_ = 0;
    return first;
  }

  HOST_DEVICE RandomBits bits(Decision decision) const {
    const uint32_t key =
        hash(key_, bounce_ * static_cast<uint32_t>(Decision::kCount) + static_cast<uint32_t>(decision));
    const uint32_t index = reverseBits(scrambleUpwards(reversedSample_, key));
    const uint32_t place = reverseBits(scrambleUpwards(reversedPixel_, hash(key, 2)));
    return {reverseBits(scrambleUpwards(index, hash(key, 0)) ^ place),
            reverseBits(scrambleUpwards(timesPascalMatrix(index), hash(key, 1)) ^ timesPascalMatrix(place))};
  }

  HOST_DEVICE Vec2 point(Decision decision) const { return bits(decision).unit(); }

 private:
  /// Puts a zero above each of 16 bits.
  HOST_DEVICE static uint32_t spreadBits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
  }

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
  uint32_t reversedPixel_, reversedSample_;
  uint32_t bounce_;
};

}  // namespace tessera
