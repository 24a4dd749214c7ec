// How an instance's transform enters the top level.
#pragma once

#include <optional>
#include <string>

#include "kernel/build/box.h"

namespace tessera {

struct Placement {
  /// Set when rays cannot be taken into the mesh's space with precision, as when an axis is scaled to zero. The
  /// instance then needs a tree of its own, built over triangles moved by this, which has no translation.
  std::optional<Affine> baked;
  Affine treeToWorld;
  Affine worldToTree;
  /// How much the way to the tree's space and back magnifies rounding errors (Skeel's condition number).
  float condition;
  bool mirrored;

  /// As in Instance.
  float crosstalk() const { return condition - 1; }
  /// A box in world space that no ray which hits the tree can miss.
  Box worldBounds(const Box& treeBounds) const;
};

Box transformedBox(const Affine& transform, const Box& box);

/// Throws if the transform takes a mesh with these bounds out of the range of coordinates.
void requireInRange(const Affine& meshToWorld, const Box& bounds, const std::string& id);

/// Nothing if the transform squeezes the mesh to a line or a point.
std::optional<Placement> place(const Affine& meshToWorld);

/// For shapes that cannot be baked. A transform that would need it keeps a sixty-fourth of the mesh's thickness.
Affine withSomeThickness(const Affine& meshToWorld);

}  // namespace tessera
