#include "volume/resample.h"

#include <bitset>
#include <cmath>
#include <map>

#include "volume/refusal.h"

namespace tessera::volume {
namespace {

/// In voxels. No index within this overflows when a block is added to it.
constexpr double kFarthestIndex = 1 << 30;
/// In voxels: what rounding a transform to floats may do.
constexpr double kSameWithin = 1e-3;

Point mapped(const VoxelSpace& from, const VoxelSpace& to, const Point& at) { return to.fromFile(from.toFile(at)); }

bool isInRange(const Point& at) {
  return std::abs(at[0]) < kFarthestIndex && std::abs(at[1]) < kFarthestIndex && std::abs(at[2]) < kFarthestIndex;
}

Point pointOf(const Index& at) { return {1.0 * at[0], 1.0 * at[1], 1.0 * at[2]}; }

Index floorOf(const Point& at) {
  const auto down = [](double value) { return static_cast<int32_t>(std::floor(value)); };
  return {down(at[0]), down(at[1]), down(at[2])};
}

/// One of the eight corners of all that these blocks reach by interpolation.
Point reachOf(const IndexBox& blocks, size_t corner) {
  const Index side = placeOf(corner, 1);
  Point at{};
  for (size_t axis = 0; axis < 3; ++axis)
    at[axis] = side[axis] == 0 ? kBlockSide * static_cast<double>(blocks.low[axis]) - 1
                               : kBlockSide * (blocks.high[axis] + 1.0);
  return at;
}

bool isInSpace(const Field& field, const VoxelSpace& space) {
  for (size_t corner = 0; corner < 8; ++corner) {
    const Point at = reachOf(field.grid.bounds(), corner);
    const Point there = mapped(field.space, space, at);
    if (!(std::hypot(there[0] - at[0], there[1] - at[1], there[2] - at[2]) < kSameWithin)) return false;
  }
  return field.space.isAffine;
}

/// The blocks of `space` that one of the field's blocks reaches. A frustum too takes a box to within its corners' hull.
IndexBox reachedBlocks(const Field& field, const Index& place, const VoxelSpace& space) {
  IndexBox reached;
  for (size_t corner = 0; corner < 8; ++corner) {
    const Point there = mapped(field.space, space, reachOf({place, place}, corner));
    if (!isInRange(there)) throw Refusal("its grids lie too far apart");
    reached.add(coarser(floorOf(there), 3));
  }
  checkWidth(reached);
  uint64_t count = 1;
  for (size_t axis = 0; axis < 3; ++axis) count *= reached.high[axis] - reached.low[axis] + 1;
  checkCellCount(count);
  return reached;
}

/// By chunk.
using BlockSet = std::map<Index, std::bitset<kChunkBlocks>>;

BlockSet blocksToFill(const Field& field, const VoxelSpace& space) {
  BlockSet blocks;
  uint64_t count = 0;
  for (const auto& [chunkPlace, chunk] : field.grid.chunks()) {
    for (size_t slot = 0; slot < kChunkBlocks; ++slot) {
      if (chunk[slot].isEmpty()) continue;
      reachedBlocks(field, plus(times(chunkPlace, kChunkSide), placeOf(slot, 4)), space).forEach([&](const Index& at) {
        auto isWanted = blocks[coarser(at, 4)][slotOf(at, 4)];
        count += isWanted ? 0 : 1;
        isWanted = true;
      });
      checkCellCount(count);
    }
  }
  return blocks;
}

class Interpolator {
 public:
  explicit Interpolator(const SparseGrid& grid) : grid_(grid), block_(&grid.block(place_)) {}

  float at(const Point& point) {
    if (!isInRange(point)) return 0;
    const Index first = floorOf(point);
    double sum = 0;
    for (size_t corner = 0; corner < 8; ++corner) {
      const Index voxel = plus(first, placeOf(corner, 1));
      double weight = 1;
      for (size_t axis = 0; axis < 3; ++axis) weight *= 1 - std::abs(point[axis] - voxel[axis]);
      sum += weight * valueOf(voxel);
    }
    return std::min(static_cast<float>(sum), grid_.greatest());
  }

 private:
  float valueOf(const Index& voxel) {
    if (const Index place = coarser(voxel, 3); place != place_) block_ = &grid_.block(place_ = place);
    return block_->at(slotOf(voxel, 3));
  }

  const SparseGrid& grid_;
  Index place_{};
  const Block* block_;
};

}  // namespace

VoxelSpace affineSpaceFor(const Field& field) {
  if (field.space.isAffine) return field.space;
  const Point low = reachOf(field.grid.bounds(), 0);
  const Point high = reachOf(field.grid.bounds(), 7);
  return VoxelSpace::ofCubes(
      field.space.voxelSize({(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2}));
}

bool moveToSpace(Field& field, const VoxelSpace& space, const Progress& progress) {
  if (field.grid.bounds().isEmpty() || isInSpace(field, space)) return false;
  const BlockSet blocks = blocksToFill(field, space);
  Interpolator source(field.grid);
  SparseGrid moved;
  double chunksDone = 0;
  for (const auto& [chunkPlace, isWanted] : blocks) {
    for (size_t slot = 0; slot < kChunkBlocks; ++slot) {
      if (!isWanted[slot]) continue;
      const Index place = plus(times(chunkPlace, kChunkSide), placeOf(slot, 4));
      Voxels voxels;
      for (size_t voxel = 0; voxel < kBlockVoxels; ++voxel) {
        const Index at = plus(times(place, kBlockSide), placeOf(voxel, 3));
        voxels[voxel] = source.at(mapped(space, field.space, pointOf(at)));
      }
      moved.setBlock(place, voxels);
    }
    progress(++chunksDone / static_cast<double>(blocks.size()));
  }
  field.grid = std::move(moved);
  field.space = space;
  return true;
}

}  // namespace tessera::volume
