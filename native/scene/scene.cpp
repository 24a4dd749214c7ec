#include "scene/scene.h"

namespace tessera {

Scene::Scene(Device& device) : device_(device), layout_(std::make_unique<SceneLayout>(device, contents_, pool_)) {}

void Scene::update(const SceneChanges& changes) {
  SceneContents next = contents_;
  for (const auto& [id, mesh] : changes.meshes) next.meshes[id] = std::make_shared<DeviceMesh>(device_, *mesh);
  for (const auto& [id, path] : changes.texturePaths) {
    next.textures[id] = std::make_shared<DeviceTexture>(device_, TextureFile(path, TextureFile::Format::kBytes));
  }
  for (const auto& [id, material] : changes.materials) next.materials[id] = material;
  for (const auto& [id, instance] : changes.instances) next.instances[id] = instance;
  for (const std::string& id : changes.removedMeshes) next.meshes.erase(id);
  for (const std::string& id : changes.removedTextures) next.textures.erase(id);
  for (const std::string& id : changes.removedMaterials) next.materials.erase(id);
  for (const std::string& id : changes.removedInstances) next.instances.erase(id);

  const std::string path = changes.environment ? changes.environment->mapPath : environmentPath_;
  if (changes.environment) next.environmentColor = changes.environment->color;
  if (path.empty()) {
    next.environmentMap = nullptr;
  } else if (path != environmentPath_) {
    next.environmentMap = std::make_shared<EnvironmentMap>(device_, TextureFile(path, TextureFile::Format::kFloats));
  }

  layout_ = std::make_unique<SceneLayout>(device_, next, pool_, layout_.get());
  contents_ = std::move(next);
  environmentPath_ = path;
}

}  // namespace tessera
