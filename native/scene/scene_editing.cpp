// The part of SceneLayout that takes small edits in place.
#include <algorithm>

#include "scene/scene_layout.h"

namespace tessera {

struct SceneLayout::Move {
  uint32_t instance, link;
  Affine meshToWorld;
  Placement placement;
};

std::optional<SceneLayout::Move> SceneLayout::moveOf(const std::string& id, const InstanceRecord& record) const {
  const std::optional<uint32_t> index = contents_.instances.indexOf(id);
  if (!index) return std::nullopt;
  const InstanceRecord& old = contents_.instances[*index].second;
  if (old.mesh != record.mesh || old.materials != record.materials || !record.motion.empty() || effects_.topMoves())
    return std::nullopt;
  const Geometry& mesh = *contents_.meshes.at(old.mesh);
  requireInRange(record.meshToWorld, mesh.tree().bounds(), id);
  const std::optional<Placement> placement = place(record.meshToWorld);
  const auto link =
      std::partition_point(links_.begin(), links_.end(), [&](const Link& one) { return one.node.instance < *index; });
  const bool usedMeshTree = link != links_.end() && link->node.instance == *index && link->tree == &mesh.tree();
  if (!usedMeshTree || !placement || placement->baked) return std::nullopt;
  return Move{*index, static_cast<uint32_t>(link - links_.begin()), record.meshToWorld, *placement};
}

std::optional<std::vector<EmissiveMesh>> SceneLayout::emissiveAfter(const MaterialsById& materials,
                                                                    std::span<const Move> moves) const {
  std::optional<std::vector<EmissiveMesh>> after;
  const auto changed = [&](size_t mesh) -> EmissiveMesh& { return (after ? *after : after.emplace(emissive_))[mesh]; };
  for (const Move& move : moves) {
    const auto found = std::partition_point(emissive_.begin(), emissive_.end(),
                                            [&](const EmissiveMesh& mesh) { return mesh.instance < move.instance; });
    if (found == emissive_.end() || found->instance != move.instance) continue;
    EmissiveMesh& mesh = changed(found - emissive_.begin());
    mesh.meshToWorld = move.meshToWorld;
    mesh.mirrored = move.placement.mirrored;
  }
  for (const auto& [id, record] : materials) {
    if (!(largest(record.material.emission) > 0)) continue;
    const uint32_t material = materialIndices_.at(id);
    for (size_t mesh = 0; mesh < emissive_.size(); ++mesh) {
      const uint32_t* slots = &slotMaterials_.items[instances_.items[emissive_[mesh].instance].firstSlot];
      for (size_t slot = 0; slot < emissive_[mesh].slots.size(); ++slot) {
        if (slots[slot] == material) changed(mesh).slots[slot] = glowOf(record);
      }
    }
  }
  return after;
}

bool SceneLayout::editInPlace(const MaterialsById& materials, const InstancesById& instances) {
  for (const auto& [id, record] : materials) {
    const auto old = contents_.materials.find(id);
    if (old == contents_.materials.end() || !MaterialTables::canReplace(old->second, record)) return false;
    // The glow of what is no mesh counts towards the peak radiance, which only a new layout finds.
    if ((!clouds_.empty() || hasEffectShapes_) &&
        largest(record.material.emission) != largest(old->second.material.emission))
      return false;
  }
  HostVector<Move> moves;
  HostVector<Primitive> boxes;
  for (const auto& [id, record] : instances) {
    const std::optional<Move> move = moveOf(id, record);
    if (!move) return false;
    moves.push_back(*move);
    boxes.push_back({move->placement.worldBounds(links_[move->link].tree->bounds()), move->link});
  }
  const std::optional<LinkRefit::Plan> refit = topRefit_.plan(top_.items, boxes);
  if (!refit) return false;
  std::optional<std::vector<EmissiveMesh>> emissive = emissiveAfter(materials, moves);
  if (emissive) {
    const LocalLights lights(device_, contents_.lights, *emissive);
    if (!localLights_.canBecome(lights)) return false;
    localLights_.become(lights);
    emissive_ = std::move(*emissive);
    view_.lights.tree = localLights_.view();
  }

  contents_.instances.change(instances, {});
  if (!moves.empty()) applyMoves(moves, *refit);
  for (const auto& [id, record] : materials) {
    contents_.materials.at(id) = record;
    materials_.replace(device_, materialIndices_.at(id), record);
    effects_.replaceMaterial(device_, materialIndices_.at(id), record);
  }
  return true;
}

void SceneLayout::applyMoves(std::span<const Move> moves, const LinkRefit::Plan& refit) {
  topRefit_.apply(refit, top_.items);
  std::vector<uint32_t> instances;
  std::vector<uint32_t> nodes;
  for (const auto& [node, box] : refit.boxes) {
    if (top_.items[node].boxes.occupied != 0) nodes.push_back(node);
  }
  for (const Move& move : moves) {
    Instance& instance = instances_.items[move.instance];
    instance.meshToWorld = move.meshToWorld;
    instance.crosstalk = move.placement.crosstalk();
    instance.mirrored = move.placement.mirrored;
    InstanceLink& link = links_[move.link].node;
    link.worldToMesh = move.placement.worldToTree;
    top_.items[link.ownIndex].boxes = bitCast<WideBoxes>(link);
    instances.push_back(move.instance);
    nodes.push_back(link.ownIndex);
  }
  instances_.write(device_, instances);
  top_.write(device_, nodes);
  if (links_.size() == 1) view_.top.onlyLink = links_[0].node;
  bounds_ = topRefit_.bounds();
}

}  // namespace tessera
