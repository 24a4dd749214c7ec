#pragma once

#include <initializer_list>

#include "kernel/base/platform.h"

namespace tessera {

struct alignas(8) Vec2 {
  float x, y;
};

struct Vec3 {
  float x, y, z;
  HOST_DEVICE float operator[](uint32_t axis) const {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }
};

struct alignas(16) Vec4 {
  float x, y, z, w;
  HOST_DEVICE Vec3 xyz() const { return {x, y, z}; }
  HOST_DEVICE float operator[](uint32_t channel) const { return channel == 3 ? w : xyz()[channel]; }
};

HOST_DEVICE Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
HOST_DEVICE Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
HOST_DEVICE Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
HOST_DEVICE float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// Goes once round the unit circle as `u` goes from 0 to 1.
HOST_DEVICE Vec2 onCircle(float u) {
#ifdef __CUDA_ARCH__
  const float angle = 2.0F * kPi * (u - 0.5F);
  return {cosf(angle), sinf(angle)};
#else
  // The library's branches on the angle. These are series for half of it, and err by under 1e-6.
  const float half = kPi * (u - 0.5F);
  const float square = half * half;
  const auto series = [square](float a, float b, float c, float d, float e) {
    const float fourth = square * square;
    return fmaf(fmaf(fmaf(e, square, d), fourth, fmaf(c, square, b)), fourth, fmaf(a, square, 1.0F));
  };
  const float sine = half * series(-1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800.0F);
  const float cosine = series(-1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3692000);
  return {fmaf(-2.0F * sine, sine, 1.0F), 2.0F * sine * cosine};
#endif
}

/// atan2(y, x).
HOST_DEVICE float angleOf(Vec2 point) {
#ifdef __CUDA_ARCH__
  return atan2f(point.y, point.x);
#else
  // With no branch, and to within 1e-6: the series about the middle of an octant.
  const float across = fabsf(point.x);
  const float up = fabsf(point.y);
  constexpr float kMiddle = 0.41421356F;
  const float small = lesser(across, up);
  const float large = greater(greater(across, up), 1e-30F);
  const float t = (small - kMiddle * large) / (large + kMiddle * small);
  const float square = t * t;
  float series = 1.0F / 15;
  for (const float term : {1.0F / 11, 1.0F / 9, 1.0F / 7, 1.0F / 5, 1.0F / 3, 1.0F})
    series = fmaf(-square, series, term);
  const float octant = fmaf(t, series, kPi / 8);
  const float quadrant = select(up > across, kPi / 2 - octant, octant);
  return copysignf(select(point.x < 0.0F, kPi - quadrant, quadrant), point.y);
#endif
}

HOST_DEVICE Vec3 splat(float value) { return {value, value, value}; }
HOST_DEVICE Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
HOST_DEVICE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HOST_DEVICE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HOST_DEVICE Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HOST_DEVICE Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
HOST_DEVICE Vec3 operator/(Vec3 a, float s) { return a * (1.0F / s); }
HOST_DEVICE float dot(Vec3 a, Vec3 b) { return fmaf(a.x, b.x, fmaf(a.y, b.y, a.z * b.z)); }
HOST_DEVICE Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
HOST_DEVICE Vec3 absolute(Vec3 a) { return {fabsf(a.x), fabsf(a.y), fabsf(a.z)}; }
HOST_DEVICE Vec3 lesser(Vec3 a, Vec3 b) { return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)}; }
HOST_DEVICE Vec3 greater(Vec3 a, Vec3 b) { return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)}; }
HOST_DEVICE float largest(Vec3 a) { return greater(a.x, greater(a.y, a.z)); }
HOST_DEVICE float least(Vec3 a) { return lesser(a.x, lesser(a.y, a.z)); }
HOST_DEVICE float length(Vec3 a) { return sqrtf(dot(a, a)); }
HOST_DEVICE Vec3 normalize(Vec3 a) { return a / length(a); }
HOST_DEVICE float luminance(Vec3 linearRgb) { return dot(linearRgb, {0.2126F, 0.7152F, 0.0722F}); }
HOST_DEVICE Vec3 saturate(Vec3 a) { return clamp(a, splat(0.0F), splat(1.0F)); }
HOST_DEVICE Vec3 reflect(Vec3 away, Vec3 normal) { return normal * (2.0F * dot(away, normal)) - away; }
/// Keeps a local direction off the horizon, where lobes divide by zero.
HOST_DEVICE Vec3 aboveHorizon(Vec3 w) { return {w.x, w.y, greater(w.z, 1e-4F)}; }

template <typename Function>
HOST_DEVICE Vec3 perChannel(Vec3 a, Function function) {
  return {function(a.x), function(a.y), function(a.z)};
}

