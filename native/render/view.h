#pragma once

#include <array>
#include <vector>

#include "kernel/wavefront/generate_kernel.h"
#include "kernel/wavefront/integrator_settings.h"

namespace tessera {

constexpr uint32_t kMaxImageSide = 16384;
constexpr uint32_t kMaxBounces = 1024;

struct Camera {
  std::array<double, 3> position{0, 0, 1}, target{0, 0, 0}, up{0, 1, 0};
  /// Vertical.
  double fovDegrees = 40;
  /// 0 for perspective.
  double orthographicHeight = 0;
  double apertureRadius = 0;
  /// 0 for the target's.
  double focusDistance = 0;
  /// Of the image's centre from the axis: right and down, in heights of the image.
  Vec2 shift{0, 0};
};

/// All that decides the image, apart from the scene.
struct View {
  Camera camera;
  uint32_t width = 1, height = 1;
  IntegratorSettings integrator;
  PixelFilter filter = PixelFilter::kTent;
  /// 0 turns adaptive sampling off.
  float noiseTarget = 0;
  /// Keeps what the preview filter needs. It does not change the image.
  bool previewFilter = false;
  /// The film keeps room for so many pixels, if that is more. It does not change the image.
  uint32_t roomForPixels = 0;
  /// Empty, or 2 to kMostMotionKeys cameras while the shutter is open. The lens and the projection stay `camera`'s.
  std::vector<Camera> cameraMotion{};
  /// Nothing blurs: all is seen as it is in the middle of the shutter.
  bool sharp = false;
};

/// They differ at most in where they are seen from and how finely.
bool showSameLight(const View& a, const View& b);

/// Throws std::invalid_argument, naming what is wrong, for a view that cannot be rendered.
CameraView checkedCameraOf(const View& view);
/// The same for its camera's motion.
std::vector<CameraPose> checkedPosesOf(const View& view);

}  // namespace tessera
