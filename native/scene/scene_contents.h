// What a scene is made of, by id.
#pragma once

#include <map>
#include <unordered_map>

#include "lights/distant_lights.h"
#include "scene/device_texture.h"
#include "scene/instance_list.h"
#include "scene/mesh.h"

namespace tessera {

struct MaterialRecord {
  /// Its slots' texture pointers are filled in when the scene is laid out.
  Material material;
  /// Ids by TextureRole; empty for none.
  std::array<std::string, kTextureRoles> textures;
  MaterialEffects effects{};
};

using MaterialsById = std::map<std::string, MaterialRecord>;

/// Sorted by id, so that the image does not depend on the order in which things were added. A copy shares the
/// device's data.
struct SceneContents {
  std::map<std::string, std::shared_ptr<Geometry>> meshes;
  std::map<std::string, std::shared_ptr<DeviceTexture>> textures;
  MaterialsById materials;
  InstanceList instances;
  Environment environment{"", {0, 0, 0}};
  /// Null for one colour all round.
  std::shared_ptr<EnvironmentMap> environmentMap;
  std::vector<Light> lights;
};

using IndexById = std::unordered_map<std::string, uint32_t>;

template <typename Item>
IndexById indicesOf(const std::map<std::string, Item>& items) {
  IndexById indices;
  for (const auto& [id, item] : items) indices.emplace(id, indices.size());
  return indices;
}

inline uint32_t indexOf(const IndexById& indices, const std::string& id, const char* kind) {
  const auto found = indices.find(id);
  if (found == indices.end()) throw std::runtime_error(std::string("The scene has no ") + kind + " '" + id + "'");
  return found->second;
}

}  // namespace tessera
