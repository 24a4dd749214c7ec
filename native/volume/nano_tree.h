// One NanoVDB grid, as it lies in memory. Every release with the major version 32 lays it out alike.
#pragma once
#include "volume/grid_file.h"

namespace tessera::volume {

/// A type and a class as the format numbers them. The name is left empty.
GridInfo describeNanoGrid(uint32_t type, uint32_t gridClass, uint64_t activeVoxels);
/// From the grid's own header, which also gives its size.
GridInfo describeNanoGrid(Bytes grid, uint64_t& gridBytes);

/// Refuses a version with another layout.
void checkNanoVersion(uint32_t version);

/// The bytes need not be aligned, and no offset in them is trusted.
Field readNanoGrid(Bytes grid, const Progress& progress);

}  // namespace tessera::volume
