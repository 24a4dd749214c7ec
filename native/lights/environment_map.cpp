#include "lights/environment_map.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "kernel/shading/texture.h"
#include "lights/sky_blur.h"

namespace tessera {
namespace {

/// Cells are as fine as texels between these widths, and half as many from top to bottom.
constexpr uint32_t kFewestColumns = 64;
constexpr uint32_t kMostColumns = 2048;
constexpr uint32_t kMostGroundColumns = 512;
/// Scattered rays find the even part of a sky well enough, so light samples look for what stands out of it (Karlík et
/// al. 2019). This much of the mean is left to the rays, but never all of a cell's light.
constexpr double kEvenShare = 0.9;
constexpr double kLeastShare = 0.05;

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

/// Luminance, row by row.
struct CellGrid {
  uint32_t columns, rows;
  HostVector<float> cells;

  CellGrid(const SkyImage& sky, uint32_t mostColumns)
      : columns(std::clamp(sky.width, kFewestColumns, mostColumns)),
        rows(std::clamp(sky.height, kFewestColumns / 2, mostColumns / 2)),
        cells(size_t{columns} * rows) {
    const AxisTaps across(sky.width, columns, Wrap::kRepeat);
    HostVector<float> narrowed(size_t{columns} * sky.height);
    for (size_t y = 0; y < sky.height; ++y) {
      const auto texelAt = [&](uint32_t x) { return luminance(sky.texels[y * sky.width + x].xyz()); };
      for (uint32_t column = 0; column < columns; ++column)
        narrowed[y * columns + column] = static_cast<float>(across.mean(column, texelAt));
    }
    const AxisTaps down(sky.height, rows, Wrap::kClamp);
    for (uint32_t cell = 0; cell < cells.size(); ++cell)
      cells[cell] = static_cast<float>(
          down.mean(cell / columns, [&](size_t y) { return narrowed[y * columns + cell % columns]; }));
  }

  /// Fills in a DirectionTable for `weightOf(luminance, height)`, and returns that weight's mean over the sphere.
  template <typename Weight>
  double writeCdfs(HostVector<float>& cdfs, Weight weightOf) const {
    cdfs.resize(rows + 1 + size_t{rows} * (columns + 1));
    std::vector<double> rowWeights(rows);
    std::vector<double> weights(columns);
    for (uint32_t row = 0; row < rows; ++row) {
      const double top = std::cos(std::numbers::pi * row / rows);
      const double bottom = std::cos(std::numbers::pi * (row + 1) / rows);
      for (uint32_t column = 0; column < columns; ++column)
        weights[column] = weightOf(cells[row * columns + column], (top + bottom) / 2);
      rowWeights[row] = writeCdf(weights, &cdfs[rows + 1 + size_t{row} * (columns + 1)]) * (top - bottom) / 2 / columns;
    }
    for (uint32_t row = 0; row < rows; ++row) {
      for (uint32_t first = 0; first < columns; first += DirectionTable::kRunColumns)
        cdfs.push_back(DirectionTable{cdfs.data(), columns, rows}.row(
            row)[std::min(first + DirectionTable::kRunColumns, columns)]);
    }
    return writeCdf(rowWeights, cdfs.data());
  }
};

}  // namespace

EnvironmentMap::EnvironmentMap(Device& device, const std::shared_ptr<const TextureFile>& file)
    : width_(file->width()), height_(file->height()) {
  const std::span<const Vec4> texels = file->texels<Vec4>().first(size_t{width_} * height_);
  texels_ = blockFromFile(device, MemoryUse::kTextures, Tier::kTextures, file, texels);
  analyse(device, texels);
}

EnvironmentMap::EnvironmentMap(Device& device, uint32_t width, uint32_t height, HostVector<Vec4> texels)
    : width_(width), height_(height) {
  const auto owner = std::make_shared<const HostVector<Vec4>>(std::move(texels));
  texels_ = blockFrom<Vec4>(device, MemoryUse::kTextures, Tier::kTextures, *owner, owner);
  analyse(device, *owner);
}

void EnvironmentMap::analyse(Device& device, std::span<const Vec4> texels) {
  for (const Vec4& texel : texels) peakRadiance_ = std::max(peakRadiance_, largest(texel.xyz()));
  const SkyImage sky{texels.data(), width_, height_};
  const auto directionsOf = [&](const CellGrid& grid, auto weightOf) {
    HostVector<float> cdfs;
    const auto mean = static_cast<float>(grid.writeCdfs(cdfs, weightOf));
    return Directions{blockFrom(device, MemoryUse::kTextures, Tier::kTextures, std::move(cdfs)), grid.columns,
                      grid.rows, mean};
  };
  const CellGrid coarse(sky, kMostGroundColumns);
  mean_ = directionsOf(coarse, [](double light, double /*height*/) { return light; }).mean;
  ground_ = directionsOf(coarse, [](double light, double height) { return light * std::max(height, 0.0); });
  light_ = directionsOf(CellGrid(sky, kMostColumns), [this](double light, double /*height*/) {
    return std::max(light - kEvenShare * mean_, kLeastShare * light);
  });
  blurred_ = blockFrom(device, MemoryUse::kTextures, Tier::kTextures, blurSky(sky));
  // Every path draws or meets the environment, and drawing searches two tables.
  light_.cdfs.noteReads(std::log2(light_.columns * light_.rows));
  for (MovableBlock* block : {&texels_, &blurred_, &ground_.cdfs}) block->noteReads(1);
}

EnvironmentView EnvironmentMap::view(Vec3 color, Vec2 turn) const {
  const float factor = luminance(color);
  return {{texels_.data<Vec4>(), width_, height_},
          {blurred_.data<Vec4>(), kBlurredSkyWidth, kBlurredSkyHeight},
          light_.view(),
          ground_.view(),
          color,
          turn,
          factor * mean_,
          factor * light_.mean,
          factor * ground_.mean * 4 * kPi};
}

EnvironmentView EnvironmentMap::plainView(Vec3 color) {
  return {{}, {}, {}, {}, color, {1, 0}, luminance(color), luminance(color), kPi * luminance(color)};
}

}  // namespace tessera
