// Picks one of many lights by how much it is likely to give. Every walk is a loop with no stack.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/lights/lamps.h"
#include "kernel/motion/shutter.h"

namespace tessera {

/// A point that wants light.
struct Receiver {
  Vec3 position;
  /// Zero if light from any side will do.
  Vec3 normal;
  /// On cosines. It covers the error of a packed normal.
  float slack = 0.03F;
  float time = kTimeless;

  HOST_DEVICE bool isOneSided() const { return dot(normal, normal) > 0.0F; }
};

/// An angle from 0 to pi.
struct Angle {
  float cosine, sine;

  HOST_DEVICE static Angle of(float cosine) { return {cosine, otherLeg(cosine)}; }

  /// No less than zero.
  HOST_DEVICE Angle minus(Angle other) const {
    if (cosine >= other.cosine) return {1.0F, 0.0F};
    return {fmaf(cosine, other.cosine, sine * other.sine), fmaf(sine, other.cosine, -cosine * other.sine)};
  }
};

/// About the irradiance from a node's lights, over the tree's power. It is zero only if none of them can give any.
HOST_DEVICE_LARGE float importanceOf(const LightNode& node, const Receiver& receiver) {
  const Vec3 offset = node.centre - receiver.position;
  const float squaredDistance = greater(dot(offset, offset), 1e-30F);
  const float squaredRadius = squared(node.radius);
  // Among the lights, the nearest are nearer than the centre is.
  if (squaredDistance <= squaredRadius) return node.power / mix(squaredDistance, squaredRadius, 0.25F);
  const float inverseDistance = 1.0F / sqrtf(squaredDistance);
  const Vec3 direction = offset * inverseDistance;
  const float sine = node.radius * inverseDistance;
  const Angle size{otherLeg(sine), sine};
  const float leaving = Angle::of(-dot(direction, node.axis)).minus(Angle::of(node.spread)).minus(size).cosine;
  if (leaving <= node.reach) return 0.0F;
  const float arriving =
      receiver.isOneSided() ? Angle::of(dot(direction, receiver.normal)).minus(size).cosine + receiver.slack : 1.0F;
  return node.power * leaving * greater(arriving, 0.0F) / squaredDistance;
}

/// The two children of a node.
struct Fork {
  uint32_t right;
  float leftImportance, rightImportance;

  HOST_DEVICE static Fork at(const LightTree& tree, uint32_t node, const Receiver& receiver) {
    const LightNode left = loadConstant(tree.nodes + node + 1);
    return {left.next, importanceOf(left, receiver), importanceOf(loadConstant(tree.nodes + left.next), receiver)};
  }

  HOST_DEVICE float total() const { return leftImportance + rightImportance; }
};

/// About the luminance of the irradiance from all the tree's lights.
HOST_DEVICE float estimateOf(const LightTree& tree, const Receiver& receiver) {
  if (tree.isEmpty()) return 0.0F;
  return tree.power * (tree.nodeCount == 1 ? importanceOf(*tree.nodes, receiver) : Fork::at(tree, 0, receiver).total());
}

/// A random number that many choices are made with.
struct Chooser {
  float u;
  /// Of all the choices so far.
  float chance;
  /// Gives new bits when those of `u` run low.
  uint32_t spare;
  float chanceAtRefill = 1.0F;

  HOST_DEVICE void took(float share) {
    chance *= share;
    if (chance >= chanceAtRefill * 0x1p-10F) return;
    spare = hash(spare, 0);
    u = toUnitFloat(spare);
    chanceAtRefill = chance;
  }

  HOST_DEVICE bool choose(float share) {
    const bool chosen = tessera::choose(u, share);
    took(chosen ? share : 1.0F - share);
    return chosen;
  }

  /// `u` has fallen between these two running shares.
  HOST_DEVICE void fellIn(float start, float end) {
    u = clamp((u - start) / (end - start), 0.0F, kUnderOne);
    took(end - start);
  }
};

/// A leaf, or kNone if no light can give any.
HOST_DEVICE uint32_t pickLeaf(const LightTree& tree, const Receiver& receiver, Chooser& chooser) {
  uint32_t node = 0;
  for (uint32_t end = tree.nodeCount; end - node > 1;) {
    const Fork fork = Fork::at(tree, node, receiver);
    if (!(fork.total() > 0.0F)) return kNone;
    if (chooser.choose(fork.rightImportance > 0.0F ? fork.leftImportance / fork.total() : 1.0F)) {
      end = fork.right;
      ++node;
    } else {
      node = fork.right;
    }
  }
  return node;
}

/// The chance that `pickLeaf` gives this one.
HOST_DEVICE_LARGE float chanceOfLeaf(const LightTree& tree, const Receiver& receiver, uint32_t leaf) {
  float chance = 1.0F;
  for (uint32_t node = 0; node != leaf;) {
    const Fork fork = Fork::at(tree, node, receiver);
    if (!(fork.total() > 0.0F)) return 0.0F;
    chance *= (leaf < fork.right ? fork.leftImportance : fork.rightImportance) / fork.total();
    node = leaf < fork.right ? node + 1 : fork.right;
  }
  return chance;
}

/// Calls `visit` with each lamp whose bounds a ray crosses.
template <typename Visit>
HOST_DEVICE void forEachLampAlong(const LightTree& tree, const Segment& ray, Visit visit) {
  // Keeps a launch bounded among thousands of lamps that overlap.
  constexpr uint32_t kMostSteps = 512;
  for (uint32_t index = 0, step = 0; index < tree.nodeCount && step < kMostSteps; ++step) {
    const LightNode node = loadConstant(tree.nodes + index);
    const Vec3 offset = node.centre - ray.origin;
    const Vec3 gap = offset - ray.direction * clamp(dot(offset, ray.direction), ray.start, ray.end);
    const bool crossed = (node.contents & LightNode::kCanBeMet) != 0 && dot(gap, gap) <= squared(node.radius);
    if (crossed && (node.contents & LightNode::kLamp) != 0) visit(tree.lamps[node.item()]);
    index = crossed ? index + 1 : node.next;
  }
}

}  // namespace tessera
