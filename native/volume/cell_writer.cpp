#include "volume/cell_writer.h"

#include <set>
#include <stdexcept>
#include <vector>

namespace tessera::volume {
namespace {

constexpr int kBrickSide = kBlockSide + 1;
constexpr size_t kBrickSamples = 729, kPaddedSamples = 736;
constexpr uint16_t kFullCode = 65535;
/// Sums of optical depths stay finite.
constexpr double kGreatestDepth = 1e30;

struct CellRecord {
  std::array<int16_t, 3> place;
  uint16_t leastDensity;
  float greatestDensity, greatestHeat;
};
static_assert(sizeof(CellRecord) == 16);

/// One grid's samples in one cell. Those on its far faces are the first of the seven blocks beyond.
class CellSamples {
 public:
  explicit CellSamples(const SparseGrid& grid) : grid_(grid) {}

  void enterChunk(const Index& chunkPlace) {
    for (size_t corner = 0; corner < 8; ++corner) chunks_[corner] = grid_.chunk(plus(chunkPlace, placeOf(corner, 1)));
  }

  /// `inChunk` is the cell's place in the chunk that was entered.
  void enterCell(const Index& inChunk) {
    static const Block empty;
    bool areAlike = true;
    for (size_t corner = 0; corner < 8; ++corner) {
      const Index place = plus(inChunk, placeOf(corner, 1));
      const Chunk* chunk = chunks_[slotOf(coarser(place, 4), 1)];
      blocks_[corner] = chunk == nullptr ? &empty : &(*chunk)[slotOf(place, 4)];
      areAlike = areAlike && !blocks_[corner]->voxels && blocks_[corner]->even == blocks_[0]->even;
    }
    least_ = greatest_ = blocks_[0]->at(0);
    if (!areAlike) gather();
  }

  bool isEven() const { return least_ == greatest_; }
  float greatest() const { return greatest_; }
  float at(size_t sample) const { return isEven() ? greatest_ : samples_[sample]; }
  uint16_t leastCode() const { return codeOf(least_, codesPerUnit()); }

  std::array<uint16_t, kPaddedSamples> codes() const {
    std::array<uint16_t, kPaddedSamples> codes{};
    const float scale = codesPerUnit();
    for (size_t sample = 0; sample < kBrickSamples; ++sample) codes[sample] = codeOf(at(sample), scale);
    return codes;
  }

 private:
  static uint16_t codeOf(float value, float scale) { return static_cast<uint16_t>((2 * (value * scale) + 1) / 2); }
  float codesPerUnit() const { return greatest_ > 0 ? kFullCode / greatest_ : 0; }

  void gather() {
    size_t sample = 0;
    for (int z = 0; z < kBrickSide; ++z) {
      for (int y = 0; y < kBrickSide; ++y) {
        const size_t row = slotOf({0, y, z}, 3);
        const Block& near = *blocks_[slotOf({0, y >> 3, z >> 3}, 1)];
        for (size_t x = 0; x < kBlockSide; ++x) samples_[sample++] = near.at(row + x * kBlockSide * kBlockSide);
        samples_[sample++] = blocks_[slotOf({1, y >> 3, z >> 3}, 1)]->at(row);
      }
    }
    float least = least_;
    float greatest = greatest_;
    for (const float value : samples_) {
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
    least_ = least;
    greatest_ = greatest;
  }

  const SparseGrid& grid_;
  std::array<const Chunk*, 8> chunks_{};
  std::array<const Block*, 8> blocks_{};
  /// They are stale while the cell is even.
  std::array<float, kBrickSamples> samples_{};
  float least_ = 0, greatest_ = 0;
};

class CellWriter {
 public:
  CellWriter(const SparseGrid& density, const SparseGrid& heat, double voxelSize, const Index& centre,
             std::FILE* output)
      : density_(density),
        heat_(heat),
        hottest_(heat.greatest()),
        voxelSize_(voxelSize),
        centre_(centre),
        output_(output) {}

