#pragma once

#include "bench/mesh_writer.h"
#include "scene/mesh.h"

namespace tessera {

/// A copy in main memory, with its levels counted.
MeshTree readTree(Device& device, const TreeOnDevice& tree);

/// Two TreeBuilders that use the tested device. The second builds a tree on the host for the mesh squeezed and
/// sheared, and refits that. Material slots are lost.
MeshTree buildOnDevice(const MeshTriangles& mesh, BuildJob& job);
MeshTree refitOnDevice(const MeshTriangles& mesh, BuildJob& job);

}  // namespace tessera
