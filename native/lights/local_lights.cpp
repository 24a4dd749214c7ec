#include "lights/local_lights.h"

#include <algorithm>

#include "kernel/lights/lamps.h"

namespace tessera {

struct LocalLights::Draft {
  HostVector<LightBounds> leaves;
  HostVector<Lamp> lamps;
  HostVector<Emitter> emitters;
  /// Of the emitters in the last leaf, while it is still open.
  std::vector<double> runningPower;

  void closeLeaf() {
    Emitter* run = emitters.data() + (emitters.size() - runningPower.size());
    for (const double power : runningPower) run++->shareEnd = static_cast<float>(power / runningPower.back());
    runningPower.clear();
  }
};

LocalLights::LocalLights(Device& device, std::span<const Light> lights, std::span<const EmissiveMesh> meshes) {
  Draft draft;
  for (const Light& light : lights) addLamp(draft, light);
  addEmitters(draft, meshes);
  double power = 0;
  for (const LightBounds& leaf : draft.leaves) power += leaf.power;
  HostVector<LightNode> nodes = buildLightTree(std::move(draft.leaves));
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    const LightNode& node = nodes[index];
    if (node.next != index + 1) continue;
    if ((node.contents & LightNode::kLamp) != 0) {
      draft.lamps[node.item()].leaf = index;
      continue;
    }
    const size_t end = std::min<size_t>(node.item() + tree_.emittersPerLeaf, draft.emitters.size());
    for (size_t emitter = node.item(); emitter < end; ++emitter) draft.emitters[emitter].leaf = index;
  }
  tree_.nodeCount = static_cast<uint32_t>(nodes.size());
  tree_.emitterCount = static_cast<uint32_t>(draft.emitters.size());
  tree_.power = static_cast<float>(std::clamp(power, 1e-30, 1e37));
  nodes_ = blockFrom(device, MemoryUse::kAccelerationStructure, Tier::kAttributes, std::move(nodes));
  lamps_ = blockFrom(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(draft.lamps));
  emitters_ = blockFrom(device, MemoryUse::kGeometry, Tier::kAttributes, std::move(draft.emitters));
  nodes_.noteReads(2 * std::log2(1 + tree_.nodeCount));
  lamps_.noteReads(1);
  emitters_.noteReads(1);
}

void LocalLights::addLamp(Draft& draft, const Light& light) {
  if (light.kind == Light::Kind::kDirectional) return;
  const Vec3 direction = toPolar(light.direction, {0, 0, -1}).direction;
  Lamp lamp{light.position, light.radius, light.color, direction, 0, 1, {}, {}, LampShape::kBall, 0};
  LightBounds bounds{.box = {}, .axis = direction, .spread = kPi, .reach = kPi / 2, .power = luminance(light.color)};
  Vec3 extent = splat(light.radius / sqrtf(3.0F));
  const bool isFlat = light.kind == Light::Kind::kRectangle || light.kind == Light::Kind::kDisc;
  if (light.kind == Light::Kind::kSpot) {
    const float outer = clamp(light.outerAngle, 0.0F, kPi / 2);
    // As KHR_lights_punctual gives the ramp.
    lamp.rampScale = 1.0F / greater(cosf(light.innerAngle) - cosf(outer), 0.001F);
    lamp.rampOffset = -cosf(outer) * lamp.rampScale;
    bounds.spread = 0;
    bounds.reach = outer;
  } else if (isFlat) {
    const Vec3 across = toPolar(cross(direction, light.up), Frame::around(direction).x).direction;
    lamp.shape = light.kind == Light::Kind::kDisc ? LampShape::kDisc : LampShape::kRectangle;
    lamp.halfWidth = across * (0.5F * light.width);
    lamp.halfHeight = normalize(cross(across, direction)) * (0.5F * light.height);
    extent = absolute(lamp.halfWidth) + absolute(lamp.halfHeight);
    bounds.spread = 0;
    bounds.power *= areaOf(lamp);
  }
  if (!(bounds.power > 0 && std::isfinite(bounds.power))) return;
  float& peak = isFlat ? peakFlat_ : peakIntensity_;
  peak = std::max(peak, largest(light.color));
  const bool canBeMet = largest(extent) > 0;
  tree_.canBeMet = tree_.canBeMet || canBeMet;
  // Nodes are tested as the balls round their boxes.
  bounds.box = {light.position - extent, light.position + extent};
  if (!isFlat) bounds.box = bounds.box.padded(light.radius - extent.x);
  bounds.contents =
      LightNode::kLamp | (canBeMet ? LightNode::kCanBeMet : 0) | static_cast<uint32_t>(draft.lamps.size());
  draft.lamps.push_back(lamp);
  draft.leaves.push_back(bounds);
}

void LocalLights::addEmitters(Draft& draft, std::span<const EmissiveMesh> meshes) {
  size_t count = 0;
  size_t taken = 0;
  for (; taken < meshes.size() && count < kMaxEmitters; ++taken) {
    for (uint32_t triangle = 0; triangle < meshes[taken].file->triangleCount(); ++triangle)
      count += meshes[taken].emits(triangle) ? 1 : 0;
  }
  tree_.emittersPerLeaf = static_cast<uint32_t>(1 + count / kMostEmitterLeaves);
  for (const EmissiveMesh& mesh : meshes.first(taken)) {
    const auto first = static_cast<uint32_t>(draft.emitters.size());
    for (uint32_t triangle = 0; triangle < mesh.file->triangleCount(); ++triangle) {
      LightBounds bounds = mesh.emits(triangle) ? mesh.boundsOf(triangle) : LightBounds{};
      if (!(bounds.power > 0 && std::isfinite(bounds.power))) continue;
      bounds.contents = static_cast<uint32_t>(draft.emitters.size());
      if (draft.runningPower.empty()) draft.leaves.emplace_back();
      draft.leaves.back().grow(bounds);
      draft.emitters.push_back({mesh.instance, triangle, 0, 1});
      draft.runningPower.push_back(draft.leaves.back().power);
      if (draft.runningPower.size() == tree_.emittersPerLeaf) draft.closeLeaf();
    }
    runs_.push_back({first, static_cast<uint32_t>(draft.emitters.size()) - first});
  }
  runs_.resize(meshes.size());
  draft.closeLeaf();
}

bool LocalLights::canBecome(const LocalLights& next) const {
  return runs_ == next.runs_ && nodes_.bytes() == next.nodes_.bytes() && lamps_.bytes() == next.lamps_.bytes();
}

void LocalLights::become(const LocalLights& next) {
  nodes_.refillFrom(next.nodes_);
  lamps_.refillFrom(next.lamps_);
  emitters_.refillFrom(next.emitters_);
  tree_ = next.tree_;
  peakFlat_ = next.peakFlat_;
  peakIntensity_ = next.peakIntensity_;
}

void LocalLights::listBlocks(Blocks& list) { list.insert(list.end(), {&nodes_, &lamps_, &emitters_}); }

LightTree LocalLights::view() const {
  LightTree tree = tree_;
  tree.nodes = nodes_.data<LightNode>();
  tree.lamps = lamps_.data<Lamp>();
  tree.emitters = emitters_.data<Emitter>();
  return tree;
}

}  // namespace tessera
