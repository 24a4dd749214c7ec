#pragma once

#include "scene/placement.h"
#include "scene/scene_contents.h"
#include "scene/table.h"

namespace tessera {

/// The EffectTables of a layout. They take no memory unless some instance needs them.
class SceneEffects {
 public:
  /// An instance that is in the top level.
  struct Member {
    uint32_t instance, linkNode;
    GeometryKind kind;
    Box treeBounds;
    /// Empty if it stands still.
    std::span<const Affine> motion;
    /// Where it stands if so.
    Box box;
    /// Of its worst key, as in Placement.
    float condition;
  };

  SceneEffects() = default;
  /// `top` is the top level's nodes, and `firstMaterials` has each instance's.
  SceneEffects(Device& device, const MaterialsById& materials, std::span<const uint32_t> firstMaterials,
               std::span<const Member> members, std::span<const WideNode> top, BuildJob& job);

  bool present() const { return !instances_.items.empty(); }
  /// Some instance moves or deforms.
  bool timed() const { return timed_; }
  /// Then the top level cannot be refitted in place.
  bool topMoves() const { return topKeys_ > 0; }

  /// Once bound.
  void replaceMaterial(Device& device, uint32_t index, const MaterialRecord& record);
  void listBlocks(Blocks& list);
  EffectTables bind(Device& device) const;

 private:
  void fitTop(Device& device, std::span<const Member> members, std::span<const WideNode> top, BuildJob& job);

  Table<InstanceEffects> instances_;
  Table<Affine> keys_;
  Table<MaterialEffects> materials_;
  MovableBlock topBoxes_;
  uint32_t topKeys_ = 0;
  bool timed_ = false;
};

}  // namespace tessera
