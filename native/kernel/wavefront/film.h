#pragma once

#include "kernel/base/vec.h"
#include "kernel/base/warp.h"

namespace tessera {

constexpr uint32_t kMaxSamples = 1U << 20;

/// Sums in fixed point, so that the order in which light arrives does not change a bit of the image.
struct alignas(32) FilmPixel {
  uint64_t red, green, blue;
  /// Camera rays that met nothing, counted only for a transparent background.
  uint64_t misses;
};

/// Work is numbered sample by sample, and within a sample in strips four pixels high, column by column.
/// So 32 items in a row are an 8 x 4 block, and any run of items is a tile.
struct PixelOrder {
  static constexpr uint32_t kStripRows = 4;
  uint32_t width, height;

  HOST_DEVICE uint32_t pixelCount() const { return width * height; }
  HOST_DEVICE uint32_t stripPixels() const { return width * kStripRows; }

  struct Position {
    uint32_t x, y;
  };

  HOST_DEVICE Position positionOf(uint32_t rank) const {
    const uint32_t top = rank / stripPixels() * kStripRows;
    const uint32_t rows = rowsOfStrip(top);
    const uint32_t inStrip = rank - top * width;
    return {inStrip / rows, top + inStrip % rows};
  }

  HOST_DEVICE uint32_t rankOf(Position position) const {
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

  HOST_DEVICE void addMiss(uint32_t pixel) const { atomicSum(&pixels[pixel - firstPixel].misses, 1); }

  /// NaN and negative light are dropped. The cap, 16,384 times the brightest source, keeps sums from wrapping.
  HOST_DEVICE void addChannel(uint64_t* sum, float radiance) const {
    const float units = radiance * unitsPerRadiance;
    if (units >= 0.5F) atomicSum(sum, static_cast<int64_t>(lesser(units + 0.5F, 0x1p52F)));
  }
};

/// Turns sums into means, given how much work has been started.
struct FilmResolver {
  PixelOrder order;
  float unitsPerRadiance;
  /// Every pixel has this many samples, and those of rank under `extraRanks` have one more.
  uint32_t samples, extraRanks;

  /// Premultiplied linear RGBA.
  HOST_DEVICE Vec4 mean(const FilmPixel& sums, uint32_t pixel) const {
    const uint32_t rank = order.rankOf({pixel % order.width, pixel / order.width});
    const uint32_t count = samples + (rank < extraRanks ? 1 : 0);
    if (count == 0) return {};
    const Vec3 units{static_cast<float>(sums.red), static_cast<float>(sums.green), static_cast<float>(sums.blue)};
    const Vec3 color = units / static_cast<float>(count) / unitsPerRadiance;
    return {color.x, color.y, color.z, static_cast<float>(count - sums.misses) / static_cast<float>(count)};
  }
};

}  // namespace tessera
