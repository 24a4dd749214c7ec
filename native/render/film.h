#pragma once

#include "device/device_buffer.h"

namespace tessera {

/// The image's sums on the device, and the ways to read them.
class Film {
 public:
  explicit Film(Device& device) : device_(device) {}

  /// Whether `reset` at this size can do with the memory that the film has.
  bool holds(PixelOrder order) const;

  /// Clears the film, for light no brighter than `peakRadiance`. If it throws, the film has no pixels.
  void reset(PixelOrder order, float peakRadiance);

  /// Frees what was kept from a larger picture.
  void trim();

  const FilmView& view() const { return view_; }

  /// `startedItems` says how many samples each pixel has.
  void readDisplay(uint64_t startedItems, float exposureStops, std::span<uint8_t> rgba);
  void readLinear(uint64_t startedItems, std::span<float> rgba) const;

 private:
  void allocate(uint32_t pixels);
  FilmResolver resolver(uint64_t startedItems, size_t values) const;

  Device& device_;
  DeviceBuffer<FilmPixel> pixels_;
  DeviceBuffer<uint32_t> display_;
  FilmView view_{};
};

}  // namespace tessera
