#pragma once

#include "render/film.h"
#include "render/path_pool.h"

namespace tessera {

/// All that wants memory.
struct Demand {
  Blocks blocks;
  /// Blocks that an edit replaces. They must stay whole until it has worked.
  Blocks leaving;
  uint32_t mostPaths = 0;
  /// One of `blocks`, or null. It is of use only on the device, and gives way if that keeps all the data there.
  MovableBlock* spare = nullptr;
  /// Bounds the time that moving takes.
  size_t mostPromotedBytes = SIZE_MAX;
  /// Keeps the layout as it is.
  bool holdsLayout = false;
};

struct Arrangement {
  struct Placing {
    MovableBlock* block;
    Place place;
    /// These two are as the block will be under the plan.
    size_t bytes;
    Tier tier;
  };

  std::vector<Placing> places;
  /// The demand's spare block, if it has no room.
  MovableBlock* dropped = nullptr;
  /// The demand's blocks take their compact forms.
  bool compact = false;
  uint32_t poolPaths = 0;
  size_t windowPixels = 0;
  /// What the ledger should then come to, and the least that it could.
  size_t deviceBytes = 0, leastBytes = 0;
};

/// Keeps the device's memory within the budget, and within what other programs leave: it puts a tracer's needs to the
/// planner, and carries the plan out.
class Residency {
 public:
  Residency(Device& device, Film& film, PathPool& pool, size_t hostBudgetBytes)
      : device_(device), film_(film), pool_(pool), hostBudgetBytes_(hostBudgetBytes) {}

  /// Changes nothing. Throws OutOfMemory, with the figure needed, if there is no plan.
  Arrangement plan(const Demand& demand) const;
  /// Whether a plan changes the pool, the window or the layout, which takes a moment with no path in flight.
  bool needsSettling(const Arrangement& plan) const;
  /// Carries a plan out, and plans again for as long as allocations fail. With paths in flight it keeps the budget
  /// all the same, and then returns false: they must be finished, and this done again.
  bool apply(const Demand& demand, Arrangement plan, bool inFlight);

  /// Looks at whether other programs have given memory back.
  void probe();
  /// After a change of scene or budget, earlier allocations say little of the next.
  void forgetWaste() { wasteBytes_ = 0; }

  size_t usableBytes() const { return std::min(device_.ledger().budgetBytes(), ceilingBytes_); }
  size_t leastBytes() const { return leastBytes_; }

 private:
  Arrangement planLayout(const Demand& demand, bool compact) const;
  Arrangement planWith(const Demand& demand, bool compact, bool windowed) const;
  void requireHostRoom(const Arrangement& plan) const;
  bool carryOut(const Demand& demand, const Arrangement& plan, bool inFlight);

  Device& device_;
  Film& film_;
  PathPool& pool_;
  size_t hostBudgetBytes_;
  /// What other programs leave, once an allocation has failed.
  size_t ceilingBytes_ = SIZE_MAX;
  /// Room that plans leave for the gaps in the driver's pages.
  size_t wasteBytes_ = 0;
  size_t leastBytes_ = 0;
  bool compact_ = false;
};

}  // namespace tessera
