#include "scene/scene.h"

#include "scene/ggx_albedo.h"

namespace tessera {

Scene::Scene(Device& device) : device_(device) {
  SceneContents contents;
  contents.ggxAlbedo =
      std::make_shared<MovableBlock>(blockFrom(device, MemoryUse::kTextures, Tier::kNodes, ggxAlbedoTable(), nullptr));
  contents.ggxAlbedo->noteReads(1);
  layout_ = std::make_unique<SceneLayout>(device, std::move(contents), pool_);
}

std::unique_ptr<SceneLayout> Scene::revised(const SceneChanges& changes) {
  const auto open = [](const std::string& path, TextureFile::Format format) {
    return std::make_shared<const TextureFile>(path, format);
  };
  SceneContents next = layout_->contents();
  for (const auto& [id, mesh] : changes.meshes) next.meshes[id] = std::make_shared<DeviceMesh>(device_, *mesh);
  for (const auto& [id, path] : changes.texturePaths) {
    next.textures[id] = std::make_shared<DeviceTexture>(device_, open(path, TextureFile::Format::kBytes));
  }
  for (const auto& [id, material] : changes.materials) next.materials[id] = material;
  for (const auto& [id, instance] : changes.instances) next.instances[id] = instance;
  for (const std::string& id : changes.removedMeshes) next.meshes.erase(id);
  for (const std::string& id : changes.removedTextures) next.textures.erase(id);
  for (const std::string& id : changes.removedMaterials) next.materials.erase(id);
  for (const std::string& id : changes.removedInstances) next.instances.erase(id);

  if (changes.environment) {
    const std::string& path = changes.environment->mapPath;
    if (path != next.environmentPath) {
      next.environmentMap =
          path.empty() ? nullptr : std::make_shared<EnvironmentMap>(device_, open(path, TextureFile::Format::kFloats));
    }
    next.environmentPath = path;
    next.environmentColor = changes.environment->color;
  }
  return std::make_unique<SceneLayout>(device_, std::move(next), pool_, layout_.get());
}

void Scene::update(const SceneChanges& changes) {
  std::unique_ptr<SceneLayout> next = revised(changes);
  for (MovableBlock* block : next->blocks()) block->put(Place::kDevice);
  next->bind();
  adopt(std::move(next));
}

}  // namespace tessera
