#include "points/cloud_sample.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "kernel/base/hash.h"

namespace tessera {
namespace {

constexpr uint32_t kSampledPoints = 16384;
/// Left out at each end of a range.
constexpr double kTrimmedShare = 0.01;
/// A cluster with less than this share of the largest one's points is no part of the core.
constexpr double kLeastCoreShare = 0.1;
/// Clusters are twice so many `bulkOf` apart, and the curve has room for so many at each end of one.
constexpr float kMarginInBulks = 4;

using SortedValues = std::span<const float>;

size_t trimmedOf(SortedValues values) {
  return static_cast<size_t>(kTrimmedShare * static_cast<double>(values.size()));
}

/// The length of an axis without its widest quarter of gaps, which strays do not change.
float bulkOf(SortedValues values) {
  std::vector<float> gaps;
  for (size_t index = 1; index < values.size(); ++index) {
    if (values[index] > values[index - 1]) gaps.push_back(values[index] - values[index - 1]);
  }
  std::sort(gaps.begin(), gaps.end());
  return std::accumulate(gaps.begin(), gaps.end() - static_cast<ptrdiff_t>(gaps.size() / 4), 0.0F);
}

/// The largest first, and no more than a curve takes.
std::vector<SortedValues> clustersOf(SortedValues values, float widestGap) {
  std::vector<SortedValues> clusters;
  for (size_t first = 0, end = 1; end <= values.size(); ++end) {
    if (end < values.size() && values[end] - values[end - 1] <= widestGap) continue;
    clusters.push_back(values.subspan(first, end - first));
    first = end;
  }
  std::stable_sort(clusters.begin(), clusters.end(),
                   [](SortedValues a, SortedValues b) { return a.size() > b.size(); });
  clusters.resize(std::min<size_t>(clusters.size(), CurveAxis::kSpans));
  return clusters;
}

std::pair<float, float> coreOf(const std::vector<SortedValues>& clusters) {
  std::pair range{kLargestFloat, -kLargestFloat};
  for (const SortedValues cluster : clusters) {
    if (static_cast<double>(cluster.size()) < kLeastCoreShare * static_cast<double>(clusters[0].size())) break;
    range = {std::min(range.first, cluster[trimmedOf(cluster)]),
             std::max(range.second, cluster[cluster.size() - 1 - trimmedOf(cluster)])};
  }
  return range;
}

}  // namespace

CloudSample::CloudSample(const CloudSource& source) {
  const uint32_t count = std::min(source.count, kSampledPoints);
  std::array<std::vector<float>, 3> axes;
  std::vector<float> intensities;
  for (uint64_t index = 0; index < count; ++index) {
    // A scanner writes rows, which an even stride could keep in step with.
    const auto id = static_cast<uint32_t>(index * source.count / count + hash(index) % (source.count / count));
    positions_.push_back(source.position(id));
    for (uint32_t axis = 0; axis < 3; ++axis) axes[axis].push_back(positions_.back()[axis]);
    intensities.push_back(source.intensityWord != 0 ? source.intensity(id) : 0);
  }
  std::sort(intensities.begin(), intensities.end());
  std::tie(darkest_, brightest_) = coreOf({intensities});

  float margin = 1e-30F;
  for (std::vector<float>& values : axes) {
    std::sort(values.begin(), values.end());
    margin = std::max(margin, kMarginInBulks * bulkOf(values));
  }
  float side = 1e-30F;
  std::array<std::pair<float, float>, 3> cores;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const std::vector<SortedValues> clusters = clustersOf(axes[axis], 2 * margin);
    cores[axis] = coreOf(clusters);
    for (size_t index = 0; index < clusters.size(); ++index)
      curve_.axes[axis].spans[index] = {clusters[index].front() - margin, clusters[index].back() + margin};
    side = std::max(side, curve_.axes[axis].placeOf(kLargestFloat));
  }
  // The cube is a little larger, so that a cloud's plane of symmetry is no large border.
  curve_.perSide = 0.8F / side;
  core_ = {{cores[0].first, cores[1].first, cores[2].first}, {cores[0].second, cores[1].second, cores[2].second}};
}

std::vector<uint64_t> CloudSample::borders(uint32_t stretches) const {
  std::vector<uint64_t> keys;
  for (size_t index = 0; stretches > 1 && index < positions_.size(); ++index)
    keys.push_back(curve_.keyOf(positions_[index]));
  std::sort(keys.begin(), keys.end());
  std::vector<uint64_t> borders{0};
  for (size_t stretch = 1; stretch < stretches; ++stretch) borders.push_back(keys[stretch * keys.size() / stretches]);
  borders.push_back(kEndOfCurve);
  borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
  return borders;
}

}  // namespace tessera
