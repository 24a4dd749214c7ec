#include "scene/scene_layout.h"

#include <algorithm>
#include <unordered_map>

#include "bvh/wide_tree.h"

namespace tessera {
namespace {

using IndexById = std::unordered_map<std::string, uint32_t>;

template <typename Item>
IndexById indicesOf(const std::map<std::string, Item>& items) {
  IndexById indices;
  for (const auto& [id, item] : items) indices.emplace(id, indices.size());
  return indices;
}

uint32_t indexOf(const IndexById& indices, const std::string& id, const char* kind) {
  const auto found = indices.find(id);
  if (found == indices.end()) throw std::runtime_error(std::string("The scene has no ") + kind + " '" + id + "'");
  return found->second;
}

bool readsSameTexels(const TextureSlot& a, const TextureSlot& b) {
  const auto keyOf = [](const TextureSlot& slot) {
    return std::tuple(slot.rowU.x, slot.rowU.y, slot.rowU.z, slot.rowV.x, slot.rowV.y, slot.rowV.z, slot.wrapU,
                      slot.wrapV, slot.uvSet, slot.srgb, slot.nearest);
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

/// What is needed only while the tables are being made.
struct SceneLayout::Draft {
  BuildJob job;
  const SceneLayout* previous;
  IndexById materialIndices, meshIndices;
  HostVector<Primitive> boxes;
  Box bounds;
};

SceneLayout::SceneLayout(Device& device, SceneContents contents, ThreadPool& pool, const SceneLayout* previous)
    : device_(device), contents_(std::move(contents)) {
  Draft draft{BuildJob(pool), previous, indicesOf(contents_.materials), indicesOf(contents_.meshes), {}, {}};
  layOutMaterials();
  for (const auto& [id, record] : contents_.instances) addInstance(draft, id, record);
  buildTopLevel(draft);
  layOutLights(draft);
  listBlocks();
}

void SceneLayout::layOutMaterials() {
  const IndexById textureIndices = indicesOf(contents_.textures);
  for (const auto& [id, record] : contents_.materials) {
    Material& material = materials_.items.emplace_back(record.material);
    auto& textures = materialTextures_.emplace_back();
    for (uint32_t role = 0; role < kTextureRoles; ++role) {
      textures[role] =
          record.textures[role].empty() ? kNone : indexOf(textureIndices, record.textures[role], "texture");
      if (textures[role] == kNone) material.maps[role] = {};
    }
    material.packedMetalRoughness = textures[kMetallicMap] == textures[kRoughnessMap] &&
                                    readsSameTexels(material.maps[kMetallicMap], material.maps[kRoughnessMap]);
  }
}

void SceneLayout::addInstance(Draft& draft, const std::string& id, const InstanceRecord& record) {
  const uint32_t meshIndex = indexOf(draft.meshIndices, record.mesh, "mesh");
  const DeviceMesh& mesh = *contents_.meshes.at(record.mesh);
  if (record.materials.size() < mesh.file().slotCount()) {
    throw std::runtime_error("'" + id + "' has fewer materials than its mesh has slots");
  }
  requireInRange(record.meshToWorld, mesh.tree().bounds(), id);

  const auto index = static_cast<uint32_t>(instances_.items.size());
  const auto firstSlot = static_cast<uint32_t>(slotMaterials_.items.size());
  instanceMeshes_.push_back(meshIndex);
  Instance& instance = instances_.items.emplace_back(Instance{record.meshToWorld, nullptr, firstSlot, 0, false, false});
  uint32_t cutoutSlots = 0;
  float peakEmission = 0;
  std::vector<float> slotLuminances;
  for (uint32_t slot = 0; slot < mesh.file().slotCount(); ++slot) {
    slotMaterials_.items.push_back(indexOf(draft.materialIndices, record.materials[slot], "material"));
    const Material& material = materials_.items[slotMaterials_.items.back()];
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
  draft.boxes.push_back({placement->worldBounds(tree.bounds()), static_cast<uint32_t>(links_.size())});
  links_.push_back({{nullptr, index, cutoutSlots, nullptr, 0, 0, placement->worldToTree}, &tree});
  triangleCount_ += mesh.file().triangleCount();
}

const DeviceTree& SceneLayout::treeOf(Draft& draft, const DeviceMesh& mesh, const Placement& placement) {
  if (!placement.baked) return mesh.tree();
  const BakedKey key{&mesh, bitCast<BakedKey::second_type>(*placement.baked)};
  std::shared_ptr<DeviceTree>& tree = bakedTrees_[key];
  if (!tree && draft.previous != nullptr && draft.previous->bakedTrees_.contains(key))
    tree = draft.previous->bakedTrees_.at(key);
  if (!tree) {
    const auto built = std::make_shared<const MeshTree>(buildMeshTree(mesh.file(), *placement.baked, draft.job));
    tree = std::make_shared<DeviceTree>(device_, *built, built);
  }
  return *tree;
}

void SceneLayout::buildTopLevel(Draft& draft) {
  if (links_.empty()) return;
  WideTree tree = buildTreeOfLinks(std::move(draft.boxes), draft.job);
  for (size_t link = 0; link < links_.size(); ++link) links_[link].node.ownIndex = tree.links[link];
  top_.items.assign(tree.nodes.begin(), tree.nodes.end());
  topLevels_ = tree.levels;
  draft.bounds = tree.bounds;
}

void SceneLayout::layOutLights(const Draft& draft) {
  const EnvironmentMap* map = contents_.environmentMap.get();
  const Vec3 color = contents_.environmentColor;
  emitters_.seal(device_);
  peakRadiance_ = std::max(peakRadiance_, largest(color) * (map != nullptr ? map->peakRadiance() : 1.0F));

  const double skyLuminance = luminance(color) * (map != nullptr ? map->meanLuminance() : 1.0F);
  if (emitters_.power() == 0 || skyLuminance <= 0) {
    view_.emitterChance = emitters_.power() > 0 ? 1.0F : 0.0F;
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
