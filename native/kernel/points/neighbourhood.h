// What a point's nearest neighbours say of the surface there. docs/points.md gives the reasons for the figures.
#pragma once

#include "kernel/points/neighbour_queues.h"
#include "kernel/points/point.h"

namespace tessera {

/// A symmetric matrix.
struct Moments {
  Vec3 diagonal;
  /// yz, zx and xy.
  Vec3 across;

  HOST_DEVICE static Moments of(Vec3 v) { return {v * v, {v.y * v.z, v.z * v.x, v.x * v.y}}; }
  HOST_DEVICE Moments plus(const Moments& other, float weight) const {
    return {scaleAdd(other.diagonal, weight, diagonal), scaleAdd(other.across, weight, across)};
  }

  HOST_DEVICE Vec3 x() const { return {diagonal.x, across.z, across.y}; }
  HOST_DEVICE Vec3 y() const { return {across.z, diagonal.y, across.x}; }
  HOST_DEVICE Vec3 z() const { return {across.y, across.x, diagonal.z}; }
  HOST_DEVICE float trace() const { return diagonal.x + diagonal.y + diagonal.z; }
  HOST_DEVICE float along(Vec3 v) const { return dot(v, {dot(x(), v), dot(y(), v), dot(z(), v)}); }
  HOST_DEVICE Moments overTrace() const { return {diagonal / trace(), across / trace()}; }

  /// Its longest axis is this one's shortest.
  HOST_DEVICE Moments adjugate() const {
    const Vec3 first = cross(y(), z());
    const Vec3 second = cross(z(), x());
    return {{first.x, second.y, cross(x(), y()).z}, {second.z, first.z, first.y}};
  }

  /// By squaring, until the other axes have died away.
  HOST_DEVICE Vec3 longestAxis() const {
    Moments power = *this;
    for (uint32_t round = 0; round < 5; ++round) {
      power = power.overTrace();
      const Vec3 a = power.x();
      const Vec3 b = power.y();
      const Vec3 c = power.z();
      power = {{dot(a, a), dot(b, b), dot(c, c)}, {dot(b, c), dot(c, a), dot(a, b)}};
    }
    const float most = largest(power.diagonal);
    if (power.diagonal.x == most) return normalize(power.x());
    return normalize(power.diagonal.y == most ? power.y() : power.z());
  }
};

/// What is usual in a cloud.
struct CloudScale {
  /// The distance to the furthest neighbour.
  float reach;
  /// Between points. It is the unit of their radii.
  float spacing;
};

class Neighbourhood {
 public:
  /// The furthest of `found` comes first, and all are real.
  HOST_DEVICE Neighbourhood(const CloudPoint* points, uint32_t own, QueueRoom found, uint32_t count)
      : points_(points),
        found_(found),
        count_(count),
        centre_(positionOf(points + own)),
        reach_(count > 0 ? sqrtf(found[0].squaredDistance) : 0.0F) {}

  /// As in CloudPoint. `givenNormal` is the file's, or 0.
  HOST_DEVICE uint32_t surfel(uint32_t givenNormal, CloudScale usual) const {
    if (!(reach_ > 0.0F)) return givenNormal | CloudPoint::packRadius(1.0F);
    const Spread spread = measure();
    const Moments flatness = spread.withOwn.adjugate();
    const bool isLine = !(flatness.trace() > kLeastBreadth);
    const Vec3 fitted = isLine ? Vec3{} : flatness.longestAxis();
    const bool isJudged = count_ >= kFewestToJudge;
    const bool standsOff = length(spread.centroid) > kFurthestOff * spread.deviation;
    const float thickness = spread.withOwn.along(fitted);
    const bool isDust = reach_ > kSparsest * usual.reach && thickness > kThickestSheet;
    if (isJudged && (standsOff || isDust)) return CloudPoint::kOutlierBit | CloudPoint::packRadius(1.0F);

    const uint32_t normal = givenNormal != 0 || isLine ? givenNormal : CloudPoint::packNormal(fitted);
    const Cell cell = normal != 0 ? cellIn(Frame::around(normalize(CloudPoint::unpackNormal(normal)))) : Cell{0, true};
    float radius = cell.radius > 0.0F ? kOverlap * cell.radius : kLoneRadius * spread.nearest;
    if (isJudged) {
      // Large discs would show at an edge, and in foliage, which has no surface to close.
      const float exposure = cell.isOpen ? 1.0F : saturate(thickness / kThickestSheet);
      const float modest = greater(kWidestExposed * spread.deviation, kHarmlessSpacings * usual.spacing / reach_);
      radius = lesser(radius, lesser(kWidest * spread.deviation, mix(kWidest * spread.deviation, modest, exposure)));
    }
    return normal | CloudPoint::packRadius(radius * reach_ / usual.spacing);
  }

