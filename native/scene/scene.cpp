#include "scene/scene.h"

namespace tessera {

Scene::Scene(Device& device)
    : device_(device), layout_(std::make_unique<SceneLayout>(device, SceneContents{}, pool_)) {}

std::unique_ptr<SceneLayout> Scene::revised(const SceneChanges& changes) {
  SceneContents next = layout_->contents();
  for (const auto& [id, mesh] : changes.meshes) next.meshes[id] = std::make_shared<DeviceMesh>(device_, *mesh);
  for (const auto& [id, path] : changes.texturePaths) {
    next.textures[id] = std::make_shared<DeviceTexture>(
        device_, std::make_shared<const TextureFile>(path, TextureFile::Format::kBytes));
  }
  for (const auto& [id, material] : changes.materials) next.materials[id] = material;
  for (const auto& [id, instance] : changes.instances) next.instances[id] = instance;
  for (const std::string& id : changes.removedMeshes) next.meshes.erase(id);
  for (const std::string& id : changes.removedTextures) next.textures.erase(id);
  for (const std::string& id : changes.removedMaterials) next.materials.erase(id);
  for (const std::string& id : changes.removedInstances) next.instances.erase(id);

  if (const std::optional<Environment>& environment = changes.environment) {
    if (environment->mapPath != next.environment.mapPath || environment->sky != next.environment.sky)
      next.environmentMap = environment->makeMap(device_, pool_);
    next.environment = *environment;
  }
  if (changes.lights) next.lights = *changes.lights;
  return std::make_unique<SceneLayout>(device_, std::move(next), pool_, layout_.get());
}

void Scene::update(const SceneChanges& changes) {
  std::unique_ptr<SceneLayout> next = revised(changes);
  for (MovableBlock* block : next->blocks()) block->put(Place::kDevice);
  next->bind();
  adopt(std::move(next));
}

}  // namespace tessera
