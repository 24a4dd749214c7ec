#include "scene/scene_effects.h"

#include "bvh/box_tree.h"
#include "kernel/motion/shutter.h"

namespace tessera {
namespace {

/// As kernels can take it.
MaterialEffects effectsFor(const MaterialRecord& record) {
  MaterialEffects effects = record.effects;
  // No channel's steps may be so short that the others' are lost in them.
  Vec3& radius = effects.subsurfaceRadius;
  radius = greater(radius, splat(greater(largest(radius) / 1024, 1e-12F)));
  if (record.material.layers.hasMedium() && effects.subsurface > 0)
    radius = radius / greater(effects.subsurface, 1e-6F);
  return effects;
}

/// A moving instance's boxes at the top level's keys, which may not be its own.
class Sweep {
 public:
  Sweep(const SceneEffects::Member& member, uint32_t keyCount) : member_(member), keyCount_(keyCount) {
    const Vec3 reach = member.treeBounds.reach();
    std::array<Affine, kMostMotionKeys> taken{};
    for (uint32_t key = 0; key < keyCount; ++key) taken[key] = transformAt(key);
    // Both ways run straight between their keys, so they are furthest apart at one of the instance's own.
    for (size_t key = 0; key < member.motion.size(); ++key) {
      const Affine& own = member.motion[key];
      const Affine near = KeyPair::at(timeOf(key, member.motion.size()), keyCount).between(taken.data());
      const Affine gap{own.x + near.x * -1, own.y + near.y * -1, own.z + near.z * -1};
      const float rounding = largest(own.magnitude(reach)) * kBoxPadding * (1 + member.condition);
      margin_ = std::max(margin_, largest(gap.magnitude(reach)) + rounding);
    }
  }

  Box boxAt(uint32_t key) const { return transformedBox(transformAt(key), member_.treeBounds).padded(margin_); }

 private:
  static float timeOf(size_t key, size_t count) { return static_cast<float>(key) / static_cast<float>(count - 1); }

  Affine transformAt(uint32_t key) const {
    return KeyPair::at(timeOf(key, keyCount_), static_cast<uint32_t>(member_.motion.size()))
        .between(member_.motion.data());
  }

  const SceneEffects::Member& member_;
  uint32_t keyCount_;
  float margin_ = 0;
};

}  // namespace

SceneEffects::SceneEffects(Device& device, const MaterialsById& materials, std::span<const uint32_t> firstMaterials,
                           std::span<const Member> members, std::span<const WideNode> top, BuildJob& job) {
  for (const auto& [id, record] : materials) materials_.items.push_back(effectsFor(record));
  instances_.items.resize(firstMaterials.size());
  for (const Member& member : members) {
    const auto keyCount = static_cast<uint32_t>(member.motion.size());
    instances_.items[member.instance] = {static_cast<uint32_t>(keys_.items.size()), keyCount, member.linkNode,
                                         firstMaterials[member.instance], member.kind};
    keys_.items.insert(keys_.items.end(), member.motion.begin(), member.motion.end());
    topKeys_ = std::max(topKeys_, keyCount);
    timed_ = timed_ || keyCount > 0 || member.kind == GeometryKind::kDeformingMesh;
  }
  instances_.seal(device, MemoryUse::kGeometry);
  keys_.seal(device, MemoryUse::kGeometry);
  materials_.seal(device, MemoryUse::kTextures);
  if (topMoves()) fitTop(device, members, top, job);
}

void SceneEffects::fitTop(Device& device, std::span<const Member> members, std::span<const WideNode> top,
                          BuildJob& job) {
  HostVector<Box> stillBoxes(top.size());
  HostVector<std::optional<Sweep>> sweeps(top.size());
  job.pool.forEach(members.size(), 1024, [&](size_t index) {
    const Member& member = members[index];
    stillBoxes[member.linkNode] = member.box;
    if (!member.motion.empty()) sweeps[member.linkNode].emplace(member, topKeys_);
  });
  const auto boxOf = [&](uint32_t key, uint32_t node) {
    const std::optional<Sweep>& sweep = sweeps[node];
    return sweep ? sweep->boxAt(key) : stillBoxes[node];
  };
  const auto boxes = std::make_shared<const UnfilledVector<WideBoxes>>(fitKeyedBoxes(top, topKeys_, boxOf, job));
  topBoxes_ = blockFrom<WideBoxes>(device, MemoryUse::kAccelerationStructure, Tier::kNodes, *boxes, boxes);
  topBoxes_.noteReads(1);
}

void SceneEffects::replaceMaterial(Device& device, uint32_t index, const MaterialRecord& record) {
  if (!present()) return;
  materials_.items[index] = effectsFor(record);
  materials_.write(device, {&index, 1});
}

void SceneEffects::listBlocks(Blocks& list) {
  for (MovableBlock* block : {&instances_.block, &keys_.block, &materials_.block, &topBoxes_}) {
    if (block->bytes() > 0) list.push_back(block);
  }
}

EffectTables SceneEffects::bind(Device& device) const {
  if (!present()) return {};
  instances_.write(device);
  keys_.write(device);
  materials_.write(device);
  return {instances_.data(), keys_.data(), materials_.data(), {topBoxes_.data<WideBoxes>(), topKeys_}, timed_};
}

}  // namespace tessera
