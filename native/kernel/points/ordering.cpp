// From a file's records to points in the curve's order.
#include "kernel/build/crew.h"
#include "kernel/points/cloud_kernels.h"

namespace tessera {
namespace {

/// Calls `write(item, place)` for those of [0, count) that it `takes`, or only counts them.
template <typename Takes, typename Write>
HOST_DEVICE void writeTaken(const SelectingPass& pass, Thread thread, uint32_t count, Takes takes, Write write) {
  forEachTask(pass.items, thread, tilesOf(count), [&](uint32_t tile) INLINED {
    const uint32_t end = lesser((tile + 1) * kTileItems, count);
    uint32_t next = pass.onlyCounts ? 0 : pass.beforeTile[tile];
    for (uint32_t first = tile * kTileItems; first < end; first += kCrewSize) {
      const uint32_t takers = membersWhere([&](uint32_t me) INLINED { return first + me < end && takes(first + me); });
      eachMember([&](uint32_t me) INLINED {
        if (!pass.onlyCounts && isAmong(me, takers)) write(first + me, next + countBefore(me, takers));
      });
      next += countBits(takers);
    }
    if (pass.onlyCounts) pass.beforeTile[tile] = next;
  });
}

}  // namespace

KERNEL_BODY void KeyPointsKernel::run(Thread thread) const {
  const auto isInStretch = [&](uint32_t point) INLINED {
    return (firstKey == 0 && endKey == kEndOfCurve) ||
           curve.keyOf(source.position(point)) - firstKey < endKey - firstKey;
  };
  writeTaken(*this, thread, source.count, isInStretch, [&](uint32_t point, uint32_t place) INLINED {
    keyed[place] = {curve.keyOf(source.position(point)), point, 0};
  });
}

KERNEL_BODY void GatherPointsKernel::run(Thread thread) const {
  const auto isNew = [&](uint32_t rank) INLINED {
    if (keepsRepeats || rank == 0 || sorted[rank].key != sorted[rank - 1].key) return true;
    return largest(absolute(source.position(sorted[rank].id) - source.position(sorted[rank - 1].id))) > 0.0F;
  };
  writeTaken(*this, thread, count, isNew, [&](uint32_t rank, uint32_t place) INLINED {
    const uint32_t point = sorted[rank].id;
    const uint32_t normal = source.normalWord != 0 ? source.word(point, source.normalWord) : 0;
    points[place] = {source.position(point), normal & CloudPoint::kNormalBits};
    if (source.paintWord != 0) paints[place] = source.word(point, source.paintWord);
    if (source.intensityWord == 0) return;
    const float share = brightest > darkest ? (source.intensity(point) - darkest) / (brightest - darkest) : 1.0F;
    intensities[place] = static_cast<uint8_t>(fmaf(saturate(share), 255.0F, 0.5F));
  });
}

}  // namespace tessera
