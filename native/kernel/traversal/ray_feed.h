#pragma once

#include "kernel/base/warp.h"

namespace tessera {

/// Hands a queue's rays to a warp's idle lanes. It claims them in batches, since every warp shares the cursor. It goes
/// from the last ray to the first, so that camera rays find the warps empty. Every lane holds the same value.
struct RayFeed {
  /// Larger batches leave warps idle at the end of a short queue.
  static constexpr uint32_t kBatch = 32;

  /// The next ray of the batch in hand. A multiple of kBatch if there is none, or kNone once the queue is empty.
  uint32_t next = 0;

  HOST_DEVICE bool exhausted() const { return next == kNone; }
  HOST_DEVICE uint32_t inHand() const { return (0U - next) % kBatch; }

  /// A ray's index for a lane that wants one, or kNone. All lanes must call it together.
  HOST_DEVICE uint32_t take(bool wanted, uint32_t* cursor, uint32_t rayCount) {
    const uint32_t wanting = lanesWhere(wanted);
    if (exhausted() || wanting == 0) return kNone;
    const uint32_t rank = countBits(wanting & ((1U << laneIndex()) - 1));
    const uint32_t needed = countBits(wanting);
    const uint32_t left = inHand();
    uint32_t index = next + rank;
    if (needed <= left) {
      next += needed;
    } else {
      const uint32_t batch = fromFirstLane(laneIndex() == 0 ? fetchAdd(cursor, kBatch) : 0);
      if (rank >= left) index = batch + rank - left;
      next = batch + needed - left;
    }
    if (next >= rayCount) next = kNone;
    return wanted && index < rayCount ? rayCount - 1 - index : kNone;
  }
};

}  // namespace tessera
