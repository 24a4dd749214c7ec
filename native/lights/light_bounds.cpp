#include "lights/light_bounds.h"

#include <algorithm>
#include <array>

namespace tessera {
namespace {

constexpr uint32_t kLightBins = 8;
/// From this depth on, splits are even, so no walk is long.
constexpr uint32_t kMostUnevenLevels = 24;

/// Power x extent x the solid angle that is lit (Conty and Kulla 2018).
double costOf(const LightBounds& bounds) {
  if (bounds.power == 0) return 0;
  const Vec3 size = bounds.box.size();
  return bounds.power * dot(size, size) * (1.0F - cosf(lesser(bounds.spread + kPi / 3, kPi)));
}

/// Sorts the leaves into two sides, and returns the size of the first.
size_t splitLights(std::span<LightBounds> leaves, bool evenly) {
  Box centres;
  for (const LightBounds& leaf : leaves) centres.grow(leaf.box.centre());
  const auto binOf = [&](const LightBounds& leaf, uint32_t axis) {
    const float place = (leaf.box.centre()[axis] - centres.low[axis]) / centres.size()[axis];
    return lesser(static_cast<uint32_t>(place * kLightBins), kLightBins - 1);
  };
  double leastCost = HUGE_VAL;
  std::pair<uint32_t, uint32_t> best{kNone, 0};
  for (uint32_t axis = 0; axis < 3 && !evenly && leaves.size() > 2; ++axis) {
    if (!(centres.size()[axis] > 0.3F * largest(centres.size()))) continue;
    std::array<LightBounds, kLightBins> bins;
    for (const LightBounds& leaf : leaves) bins[binOf(leaf, axis)].grow(leaf);
    std::array<LightBounds, kLightBins> above = bins;
    for (uint32_t bin = kLightBins - 1; bin > 1; --bin) above[bin - 1].grow(above[bin]);
    LightBounds below;
    for (uint32_t bin = 1; bin < kLightBins; ++bin) {
      below.grow(bins[bin - 1]);
      const double cost = costOf(below) + costOf(above[bin]);
      if (cost < leastCost) best = {axis, bin};
      leastCost = std::min(leastCost, cost);
    }
  }
  if (best.first == kNone) return leaves.size() / 2;
  return std::partition(leaves.begin(), leaves.end(),
                        [&](const LightBounds& leaf) { return binOf(leaf, best.first) < best.second; }) -
         leaves.begin();
}

LightBounds appendSubtree(std::span<LightBounds> leaves, uint32_t depth, double totalPower,
                          HostVector<LightNode>& nodes) {
  const size_t index = nodes.size();
  nodes.emplace_back();
  LightBounds bounds = leaves[0];
  if (leaves.size() > 1) {
    const size_t half = splitLights(leaves, depth >= kMostUnevenLevels);
    bounds = appendSubtree(leaves.first(half), depth + 1, totalPower, nodes);
    const LightBounds right = appendSubtree(leaves.subspan(half), depth + 1, totalPower, nodes);
    bounds.grow(right);
    bounds.contents = (bounds.contents | right.contents) & LightNode::kCanBeMet;
  }
  nodes[index] = {.centre = bounds.box.centre(),
                  .radius = 0.5001F * toPolar(bounds.box.size(), {}).length,
                  .axis = bounds.axis,
                  .spread = cosf(bounds.spread),
                  .reach = greater(cosf(bounds.reach), 0.0F),
                  .power = static_cast<float>(std::max(bounds.power / totalPower, 1e-20)),
                  .next = static_cast<uint32_t>(nodes.size()),
                  .contents = bounds.contents};
  return bounds;
}

}  // namespace

void LightBounds::grow(const LightBounds& other) {
  if (other.power == 0) return;
  if (power == 0) {
    *this = other;
    return;
  }
  box.grow(other.box);
  power += other.power;
  reach = greater(reach, other.reach);
  if (spread >= kPi) return;
  const float cosine = dot(axis, other.axis);
  const Polar sideways = toPolar(other.axis - axis * cosine, Frame::around(axis).x);
  const float apart = atan2f(sideways.length, cosine);
  if (apart + other.spread <= spread) return;
  // The narrowest cone that holds both.
  const float from = lesser(-spread, apart - other.spread);
  const float to = apart + other.spread;
  axis = normalize(axis * cosf(0.5F * (from + to)) + sideways.direction * sinf(0.5F * (from + to)));
  spread = sideways.length < 1e-4F && cosine < 0 ? kPi : lesser(0.5F * (to - from), kPi);
}

HostVector<LightNode> buildLightTree(HostVector<LightBounds> leaves) {
  double totalPower = 0;
  for (const LightBounds& leaf : leaves) totalPower += leaf.power;
  HostVector<LightNode> nodes;
  nodes.reserve(2 * leaves.size());
  if (!leaves.empty()) appendSubtree(leaves, 0, totalPower, nodes);
  return nodes;
}

}  // namespace tessera
