#include "render/workspace_claims.h"

#include <algorithm>

#include "render/plan_cost.h"

namespace tessera {
namespace {

constexpr size_t kSlices = 16;

}  // namespace

std::vector<Claim> claimsOf(const Workspace& workspace, uint32_t preferredPaths) {
  const size_t least = workspace.leastUnits;
  const size_t slice = std::max(least, preferredPaths / kSlices / least * least);
  std::vector<Claim> claims{{least * workspace.unitBytes, Tier::kRequired, ClaimKind::kScratch}};
  for (size_t units = least; units + least <= workspace.mostUnits;) {
    const size_t more =
        std::min({units, units < slice ? slice - units : slice, (workspace.mostUnits - units) / least * least});
    const double idle = kIdleShare * preferredPaths;
    const double gain = idle / static_cast<double>(units) - idle / static_cast<double>(units + more);
    claims.push_back({.bytes = more * workspace.unitBytes,
                      .tier = units < slice ? workspace.tier : Tier::kTextures,
                      .kind = units < preferredPaths / 4 ? ClaimKind::kScratch : ClaimKind::kSpareScratch,
                      .reads = gain / kRoundsPerHostRead,
                      .resident = units < workspace.units});
    units += more;
  }
  return claims;
}

}  // namespace tessera
