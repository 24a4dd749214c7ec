#pragma once

#include "memory/movable_block.h"

namespace tessera {

/// Makes a film of few samples fit to look at. Its memory is scratch: without room on the device, it does nothing.
class PreviewFilter {
 public:
  static constexpr size_t kBytesPerPixel = sizeof(Guide) + 3 * sizeof(PreviewPixel);

  explicit PreviewFilter(Device& device) : device_(device) {}

  /// Wants room for so many pixels. The block must then be planned.
  void reserve(size_t pixels);
  MovableBlock& block() { return block_; }
  size_t pixels() const { return block_.bytes() / kBytesPerPixel; }
  bool isDropped() const { return pixels() > 0 && !block_.isIn(Place::kDevice); }

  /// The film has been cleared, for a view that will note its guides.
  void start(const CameraView& camera);
  /// The film holds what the guides do not describe.
  void stop() { guidedMoves_.reset(); }
  /// What was seen so far no longer holds.
  void forget() { earlierCamera_ = shownCamera_ = std::nullopt; }

  /// For the shading kernels. Null unless it has been started, and has kept its memory since.
  Guide* guides() const { return guidedMoves_ == block_.moves() ? block_.data<Guide>() : nullptr; }
  /// Empty if there are no guides. Its last kernels are left queued, for the caller to finish with its own.
  FilteredImage apply(const FilmReader& film);

 private:
  PreviewPixel* image(uint32_t index) const;

  Device& device_;
  MovableBlock block_;
  std::optional<uint32_t> guidedMoves_;
  CameraView camera_{};
  /// Of the image that an earlier view left, and of the last one made.
  std::optional<CameraView> earlierCamera_, shownCamera_;
  /// Which of the three images those are.
  uint32_t earlier_ = 0, shown_ = 0;
  uint32_t imageMoves_ = 0;
};

}  // namespace tessera
