#pragma once

#include "scene/geometry.h"

namespace tessera {

using MeshFiles = std::vector<std::shared_ptr<const MeshFile>>;

/// The tree suits `middle`, and has boxes for each pose. Throws unless there are 2 to kMostMotionKeys poses, with as
/// many triangles as it.
GeometryMaker prepareDeformingMesh(std::shared_ptr<const MeshFile> middle, MeshFiles poses, BuildJob& job);

}  // namespace tessera
