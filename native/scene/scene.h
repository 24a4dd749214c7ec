#pragma once

#include "scene/scene_layout.h"

namespace tessera {

/// Additions and updates by id, and then removals.
struct SceneChanges {
  std::map<std::string, const PreparedMesh*> meshes;
  std::map<std::string, std::string> texturePaths;
  MaterialsById materials;
  InstancesById instances;
  std::optional<Environment> environment;
  /// They replace all the earlier ones.
  std::optional<std::vector<Light>> lights;
  std::optional<PointStyle> pointStyle;
  std::vector<std::string> removedMeshes, removedTextures, removedMaterials, removedInstances;
};

/// The scene for a device. It starts empty and unlit.
class Scene {
 public:
  explicit Scene(Device& device);

  /// As in SceneLayout, if the changes are only to instances, materials and the points' style.
  bool editInPlace(const SceneChanges& changes);

  /// The scene with the changes made, sharing the rest with this one. Its new blocks have no place yet, and read
  /// `changes` when they get one.
  std::unique_ptr<SceneLayout> revised(const SceneChanges& changes);
  void adopt(std::unique_ptr<SceneLayout> layout) { layout_ = std::move(layout); }

  /// Follows either way of making the changes.
  void stylePoints(const SceneChanges& changes);

  /// All of those, with everything in device memory: for users that have no planner.
  void update(const SceneChanges& changes);

  /// For them too. It changes the addresses in the layout's view.
  void setCompact(bool compact);

  SceneLayout& layout() const { return *layout_; }
  ThreadPool& pool() { return pool_; }

 private:
  Device& device_;
  ThreadPool pool_;
  PointStyle pointStyle_;
  std::unique_ptr<SceneLayout> layout_;
};

}  // namespace tessera
