#include "render/plan_cost.h"

namespace tessera {
namespace {

/// For each round of a path, with its shadow ray. A triangle takes two reads; a compact one takes one of its tag, and
/// four of the mesh.
constexpr double kNodeReads = 75, kTrianglesTested = 9, kShadingReads = 7;

double hostShareOf(const Arrangement& plan, Tier tier) {
  size_t allBytes = 1;
  size_t hostBytes = 0;
  for (const auto& [block, place, bytes, itsTier] : plan.places) {
    if (itsTier != tier) continue;
    allBytes += bytes;
    hostBytes += place == Place::kHost ? bytes : 0;
  }
  return static_cast<double>(hostBytes) / static_cast<double>(allBytes);
}

}  // namespace

double costOf(const Arrangement& plan, uint32_t wantedPaths) {
  double hostReads = hostShareOf(plan, Tier::kNodes) * kNodeReads +
                     hostShareOf(plan, Tier::kShapes) * kTrianglesTested * (plan.compact ? 1 : 2) +
                     hostShareOf(plan, Tier::kAttributes) * (kShadingReads + (plan.compact ? 4 * kTrianglesTested : 0));
  for (const auto& [block, place, bytes, tier] : plan.places) {
    if (place == Place::kHost && tier == Tier::kTextures) hostReads += block->reads();
  }
  return (plan.compact ? kCompactCost : 1) + kIdleShare * wantedPaths / plan.poolPaths + hostReads * kRoundsPerHostRead;
}

}  // namespace tessera
