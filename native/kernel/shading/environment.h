// Looks up and draws directions from an equirectangular map: Y up, u = 0.5 towards +X and u = 0.75 towards +Z.
#pragma once

#include "kernel/shading/texture.h"

namespace tessera {

struct EnvironmentSample {
  Vec3 direction;
  Vec3 radiance;
  /// Per steradian.
  float pdf;
};

/// The interval of a running share that holds `u`, and how far into it `u` lies.
struct CdfPosition {
  uint32_t interval;
  float fraction;
  float share;
};

HOST_DEVICE CdfPosition searchCdf(const float* cdf, uint32_t intervals, float u) {
  uint32_t first = 0;
  while (intervals > 1) {
    const uint32_t half = intervals / 2;
    if (loadConstant(cdf + first + half) <= u) first += half;
    intervals -= half;
  }
  const float start = loadConstant(cdf + first);
  const float share = loadConstant(cdf + first + 1) - start;
  return {first, (u - start) / share, share};
}

HOST_DEVICE Vec3 environmentTexel(const EnvironmentView& map, Vec2 uv) {
  const Vec4* texels = map.texels;
  return bilinear(texelPair(uv.x, map.width, Wrap::kRepeat, false), texelPair(uv.y, map.height, Wrap::kClamp, false),
                  map.width, [texels](uint32_t index) { return loadConstant(texels + index).xyz(); }) *
         map.color;
}

HOST_DEVICE float cellShareToPdf(const EnvironmentView& map, float share, float polarSine) {
  return share * static_cast<float>(map.columns * map.rows) / (2.0F * kPi * kPi * greater(polarSine, 1e-7F));
}

/// The light from a unit direction, and the density with which `sampleEnvironment` draws it.
HOST_DEVICE EnvironmentSample evaluateEnvironment(const EnvironmentView& map, Vec3 direction) {
  if (map.texels == nullptr) return {direction, map.color, 0.25F / kPi};
  const float polarSine = sqrtf(direction.x * direction.x + direction.z * direction.z);
  const Vec2 uv{0.5F + atan2f(direction.z, direction.x) * (0.5F / kPi), atan2f(polarSine, direction.y) / kPi};
  const auto cellOf = [](float coordinate, uint32_t cells) {
    return lesser(static_cast<uint32_t>(greater(coordinate, 0.0F) * static_cast<float>(cells)), cells - 1);
  };
  const uint32_t row = cellOf(uv.y, map.rows);
  const float* cell = map.cellCdfs + (row * (map.columns + 1) + cellOf(uv.x, map.columns));
  const float share = (map.rowCdf[row + 1] - map.rowCdf[row]) * (cell[1] - cell[0]);
  return {direction, environmentTexel(map, uv), cellShareToPdf(map, share, polarSine)};
}

HOST_DEVICE EnvironmentSample sampleEnvironment(const EnvironmentView& map, Vec2 u) {
  if (map.texels == nullptr) {
    const float y = 1.0F - 2.0F * u.y;
    const float radius = sqrtf(greater(1.0F - y * y, 0.0F));
    const float azimuth = 2.0F * kPi * (u.x - 0.5F);
    return {{radius * cosf(azimuth), y, radius * sinf(azimuth)}, map.color, 0.25F / kPi};
  }
  const CdfPosition row = searchCdf(map.rowCdf, map.rows, u.y);
  const CdfPosition cell = searchCdf(map.cellCdfs + size_t{row.interval} * (map.columns + 1), map.columns, u.x);
  const Vec2 uv{(static_cast<float>(cell.interval) + cell.fraction) / static_cast<float>(map.columns),
                (static_cast<float>(row.interval) + row.fraction) / static_cast<float>(map.rows)};
  const float azimuth = 2.0F * kPi * (uv.x - 0.5F);
  const float polarSine = sinf(kPi * uv.y);
  return {{polarSine * cosf(azimuth), cosf(kPi * uv.y), polarSine * sinf(azimuth)},
          environmentTexel(map, uv),
          cellShareToPdf(map, row.share * cell.share, polarSine)};
}

}  // namespace tessera
