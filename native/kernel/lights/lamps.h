// Points, spots, rectangles, discs and suns. Densities are per steradian, for a lamp that has been picked.
#pragma once

#include "kernel/lights/light_records.h"

namespace tessera {

/// The directions in which a round light is seen.
struct LightCone {
  /// Floats cannot tell the directions in a narrower one apart.
  static constexpr float kLeastSquaredSine = 1e-9F;

  Vec3 axis;
  float squaredSine;

  HOST_DEVICE bool hasSize() const { return squaredSine > kLeastSquaredSine; }
  /// One minus the cosine, without the cancellation.
  HOST_DEVICE float height() const { return squaredSine / (1.0F + sqrtf(1.0F - squaredSine)); }
  HOST_DEVICE float pdf() const { return hasSize() ? 0.5F / (kPi * height()) : LightSample::kCertain; }

  /// `irradiance` is that of a surface which faces it.
  HOST_DEVICE LightSample sample(Vec3 irradiance, Vec2 u) const {
    if (!hasSize()) return LightSample::distant(axis, irradiance, pdf());
    const float drop = u.x * height();
    const Vec2 around = onCircle(u.y) * sqrtf(drop * (2.0F - drop));
    return LightSample::distant(Frame::around(axis).toWorld({around.x, around.y, 1.0F - drop}),
                                irradiance * (2.0F * height() / squaredSine), pdf());
  }

  HOST_DEVICE MetLight meet(Vec3 irradiance, Vec3 direction) const {
    const Vec3 chord = direction - axis;
    if (!hasSize() || dot(chord, chord) > 2.0F * height()) return {};
    return {irradiance / (kPi * squaredSine), pdf()};
  }
};

/// A ball as seen from one point. Its light starts where a ray passes closest to its centre.
struct SeenBall {
  LightCone cone;
  Vec3 irradiance;
  float distance;

  HOST_DEVICE static SeenBall from(const Lamp& lamp, Vec3 point) {
    const Polar path = toPolar(lamp.position - point, {0, 1, 0});
    const float distance = greater(path.length, greater(lamp.radius, 1e-15F));
    const float falloff = squared(saturate(-dot(path.direction, lamp.direction) * lamp.rampScale + lamp.rampOffset));
    return {{path.direction, lesser(squared(lamp.radius / distance), 1.0F)},
            lamp.color * (falloff / squared(distance)),
            path.length};
  }

  HOST_DEVICE float distanceAlong(Vec3 direction) const { return distance * dot(direction, cone.axis); }
};

HOST_DEVICE float areaOf(const Lamp& lamp) {
  return (lamp.shape == LampShape::kDisc ? kPi : 4.0F) * length(lamp.halfWidth) * length(lamp.halfHeight);
}

/// The density of a point that is drawn evenly from an area, per steradian.
HOST_DEVICE float areaPdf(float area, float distance, float cosine) {
  return lesser(squared(distance) / area / greater(fabsf(cosine), 1e-8F), LightSample::kCertain);
}

HOST_DEVICE LightSample sampleLamp(const Lamp& lamp, Vec3 from, Vec2 u) {
  if (lamp.isBall()) {
    const SeenBall ball = SeenBall::from(lamp, from);
    LightSample sample = ball.cone.sample(ball.irradiance, u);
    sample.tMax = ball.distanceAlong(sample.direction) * LightSample::kAlmost;
    return sample;
  }
  const Vec2 place = lamp.shape == LampShape::kDisc ? onCircle(u.y) * sqrtf(u.x) : u * 2.0F - Vec2{1, 1};
  const Polar path =
      toPolar(lamp.position + lamp.halfWidth * place.x + lamp.halfHeight * place.y - from, lamp.direction);
  const float cosine = -dot(path.direction, lamp.direction);
  if (!(cosine > 0.0F)) return {};
  const float pdf = areaPdf(areaOf(lamp), path.length, cosine);
  return {path.direction, lamp.color / pdf, pdf, path.direction, path.length * LightSample::kAlmost};
}

/// A stretch of a ray with a unit direction.
struct Segment {
  Vec3 origin, direction;
  float start, end;

  HOST_DEVICE bool holds(float distance) const { return distance > start && distance <= end; }
};

HOST_DEVICE MetLight meetLamp(const Lamp& lamp, const Segment& ray) {
  if (lamp.isBall()) {
    const SeenBall ball = SeenBall::from(lamp, ray.origin);
    return ray.holds(ball.distanceAlong(ray.direction)) ? ball.cone.meet(ball.irradiance, ray.direction) : MetLight{};
  }
  const float cosine = -dot(ray.direction, lamp.direction);
  const float distance = dot(ray.origin - lamp.position, lamp.direction) / cosine;
  if (!(cosine > 0.0F && ray.holds(distance))) return {};
  const Vec3 offset = ray.origin - lamp.position + ray.direction * distance;
  const float x = squared(dot(offset, lamp.halfWidth) / dot(lamp.halfWidth, lamp.halfWidth));
  const float y = squared(dot(offset, lamp.halfHeight) / dot(lamp.halfHeight, lamp.halfHeight));
  if (!((lamp.shape == LampShape::kDisc ? x + y : greater(x, y)) <= 1.0F)) return {};
  return {lamp.color, areaPdf(areaOf(lamp), distance, cosine)};
}

}  // namespace tessera
