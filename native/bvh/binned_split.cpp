#include "bvh/binned_split.h"

#include <algorithm>
#include <array>
#include <limits>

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
  Box box;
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
    std::array<double, BinCount> costFrom{};
    Bin upper;
    for (uint32_t bin = BinCount - 1; bin > 0; --bin) {
      upper.grow(bins.byAxis[axis][bin]);
      costFrom[bin] = upper.cost();
    }
    Bin lower;
    for (uint32_t bin = 1; bin < BinCount; ++bin) {
      lower.grow(bins.byAxis[axis][bin - 1]);
      const size_t larger = std::max<size_t>(lower.count, count - lower.count);
      const double cost = lower.cost() + costFrom[bin];
      if (larger < count && larger <= largestGroup && cost < best.cost) best = {cost, axis, bin};
    }
  }
  return best;
}

/// Returns 0 if no plane gives two groups of a permitted size.
template <uint32_t BinCount>
size_t splitByArea(std::span<Primitive> primitives, const Box& centres, uint64_t largestGroup, ThreadPool& pool) {
  const auto binsPerUnit = [](float extent) { return extent > 1e-30F ? BinCount * 0.9999F / extent : 0.0F; };
  const Vec3 scale{binsPerUnit(centres.size().x), binsPerUnit(centres.size().y), binsPerUnit(centres.size().z)};
  const auto placeOf = [&](const Primitive& primitive) { return (primitive.box.centre() - centres.low) * scale; };
  const auto bins = tallyUp<Bins<BinCount>>(primitives, pool, [&](Bins<BinCount>& tally, const Primitive& primitive) {
    const Vec3 place = placeOf(primitive);
    for (uint32_t axis = 0; axis < 3; ++axis)
      tally.byAxis[axis][static_cast<int>(place[axis])].grow({primitive.box, 1});
  });
  const Plane plane = cheapestPlane(bins, primitives.size(), largestGroup);
  if (plane.bin == 0) return 0;
  const auto below = [&](const Primitive& one) { return placeOf(one)[plane.axis] < static_cast<float>(plane.bin); };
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
  const Box centres =
      tallyUp<Box>(primitives, pool, [](Box& box, const Primitive& one) { box.grow(one.box.centre()); });
  const size_t first = primitives.size() > kManyBins ? splitByArea<kManyBins>(primitives, centres, largestGroup, pool)
                                                     : splitByArea<kFewBins>(primitives, centres, largestGroup, pool);
  return first > 0 ? first : splitAtMedian(primitives, centres);
}

}  // namespace tessera
