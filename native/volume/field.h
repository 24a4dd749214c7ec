// Turns a grid's values, as saved, into a field that can be traced.
#pragma once
#include <bitset>
#include <cstdint>

#include "volume/sparse_grid.h"
#include "volume/voxel_space.h"

namespace tessera::volume {

/// Of fog, only the active values count. A level set is 1 inside, and falls to 0 over the voxel at its surface.
class Field {
 public:
  Field() = default;
  Field(VoxelSpace voxelSpace, bool isLevelSet, float backgroundValue);

  /// `origin` and `side` are in voxels.
  void addLeaf(const Index& origin, Voxels values, const std::bitset<kBlockVoxels>& active);
  void addTile(const Index& origin, int side, float value, bool isActive);

  VoxelSpace space;
  SparseGrid grid;
  float background = 0;
  /// Voxels that were made empty.
  uint64_t negatives = 0, notNumbers = 0;

 private:
  float shown(float value, bool isActive, uint64_t voxels);

  /// In the file's units. It is 0 for fog.
  float surfaceWidth_ = 0;
};

}  // namespace tessera::volume
