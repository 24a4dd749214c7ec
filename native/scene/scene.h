#pragma once

#include "scene/scene_layout.h"

namespace tessera {

/// Additions and updates by id, and then removals.
struct SceneChanges {
  struct Environment {
    /// A cached float texture, or empty for one colour all round.
    std::string mapPath;
    Vec3 color{1, 1, 1};
  };

  std::map<std::string, const PreparedMesh*> meshes;
  std::map<std::string, std::string> texturePaths;
  std::map<std::string, MaterialRecord> materials;
  std::map<std::string, InstanceRecord> instances;
  std::optional<Environment> environment;
  std::vector<std::string> removedMeshes, removedTextures, removedMaterials, removedInstances;
};

/// The scene on a device. It starts empty and unlit.
class Scene {
 public:
  explicit Scene(Device& device);

  /// Applies all the changes, or throws and changes nothing. So the old and the new must fit side by side.
  void update(const SceneChanges& changes);

  const SceneLayout& layout() const { return *layout_; }

 private:
  Device& device_;
  ThreadPool pool_;
  SceneContents contents_;
  std::string environmentPath_;
  std::unique_ptr<SceneLayout> layout_;
};

}  // namespace tessera