 private:
  static constexpr uint32_t kFewestToJudge = 8;
  /// These are in deviations.
  static constexpr float kFurthestOff = 3, kWidest = 1.3F, kWidestExposed = 0.5F;
  static constexpr float kSparsest = 8, kHarmlessSpacings = 1.5F;
  /// These two are shares of the variance.
  static constexpr float kLeastBreadth = 0.004F, kThickestSheet = 0.07F;
  static constexpr float kOverlap = 1.25F, kLoneRadius = 0.9F;
  /// Each stands for its opposite too.
  static constexpr uint32_t kBearings = 8;

  /// Lengths are in reaches.
  struct Spread {
    Vec3 centroid;
    /// The neighbours' root mean square distance from that.
    float deviation;
    /// Of those that are no duplicates of the point.
    float nearest;
    /// The covariance, over its trace.
    Moments withOwn;
  };

  struct Cell {
    float radius;
    /// The point lies at an edge.
    bool isOpen;
  };

  template <typename Visit>
  HOST_DEVICE void forEachOffset(Visit visit) const {
    for (uint32_t entry = 0; entry < count_; ++entry)
      visit((positionOf(points_ + found_[entry].point) - centre_) / reach_);
  }

  HOST_DEVICE Spread measure() const {
    Vec3 sum{};
    Moments squares{};
    float nearest = 1;
    forEachOffset([&](Vec3 offset) {
      sum = sum + offset;
      squares = squares.plus(Moments::of(offset), 1.0F);
      if (dot(offset, offset) > 0.0F) nearest = lesser(nearest, dot(offset, offset));
    });
    const auto count = static_cast<float>(count_);
    const Vec3 centroid = sum / count;
    return {centroid, sqrtf(greater(squares.trace() / count - dot(centroid, centroid), 0.0F)), sqrtf(nearest),
            squares.plus(Moments::of(sum), -1.0F / (count + 1)).overTrace()};
  }

  /// How far the point's Voronoi cell reaches in the plane, so discs of this radius leave no hole. Bearings with no
  /// neighbour within 60 degrees lead off the surface: they and those beside them do not count. 0 if none does.
  HOST_DEVICE Cell cellIn(const Frame& plane) const {
    float perLength[2 * kBearings]{};
    uint32_t closed = 0;
    forEachOffset([&](Vec3 offset) {
      const float square = dot(offset, offset);
      if (!(square > 1e-20F)) return;
      const float perSquare = 2.0F / square;
      const float perDistance = sqrtf(0.5F * perSquare);
      const Vec2 flat{dot(offset, plane.x) * perSquare, dot(offset, plane.y) * perSquare};
      UNROLL
      for (uint32_t bearing = 0; bearing < kBearings; ++bearing) {
        const float ahead = fmaf(flat.x, cosineOf(bearing), flat.y * cosineOf(bearing + 3 * kBearings / 2));
        perLength[bearing] = greater(perLength[bearing], ahead);
        perLength[bearing + kBearings] = greater(perLength[bearing + kBearings], -ahead);
        closed |= select(ahead > perDistance, 1U << bearing, 0U);
        closed |= select(-ahead > perDistance, 1U << (bearing + kBearings), 0U);
      }
    });
    const uint32_t twice = closed | closed << 2 * kBearings;
    const uint32_t counted = closed & twice >> 1 & twice >> (2 * kBearings - 1);
    float least = kLargestFloat;
    UNROLL
    for (uint32_t bearing = 0; bearing < 2 * kBearings; ++bearing)
      least = lesser(least, select((counted >> bearing & 1U) != 0, perLength[bearing], kLargestFloat));
    return {counted != 0 ? 1.0F / least : 0.0F, countBits(closed) < 2 * kBearings};
  }

  /// Of so many sixteenths of a turn.
  HOST_DEVICE static constexpr float cosineOf(uint32_t bearing) {
    const float firstQuarter[]{1.0F, 0.92387953F, 0.70710678F, 0.38268343F, 0.0F};
    const uint32_t angle = bearing % 16 <= 8 ? bearing % 16 : 16 - bearing % 16;
    return angle <= 4 ? firstQuarter[angle] : -firstQuarter[8 - angle];
  }

  const CloudPoint* points_;
  QueueRoom found_;
  uint32_t count_;
  Vec3 centre_;
  float reach_;
};

}  // namespace tessera
