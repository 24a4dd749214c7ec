// Thirty-two members that work in step: the lanes of a warp, or the turns of a loop on the CPU.
#pragma once

#include "kernel/base/launch_clock.h"

namespace tessera {

constexpr uint32_t kCrewSize = 32;

#ifdef __CUDA_ARCH__

/// A value for each member, who alone may index it. All must call `of` together, in a later step than the write.
template <typename T>
struct PerMember {
  T own;

  HOST_DEVICE T& operator[](uint32_t /*me*/) { return own; }
  HOST_DEVICE T of(uint32_t member) const {
    struct Words {
      uint32_t at[sizeof(T) / 4];
    };
    const auto mine = bitCast<Words>(own);
    Words theirs;
    UNROLL
    for (uint32_t word = 0; word < sizeof(T) / 4; ++word)
      theirs.at[word] = __shfl_sync(kAllLanes, mine.at[word], member);
    return bitCast<T>(theirs);
  }
};

/// One step. What a member writes to memory in it, the others can read in the next.
template <typename Step>
HOST_DEVICE void eachMember(Step step) {
  step(laneIndex());
  __syncwarp();
}

template <typename Test>
HOST_DEVICE uint32_t membersWhere(Test test) {
  return lanesWhere(test(laneIndex()));
}

/// Goes on both sides of `exchangeShared`. Then the crew that comes second sees all that the first had written.
HOST_DEVICE void fenceCrew() {
  __threadfence();
  __syncwarp();
}

HOST_DEVICE uint32_t exchangeShared(uint32_t* word, uint32_t value) { return atomicExch(word, value); }
HOST_DEVICE void atomicSum(double* sum, double amount) { atomicAdd(sum, amount); }

#else

template <typename T>
struct PerMember {
  T values[kCrewSize];

  HOST_DEVICE T& operator[](uint32_t me) { return values[me]; }
  HOST_DEVICE T of(uint32_t member) const { return values[member % kCrewSize]; }
};

template <typename Step>
HOST_DEVICE void eachMember(Step step) {
  for (uint32_t me = 0; me < kCrewSize; ++me) step(me);
}

template <typename Test>
HOST_DEVICE uint32_t membersWhere(Test test) {
  uint32_t members = 0;
  for (uint32_t me = 0; me < kCrewSize; ++me) members |= (test(me) ? 1U : 0U) << me;
  return members;
}

inline void fenceCrew() {}
// NOLINTBEGIN(readability-non-const-parameter): it does not see the writes through atomic_ref.
inline uint32_t exchangeShared(uint32_t* word, uint32_t value) {
  return std::atomic_ref<uint32_t>(*word).exchange(value, std::memory_order_acq_rel);
}
inline void atomicSum(double* sum, double amount) {
  std::atomic_ref<double>(*sum).fetch_add(amount, std::memory_order_relaxed);
}
// NOLINTEND(readability-non-const-parameter)

#endif

HOST_DEVICE bool isAmong(uint32_t me, uint32_t members) { return (members >> me & 1U) != 0; }
HOST_DEVICE uint32_t countBefore(uint32_t me, uint32_t members) { return countBits(members & ((1U << me) - 1)); }

/// Turns each member's value into the `join` of its own and all those before it.
template <typename T, typename Join>
HOST_DEVICE void accumulate(PerMember<T>& values, Join join) {
  for (uint32_t distance = 1; distance < kCrewSize; distance *= 2) {
    const PerMember<T> old = values;
    eachMember([&](uint32_t me) {
      const T before = old.of(me - distance);
      if (me >= distance) values[me] = join(before, values[me]);
    });
  }
}

/// Turns each member's count into the sum of those before it, and returns the sum of all.
HOST_DEVICE uint32_t sumBefore(PerMember<uint32_t>& counts) {
  PerMember<uint32_t> sums = counts;
  accumulate(sums, [](uint32_t a, uint32_t b) { return a + b; });
  eachMember([&](uint32_t me) { counts[me] = sums[me] - counts[me]; });
  return sums.of(kCrewSize - 1);
}

/// Gives each of [0, count) to a whole crew, until the time runs out.
template <typename Visit>
HOST_DEVICE void forEachTask(const TimedItems& items, Thread thread, uint32_t count, Visit visit) {
  constexpr uint32_t kItemsPerTask = kWarpLanes * kItemsPerRun;
  items.forEach(thread, count * kItemsPerTask, [&](uint32_t item) INLINED {
    if (item % kItemsPerTask < kWarpLanes) visit(item / kItemsPerTask);
  });
}

}  // namespace tessera
