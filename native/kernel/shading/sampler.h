// Shuffled, Owen-scrambled Sobol points (Burley 2020), two dimensions at a time, with blue-noise error on screen.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/vec.h"
#include "kernel/shading/sobol.h"

namespace tessera {

/// The decisions made at each vertex of a path. Each has a sequence of its own. kOnce is a path's wavelength and time.
enum class Decision : uint32_t { kLight, kDirection, kRoulette, kPixel, kLens, kOnce, kCount };

struct RandomBits {
  uint32_t x, y;
  HOST_DEVICE Vec2 unit() const { return {toUnitFloat(x), toUnitFloat(y)}; }
};

/// Of the first three decisions.
struct VertexBits {
  RandomBits light, direction, roulette;

  /// The low bits are as good as another random number.
  HOST_DEVICE float dither() const {
    const float scaled = 256.0F * roulette.unit().y;
    return scaled - floorf(scaled);
  }
};

struct PixelPosition {
  uint32_t x, y;
};

/// A value depends on the seed, the pixel, the sample's number, the bounce and the decision, and on nothing else.
/// All pixels share one scrambled sequence, and each flips its bits by a Sobol point of its own, numbered along a
/// shuffled Z curve (after Ahmed and Wonka 2020). So a pixel's samples are stratified, however many are taken, and so
/// is each sample over a square of neighbours. The place in the pixel and the first three directions are stratified
/// together. Every other decision takes the points in a random order of its own.
class Sampler {
 public:
  HOST_DEVICE Sampler(uint32_t seed, PixelPosition pixel, uint32_t sample, uint32_t bounce)
      : key_(hash(seed)),
        reversedPixel_(reverseBits(spreadBits(pixel.x) | spreadBits(pixel.y) << 1)),
        sample_(sample),
        bounce_(bounce) {}

  /// For what a path decides once.
  HOST_DEVICE Sampler atCamera() const {
    Sampler first = *this;
    first.bounce_ = 0;
    return first;
  }

  /// For a second event at the same bounce, with numbers that no other has.
  HOST_DEVICE Sampler aside() const {
    Sampler other = *this;
    other.bounce_ += 1U << 12;
    return other;
  }

  HOST_DEVICE RandomBits bits(Decision decision) const {
    uint32_t jointIndex = decision == Decision::kPixel ? sample_ : kNone;
    if (decision == Decision::kDirection) jointIndex = directionIndex();
    return bitsOf(static_cast<uint32_t>(decision), jointIndex);
  }

  /// The same as `bits` gives, in a loop that the host's compiler turns into vector code.
  HOST_DEVICE VertexBits atVertex() const {
    const uint32_t jointIndices[]{kNone, directionIndex(), kNone, kNone};
    uint32_t x[4];
    uint32_t y[4];
    SIDE_BY_SIDE
    for (uint32_t decision = 0; decision < 4; ++decision) {
      const RandomBits both = bitsOf(decision, jointIndices[decision]);
      x[decision] = both.x;
      y[decision] = both.y;
    }
    return {{x[0], y[0]}, {x[1], y[1]}, {x[2], y[2]}};
  }

  HOST_DEVICE Vec2 point(Decision decision) const { return bits(decision).unit(); }

 private:
  HOST_DEVICE uint32_t directionIndex() const {
    return bounce_ < SobolMatrices::kCount ? timesSobolMatrix(bounce_, sample_) : kNone;
  }

  /// `jointIndex` is kNone for a decision that is not one of the joint ones.
  HOST_DEVICE RandomBits bitsOf(uint32_t decision, uint32_t jointIndex) const {
    const uint32_t key = hash(key_, bounce_ * static_cast<uint32_t>(Decision::kCount) + decision);
    const uint32_t shuffled = reverseBits(scrambleUpwards(reverseBits(sample_), key));
    const uint32_t index = jointIndex == kNone ? shuffled : jointIndex;
    const uint32_t place = reverseBits(scrambleUpwards(reversedPixel_, key * 0x9E3779B9U));
    return {reverseBits(scrambleUpwards(index, key * 0x85EBCA6BU) ^ scrambleUpwards(place, key * 0xC2B2AE35U)),
            reverseBits(scrambleUpwards(timesPascalMatrix(index), key * 0x27D4EB2FU) ^
                        scrambleUpwards(timesPascalMatrix(place), key * 0x165667B1U))};
  }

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
    // The keys of one decision are multiples of each other, so their lowest bits agree.
    bits += key ^ key >> 15;
    bits *= key >> 16 | 1U;
    bits ^= bits * 0x05526C56U;
    return bits ^ bits * 0x53A22864U;
  }

  uint32_t key_;
  uint32_t reversedPixel_, sample_;
  uint32_t bounce_;
};

}  // namespace tessera
