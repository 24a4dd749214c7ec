#pragma once
#include "volume/field.h"
#include "volume/grid_file.h"

namespace tessera::volume {

/// The field's own space if that is affine, or else one of cubes as large as the voxel in its middle.
VoxelSpace affineSpaceFor(const Field& field);

/// Brings a field into an affine space, by trilinear interpolation. False if it was there already.
bool moveToSpace(Field& field, const VoxelSpace& space, const Progress& progress);

}  // namespace tessera::volume
