#pragma once

#include "kernel/wavefront/generate_kernel.h"
#include "kernel/wavefront/shade_kernel.h"

namespace tessera {

constexpr uint32_t kMaxImageSide = 16384;
constexpr uint32_t kMaxBounces = 1024;

struct Camera {
  std::array<double, 3> position{0, 0, 1}, target{0, 0, 0}, up{0, 1, 0};
  /// Vertical.
  double fovDegrees = 40;
  /// 0 for perspective.
  double orthographicHeight = 0;
};

/// All that decides the image, apart from the scene.
struct View {
  Camera camera;
  uint32_t width = 1, height = 1;
  IntegratorSettings integrator;
  bool boxFilter = false;
  /// The film keeps room for so many pixels, if that is more. It does not change the image.
  uint32_t roomForPixels = 0;
};

/// Throws std::invalid_argument, naming what is wrong, for a view that cannot be rendered.
CameraView checkedCameraOf(const View& view);

}  // namespace tessera
