// What a scene is made of, by id.
#pragma once

#include <map>

#include "scene/device_texture.h"
#include "scene/environment_map.h"
#include "scene/mesh.h"

namespace tessera {

struct MaterialRecord {
  /// Its slots' texture pointers are filled in when the scene is laid out.
  Material material;
  /// Ids by TextureRole; empty for none.
  std::array<std::string, kTextureRoles> textures;
};

struct InstanceRecord {
  std::string mesh;
  /// An id for each of the mesh's material slots.
  std::vector<std::string> materials;
  Affine meshToWorld = kIdentity;
};

/// Sorted by id, so that the image does not depend on the order in which things were added. A copy shares the
/// device's data.
struct SceneContents {
  std::map<std::string, std::shared_ptr<DeviceMesh>> meshes;
  std::map<std::string, std::shared_ptr<DeviceTexture>> textures;
  std::map<std::string, MaterialRecord> materials;
  std::map<std::string, InstanceRecord> instances;
  /// Null for one colour all round.
  std::shared_ptr<EnvironmentMap> environmentMap;
  std::string environmentPath;
  Vec3 environmentColor{0, 0, 0};
  std::shared_ptr<MovableBlock> ggxAlbedo;
};

}  // namespace tessera
