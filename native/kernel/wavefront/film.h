#pragma once

#include "kernel/base/warp.h"
#include "kernel/shading/sampler.h"

namespace tessera {

constexpr uint32_t kMaxSamples = 1U << 20;

/// Adaptive sampling decides at fixed sample counts: 8, 16, 24, 32, 48, 64 and so on. At stage 0 it only looks.
HOST_DEVICE uint32_t samplesAtStage(uint32_t stage) {
  return stage == 0 ? 8 : (stage % 2 == 1 ? 16U : 24U) << (stage - 1) / 2;
}

/// Sums in fixed point, so that the order in which light arrives does not change a bit of the image.
struct alignas(32) FilmPixel {
  static constexpr uint32_t kMissBits = 21;

  /// In two's complement.
  uint64_t red, green, blue;
  /// From the lowest bit: `misses`, then `stoppedStage`, and from bit 32 `earlierSignal`.
  uint64_t tallies;

  HOST_DEVICE Vec3 units() const {
    const auto real = [](uint64_t sum) { return static_cast<float>(static_cast<int64_t>(sum)); };
    return {real(red), real(green), real(blue)};
  }

  /// Camera rays that met nothing, counted only for a transparent background.
  HOST_DEVICE uint32_t misses() const { return static_cast<uint32_t>(tallies) % (1U << kMissBits); }
  /// 0 while it goes on.
  HOST_DEVICE uint32_t stoppedStage() const { return static_cast<uint32_t>(tallies) >> kMissBits & 0x3FU; }
  HOST_DEVICE float earlierSignal() const { return bitCast<float>(static_cast<uint32_t>(tallies >> 32)); }

  /// What adaptive sampling watches: the mean luminance, as if over a backdrop of `missUnits`.
  HOST_DEVICE float signal(uint32_t samples, float missUnits) const {
    return (luminance(units()) + missUnits * static_cast<float>(misses())) / static_cast<float>(samples);
  }

  HOST_DEVICE void noteStage(float signal, uint32_t stoppedStage) {
    tallies = uint64_t{bitCast<uint32_t>(signal)} << 32 | stoppedStage << kMissBits | misses();
  }
};

struct PixelRun {
  uint32_t first, count;
};

/// Adaptive sampling stops so many neighbouring ranks together.
constexpr uint32_t kBlockPixels = 32;

/// The pixels that still take samples.
struct ActivePixels {
  /// Their blocks in order, or null for all.
  const uint32_t* blocks;
  uint32_t count;

  HOST_DEVICE uint32_t rankAt(uint32_t place) const {
    return blocks == nullptr ? place : blocks[place / kBlockPixels] * kBlockPixels + place % kBlockPixels;
  }
};

/// Work is numbered sample by sample, and within a sample in strips four pixels high, column by column.
/// So 32 items in a row are an 8 x 4 block, and any run of items is a tile.
struct PixelOrder {
  static constexpr uint32_t kStripRows = 4;
  uint32_t width, height;

  HOST_DEVICE uint32_t pixelCount() const { return width * height; }
  HOST_DEVICE uint32_t stripPixels() const { return width * kStripRows; }

  HOST_DEVICE bool holds(PixelPosition position) const { return position.x < width && position.y < height; }
  /// Between a position and its place in memory.
  HOST_DEVICE uint32_t indexOf(PixelPosition position) const { return position.y * width + position.x; }
  HOST_DEVICE PixelPosition positionAt(uint32_t index) const { return {index % width, index / width}; }

  HOST_DEVICE PixelPosition positionOf(uint32_t rank) const {
    const uint32_t top = rank / stripPixels() * kStripRows;
    const uint32_t rows = rowsOfStrip(top);
    const uint32_t inStrip = rank - top * width;
    return {inStrip / rows, top + inStrip % rows};
  }

  HOST_DEVICE uint32_t rankOf(PixelPosition position) const {
    const uint32_t top = position.y / kStripRows * kStripRows;
    return top * width + position.x * rowsOfStrip(top) + (position.y - top);
  }

  HOST_DEVICE uint32_t rowsOfStrip(uint32_t top) const { return height - top < kStripRows ? height - top : kStripRows; }
};

/// Pixels lie row by row from the top.
struct FilmView {
  FilmPixel* pixels;
  /// The pixel that lies at `pixels`. Light must not arrive at an earlier one.
  uint32_t firstPixel;
  PixelOrder order;
  /// Fixed-point units for a radiance of 1: a power of two that puts the scene's brightest source near 2^38.
  float unitsPerRadiance;

  HOST_DEVICE void add(uint32_t pixel, Vec3 radiance) const {
    FilmPixel& sums = pixels[pixel - firstPixel];
    addChannel(&sums.red, radiance.x);
    addChannel(&sums.green, radiance.y);
    addChannel(&sums.blue, radiance.z);
  }

  /// For data, which may be negative.
  HOST_DEVICE void addSigned(uint32_t pixel, Vec3 value) const {
    FilmPixel& sums = pixels[pixel - firstPixel];
    const auto addTo = [this](uint64_t* sum, float channel) {
      const float units = channel * unitsPerRadiance;
      if (fabsf(units) >= 1.0F) atomicSum(sum, static_cast<int64_t>(clamp(units, -0x1p52F, 0x1p52F)));
    };
    addTo(&sums.red, value.x);
    addTo(&sums.green, value.y);
    addTo(&sums.blue, value.z);
  }

  HOST_DEVICE void addMiss(uint32_t pixel) const { atomicSum(&pixels[pixel - firstPixel].tallies, 1); }

  /// NaN and negative light are dropped. The cap, 16,384 times the brightest source, keeps sums from wrapping.
  HOST_DEVICE void addChannel(uint64_t* sum, float radiance) const {
    const float units = radiance * unitsPerRadiance;
    if (units >= 0.5F) atomicSum(sum, static_cast<int64_t>(lesser(units + 0.5F, 0x1p52F)));
  }
};

struct FilmValue {
  /// Premultiplied linear RGBA.
  Vec4 mean;
  uint32_t samples;
};

/// Turns sums into means, given how much work has been started.
struct FilmResolver {
  PixelOrder order;
  float unitsPerRadiance;
  /// Every pixel that goes on has this many samples, and those of rank under `extraRanks` have one more.
  uint32_t samples, extraRanks;

  HOST_DEVICE FilmValue valueOf(const FilmPixel& sums, uint32_t pixel) const {
    const bool hasExtra = extraRanks > 0 && order.rankOf(order.positionAt(pixel)) < extraRanks;
    const uint32_t count =
        sums.stoppedStage() != 0 ? samplesAtStage(sums.stoppedStage()) : samples + (hasExtra ? 1 : 0);
    if (count == 0) return {};
    const auto real = static_cast<float>(count);
    const float alpha = sums.misses() == 0 ? 1.0F : static_cast<float>(count - sums.misses()) / real;
    return {withAlpha(sums.units() / real / unitsPerRadiance, alpha), count};
  }
};

struct FilmReader {
  const FilmPixel* pixels;
  FilmResolver resolver;

  HOST_DEVICE FilmValue at(uint32_t pixel) const { return resolver.valueOf(pixels[pixel], pixel); }
};

}  // namespace tessera
