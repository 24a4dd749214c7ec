#pragma once

#include "render/film.h"

namespace tessera {

/// Which blocks have met a noise target, as View.noiseTarget of app/engine/addon.ts defines it. A block's own figure
/// is rough, and a rare path may have passed it by so far, so it also waits for its neighbours.
std::vector<uint8_t> blocksToStop(std::span<const BlockNoise> blocks, uint32_t blocksAcross, float target);

/// Stops blocks of pixels as they clear. The film holds all of its state, so that a checkpoint does too.
/// Work items are numbered over all pixels, as ever, but the wavefront numbers them over those that go on.
class AdaptiveSampling {
 public:
  AdaptiveSampling(Device& device, Film& film) : device_(device), film_(film) {}

  /// For a film that has been cleared or restored. A target of 0 stops nothing.
  void restart(float target, float missRadiance);

  /// Makes the decisions that are due before this item starts. Only while no path is in flight.
  void prepare(uint64_t item);
  /// No item from here on may start before the next `prepare`.
  uint64_t endItem() const { return endItem_; }
  bool converged() const { return activeCount_ == 0; }

  ActivePixels active() const;
  uint64_t toWavefront(uint64_t item) const;
  uint64_t fromWavefront(uint64_t item) const;

 private:
  std::vector<BlockNoise> survey(uint32_t stage);
  void stop(uint32_t stage, std::span<const uint8_t> stops);
  uint32_t pixelCount() const { return film_.order().pixelCount(); }
  bool allActive() const { return activeCount_ == pixelCount(); }

  Device& device_;
  Film& film_;
  float target_ = 0, missRadiance_ = 0;
  bool prepared_ = false;
  uint64_t endItem_ = UINT64_MAX;
  std::vector<uint32_t> activeBlocks_;
  uint32_t activeCount_ = 1;
};

}  // namespace tessera
