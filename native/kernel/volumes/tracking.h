// Null-collision tracking through one cell of a volume. Collisions in separate cells are independent, so the nearest of
// all is where the ray collides, in whatever order they are found. That makes a cell a shape like any other.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/tally.h"
#include "kernel/shading/effect_records.h"
#include "kernel/volumes/phase.h"

namespace tessera {

/// A ray passes so many glowing specks along a volume's longest side, where it is hottest. Each gives its share of the
/// glow, and lets the ray go on: so fire shows where there is no smoke.
constexpr float kSpecksPerSide = 24;

/// Light grows with the fourth power of heat.
HOST_DEVICE float glowOfHeat(float heat) { return squared(squared(heat)); }

/// A ray in a volume's space.
struct VolumeRay {
  Vec3 origin, direction;
  /// Its random numbers follow from this and the cell.
  uint32_t key;
  /// Collisions for each unit of t, where the stored density is 1 and where it is hottest.
  float perDensity, perGlow;
};

/// How far a ray has got in a cell. It starts at zero.
struct TrackingProgress {
  /// From where the ray entered, in units of t.
  float gone;
  uint32_t collisions;
};

/// What a ray has met in a volume, in a hit's u and v.
struct Collision {
  float t;
  /// Of a glowing speck. 0 for matter.
  float heat;
};

class CellTracker {
 public:
  HOST_DEVICE CellTracker(const VolumeView& volume, uint32_t index)
      : volume_(volume), index_(index), cell_(loadConstant(volume.cells + index)) {}

  /// Goes on for a bounded time, and returns whether it is done. Calls `found(Collision)` for one within tMax.
  template <typename Found>
  HOST_DEVICE bool track(const VolumeRay& ray, float tMax, TrackingProgress& progress, Found found) const {
    const Vec3 from = ray.origin - cell_.corner();
    const Vec2 span = spanOf(from, ray.direction);
    const float thickest = kMostDepthPerVoxel * length(ray.direction);
    const float matter = lesser(cell_.mostDensity * ray.perDensity, thickest);
    const float majorant = fmaf(glowOfHeat(cell_.mostHeat), ray.perGlow, matter);
    if (!(span.x < span.y && majorant > 0.0F)) return true;
    const Vec3 entry = scaleAdd(ray.direction, span.x, from);
    const uint32_t key = hash(ray.key, index_);
    for (uint32_t turn = 0; turn < kCollisionsPerStep; ++turn) {
      progress.gone += drawDepth(toUnitFloat(hash(key, 2 * progress.collisions))) / majorant;
      const float t = span.x + progress.gone;
      if (progress.gone >= span.y - span.x || t > tMax) return true;
      const float pick = toUnitFloat(hash(key, 2 * progress.collisions++ + 1)) * majorant;
      const bool ofMatter = pick < matter;
      // What is sure to be there needs no lookup, so the inside of a cloud is seldom read.
      const bool isSure = pick < matter * (static_cast<float>(cell_.leastShare) / VolumeCell::kFullValue);
      const float share = isSure ? 1.0F : shareAt(scaleAdd(ray.direction, progress.gone, entry), ofMatter ? 0 : 1);
      const float heat = share * cell_.mostHeat;
      if (ofMatter ? pick < matter * share : pick - matter < glowOfHeat(heat) * ray.perGlow) {
        found(Collision{t, ofMatter ? 0.0F : heat});
        return true;
      }
    }
    return false;
  }

 private:
  /// Each may read host memory, and the clock is looked at only between steps.
  static constexpr uint32_t kCollisionsPerStep = 2;
  /// A denser cell is thinned to this, or a ray could take ever so long through its empty corner.
  static constexpr float kMostDepthPerVoxel = 256;
  static constexpr uint32_t kRow = VolumeCell::kSide + 1, kLayer = kRow * kRow;

  /// The values of t at which the ray goes in and comes out. One along a face belongs to the cell above it.
  HOST_DEVICE static Vec2 spanOf(Vec3 from, Vec3 direction) {
    Vec2 span{0.0F, kLargestFloat};
    const float least = largest(absolute(direction)) * 0x1p-30F;
    const auto clip = [&](float place, float pace) {
      const float inverse = 1.0F / (fabsf(pace) < least ? least : pace);
      const float low = -place * inverse;
      const float high = (static_cast<float>(VolumeCell::kSide) - place) * inverse;
      span = {greater(span.x, lesser(low, high)), lesser(span.y, greater(low, high))};
    };
    clip(from.x, direction.x);
    clip(from.y, direction.y);
    clip(from.z, direction.z);
    return span;
  }

  /// Of the cell's greatest density (field 0) or heat (field 1), trilinear.
  HOST_DEVICE float shareAt(Vec3 place, uint32_t field) const {
    if (index_ >= volume_.brickCount) return 1.0F;
    const VolumePage& page = volume_.pages[index_ / VolumePage::kBricks];
    countRead(page.reads);
    place = clamp(place, splat(0.0F), splat(VolumeCell::kSide * kUnderOne));
    const Vec3 low = perChannel(place, [](float coordinate) { return floorf(coordinate); });
    const Vec3 weight = place - low;
    const uint16_t* values =
        page.values + (index_ % VolumePage::kBricks * volume_.valuesPerBrick + field * VolumeCell::kFieldValues +
                       static_cast<uint32_t>(dot(low, {1, kRow, kLayer})));
    const auto row = [&](uint32_t first) {
      return mix(static_cast<float>(loadConstant(values + first)), static_cast<float>(loadConstant(values + first + 1)),
                 weight.x);
    };
    return mix(mix(row(0), row(kRow), weight.y), mix(row(kLayer), row(kLayer + kRow), weight.y), weight.z) /
           VolumeCell::kFullValue;
  }

  const VolumeView& volume_;
  uint32_t index_;
  VolumeCell cell_;
};

}  // namespace tessera
