// A field that is finite, not negative and mostly zero, whichever format it came from.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>

namespace tessera::volume {

using Index = std::array<int32_t, 3>;

constexpr int kBlockSide = 8, kChunkSide = 16;
constexpr size_t kBlockVoxels = 512, kChunkBlocks = 4096;
/// Of a volume file: see docs/scene-cache.md.
constexpr uint64_t kMostCells = (1U << 24U) - 1, kMostCellsAcross = (1U << 16U) - 1;

/// In the order of both formats: z varies fastest.
using Voxels = std::array<float, kBlockVoxels>;

inline Index plus(const Index& a, const Index& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Index times(const Index& a, int factor) { return {a[0] * factor, a[1] * factor, a[2] * factor}; }
/// Divides by 2^bits, rounding down.
inline Index coarser(const Index& a, int bits) { return {a[0] >> bits, a[1] >> bits, a[2] >> bits}; }

/// The place of a slot in a cube that is 2^bits wide.
inline Index placeOf(size_t slot, int bits) {
  const auto at = static_cast<int32_t>(slot);
  const int32_t mask = (1 << bits) - 1;
  return {at >> (2 * bits), (at >> bits) & mask, at & mask};
}

/// The inverse, for a place in any such cube.
inline size_t slotOf(const Index& place, int bits) {
  const int32_t mask = (1 << bits) - 1;
  return static_cast<uint32_t>((place[0] & mask) << (2 * bits) | (place[1] & mask) << bits | (place[2] & mask));
}

/// Both ends are inside.
struct IndexBox {
  static constexpr int32_t kFar = std::numeric_limits<int32_t>::max();
  Index low{kFar, kFar, kFar}, high{-kFar, -kFar, -kFar};

  bool isEmpty() const { return low[0] > high[0]; }
  bool holds(const Index& at) const {
    return at[0] >= low[0] && at[1] >= low[1] && at[2] >= low[2] && at[0] <= high[0] && at[1] <= high[1] &&
           at[2] <= high[2];
  }
  void add(const Index& at) {
    for (size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], at[axis]);
      high[axis] = std::max(high[axis], at[axis]);
    }
  }
  template <typename Visit>
  void forEach(const Visit& visit) const {
    for (int32_t x = low[0]; x <= high[0]; ++x)
      for (int32_t y = low[1]; y <= high[1]; ++y)
        for (int32_t z = low[2]; z <= high[2]; ++z) visit(Index{x, y, z});
  }
};

/// 8 x 8 x 8 voxels, which all have the value `even` unless there are `voxels`.
struct Block {
  std::unique_ptr<Voxels> voxels;
  float even = 0;

  bool isEmpty() const { return !voxels && even == 0; }
  float at(size_t slot) const { return voxels ? (*voxels)[slot] : even; }
};

/// 16 x 16 x 16 blocks.
using Chunk = std::array<Block, kChunkBlocks>;

/// Places are counted in blocks. It refuses to grow past what a volume file holds.
class SparseGrid {
 public:
  void setBlock(const Index& place, const Voxels& voxels);
  /// Fills a cube of `side` blocks from `first` on.
  void fill(const Index& first, int side, float value);

  const Block& block(const Index& place) const;
  /// Null where there is nothing.
  const Chunk* chunk(const Index& chunkPlace) const;
  const std::map<Index, Chunk>& chunks() const { return chunks_; }
  /// Of the blocks that are not empty.
  const IndexBox& bounds() const { return bounds_; }
  float greatest() const { return greatest_; }

 private:
  void grow(const Index& first, int side, float greatest);
  Block& blockToSet(const Index& place);

  std::map<Index, Chunk> chunks_;
  IndexBox bounds_;
  uint64_t blockCount_ = 0;
  float greatest_ = 0;
};

/// Refuses blocks that lie too far apart for a volume file.
void checkWidth(const IndexBox& blocks);
void checkCellCount(uint64_t cells);

}  // namespace tessera::volume
