#include "scene/scene_layout.h"

#include <algorithm>
#include <unordered_map>

#include "bvh/wide_tree.h"
#include "scene/ggx_albedo.h"

namespace tessera {
namespace {

using IndexById = std::unordered_map<std::string, uint32_t>;

uint32_t indexOf(const IndexById& indices, const std::string& id, const char* kind) {
  const auto found = indices.find(id);
  if (found == indices.end()) throw std::runtime_error(std::string("The scene has no ") + kind + " '" + id + "'");
  return found->second;
}

bool readsSameTexels(const TextureSlot& a, const TextureSlot& b) {
  const auto keyOf = [](const TextureSlot& slot) {
    return std::tuple(slot.texture, slot.rowU.x, slot.rowU.y, slot.rowU.z, slot.rowV.x, slot.rowV.y, slot.rowV.z,
                      slot.wrapU, slot.wrapV, slot.uvSet, slot.srgb, slot.nearest);
  };
  return keyOf(a) == keyOf(b);
}

void requireInRange(const Affine& transform, const Box& bounds, const std::string& id) {
  const Vec3 reach = transform.magnitude(bounds.reach());
  // Written so that NaN fails.
  if (reach.x + reach.y + reach.z <= 4 * kLargestCoordinate) return;
  throw std::runtime_error("'" + id + "' lies too far out: coordinates go up to 1e15");
}

}  // namespace

/// The host's side of the tables, while they are being made.
struct SceneLayout::Draft {
  Draft(Device& target, const SceneContents& source, ThreadPool& pool) : device(target), contents(source), job(pool) {}

