// Writes all of a volume file but its header. docs/scene-cache.md gives the layout.
#pragma once
#include <cstdio>

#include "volume/grid_file.h"
#include "volume/sparse_grid.h"
#include "volume/voxel_space.h"

namespace tessera::volume {

struct WrittenCells {
  uint64_t cells = 0, bricks = 0;
  /// The voxel of the grids that is the origin of the file's space.
  Point origin{};
  /// In the file's space, around all that is not zero.
  Point low{}, high{};
};

/// Either grid may be empty. `voxelSize` makes a density an optical depth for each voxel's length.
WrittenCells writeCells(const SparseGrid& density, const SparseGrid& heat, double voxelSize, std::FILE* output,
                        const Progress& progress);

}  // namespace tessera::volume
