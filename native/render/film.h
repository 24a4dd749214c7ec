#pragma once

#include "memory/movable_block.h"

namespace tessera {

/// With the sums, all that a render needs to go on.
struct FilmState {
  uint64_t startedItems;
  float unitsPerRadiance;
};

/// The image's sums, and the ways to read them. Light cannot be added across PCIe at any speed, so a film that lies
/// on the host is traced band by band, through a window in device memory.
class Film {
 public:
  /// The film is read in runs of this many pixels, which bounds both the launch and the staging memory.
  static constexpr uint32_t kPixelsPerRead = 1U << 21;

  /// The memory for pictures of up to so many pixels.
  struct Storage {
    Storage() = default;
    Storage(Device& device, size_t pixels);

    size_t pixels() const { return sums.bytes() / sizeof(FilmPixel); }

    MovableBlock sums;
    /// What kernels hand to the host, or take from it, a run at a time.
    MovableBlock staging;
    MovableBlock activeBlocks;
  };

  explicit Film(Device& device) : device_(device) {}

  Storage& storage() { return storage_; }
  /// Takes on a size. The storage must then be given room for it and a place, and the film cleared.
  void setOrder(PixelOrder order) { order_ = order; }
  PixelOrder order() const { return order_; }

  /// The scale of the sums for light no brighter than `peakRadiance`.
  static float unitsFor(float peakRadiance);
  void clear();
  float unitsPerRadiance() const { return unitsPerRadiance_; }
  void setUnitsPerRadiance(float units) { unitsPerRadiance_ = units; }

  size_t windowPixels() const { return window_.size(); }
  /// With 0, light goes straight to the sums, wherever they lie. Any other size holds a strip or more, and needs a
  /// `focus`.
  void setWindow(size_t pixels);
  /// Brings the band of this work item into the window. Only while no path is in flight.
  void focus(uint64_t item);
  /// Forgets what the window holds.
  void dropBand();
  /// The work items from here on lie past the band in focus.
  uint64_t endItem() const { return endItem_; }

  FilmView view() const;
  /// For kernels that work on all the pixels. No band is in focus afterwards.
  FilmPixel* wholeSums();
  /// The staging memory has four bytes for each.
  uint32_t pixelsPerRun() const { return static_cast<uint32_t>(storage_.staging.bytes() / sizeof(uint32_t)); }

  /// `startedItems` says how many samples each pixel has.
  FilmReader reader(uint64_t startedItems);
  /// These two give `kernel` its pixels and its output.
  void readDisplay(const DisplayKernel& kernel, std::span<uint8_t> rgba);
  void startDisplay(const DisplayKernel& kernel);
  /// Once for each start, whatever has become of the film since.
  void finishDisplay(std::span<uint8_t> rgba);
  void readLinear(uint64_t startedItems, std::span<float> rgba);
  void readCounts(uint64_t startedItems, std::span<float> counts);
  /// Of any image, with the film's staging memory.
  void develop(const Developer& developer, std::span<const float> linear, std::span<uint8_t> rgba);
  void readSums(size_t firstPixel, std::span<uint8_t> sums);
  void writeSums(size_t firstPixel, std::span<const uint8_t> sums);

 private:
  /// Whole rows.
  struct Band {
    uint32_t firstPixel = 0, pixels = 0;
    bool operator==(const Band&) const = default;
  };

  FilmPixel* sums() const { return storage_.sums.data<FilmPixel>(); }
  /// Brings the sums up to date with the window.
  void flush();
  void displayRun(DisplayKernel kernel, PixelRun run, std::byte* to);
  template <typename Visit>
  void forEachValue(uint64_t startedItems, Visit visit);
  void requireInFilm(size_t firstPixel, size_t bytes) const;

  Device& device_;
  Storage storage_;
  PixelOrder order_{};
  float unitsPerRadiance_ = 1;
  DeviceBuffer<FilmPixel> window_;
  Band band_;
  /// Where the picture that `startDisplay` began will lie.
  std::span<const std::byte> started_;
  uint64_t endItem_ = UINT64_MAX;
};

}  // namespace tessera
