#pragma once

#include "kernel/motion/shutter.h"
#include "kernel/shading/scene_view.h"

namespace tessera {

/// The triangle at a place of a deforming mesh's tree, as a ray sees it at its time. Two that share a corner move it
/// alike, so the mesh stays watertight.
HOST_DEVICE Triangle::Seen movingTriangleSeen(const PosesView& mesh, uint32_t place, float time,
                                              const Triangle::Probe& ray) {
  const KeyPair keys = KeyPair::at(time, mesh.count);
  const Triangle* pair = mesh.triangles + (size_t{place} * mesh.count + keys.first);
  const auto row = [&](uint32_t axis) {
    const Triangle::Row from = loadConstant(pair[0].rows + axis);
    return Triangle::Row{mix(from.corners, loadConstant(pair[1].rows + axis).corners, keys.weight), from.tag};
  };
  return Triangle::seen(row(ray.axisX()).corners, row(ray.axisY()).corners, row(ray.axisZ), ray);
}

}  // namespace tessera
