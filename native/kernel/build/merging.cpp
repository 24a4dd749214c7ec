// H-PLOC (Benthin et al. 2024). Threads climb the tree that the sorted keys imply (Apetrei 2014). Where two runs
// meet, a crew merges their clusters: each with its nearest neighbour, if that one agrees.
#include "kernel/build/cluster_prices.h"
#include "kernel/build/crew.h"

namespace tessera {
namespace {

/// How many places along the curve a cluster looks for its neighbour. Looking further gives worse trees.
constexpr uint32_t kSearchRadius = 6;

/// Sorted pieces, as two halves that have each been merged.
struct Run {
  uint32_t first, split, end;

  HOST_DEVICE uint32_t size() const { return end - first; }
};

/// The member with `rank` of `members` before it.
HOST_DEVICE uint32_t memberAt(uint32_t rank, uint32_t members) {
  uint32_t member = 0;
  UNROLL
  for (uint32_t stride = kCrewSize / 2; stride > 0; stride /= 2) {
    if (countBefore(member + stride, members) <= rank) member += stride;
  }
  return member;
}

/// The clusters of one run, one in each of the first members' hands.
class RunMerger {
 public:
  HOST_DEVICE RunMerger(const MergeClustersKernel& job, Run run) : job_(job) {
    eachMember([&](uint32_t me) {
      const bool isLeft = me < kClustersPerRun;
      const uint32_t place = (isLeft ? run.first : run.split) + me % kClustersPerRun;
      const uint32_t half = isLeft ? run.split - run.first : run.end - run.split;
      const bool exists = me % kClustersPerRun < half && half <= job.longestRun;
      const uint32_t id = exists ? job.sorted[place].id : kNone;
      held_[me] = id == kNone ? BoxedCluster{{}, kNone, 0} : BoxedCluster{job.tree.boxes[id], id, job.tree.sizeOf(id)};
    });
    closeRanks();
  }

  HOST_DEVICE void mergeAndStore(uint32_t first) {
    while (count_ > kClustersPerRun) mergeNeighbours();
    eachMember([&](uint32_t me) {
      if (me < kClustersPerRun) job_.sorted[first + me].id = held_[me].id;
    });
  }

  /// For a run that is too long. A half that is too long has been listed already.
  HOST_DEVICE void listForHost(Run run) {
    const uint32_t first = run.split - run.first <= job_.longestRun ? run.first : run.split;
    eachMember([&](uint32_t me) {
      if (me < count_) job_.top[fetchAdd(job_.topCount, 1)] = {held_[me], priceOf(held_[me]).costs, first + me};
    });
  }

 private:
  HOST_DEVICE void closeRanks() {
    const uint32_t holders = membersWhere([&](uint32_t me) { return held_[me].id != kNone; });
    count_ = countBits(holders);
    const PerMember<BoxedCluster> old = held_;
    eachMember([&](uint32_t me) {
      held_[me] = old.of(memberAt(me, holders));
      if (me >= count_) held_[me].id = kNone;
    });
  }

  /// Both of a pair see the same bid, so the lowest of all always leads to a merge. Equal areas go to the nearer
  /// neighbour and then to even places, which pairs coincident pieces off all at once.
  HOST_DEVICE PerMember<uint32_t> findPartners() {
    PerMember<uint32_t> lowest{};
    eachMember([&](uint32_t me) { lowest[me] = kNone; });
    for (uint32_t distance = 1; distance <= kSearchRadius; ++distance) {
      PerMember<uint32_t> bids{};
      eachMember([&](uint32_t me) {
        Box both = held_.of(me + distance).box;
        both.grow(held_[me].box);
        const uint32_t bid = (bitCast<uint32_t>(both.halfArea()) & ~127U) | distance << 2 | me % 2 << 1;
        bids[me] = me + distance < count_ ? bid : kNone;
      });
      eachMember([&](uint32_t me) { lowest[me] = lesser(lowest[me], lesser(bids.of(me - distance), bids[me] | 1U)); });
    }
    eachMember([&](uint32_t me) {
      const uint32_t distance = lowest[me] >> 2 & 31U;
      lowest[me] = lowest[me] % 2 == 1 ? me + distance : me - distance;
    });
    return lowest;
  }