  Device& device;
  const SceneContents& contents;
  BuildJob job;
  const SceneLayout* previous = nullptr;
  IndexById materialIndices, meshIndices;
  HostVector<Material> materials;
  HostVector<Instance> instances;
  HostVector<uint32_t> slotMaterials;
  HostVector<InstanceLink> links;
  HostVector<Primitive> boxes;
  Box bounds;
};

SceneLayout::SceneLayout(Device& device, const SceneContents& contents, ThreadPool& pool, const SceneLayout* previous)
    : ggxAlbedo_(device, MemoryUse::kTextures, ggxAlbedoTable()) {
  Draft draft(device, contents, pool);
  draft.previous = previous;
  layOutMaterials(draft);
  layOutMeshes(draft);
  for (const auto& [id, record] : contents.instances) addInstance(draft, id, record);
  instances_ = {device, MemoryUse::kGeometry, draft.instances};
  slotMaterials_ = {device, MemoryUse::kGeometry, draft.slotMaterials};
  buildTopLevel(draft);
  layOutLights(draft);
  view_.top = {top_.data(), draft.links.size() == 1 ? draft.links[0] : InstanceLink{}, draft.links.empty()};
  view_.instances = instances_.data();
  view_.slotMaterials = slotMaterials_.data();
  view_.materials = materials_.data();
  view_.ggxAlbedo = ggxAlbedo_.data();
}

void SceneLayout::layOutMaterials(Draft& draft) {
  IndexById textureIndices;
  HostVector<Texture> textures;
  for (const auto& [id, texture] : draft.contents.textures) {
    textureIndices[id] = textures.size();
    textures.push_back(texture->view());
  }
  textures_ = {draft.device, MemoryUse::kTextures, textures};

  for (const auto& [id, record] : draft.contents.materials) {
    draft.materialIndices[id] = draft.materials.size();
    Material& material = draft.materials.emplace_back(record.material);
    for (uint32_t role = 0; role < kTextureRoles; ++role) {
      if (record.textures[role].empty()) {
        material.maps[role] = {};
      } else {
        material.maps[role].texture = textures_.data() + indexOf(textureIndices, record.textures[role], "texture");
      }
    }
    material.packedMetalRoughness = readsSameTexels(material.maps[kMetallicMap], material.maps[kRoughnessMap]);
  }
  materials_ = {draft.device, MemoryUse::kTextures, draft.materials};
}

void SceneLayout::layOutMeshes(Draft& draft) {
  HostVector<MeshView> views;
  for (const auto& [id, mesh] : draft.contents.meshes) {
    draft.meshIndices[id] = views.size();
    views.push_back(mesh->view());
  }
  meshes_ = {draft.device, MemoryUse::kGeometry, views};
}

void SceneLayout::addInstance(Draft& draft, const std::string& id, const InstanceRecord& record) {
  const uint32_t meshIndex = indexOf(draft.meshIndices, record.mesh, "mesh");
  const DeviceMesh& mesh = *draft.contents.meshes.at(record.mesh);
  if (record.materials.size() < mesh.file().slotCount()) {
    throw std::runtime_error("'" + id + "' has fewer materials than its mesh has slots");
  }
  requireInRange(record.meshToWorld, mesh.tree().bounds(), id);

  const auto index = static_cast<uint32_t>(draft.instances.size());
  const auto firstSlot = static_cast<uint32_t>(draft.slotMaterials.size());
  Instance& instance = draft.instances.emplace_back(
      Instance{record.meshToWorld, meshes_.data() + meshIndex, firstSlot, 0, false, false});
  uint32_t cutoutSlots = 0;
  float peakEmission = 0;
  std::vector<float> slotLuminances;
  for (uint32_t slot = 0; slot < mesh.file().slotCount(); ++slot) {
    draft.slotMaterials.push_back(indexOf(draft.materialIndices, record.materials[slot], "material"));
    const Material& material = draft.materials[draft.slotMaterials.back()];
    if (material.alphaMode != AlphaMode::kOpaque) cutoutSlots |= 1U << slot % 32;
    slotLuminances.push_back(luminance(material.emission));
    peakEmission = std::max(peakEmission, largest(material.emission));
  }

  const std::optional<Placement> placement = place(record.meshToWorld);
  if (!placement) return;
  peakRadiance_ = std::max(peakRadiance_, peakEmission);
  instance.crosstalk = placement->condition - 1;
  instance.mirrored = placement->mirrored;
  instance.sampledAsLight = emitters_.add(index, mesh.file(), record.meshToWorld, slotLuminances);
  hasCutouts_ = hasCutouts_ || cutoutSlots != 0;
  const DeviceTree& tree = treeOf(draft, mesh, *placement);
  draft.boxes.push_back({placement->worldBounds(tree.bounds()), static_cast<uint32_t>(draft.links.size())});
  draft.links.push_back({tree.root(), index, cutoutSlots, {}, 0, 0, placement->worldToTree});
}

const DeviceTree& SceneLayout::treeOf(Draft& draft, const DeviceMesh& mesh, const Placement& placement) {
  if (!placement.baked) return mesh.tree();
  const BakedKey key{&mesh, bitCast<BakedKey::second_type>(*placement.baked)};
  std::shared_ptr<const DeviceTree>& tree = bakedTrees_[key];
  if (!tree && draft.previous != nullptr && draft.previous->bakedTrees_.contains(key))
    tree = draft.previous->bakedTrees_.at(key);
  if (!tree) {
    tree = std::make_shared<DeviceTree>(draft.device, buildMeshTree(mesh.file(), *placement.baked, draft.job));
  }
  return *tree;
}

void SceneLayout::buildTopLevel(Draft& draft) {
  if (draft.links.empty()) return;
  WideTree tree = buildTreeOfLinks(std::move(draft.boxes), draft.job);
  for (size_t link = 0; link < draft.links.size(); ++link) {
    draft.links[link].ownIndex = tree.links[link];
    tree.nodes[tree.links[link]].boxes = bitCast<WideBoxes>(draft.links[link]);
  }
  top_ = {draft.device, MemoryUse::kAccelerationStructure, tree.nodes};
  topLevels_ = tree.levels;
  draft.bounds = tree.bounds;
}

void SceneLayout::layOutLights(const Draft& draft) {
  const EnvironmentMap* map = draft.contents.environmentMap.get();
  const Vec3 color = draft.contents.environmentColor;
  view_.environment = map != nullptr ? map->view(color) : EnvironmentView{nullptr, nullptr, nullptr, 0, 0, 0, 0, color};
  view_.emitters = emitters_.upload(draft.device);
  peakRadiance_ = std::max(peakRadiance_, largest(color) * (map != nullptr ? map->peakRadiance() : 1.0F));

  const double skyLuminance = luminance(color) * (map != nullptr ? map->meanLuminance() : 1.0F);
  if (view_.emitters.count == 0 || skyLuminance <= 0) {
    view_.emitterChance = view_.emitters.count > 0 ? 1.0F : 0.0F;
    view_.environmentChance = skyLuminance > 0 ? 1.0F : 0.0F;
    return;
  }
  // By power, within limits: the sky may be shut out of a room, and a faint lamp may be close.
  const double skyPower = skyLuminance * draft.bounds.halfArea();
  const double sixteenths = std::round(16 * emitters_.power() / (emitters_.power() + skyPower));
  view_.emitterChance = static_cast<float>(std::clamp(sixteenths, 3.0, 12.0) / 16);
  view_.environmentChance = 1.0F - view_.emitterChance;
}

}  // namespace tessera