  void writeChunk(const Index& chunkPlace) {
    density_.enterChunk(chunkPlace);
    heat_.enterChunk(chunkPlace);
    const Index first = plus(times(chunkPlace, kChunkSide), times(centre_, -1));
    for (size_t slot = 0; slot < kChunkBlocks; ++slot) {
      density_.enterCell(placeOf(slot, 4));
      heat_.enterCell(placeOf(slot, 4));
      if (density_.greatest() > 0 || heat_.greatest() > 0) writeCell(plus(first, placeOf(slot, 4)));
    }
    checkCellCount(brickCells_.size() + evenCells_.size());
  }

  WrittenCells finish() {
    write(brickCells_);
    write(evenCells_);
    WrittenCells written{.cells = brickCells_.size() + evenCells_.size(), .bricks = brickCells_.size()};
    for (size_t axis = 0; axis < 3; ++axis) {
      written.origin[axis] = kBlockSide * static_cast<double>(centre_[axis]);
      written.low[axis] = filled_.low[axis] - 1.0;
      written.high[axis] = filled_.high[axis] + 1.0;
    }
    return written;
  }

 private:
  template <typename Items>
  void write(const Items& items) {
    if (items.empty()) return;
    if (std::fwrite(items.data(), sizeof(items[0]), items.size(), output_) != items.size())
      throw std::runtime_error("the output was cut off");
  }

  void writeCell(const Index& place) {
    const bool isEven = density_.isEven() && heat_.isEven();
    const auto narrow = [&](size_t axis) { return static_cast<int16_t>(place[axis]); };
    (isEven ? evenCells_ : brickCells_)
        .push_back({.place = {narrow(0), narrow(1), narrow(2)},
                    .leastDensity = isEven ? kFullCode : density_.leastCode(),
                    .greatestDensity = static_cast<float>(std::min(density_.greatest() * voxelSize_, kGreatestDepth)),
                    .greatestHeat = hottest_ > 0 ? heat_.greatest() / hottest_ : 0});
    measure(times(place, kBlockSide));
    if (isEven) return;
    write(density_.codes());
    if (hottest_ > 0) write(heat_.codes());
  }

  void measure(const Index& origin) {
    if (filled_.holds(origin) && filled_.holds(plus(origin, {kBlockSide, kBlockSide, kBlockSide}))) return;
    for (int sample = 0; sample < static_cast<int>(kBrickSamples); ++sample) {
      if (density_.at(sample) == 0 && heat_.at(sample) == 0) continue;
      filled_.add(
          plus(origin, {sample % kBrickSide, sample / kBrickSide % kBrickSide, sample / kBrickSide / kBrickSide}));
    }
  }

  CellSamples density_, heat_;
  float hottest_;
  double voxelSize_;
  Index centre_;
  std::FILE* output_;
  std::vector<CellRecord> brickCells_, evenCells_;
  /// The samples that are not zero.
  IndexBox filled_;
};

}  // namespace

WrittenCells writeCells(const SparseGrid& density, const SparseGrid& heat, double voxelSize, std::FILE* output,
                        const Progress& progress) {
  IndexBox blocks;
  std::set<Index> chunkPlaces;
  for (const SparseGrid* grid : {&density, &heat}) {
    if (grid->bounds().isEmpty()) continue;
    blocks.add(grid->bounds().low);
    blocks.add(grid->bounds().high);
    // A cell reaches into the blocks beyond it, so the chunks before a chunk may have cells too.
    for (const auto& chunk : grid->chunks())
      IndexBox{plus(chunk.first, {-1, -1, -1}), chunk.first}.forEach([&](const Index& at) { chunkPlaces.insert(at); });
  }
  if (blocks.isEmpty()) return {};
  checkWidth(blocks);
  CellWriter writer(density, heat, voxelSize, coarser(plus(blocks.low, blocks.high), 1), output);
  double chunksDone = 0;
  for (const Index& place : chunkPlaces) {
    writer.writeChunk(place);
    progress(++chunksDone / static_cast<double>(chunkPlaces.size()));
  }
  return writer.finish();
}

}  // namespace tessera::volume
