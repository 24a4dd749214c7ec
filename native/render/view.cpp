#include "render/view.h"

#include <numbers>
#include <stdexcept>
#include <tuple>

namespace tessera {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(fault);
}

Vec3 toVec3(double x, double y, double z) {
  require(std::abs(x) + std::abs(y) + std::abs(z) <= 4.0 * kLargestCoordinate,
          "The camera lies too far out: coordinates go up to 1e15");
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

}  // namespace

CameraView checkedCameraOf(const View& view) {
  require(lesser(view.width, view.height) > 0 && greater(view.width, view.height) <= kMaxImageSide,
          "An image's sides go from 1 to 16,384 pixels");
  require(view.integrator.bounces <= kMaxBounces, "Bounces go up to 1,024");
  const Camera& camera = view.camera;
  const bool orthographic = camera.orthographicHeight > 0;
  require(
      orthographic ? camera.orthographicHeight <= kLargestCoordinate : camera.fovDegrees > 0 && camera.fovDegrees < 180,
      "The field of view must lie between 0 and 180 degrees");

  const auto& [x, y, z] = camera.position;
  const Polar sight = toPolar(toVec3(camera.target[0] - x, camera.target[1] - y, camera.target[2] - z), {});
  require(sight.length > 0, "The camera looks at its own position");
  const Vec3 forward = sight.direction;
  const Vec3 up = toPolar(toVec3(camera.up[0], camera.up[1], camera.up[2]), {0, 1, 0}).direction;
  Vec3 right = cross(forward, up);
  // Looking along the up axis, +X stays on the right if it can.
  if (length(right) < 1e-6F) right = fabsf(forward.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 down = normalize(cross(forward, right));

  const double height =
      orthographic ? camera.orthographicHeight : 2 * std::tan(camera.fovDegrees * std::numbers::pi / 360);
  const auto pixelSize = static_cast<float>(height / view.height);
  require(std::min(camera.apertureRadius, camera.focusDistance) >= 0 &&
              std::max(camera.apertureRadius, camera.focusDistance) <= kLargestCoordinate,
          "The aperture and the focus distance go from 0 to 1e15");
  return {toVec3(x, y, z),
          forward,
          cross(down, forward) * pixelSize,
          down * pixelSize,
          orthographic,
          static_cast<float>(camera.apertureRadius),
          camera.focusDistance > 0 ? static_cast<float>(camera.focusDistance) : sight.length,
          {view.width, view.height},
          camera.shift * static_cast<float>(view.height)};
}

std::vector<CameraPose> checkedPosesOf(const View& view) {
  require(view.cameraMotion.size() != 1 && view.cameraMotion.size() <= kMostMotionKeys,
          "A camera's motion needs 2 to 17 cameras");
  std::vector<CameraPose> poses;
  View still{.camera = {}, .width = view.width, .height = view.height, .integrator = {}};
  for (const Camera& key : view.cameraMotion) {
    still.camera = key;
    if ((key.orthographicHeight > 0) != (view.camera.orthographicHeight > 0))
      still.camera.orthographicHeight = view.camera.orthographicHeight;
    const CameraView camera = checkedCameraOf(still);
    poses.push_back({camera.position, camera.forward, camera.right, camera.down});
  }
  if (view.sharp) poses.clear();
  return poses;
}

bool showSameLight(const View& a, const View& b) {
  const auto keyOf = [](const IntegratorSettings& settings) {
    const Ground& ground = settings.ground;
    return std::tuple(settings.bounces, settings.output, settings.backdrop, ground.present, ground.height,
                      ground.reflection, ground.roughness, bitCast<std::array<uint32_t, 7>>(settings.fog));
  };
  return keyOf(a.integrator) == keyOf(b.integrator);
}

}  // namespace tessera
