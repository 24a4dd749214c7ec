#pragma once

#include "scene/emitter_table.h"
#include "scene/placement.h"
#include "scene/scene_contents.h"

namespace tessera {

/// The tables and the top level that tie a scene's resident meshes and textures together. An edit makes these anew,
/// and nothing else. The contents must outlive it.
class SceneLayout {
 public:
  /// Throws if an id leads nowhere, or an instance lies out of range. Trees of flattened instances are taken over from
  /// `previous`, whose contents must still be alive.
  SceneLayout(Device& device, const SceneContents& contents, ThreadPool& pool, const SceneLayout* previous = nullptr);

  const SceneView& view() const { return view_; }
  /// Some instance needs the alpha test.
  bool hasCutouts() const { return hasCutouts_; }
  /// The greatest radiance of any light.
  float peakRadiance() const { return peakRadiance_; }
  uint32_t topLevels() const { return topLevels_; }

 private:
  struct Draft;
  using BakedKey = std::pair<const DeviceMesh*, std::array<uint32_t, 12>>;

  void layOutMaterials(Draft& draft);
  void layOutMeshes(Draft& draft);
  void addInstance(Draft& draft, const std::string& id, const InstanceRecord& record);
  const DeviceTree& treeOf(Draft& draft, const DeviceMesh& mesh, const Placement& placement);
  void buildTopLevel(Draft& draft);
  void layOutLights(const Draft& draft);

  DeviceBuffer<Texture> textures_;
  DeviceBuffer<Material> materials_;
  DeviceBuffer<MeshView> meshes_;
  DeviceBuffer<Instance> instances_;
  DeviceBuffer<uint32_t> slotMaterials_;
  DeviceBuffer<WideNode> top_;
  DeviceBuffer<Vec2> ggxAlbedo_;
  std::map<BakedKey, std::shared_ptr<const DeviceTree>> bakedTrees_;
  EmitterTable emitters_;
  SceneView view_{};
  bool hasCutouts_ = false;
  float peakRadiance_ = 0;
  uint32_t topLevels_ = 0;
};

}  // namespace tessera
