#pragma once

#include "kernel/shading/scene_view.h"

namespace tessera {

/// How all the clouds of a scene are shown. It is PointStyle of app/document/points.ts.
struct PointStyle {
  static constexpr float kLeastSize = 0.1F, kMostSize = 4;
  /// Discs have radius to spare for blending. Spheres of this share of it just close a surface.
  static constexpr float kSphereShare = 0.8F;
  /// In spacings. A wide disc passes for sparse ground, but a sphere would tower over it.
  static constexpr float kLargestSphere = 3;

  bool spheres = false;
  float size = 1;
  PointColoring colorBy = PointColoring::kFile;
  bool showsOutliers = false;

  /// For a cloud with this unit of radius.
  PointSizing sizingFor(float spacing) const {
    return {size * spacing, kSphereShare * size * spacing, kLargestSphere * size * spacing,
            (spheres ? 0 : CloudPoint::kNormalBits) | (showsOutliers ? 0 : CloudPoint::kOutlierBit)};
  }

  /// Its shapes hold those of every style.
  static PointSizing largestFor(float spacing) { return {0, kMostSize * spacing, kLargestFloat, 0}; }
};

}  // namespace tessera