  HOST_DEVICE void mergeNeighbours() {
    PerMember<uint32_t> partners = findPartners();
    const PerMember<BoxedCluster> old = held_;
    eachMember([&](uint32_t me) INLINED {
      const uint32_t partner = partners[me];
      const BoxedCluster other = old.of(partner);
      if (partners.of(partner) != me || me >= count_) return;
      held_[me] = me < partner ? joined(held_[me], other) : BoxedCluster{{}, kNone, 0};
    });
    closeRanks();
  }

  HOST_DEVICE ClusterPrice priceOf(const BoxedCluster& cluster) const {
    if (!job_.tree.isPiece(cluster.id)) return job_.prices[cluster.id - job_.tree.pieces];
    return {SlotCosts::ofLeaf(cluster.box.halfArea() * kShapeCost), cluster.id};
  }

  HOST_DEVICE BoxedCluster joined(const BoxedCluster& left, const BoxedCluster& right) const {
    const ClusterPrice leftPrice = priceOf(left);
    const ClusterPrice rightPrice = priceOf(right);
    const uint32_t branch = rightPrice.spareBranch;
    BoxedCluster both{left.box, job_.tree.pieces + branch, left.pieces + right.pieces};
    both.box.grow(right.box);
    const SlotPlan plan = planOf(both, leftPrice.costs, rightPrice.costs);
    job_.prices[branch] = {plan.costs, leftPrice.spareBranch};
    job_.tree.branches[branch] = {left.id, right.id, both.pieces, plan.choices};
    job_.tree.boxes[both.id] = both.box;
    return both;
  }

  const MergeClustersKernel& job_;
  PerMember<BoxedCluster> held_{};
  uint32_t count_ = 0;
};

/// Whether a run has more in common with the pieces after it than with those before. Places extend equal keys.
HOST_DEVICE bool isLeftHalf(const MergeClustersKernel& job, Run run) {
  if (run.first == 0 || run.end == job.tree.pieces) return run.first == 0;
  const uint64_t before = job.sorted[run.first - 1].key ^ job.sorted[run.first].key;
  const uint64_t after = job.sorted[run.end - 1].key ^ job.sorted[run.end].key;
  return after != before ? after < before : ((run.end - 1) ^ run.end) < ((run.first - 1) ^ run.first);
}

/// Makes a run its parent, unless its other half is not there yet. That one will then take both on.
HOST_DEVICE bool climb(const MergeClustersKernel& job, Run& run) {
  if (run.size() == job.tree.pieces) return false;
  const bool isLeft = isLeftHalf(job, run);
  const uint32_t split = isLeft ? run.end : run.first;
  const uint32_t farEndPlusOne = exchangeShared(&job.sorted[split - 1].meeting, (isLeft ? run.first : run.end) + 1);
  run = isLeft ? Run{run.first, split, farEndPlusOne - 1} : Run{farEndPlusOne - 1, split, run.end};
  return farEndPlusOne != 0;
}

}  // namespace

KERNEL_BODY void MergeClustersKernel::run(Thread thread) const {
  forEachTask(items, thread, (tree.pieces + kCrewSize - 1) / kCrewSize, [&](uint32_t task) INLINED {
    PerMember<Run> runs{};
    eachMember([&](uint32_t me) { runs[me] = {task * kCrewSize + me, 0, task * kCrewSize + me + 1}; });
    for (uint32_t climbers = membersWhere([&](uint32_t me) { return runs[me].first < tree.pieces; }); climbers != 0;) {
      climbers = membersWhere([&](uint32_t me) { return isAmong(me, climbers) && climb(*this, runs[me]); });
      uint32_t due =
          climbers & membersWhere([&](uint32_t me) { return runs[me].size() > lesser(kClustersPerRun, longestRun); });
      if (due == 0) continue;
      fenceCrew();
      for (; due != 0; due &= due - 1) {
        const Run both = runs.of(countTrailingZeros(due));
        RunMerger merger(*this, both);
        if (both.size() > longestRun) {
          merger.listForHost(both);
        } else {
          merger.mergeAndStore(both.first);
        }
      }
      fenceCrew();
    }
  });
}

}  // namespace tessera
