#pragma once

#include "scene/cloud.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {

/// A cloud in memory. An empty attribute is left out.
struct CloudData {
  std::vector<Vec3> positions;
  /// Colours and classes.
  std::vector<uint32_t> paints{};
  std::vector<Vec3> normals{};
  std::vector<float> intensities{};
};

std::shared_ptr<const CloudFile> cloudFileOf(const CloudData& cloud);

/// From -1 to 1 in x and y.
CloudData pointGrid(uint32_t side);
/// At random places on the sphere of radius 1.
CloudData pointBall(Random& random, uint32_t count);

struct CloudBuildOptions {
  CloudRecipe recipe{};
  size_t roomBytes = SIZE_MAX;
  double launchMs = 50;
};

std::shared_ptr<DeviceCloud> buildCloud(Device& device, const CloudData& cloud, CloudBuildOptions options = {});
/// In the order of its tree.
std::vector<CloudPoint> pointsOf(Device& device, const DeviceCloud& cloud);

/// Builds a cloud as the product does, and shows it with a scene whose instances may name it "cloud".
void showWithCloud(Tracer& tracer, TestScene& scene, const CloudData& cloud);

}  // namespace tessera
