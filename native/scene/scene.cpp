#include "scene/scene.h"

namespace tessera {

Scene::Scene(Device& device)
    : device_(device), layout_(std::make_unique<SceneLayout>(device, SceneContents{}, pool_)) {}

bool Scene::editInPlace(const SceneChanges& changes) {
  const bool addsOthers =
      !changes.meshes.empty() || !changes.texturePaths.empty() || changes.environment || changes.lights;
  const bool removes = !changes.removedMeshes.empty() || !changes.removedTextures.empty() ||
                       !changes.removedMaterials.empty() || !changes.removedInstances.empty();
  if (addsOthers || removes) return false;
  if (changes.materials.empty() && changes.instances.empty()) return changes.pointStyle.has_value();
  return layout_->editInPlace(changes.materials, changes.instances);
}

std::unique_ptr<SceneLayout> Scene::revised(const SceneChanges& changes) {
  SceneContents next = layout_->contents();
  for (const auto& [id, mesh] : changes.meshes) next.meshes[id] = mesh->geometryOn(device_);
  for (const auto& [id, path] : changes.texturePaths) {
    next.textures[id] = std::make_shared<DeviceTexture>(
        device_, std::make_shared<const TextureFile>(path, TextureFile::Format::kBytes));
  }
  for (const auto& [id, material] : changes.materials) next.materials[id] = material;
  next.instances.change(changes.instances, changes.removedInstances);
  for (const std::string& id : changes.removedMeshes) next.meshes.erase(id);
  for (const std::string& id : changes.removedTextures) next.textures.erase(id);
  for (const std::string& id : changes.removedMaterials) next.materials.erase(id);

  if (const std::optional<Environment>& environment = changes.environment) {
    if (environment->mapPath != next.environment.mapPath || environment->sky != next.environment.sky)
      next.environmentMap = environment->makeMap(device_, pool_);
    next.environment = *environment;
  }
  if (changes.lights) next.lights = *changes.lights;
  return std::make_unique<SceneLayout>(device_, std::move(next), pool_, layout_.get());
}

void Scene::stylePoints(const SceneChanges& changes) {
  pointStyle_ = changes.pointStyle.value_or(pointStyle_);
  layout_->stylePoints(pointStyle_, pool_);
}

void Scene::update(const SceneChanges& changes) {
  if (!editInPlace(changes)) {
    std::unique_ptr<SceneLayout> next = revised(changes);
    for (MovableBlock* block : next->blocks()) block->put(Place::kDevice);
    next->bind();
    adopt(std::move(next));
  }
  stylePoints(changes);
}

void Scene::setCompact(bool compact) {
  for (MovableBlock* block : layout_->blocks()) {
    block->setCompact(compact);
    block->put(Place::kDevice);
  }
  layout_->bind();
}

}  // namespace tessera
