#pragma once

#include "kernel/wavefront/film.h"

namespace tessera {

struct CameraView {
  Vec3 position;
  Vec3 forward;
  /// One pixel to the right and one down: at unit distance, or in metres if orthographic.
  Vec3 right, down;
  bool orthographic;
  float apertureRadius, focusDistance;
  PixelOrder order;
  /// From the axis to the image's centre, in pixels.
  Vec2 shift;

  /// A pixel's centre, in pixels from the axis.
  HOST_DEVICE Vec2 placeOf(PixelPosition pixel) const {
    return {static_cast<float>(pixel.x) + 0.5F - 0.5F * static_cast<float>(order.width) + shift.x,
            static_cast<float>(pixel.y) + 0.5F - 0.5F * static_cast<float>(order.height) + shift.y};
  }

  /// How large things at a depth are, beside `right` and `down`.
  HOST_DEVICE float scaleAt(float depth) const { return orthographic ? 1.0F : depth; }

  /// What is seen there at a depth along the axis, measured from the camera.
  HOST_DEVICE Vec3 offsetAt(Vec2 place, float depth) const {
    return forward * depth + (right * place.x + down * place.y) * scaleAt(depth);
  }

  /// The other way round.
  HOST_DEVICE Vec2 project(Vec3 offset) const {
    return Vec2{dot(offset, right), dot(offset, down)} * (1.0F / (dot(down, down) * scaleAt(dot(offset, forward))));
  }

  HOST_DEVICE float depthOf(Vec3 point) const { return dot(point - position, forward); }
};

}  // namespace tessera
