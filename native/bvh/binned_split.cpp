#include "bvh/binned_split.h"

#include <algorithm>
#include <array>
#include <limits>

#include "bvh/packed_box.h"

namespace tessera {
namespace {

constexpr uint32_t kManyBins = 32;
/// Most nodes are small, and there the bins would cost more than the primitives.
constexpr uint32_t kFewBins = 8;
constexpr size_t kPrimitivesPerTask = 32768;

/// Adds primitives to a tally, on several threads if there are many.
template <typename Tally, typename Add>
Tally tallyUp(std::span<const Primitive> primitives, ThreadPool& pool, Add add) {
  Tally total;
  if (primitives.size() < 2 * kPrimitivesPerTask) {
    for (const Primitive& primitive : primitives) add(total, primitive);
    return total;
  }
  std::vector<Tally> parts(primitives.size() / kPrimitivesPerTask);
  pool.forEach(parts.size(), [&](size_t index) {
    Tally part;
    const size_t end = primitives.size() * (index + 1) / parts.size();
    for (size_t item = primitives.size() * index / parts.size(); item < end; ++item) add(part, primitives[item]);
    parts[index] = part;
  });
  for (const Tally& part : parts) total.grow(part);
  return total;
}

struct Bin {
  PackedBox box;
  uint32_t count = 0;

  void grow(const Bin& other) {
    box.grow(other.box);
    count += other.count;
  }
  double cost() const { return static_cast<double>(box.halfArea()) * count; }
};

template <uint32_t BinCount>
struct Bins {
  std::array<std::array<Bin, BinCount>, 3> byAxis;

  void grow(const Bins& other) {
    for (uint32_t axis = 0; axis < 3; ++axis) {
      for (uint32_t bin = 0; bin < BinCount; ++bin) byAxis[axis][bin].grow(other.byAxis[axis][bin]);
    }
  }
};

struct Plane {
  double cost = std::numeric_limits<double>::infinity();
  uint32_t axis = 0;
  /// The first bin of the second group; 0 if no plane will do.
  uint32_t bin = 0;
};

template <uint32_t BinCount>
Plane cheapestPlane(const Bins<BinCount>& bins, size_t count, uint64_t largestGroup) {
  Plane best;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    // Only a plane just after a filled bin parts the primitives in a new way.
    std::array<uint32_t, BinCount> filled{};
    uint32_t filledCount = 0;
    for (uint32_t bin = 0; bin < BinCount; ++bin) {
      filled[filledCount] = bin;
      filledCount += bins.byAxis[axis][bin].count > 0 ? 1 : 0;
    }
    std::array<double, BinCount> costFrom{};
    Bin upper;
    for (uint32_t at = filledCount - 1; at > 0; --at) {
      upper.grow(bins.byAxis[axis][filled[at]]);
      costFrom[at] = upper.cost();
    }
    Bin lower;
    for (uint32_t at = 1; at < filledCount; ++at) {
      lower.grow(bins.byAxis[axis][filled[at - 1]]);
      const size_t larger = std::max<size_t>(lower.count, count - lower.count);
      const double cost = lower.cost() + costFrom[at];
      if (larger <= largestGroup && cost < best.cost) best = {cost, axis, filled[at - 1] + 1};
    }
  }
  return best;
}

/// Returns 0 if no plane gives two groups of a permitted size.
template <uint32_t BinCount>
size_t splitByArea(std::span<Primitive> primitives, const Box& centres, uint64_t largestGroup, ThreadPool& pool) {
  const auto binsPerUnit = [](float extent) { return extent > 1e-30F ? BinCount * 0.9999F / extent : 0.0F; };
  const __m128 scale =
      lanesOf({binsPerUnit(centres.size().x), binsPerUnit(centres.size().y), binsPerUnit(centres.size().z)});
  const auto placeOf = [scale, low = lanesOf(centres.low)](const PackedBox& box) {
    return (box.centre() - low) * scale;
  };
  const auto bins = tallyUp<Bins<BinCount>>(primitives, pool, [&](Bins<BinCount>& tally, const Primitive& primitive) {
    const PackedBox box(primitive.box);
    const auto place = bitCast<std::array<uint32_t, 4>>(_mm_cvttps_epi32(placeOf(box)));
    for (uint32_t axis = 0; axis < 3; ++axis) tally.byAxis[axis][place[axis]].grow({box, 1});
  });
  const Plane plane = cheapestPlane(bins, primitives.size(), largestGroup);
  if (plane.bin == 0) return 0;
  const auto below = [&, limit = _mm_set1_ps(static_cast<float>(plane.bin))](const Primitive& one) {
    return (_mm_movemask_ps(_mm_cmplt_ps(placeOf(PackedBox(one.box)), limit)) >> plane.axis & 1) != 0;
  };
  return std::partition(primitives.begin(), primitives.end(), below) - primitives.begin();
}

size_t splitAtMedian(std::span<Primitive> primitives, const Box& centres) {
  uint32_t axis = 0;
  while (centres.size()[axis] < largest(centres.size())) ++axis;
  const size_t half = primitives.size() / 2;
  std::nth_element(
      primitives.begin(), primitives.begin() + static_cast<ptrdiff_t>(half), primitives.end(),
      [axis](const Primitive& a, const Primitive& b) { return a.box.centre()[axis] < b.box.centre()[axis]; });
  return half;
}

}  // namespace

size_t splitPrimitives(std::span<Primitive> primitives, uint64_t largestGroup, ThreadPool& pool) {
  if (primitives.size() == 2) return 1;
  const auto addCentre = [](PackedBox& box, const Primitive& one) { box.grow(PackedBox(one.box).centre()); };
  const Box centres = tallyUp<PackedBox>(primitives, pool, addCentre).unpacked();
  const size_t first = primitives.size() > kManyBins ? splitByArea<kManyBins>(primitives, centres, largestGroup, pool)
                                                     : splitByArea<kFewBins>(primitives, centres, largestGroup, pool);
  return first > 0 ? first : splitAtMedian(primitives, centres);
}

}  // namespace tessera
