#include "scene/scene_layout.h"

#include <algorithm>

#include "kernel/motion/shutter.h"

namespace tessera {
namespace {

/// The film's range allows for surfaces this near to a point light, as a share of the scene's size.
constexpr float kNearestToLamp = 1e-3F;

/// Fills `keys` with the motion as kernels can follow it, and returns the crosstalk of its worst. Kernels invert the
/// keys themselves, which rounds even one that is not turned.
float addMotion(std::vector<Affine>& keys, std::span<const Affine> motion, const Box& bounds, const std::string& id) {
  if (motion.size() < 2 || motion.size() > kMostMotionKeys)
    throw std::invalid_argument("The motion of '" + id + "' needs 2 to 17 transforms");
  float condition = 2;
  for (const Affine& key : motion) {
    requireInRange(key, bounds, id);
    const std::optional<Placement> placement = place(keys.emplace_back(withSomeThickness(key)));
    if (placement) condition = std::max(condition, placement->condition);
  }
  return condition;
}

}  // namespace

/// What is needed only while the tables are being made.
struct SceneLayout::Draft {
  BuildJob job;
  const SceneLayout* previous;
  IndexById meshIndices;
  HostVector<Primitive> boxes;
  /// By instance.
  std::unordered_map<uint32_t, std::vector<Affine>> motions{};
  bool scatters = false;
};

SceneLayout::SceneLayout(Device& device, SceneContents contents, ThreadPool& pool, const SceneLayout* previous)
    : device_(device),
      contents_(std::move(contents)),
      materialIndices_(indicesOf(contents_.materials)),
      materials_(device, contents_, pool) {
  Draft draft{BuildJob(pool), previous, indicesOf(contents_.meshes), {}};
  const InstanceList& instances = contents_.instances;
  instances_.items.reserve(instances.size());
  links_.reserve(instances.size());
  draft.boxes.reserve(instances.size());
  for (size_t index = 0; index < instances.size(); ++index)
    addInstance(draft, instances[index].first, instances[index].second);
  buildTopLevel(draft);
  layOutEffects(draft);
  layOutLights();
  listBlocks();
}

void SceneLayout::addInstance(Draft& draft, const std::string& id, const InstanceRecord& record) {
  const uint32_t meshIndex = indexOf(draft.meshIndices, record.mesh, "mesh");
  Geometry& mesh = *contents_.meshes.at(record.mesh);
  if (record.materials.size() < mesh.slotCount()) {
    throw std::runtime_error("'" + id + "' has fewer materials than its mesh has slots");
  }
  requireInRange(record.meshToWorld, mesh.tree().bounds(), id);

  const auto index = static_cast<uint32_t>(instances_.items.size());
  const auto firstSlot = static_cast<uint32_t>(slotMaterials_.items.size());
  instanceMeshes_.push_back(meshIndex);
  const bool moves = !record.motion.empty();
  const bool canBeBaked = mesh.kind() == GeometryKind::kMesh && !moves;
  const Affine meshToWorld = canBeBaked ? record.meshToWorld : withSomeThickness(record.meshToWorld);
  Instance& instance =
      instances_.items.emplace_back(Instance{meshToWorld, nullptr, firstSlot, 0, 0, 0, false, mesh.kind(), moves});
  for (uint32_t slot = 0; slot < mesh.slotCount(); ++slot)
    slotMaterials_.items.push_back(indexOf(materialIndices_, record.materials[slot], "material"));
  const std::optional<Placement> placement = place(meshToWorld);
  if (!placement || (!canBeBaked && placement->baked)) return;
  instance.crosstalk = placement->crosstalk();
  instance.mirrored = placement->mirrored;
  if (moves) instance.crosstalk = addMotion(draft.motions[index], record.motion, mesh.tree().bounds(), id);

  if (auto* cloud = dynamic_cast<DeviceCloud*>(&mesh)) {
    clouds_.emplace_back(index, cloud);
    hasLayers_ = true;
  } else if (mesh.kind() != GeometryKind::kMesh) {
    hasEffectShapes_ = true;
  }
  hasEffectShapes_ = hasEffectShapes_ || moves;
  const uint32_t cutoutSlots = noteMaterials(draft, record, mesh);
  const DeviceTree& tree = treeOf(draft, mesh, *placement);
  draft.boxes.push_back({placement->worldBounds(tree.bounds()), static_cast<uint32_t>(links_.size())});
  links_.push_back({{nullptr, index, cutoutSlots, nullptr, 0, 0, placement->worldToTree}, &tree});
  shapeCount_ += mesh.shapeCount();
}

uint32_t SceneLayout::noteMaterials(Draft& draft, const InstanceRecord& record, const Geometry& mesh) {
  const Instance& instance = instances_.items.back();
  const std::span<const uint32_t> slots = std::span(slotMaterials_.items).subspan(instance.firstSlot);
  uint32_t cutoutSlots = 0;
  float peakEmission = 0;
  for (uint32_t slot = 0; slot < slots.size(); ++slot) {
    const Material& material = materials_[slots[slot]];
    const bool isCutout = material.alphaMode != AlphaMode::kOpaque;
    const bool isGlass = material.layers.transmission > 0;
    if (isCutout || isGlass) cutoutSlots |= 1U << slot % 32;
    hasCutouts_ = hasCutouts_ || isCutout;
    hasGlass_ = hasGlass_ || isGlass;
    hasLayers_ = hasLayers_ || MaterialTables::isLayered(material);
    draft.scatters = draft.scatters || material.layers.scatters;
    peakEmission = std::max(peakEmission, largest(material.emission));
    if (material.layers.unlit) peakUnlit_ = std::max(peakUnlit_, largest(material.baseColor));
  }
  if (mesh.meshFile() == nullptr) {
    peakUnlit_ = std::max(peakUnlit_, peakEmission);
  } else if (peakEmission > 0) {
    emissive_.push_back({static_cast<uint32_t>(instances_.items.size() - 1),
                         mesh.meshFile(),
                         record.meshToWorld,
                         instance.mirrored,
                         {}});
    for (uint32_t slot = 0; slot < slots.size(); ++slot)
      emissive_.back().slots.push_back(glowOf(contents_.materials.at(record.materials[slot])));
  }
  if (mesh.kind() != GeometryKind::kVolume) return cutoutSlots;
  peakUnlit_ = std::max(peakUnlit_, contents_.materials.at(record.materials[0]).effects.glow);
  return 0;
}

void SceneLayout::layOutEffects(Draft& draft) {
  if (!hasEffectShapes_ && !draft.scatters) return;
  HostVector<uint32_t> firstMaterials;
  for (const Instance& instance : instances_.items) firstMaterials.push_back(slotMaterials_.items[instance.firstSlot]);
  HostVector<SceneEffects::Member> members;
  for (uint32_t link = 0; link < links_.size(); ++link) {
    const InstanceLink& node = links_[link].node;
    const Instance& instance = instances_.items[node.instance];
    members.push_back({node.instance, node.ownIndex, instance.kind, links_[link].tree->bounds(),
                       instance.moves ? draft.motions.at(node.instance) : std::span<const Affine>(),
                       draft.boxes[link].box, instance.crosstalk + 1});
  }
  effects_ = {device_, contents_.materials, firstMaterials, members, top_.items, draft.job};
}

const DeviceTree& SceneLayout::treeOf(Draft& draft, const Geometry& mesh, const Placement& placement) {
  if (!placement.baked) return mesh.tree();
  const BakedKey key{&mesh, bitCast<BakedKey::second_type>(*placement.baked)};
  std::shared_ptr<DeviceTree>& tree = bakedTrees_[key];
  if (!tree && draft.previous != nullptr && draft.previous->bakedTrees_.contains(key))
    tree = draft.previous->bakedTrees_.at(key);
  if (!tree) {
    const auto built = std::make_shared<const MeshTree>(buildMeshTree(*mesh.meshFile(), *placement.baked, draft.job));
    tree = std::make_shared<DeviceTree>(device_, *built, built);
  }
  return *tree;
}

bool SceneLayout::refitTopLevel(const SceneLayout& previous, std::span<const Primitive> boxes) {
  if (previous.links_.size() != links_.size()) return false;
  const std::optional<LinkRefit::Plan> refit = previous.topRefit_.plan(previous.top_.items, boxes);
  if (!refit) return false;
  // A smaller scene could pass for a good fit however its instances are ordered.
  const auto root = refit->boxes.find(0);
  if (root != refit->boxes.end() && root->second.halfArea() < 0.5F * previous.bounds_.halfArea()) return false;
  top_.items = previous.top_.items;
  topRefit_ = previous.topRefit_;
  topRefit_.apply(*refit, top_.items);
  topLevels_ = previous.topLevels_;
  return true;
}

void SceneLayout::buildTopLevel(Draft& draft) {
  if (links_.empty()) return;
  if (draft.previous == nullptr || !refitTopLevel(*draft.previous, draft.boxes)) {
    const WideTree tree = buildTreeOfLinks(draft.boxes, draft.job);
    top_.items.assign(tree.nodes.begin(), tree.nodes.end());
    topRefit_ = {tree, draft.boxes};
    topLevels_ = tree.levels;
  }
  for (uint32_t link = 0; link < links_.size(); ++link) links_[link].node.ownIndex = topRefit_.nodeOf(link);
  bounds_ = topRefit_.bounds();
}

Glow SceneLayout::glowOf(const MaterialRecord& record) const {
  const Material& material = record.material;
  const std::string& texture = record.textures[kEmissiveMap];
  // No UVs say which part of a projected image a triangle has, so all of them count as equally bright.
  return {material.layers.unlit ? Vec3{} : material.emission, material.doubleSided, material.maps[kEmissiveMap],
          texture.empty() || material.triplanar ? nullptr : &contents_.textures.at(texture)->file()};
}

void SceneLayout::layOutLights() {
  localLights_ = {device_, contents_.lights, emissive_};
  for (size_t mesh = 0; mesh < emissive_.size(); ++mesh) {
    Instance& instance = instances_.items[emissive_[mesh].instance];
    instance.firstEmitter = localLights_.runOf(mesh).first;
    instance.emitterCount = localLights_.runOf(mesh).count;
  }
  distantLights_ = {device_, contents_.environment, contents_.environmentMap, contents_.lights};
}

float SceneLayout::peakRadiance() const {
  const float size = links_.empty() ? 1.0F : greater(largest(bounds_.size()), 1e-10F);
  float peak = std::max({peakUnlit_, distantLights_.peakRadiance(), localLights_.peakRadiance(kNearestToLamp * size)});
  for (const EmissiveMesh& mesh : emissive_) {
    for (const Glow& glow : mesh.slots) peak = std::max(peak, largest(glow.radiance));
  }
  return peak;
}

}  // namespace tessera
