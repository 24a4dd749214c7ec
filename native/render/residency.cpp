#include "render/residency.h"

#include <algorithm>

#include "render/plan_cost.h"
#include "render/workspace_claims.h"

namespace tessera {
namespace {

using Limit = OutOfDeviceMemory::Limit;

/// For the last page of the pool, of the window, and of the small blocks.
constexpr size_t kSparePages = 3;
constexpr size_t kSmallBlockUnit = 512;
/// Until there is a view, a refusal's figure allows for the widest, and for page tables.
constexpr size_t kAllowanceBytes = size_t{8} << 20;
constexpr size_t kMostHeadroomBytes = size_t{256} << 20;

/// A change of layout takes time, so it must gain this much.
constexpr double kPresentLayoutAdvantage = 1.05;

size_t footprintOf(size_t bytes, size_t pageBytes) {
  return roundUp(bytes, bytes > pageBytes / 2 ? pageBytes : std::min(pageBytes, kSmallBlockUnit));
}

/// Leaves some of the memory that is short to the desktop.
size_t lessHeadroom(size_t bytes) { return bytes - std::min(bytes / 16, kMostHeadroomBytes); }

/// Of the blocks on the host, only the most read for their size may come back this time.
void limitPromotions(const Blocks& blocks, std::span<Claim> claims, size_t mostBytes) {
  std::vector<size_t> waiting;
  for (size_t index = 0; index < blocks.size(); ++index) {
    if (blocks[index]->isIn(Place::kHost) && blocks[index]->tier() == Tier::kTextures) waiting.push_back(index);
  }
  const auto densityOf = [&](size_t index) { return claims[index].reads / static_cast<double>(claims[index].bytes); };
  std::stable_sort(waiting.begin(), waiting.end(), [&](size_t a, size_t b) { return densityOf(a) > densityOf(b); });
  size_t bytes = 0;
  for (const size_t index : waiting) {
    claims[index].barred = bytes >= mostBytes;
    bytes += claims[index].bytes;
  }
}

size_t plannedBytes(const MovableBlock& block, bool leaving, bool compact) {
  return leaving ? block.bytes() : block.bytesIf(compact);
}

/// A block that is leaving may stay on the device, but does not move there.
Claim claimOf(const MovableBlock& block, const Demand& demand, bool leaving, bool compact, size_t pageBytes) {
  const bool resident = block.isIn(Place::kDevice);
  return {.bytes = footprintOf(plannedBytes(block, leaving, compact), pageBytes),
          .tier = leaving ? Tier::kLeaving : block.tier(),
          .kind = &block == demand.spare ? ClaimKind::kSpareScratch : ClaimKind::kData,
          .reads = block.reads(),
          .resident = resident,
          .barred = leaving && !resident};
}

}  // namespace

Arrangement Residency::plan(const Demand& demand) const {
  Arrangement plan = planLayout(demand, compact_);
  const double cost = costOf(plan, demand.mostPaths);
  // The plain layout is best wherever it costs no more than the compact one must.
  if (!demand.holdsLayout && (compact_ || cost > kCompactCost)) {
    Arrangement other = planLayout(demand, !compact_);
    if (costOf(other, demand.mostPaths) * kPresentLayoutAdvantage < cost) plan = std::move(other);
  }
  requireHostRoom(plan);
  return plan;
}

Arrangement Residency::planLayout(const Demand& demand, bool compact) const {
  Arrangement plan = planWith(demand, compact, false);
  const bool windowed =
      std::any_of(plan.places.begin(), plan.places.end(), [this](const Arrangement::Placing& placing) {
        return placing.block == &film_.storage().sums && placing.place == Place::kHost;
      });
  return windowed ? planWith(demand, compact, true) : plan;
}

Arrangement Residency::planWith(const Demand& demand, bool compact, bool windowed) const {
  const DeviceInfo& info = device_.info();
  Blocks blocks = demand.blocks;
  std::copy_if(demand.leaving.begin(), demand.leaving.end(), std::back_inserter(blocks),
               [](const MovableBlock* block) { return !block->isRenewable(); });
  std::vector<Claim> claims;
  size_t dataBytes = 0;
  for (const MovableBlock* block : blocks) {
    const bool leaving = claims.size() >= demand.blocks.size();
    dataBytes += block->bytesIf(false);
    Claim& claim = claims.emplace_back(claimOf(*block, demand, leaving, compact, info.pageBytes));
    if (windowed && block == &film_.storage().sums) claim.barred = true;
  }
  if (demand.mostPromotedBytes < SIZE_MAX) limitPromotions(demand.blocks, claims, demand.mostPromotedBytes);
  const auto add = [&](const Workspace& workspace) {
    const std::vector<Claim> slices = claimsOf(workspace, info.preferredPaths);
    claims.insert(claims.end(), slices.begin(), slices.end());
    return claims.size();
  };
  const size_t poolEnd =
      add({PathPool::kBytesPerPath, PathPool::kFewestPaths, demand.mostPaths, pool_.capacity(), Tier::kFewPaths});
  const size_t strip = film_.order().stripPixels();
  if (windowed) {
    const size_t mostPixels = std::min(roundUp(film_.storage().pixels(), strip), size_t{4} * demand.mostPaths);
    add({sizeof(FilmPixel), strip, mostPixels, film_.windowPixels(), Tier::kFilm});
  }

  const size_t fixedBytes = device_.ledger().fixedBytes() + kSparePages * (info.pageBytes - 1) +
                            static_cast<size_t>(static_cast<double>(dataBytes) * info.mappingShare);
  Arrangement plan;
  plan.compact = compact;
  plan.deviceBytes = fixedBytes;
  plan.leastBytes = fixedBytes + (windowed ? 0 : strip * sizeof(FilmPixel));
  for (const Claim& claim : claims) plan.leastBytes += claim.tier == Tier::kRequired ? claim.bytes : 0;
  const size_t budgetBytes = device_.ledger().budgetBytes();
  if (plan.leastBytes > budgetBytes) {
    throw OutOfDeviceMemory(Limit::kBudget, plan.leastBytes + (strip == 0 ? kAllowanceBytes : 0), budgetBytes);
  }

  const size_t limitBytes = std::max(plan.leastBytes, usableBytes() - std::min(usableBytes(), wasteBytes_));
  const std::vector<bool> granted = planMemory(claims, limitBytes - fixedBytes);
  for (size_t index = 0; index < claims.size(); ++index) {
    const size_t bytes = granted[index] ? claims[index].bytes : 0;
    plan.deviceBytes += bytes;
    if (index < blocks.size() && blocks[index] == demand.spare && !granted[index]) {
      plan.dropped = demand.spare;
    } else if (index < blocks.size()) {
      plan.places.push_back({blocks[index], granted[index] ? Place::kDevice : Place::kHost,
                             plannedBytes(*blocks[index], index >= demand.blocks.size(), compact), claims[index].tier});
    } else if (index < poolEnd) {
      plan.poolPaths += bytes / PathPool::kBytesPerPath;
    } else {
      plan.windowPixels += bytes / sizeof(FilmPixel);
    }
  }
  return plan;
}

void Residency::requireHostRoom(const Arrangement& plan) const {
  size_t hostBytes = 0;
  size_t deviceBytes = 0;
  bool grows = false;
  for (const auto& [block, place, bytes, tier] : plan.places) {
    (place == Place::kHost ? hostBytes : deviceBytes) += bytes;
    grows =
        grows || ((!block->isIn(place) || bytes != block->bytes()) && (place == Place::kHost || !device_.info().cuda));
  }
  if (!grows) return;
  const Ledger& ledger = device_.ledger();
  const size_t availableBytes = availableMemoryBytes() + ledger.usedBytes(Place::kHost);
  requireMainMemory(hostBytes, std::min(hostBudgetBytes_, availableBytes), "for what passes the memory budget");
  // The CPU's own memory is the same memory.
  if (!device_.info().cuda)
    requireMainMemory(hostBytes + deviceBytes, availableBytes + ledger.usedBytes(), "for the scene and the film");
}

bool Residency::needsSettling(const Arrangement& plan) const {
  return plan.poolPaths != pool_.capacity() || pool_.isOnHost() || plan.windowPixels != film_.windowPixels() ||
         plan.compact != compact_;
}

bool Residency::apply(const Demand& demand, Arrangement plan, bool inFlight) {
  while (true) {
    // Parked rays belong to the kernels of the present layout.
    if (inFlight && plan.compact != compact_) {
      Demand held = demand;
      held.holdsLayout = true;
      apply(held, this->plan(held), inFlight);
      return false;
    }
    try {
      const bool complete = carryOut(demand, plan, inFlight);
      leastBytes_ = plan.leastBytes;
      return complete;
    } catch (const OutOfDeviceMemory& shortage) {
      if (plan.deviceBytes <= plan.leastBytes) throw;
      const size_t lessBytes =
          plan.deviceBytes - std::max((plan.deviceBytes - plan.leastBytes) / 16, device_.info().pageBytes);
      if (shortage.limit == Limit::kOtherPrograms) {
        ceilingBytes_ = std::min(lessBytes, lessHeadroom(device_.reachableBytes()));
      } else {
        wasteBytes_ = usableBytes() - lessBytes;
      }
      plan = this->plan(demand);
    }
  }
}

bool Residency::carryOut(const Demand& demand, const Arrangement& plan, bool inFlight) {
  const bool complete = !inFlight || !needsSettling(plan);
  // All that leaves the device goes first, so that the budget holds at every moment.
  for (MovableBlock* block : demand.leaving) block->dropIfRenewable();
  compact_ = plan.compact;
  for (MovableBlock* block : demand.blocks) block->setCompact(compact_);
  if (plan.dropped != nullptr) plan.dropped->dropIfRenewable();
  if (plan.windowPixels != film_.windowPixels()) film_.setWindow(0);
  if (plan.poolPaths < pool_.capacity()) {
    if (inFlight) {
      pool_.moveToHost();
    } else {
      pool_.resize(0);
    }
  }
  for (const Place wanted : {Place::kHost, Place::kDevice}) {
    for (const auto& [block, place, bytes, tier] : plan.places) {
      if (place == wanted) block->put(place);
    }
  }
  if (!inFlight) {
    pool_.resize(plan.poolPaths);
    film_.setWindow(plan.windowPixels);
  }
  const Ledger& ledger = device_.ledger();
  if (ledger.usedBytes() > ledger.budgetBytes())
    throw OutOfDeviceMemory(Limit::kBudget, ledger.usedBytes(), ledger.budgetBytes());
  return complete;
}

void Residency::probe() {
  if (ceilingBytes_ == SIZE_MAX) return;
  const size_t reachableBytes = lessHeadroom(device_.reachableBytes());
  if (reachableBytes >= device_.ledger().budgetBytes()) {
    ceilingBytes_ = SIZE_MAX;
  } else if (reachableBytes > ceilingBytes_ + ceilingBytes_ / 8) {
    ceilingBytes_ = reachableBytes;
  }
}

}  // namespace tessera