/// What is left of light after this optical depth.
HOST_DEVICE Vec3 transmittance(Vec3 depth) {
  return perChannel(depth, [](float channel) { return expf(-greater(channel, 0.0F)); });
}

HOST_DEVICE Vec3 xyzToRec709(Vec3 xyz) {
  return {dot(xyz, {3.2404542F, -1.5371385F, -0.4985314F}), dot(xyz, {-0.969266F, 1.8760108F, 0.041556F}),
          dot(xyz, {0.0556434F, -0.2040259F, 1.0572252F})};
}

HOST_DEVICE Vec4 withAlpha(Vec3 color, float alpha) { return {color.x, color.y, color.z, alpha}; }
HOST_DEVICE Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
HOST_DEVICE Vec4 operator*(Vec4 a, float s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }

/// a * s + b, fused by hand: neither the host's compiler nor that of the shading kernels fuses anything itself.
HOST_DEVICE float scaleAdd(float a, float s, float b) { return fmaf(a, s, b); }
HOST_DEVICE Vec2 scaleAdd(Vec2 a, float s, Vec2 b) { return {fmaf(a.x, s, b.x), fmaf(a.y, s, b.y)}; }
HOST_DEVICE Vec3 scaleAdd(Vec3 a, float s, Vec3 b) { return {fmaf(a.x, s, b.x), fmaf(a.y, s, b.y), fmaf(a.z, s, b.z)}; }
HOST_DEVICE Vec4 scaleAdd(Vec4 a, float s, Vec4 b) {
  return withAlpha(scaleAdd(a.xyz(), s, b.xyz()), fmaf(a.w, s, b.w));
}

template <typename T>
HOST_DEVICE T mix(T from, T to, float amount) {
  return scaleAdd(to, amount, from * (1.0F - amount));
}

/// A vector as a unit direction and a length.
struct Polar {
  Vec3 direction;
  float length;
};

/// Safe where the squared length would overflow or vanish. A zero or NaN vector gives `fallback` and length 0.
HOST_DEVICE Polar toPolar(Vec3 a, Vec3 fallback) {
#ifndef __CUDA_ARCH__
  // A CPU would wait for each of the two divisions below in turn.
  if (const float square = dot(a, a); square > 1e-30F && square < 1e30F) return {a / sqrtf(square), sqrtf(square)};
#endif
  const float scale = largest(absolute(a));
  if (!(scale > 1e-36F)) return {fallback, 0.0F};
  const Vec3 scaled = a / scale;
  const float scaledLength = length(scaled);
  return {scaled / scaledLength, scaledLength * scale};
}

/// An orthonormal basis whose z is a given unit vector (Duff et al. 2017).
struct Frame {
  Vec3 x, y, z;

  HOST_DEVICE static Frame around(Vec3 z) {
    const float sign = copysignf(1.0F, z.z);
    const float a = -1.0F / (sign + z.z);
    const float b = z.x * z.y * a;
    return {{1.0F + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
  }
  HOST_DEVICE Vec3 toLocal(Vec3 world) const { return {dot(world, x), dot(world, y), dot(world, z)}; }
  HOST_DEVICE Vec3 toWorld(Vec3 local) const { return scaleAdd(x, local.x, scaleAdd(y, local.y, z * local.z)); }
};

/// The top three rows of a 4 x 4 matrix. Its sums are fused by hand, so every call site rounds alike.
struct Affine {
  Vec4 x, y, z;

  HOST_DEVICE Vec3 translation() const { return {x.w, y.w, z.w}; }
  HOST_DEVICE Vec3 vector(Vec3 v) const { return {dot(x.xyz(), v), dot(y.xyz(), v), dot(z.xyz(), v)}; }
  HOST_DEVICE Vec3 point(Vec3 p) const { return vector(p) + translation(); }

  HOST_DEVICE float determinant() const { return dot(x.xyz(), cross(y.xyz(), z.xyz())); }

  /// By the cofactor matrix, which a singular transform has too. It turns the normal over if the transform mirrors.
  HOST_DEVICE Vec3 normal(Vec3 n) const {
    return {dot(cross(y.xyz(), z.xyz()), n), dot(cross(z.xyz(), x.xyz()), n), dot(cross(x.xyz(), y.xyz()), n)};
  }

  /// The size of the terms that `point` adds up for points within +-reach. Rounding error is in proportion to it.
  HOST_DEVICE Vec3 magnitude(Vec3 reach) const {
    return Vec3{dot(absolute(x.xyz()), reach), dot(absolute(y.xyz()), reach), dot(absolute(z.xyz()), reach)} +
           absolute(translation());
  }
};

constexpr Affine kIdentity{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};

}  // namespace tessera
