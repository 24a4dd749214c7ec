// From a file's records to points in the curve's order.
#include "kernel/build/crew.h"
#include "kernel/points/cloud_kernels.h"

namespace tessera {

KERNEL_BODY void KeyPointsKernel::run(Thread thread) const {
  const bool takesAll = start.key == 0 && start.id == 0 && end.id == kNone;
  forEachTask(items, thread, tilesOf(source.count), [&](uint32_t tile) INLINED {
    const uint32_t tileEnd = lesser((tile + 1) * kTileItems, source.count);
    uint32_t next = keyed != nullptr ? beforeTile[tile] : 0;
    for (uint32_t first = tile * kTileItems; first < tileEnd; first += kCrewSize) {
      PerMember<KeyedPiece> pieces{};
      const uint32_t takers = membersWhere([&](uint32_t me) {
        if (first + me >= tileEnd) return false;
        if (takesAll && keyed == nullptr) return true;
        pieces[me] = {curve.keyOf(source.position(first + me)), first + me, 0};
        return !comesBefore(pieces[me], start) && comesBefore(pieces[me], end);
      });
      eachMember([&](uint32_t me) {
        if (keyed != nullptr && isAmong(me, takers)) keyed[next + countBefore(me, takers)] = pieces[me];
      });
      next += countBits(takers);
    }
    if (keyed == nullptr) beforeTile[tile] = next;
  });
}

KERNEL_BODY void GatherPointsKernel::run(Thread thread) const {
  items.forEach(thread, count, [&](uint32_t index) INLINED {
    const uint32_t point = sorted[index].id;
    const uint32_t normal = source.normalWord != 0 ? source.word(point, source.normalWord) : 0;
    points[index] = {source.position(point), normal & CloudPoint::kNormalBits};
    if (source.paintWord != 0) paints[index] = source.word(point, source.paintWord);
    if (source.intensityWord == 0) return;
    const float share = brightest > darkest ? (source.intensity(point) - darkest) / (brightest - darkest) : 1.0F;
    intensities[index] = static_cast<uint8_t>(fmaf(saturate(share), 255.0F, 0.5F));
  });
}

}  // namespace tessera
