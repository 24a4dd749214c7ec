#include "scene/environment_map.h"

#include <algorithm>
#include <numeric>

#include "kernel/shading/texture.h"

namespace tessera {
namespace {

/// Cells are as fine as texels between these widths, and half as many from top to bottom.
constexpr uint32_t kFewestColumns = 64;
constexpr uint32_t kMostColumns = 2048;

/// Writes `weights.size() + 1` running shares, even ones if all weights are zero, and returns the weights' sum.
double writeCdf(std::span<const double> weights, float* cdf) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double sum = 0;
  for (size_t index = 0; index < weights.size(); ++index) {
    cdf[index] =
        static_cast<float>(total > 0 ? sum / total : static_cast<double>(index) / static_cast<double>(weights.size()));
    sum += weights[index];
  }
  cdf[weights.size()] = 1.0F;
  return total;
}

/// For each cell along an axis, filter taps that are at most half a texel apart. A bright texel's light spreads into
/// its neighbours' cells, and those must be drawn for it.
struct AxisTaps {
  uint32_t perCell;
  std::vector<TexelPair> taps;

  AxisTaps(uint32_t texels, uint32_t cells, Wrap wrap) : perCell((2 * texels + cells - 1) / cells) {
    const uint32_t count = cells * perCell;
    for (uint32_t tap = 0; tap < count; ++tap) {
      taps.push_back(texelPair((static_cast<float>(tap) + 0.5F) / static_cast<float>(count), texels, wrap, false));
    }
  }

  /// The mean of the filtered values over a cell.
  template <typename Value>
  double mean(uint32_t cell, Value valueAt) const {
    double sum = 0;
    for (const TexelPair& tap : std::span(taps).subspan(size_t{cell} * perCell, perCell)) {
      sum += mix<double>(valueAt(tap.first), valueAt(tap.second), tap.weight);
    }
    return sum / perCell;
  }
};

}  // namespace

EnvironmentMap::EnvironmentMap(Device& device, const std::shared_ptr<const TextureFile>& file)
    : width_(file->width()),
      height_(file->height()),
      columns_(std::clamp(width_, kFewestColumns, kMostColumns)),
      rows_(std::clamp(height_, kFewestColumns / 2, kMostColumns / 2)) {
  const std::span<const Vec4> texels = file->texels<Vec4>().first(size_t{width_} * height_);
  texels_ = blockFromFile(device, MemoryUse::kTextures, Tier::kTextures, file, texels);
  for (const Vec4& texel : texels) peakRadiance_ = std::max(peakRadiance_, largest(texel.xyz()));

  const AxisTaps across(width_, columns_, Wrap::kRepeat);
  HostVector<float> narrowed(size_t{columns_} * height_);
  for (size_t y = 0; y < height_; ++y) {
    const auto texelAt = [&](uint32_t x) { return luminance(texels[y * width_ + x].xyz()); };
    for (uint32_t column = 0; column < columns_; ++column) {
      narrowed[y * columns_ + column] = static_cast<float>(across.mean(column, texelAt));
    }
  }

  const AxisTaps down(height_, rows_, Wrap::kClamp);
  HostVector<float> cdfs(rows_ + 1 + size_t{rows_} * (columns_ + 1));
  std::vector<double> rowWeights(rows_);
  std::vector<double> cells(columns_);
  for (uint32_t row = 0; row < rows_; ++row) {
    for (uint32_t column = 0; column < columns_; ++column) {
      cells[column] = down.mean(row, [&](size_t y) { return narrowed[y * columns_ + column]; });
    }
    const double shareOfSphere = 0.5 * (std::cos(M_PI * row / rows_) - std::cos(M_PI * (row + 1) / rows_));
    rowWeights[row] = writeCdf(cells, &cdfs[rows_ + 1 + size_t{row} * (columns_ + 1)]) * shareOfSphere / columns_;
  }
  meanLuminance_ = static_cast<float>(writeCdf(rowWeights, cdfs.data()));
  // Every path draws or meets the environment, and drawing searches both tables.
  const double searchSteps = std::log2(cdfs.size());
  cdfs_ = blockFrom(device, MemoryUse::kTextures, Tier::kTextures, std::move(cdfs));
  cdfs_.noteReads(searchSteps);
  texels_.noteReads(1);
}

}  // namespace tessera
