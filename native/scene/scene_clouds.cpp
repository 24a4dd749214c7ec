// The part of SceneLayout that shows its point clouds in a style.
#include "scene/scene_layout.h"

namespace tessera {
namespace {

/// The user is moving a slider.
constexpr double kRefitLaunchMs = 8;

}  // namespace

void SceneLayout::stylePoints(const PointStyle& style, ThreadPool& pool) {
  Box cores;
  for (const auto& [instance, cloud] : clouds_) {
    cloud->takeStyle(style, pool, kRefitLaunchMs);
    cores.grow(transformedBox(instances_.items[instance].meshToWorld, cloud->core()));
  }
  const float height = cores.size().y;
  view_.cloudLook = {style.colorBy, cores.low.y, height > 1e-30F ? 1 / height : 0};
}

}  // namespace tessera
