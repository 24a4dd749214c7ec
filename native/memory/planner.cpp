#include "memory/planner.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace tessera {
namespace {

/// Counts of reads are noisy and a move costs time, so a claim gives way only to one that is read this much more.
constexpr double kResidentAdvantage = 2;

}  // namespace

std::vector<bool> planMemory(std::span<const Claim> claims, size_t roomBytes) {
  size_t allBytes = 0;
  size_t essentialBytes = 0;
  std::vector<bool> granted;
  for (const Claim& claim : claims) {
    granted.push_back(!claim.barred);
    allBytes += claim.bytes;
    if (claim.kind != ClaimKind::kSpareScratch && claim.tier != Tier::kLeaving) essentialBytes += claim.bytes;
  }
  if (allBytes <= roomBytes) return granted;

  const auto rankOf = [&, spareYields = essentialBytes <= roomBytes](size_t index) {
    const Claim& claim = claims[index];
    const double density = claim.reads / static_cast<double>(std::max<size_t>(claim.bytes, 1));
    return std::tuple(claim.tier, spareYields && claim.kind == ClaimKind::kSpareScratch,
                      -density * (claim.resident ? kResidentAdvantage : 1), !claim.resident, claim.bytes, index);
  };
  std::vector<size_t> order(claims.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return rankOf(a) < rankOf(b); });
  for (const size_t index : order) {
    granted[index] = granted[index] && claims[index].bytes <= roomBytes;
    if (granted[index]) roomBytes -= claims[index].bytes;
  }
  return granted;
}

}  // namespace tessera
