#include "volume/sparse_grid.h"

#include "volume/refusal.h"

namespace tessera::volume {
namespace {

/// Less counts as nothing, so that a cell's greatest value has a reciprocal.
constexpr float kLeastValue = 1e-30F;

float flushed(float value) { return value < kLeastValue ? 0 : value; }

}  // namespace

void checkWidth(const IndexBox& blocks) {
  // One more cell lies before the first block.
  for (size_t axis = 0; axis < 3 && !blocks.isEmpty(); ++axis) {
    const auto width = static_cast<uint64_t>(int64_t{blocks.high[axis]} - blocks.low[axis] + 1);
    checkLimit(width * kBlockSide, (kMostCellsAcross - 1) * kBlockSide, "voxels or more from side to side");
  }
}

void checkCellCount(uint64_t cells) { checkLimit(cells * kBlockVoxels, kMostCells * kBlockVoxels, "voxels or more"); }

void SparseGrid::setBlock(const Index& place, const Voxels& voxels) {
  auto kept = std::make_unique<Voxels>();
  float least = std::numeric_limits<float>::max();
  float greatest = 0;
  for (size_t slot = 0; slot < kBlockVoxels; ++slot) {
    const float value = (*kept)[slot] = flushed(voxels[slot]);
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  if (least == greatest) return fill(place, 1, greatest);
  grow(place, 1, greatest);
  blockToSet(place) = {.voxels = std::move(kept)};
}

void SparseGrid::fill(const Index& first, int side, float value) {
  if (flushed(value) == 0) return;
  grow(first, side, value);
  IndexBox{first, plus(first, {side - 1, side - 1, side - 1})}.forEach(
      [&](const Index& place) { blockToSet(place) = {.voxels = nullptr, .even = value}; });
}

const Block& SparseGrid::block(const Index& place) const {
  static const Block empty;
  const Chunk* found = chunk(coarser(place, 4));
  return found == nullptr ? empty : (*found)[slotOf(place, 4)];
}

const Chunk* SparseGrid::chunk(const Index& chunkPlace) const {
  const auto found = chunks_.find(chunkPlace);
  return found == chunks_.end() ? nullptr : &found->second;
}

void SparseGrid::grow(const Index& first, int side, float greatest) {
  blockCount_ += uint64_t{1} * side * side * side;
  checkCellCount(blockCount_);
  bounds_.add(first);
  bounds_.add(plus(first, {side - 1, side - 1, side - 1}));
  checkWidth(bounds_);
  greatest_ = std::max(greatest_, greatest);
}

Block& SparseGrid::blockToSet(const Index& place) { return chunks_[coarser(place, 4)][slotOf(place, 4)]; }

}  // namespace tessera::volume
