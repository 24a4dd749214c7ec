#include "render/workspace_claims.h"

#include <algorithm>

namespace tessera {
namespace {

constexpr size_t kSlices = 16;
/// A round's kernels start and end on a part-idle device. That costs as much as this share of the preferred paths.
constexpr double kIdleShare = 0.1;
/// A read from the host costs as much as so many paths' rounds.
constexpr double kRoundsPerHostRead = 7;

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
