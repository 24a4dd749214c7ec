#include "volume/field.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "volume/refusal.h"

namespace tessera::volume {

Field::Field(VoxelSpace voxelSpace, bool isLevelSet, float backgroundValue)
    : space(std::move(voxelSpace)), background(backgroundValue) {
  const auto voxelSize = static_cast<float>(space.voxelSize());
  if (!std::isnormal(voxelSize)) throw Refusal("a grid's transform is flat or not a number");
  if (isLevelSet) surfaceWidth_ = voxelSize;
}

void Field::addLeaf(const Index& origin, Voxels values, const std::bitset<kBlockVoxels>& active) {
  for (size_t slot = 0; slot < kBlockVoxels; ++slot) values[slot] = shown(values[slot], active[slot], 1);
  grid.setBlock(coarser(origin, 3), values);
}

void Field::addTile(const Index& origin, int side, float value, bool isActive) {
  grid.fill(coarser(origin, 3), side / kBlockSide, shown(value, isActive, uint64_t{1} * side * side * side));
}

float Field::shown(float value, bool isActive, uint64_t voxels) {
  if (surfaceWidth_ > 0 && !std::isnan(value)) return std::clamp(0.5F - value / surfaceWidth_, 0.0F, 1.0F);
  if (!isActive) return 0;
  if (std::isfinite(value) && value >= 0) return value;
  (std::isfinite(value) ? negatives : notNumbers) += voxels;
  return 0;
}

}  // namespace tessera::volume
