#include "points/cloud_sample.h"

#include <algorithm>

#include "kernel/base/hash.h"

namespace tessera {
namespace {

constexpr uint32_t kSampledPoints = 16384;
/// The shares of the points that are left out at each end.
constexpr double kOutsideCore = 0.002, kOutsideIntensities = 0.01;

/// The least and the greatest, without a share at each end.
std::pair<float, float> innerRange(std::vector<float> values, double share) {
  const auto skipped = static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  const auto ranked = [&](std::vector<float>::iterator place) {
    std::nth_element(values.begin(), place, values.end());
    return *place;
  };
  const float least = ranked(values.begin() + skipped);
  return {least, ranked(values.end() - 1 - skipped)};
}

}  // namespace

CloudSample::CloudSample(const CloudSource& source) {
  const uint32_t count = std::min(source.count, kSampledPoints);
  std::array<std::vector<float>, 3> axes;
  std::vector<float> intensities;
  for (uint64_t index = 0; index < count; ++index) {
    // A scanner writes rows, which an even stride could keep in step with.
    const auto id = static_cast<uint32_t>(index * source.count / count + hash(index) % (source.count / count));
    ids_.push_back(id);
    positions_.push_back(source.position(id));
    for (uint32_t axis = 0; axis < 3; ++axis) axes[axis].push_back(positions_.back()[axis]);
    if (source.intensityWord != 0) intensities.push_back(source.intensity(id));
  }
  const auto [lowX, highX] = innerRange(axes[0], kOutsideCore);
  const auto [lowY, highY] = innerRange(axes[1], kOutsideCore);
  const auto [lowZ, highZ] = innerRange(axes[2], kOutsideCore);
  core_ = {{lowX, lowY, lowZ}, {highX, highY, highZ}};
  // Four times as wide, for a scan that thins out. It is off centre, so that a flat cloud lies on no large border.
  const float side = greater(4 * largest(core_.size()), 1e-30F);
  curve_ = {core_.centre() - splat(side * 0.4F), 1 / side};
  if (!intensities.empty()) std::tie(darkest_, brightest_) = innerRange(intensities, kOutsideIntensities);
}

std::vector<KeyedPiece> CloudSample::borders(uint32_t stretches) const {
  std::vector<KeyedPiece> keyed;
  for (size_t index = 0; stretches > 1 && index < ids_.size(); ++index)
    keyed.push_back({curve_.keyOf(positions_[index]), ids_[index], 0});
  std::sort(keyed.begin(), keyed.end(), comesBefore);
  std::vector<KeyedPiece> borders{{}};
  for (size_t stretch = 1; stretch < stretches; ++stretch) borders.push_back(keyed[stretch * keyed.size() / stretches]);
  borders.push_back({UINT64_MAX, kNone, 0});
  return borders;
}

}  // namespace tessera
