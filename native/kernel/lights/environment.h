// Looks up and draws directions from an equirectangular map: Y up, u = 0.5 towards +X and u = 0.75 towards +Z.
#pragma once

#include "kernel/shading/texture.h"

namespace tessera {

/// The first of `count` items for which `isPast` holds, or the last.
template <typename IsPast>
HOST_DEVICE uint32_t findFirst(uint32_t count, IsPast isPast) {
  uint32_t first = 0;
  while (count > 1) {
    const uint32_t half = count / 2;
    first += select(isPast(first + half - 1), 0U, half);
    count -= half;
  }
  return first;
}

/// A place on the map.
struct SkyPoint {
  Vec2 uv;
  float polarSine;

  HOST_DEVICE static SkyPoint of(const EnvironmentView& map, Vec3 direction) {
    const float x = direction.x * map.turn.x + direction.z * map.turn.y;
    const float z = direction.z * map.turn.x - direction.x * map.turn.y;
    const float polarSine = sqrtf(x * x + z * z);
    return {{0.5F + angleOf({x, z}) * (0.5F / kPi), angleOf({direction.y, polarSine}) * (1.0F / kPi)}, polarSine};
  }

  HOST_DEVICE Vec3 direction(Vec2 turn) const {
    const Vec2 around = onCircle(uv.x) * polarSine;
    return {around.x * turn.x - around.y * turn.y, onCircle(0.5F + 0.5F * uv.y).x,
            around.y * turn.x + around.x * turn.y};
  }

  HOST_DEVICE Vec3 in(const SkyImage& image) const {
    const Vec4* texels = image.texels;
    return bilinear(texelPair(uv.x, image.width, Wrap::kRepeat, false),
                    texelPair(uv.y, image.height, Wrap::kClamp, false), image.width,
                    [texels](uint32_t index) { return loadConstant(texels + index).xyz(); });
  }

  /// Per steradian, where its cell has this share of a table.
  HOST_DEVICE float pdf(const DirectionTable& table, float share) const {
    return share * static_cast<float>(table.columns * table.rows) / (2.0F * kPi * kPi * greater(polarSine, 1e-7F));
  }
};

struct DrawnSkyPoint {
  SkyPoint point;
  float pdf;
};

HOST_DEVICE_LARGE DrawnSkyPoint drawFrom(const DirectionTable& table, Vec2 u) {
  float share = 1.0F;
  const auto search = [](const float* ends, uint32_t count, float random) {
    return findFirst(count, [=](uint32_t index) { return loadConstant(ends + index) > random; });
  };
  const auto placeIn = [&share](const float* cdf, uint32_t found, uint32_t intervals, float random) {
    const float start = loadConstant(cdf + found);
    const float width = loadConstant(cdf + found + 1) - start;
    share *= width;
    return (static_cast<float>(found) + (random - start) / width) / static_cast<float>(intervals);
  };
  const uint32_t row = search(table.cdfs + 1, table.rows, u.y);
  const uint32_t first = search(table.runEnds(row), table.runs(), u.x) * DirectionTable::kRunColumns;
  const uint32_t inRun = lesser(table.columns - first, uint32_t{DirectionTable::kRunColumns});
  const uint32_t column = first + search(table.row(row) + first + 1, inRun, u.x);
  u = {placeIn(table.row(row), column, table.columns, u.x), placeIn(table.cdfs, row, table.rows, u.y)};
  const SkyPoint point{u, onCircle(0.5F + 0.5F * u.y).y};
  return {point, point.pdf(table, share)};
}

/// The light from a unit direction, and the density with which `sampleEnvironment` draws it.
HOST_DEVICE_LARGE MetLight meetEnvironment(const EnvironmentView& map, Vec3 direction) {
  if (map.isPlain()) return {map.color, 0.25F / kPi};
  const SkyPoint point = SkyPoint::of(map, direction);
  const DirectionTable& table = map.lightTable;
  const auto cellOf = [](float coordinate, uint32_t cells) {
    return lesser(static_cast<uint32_t>(greater(coordinate, 0.0F) * static_cast<float>(cells)), cells - 1);
  };
  const uint32_t row = cellOf(point.uv.y, table.rows);
  const float* cell = table.row(row) + cellOf(point.uv.x, table.columns);
  return {point.in(map.sharp) * map.color,
          point.pdf(table, (table.cdfs[row + 1] - table.cdfs[row]) * (cell[1] - cell[0]))};
}

HOST_DEVICE_LARGE Vec3 blurredEnvironment(const EnvironmentView& map, Vec3 direction) {
  return map.blurred.texels == nullptr ? map.color : SkyPoint::of(map, direction).in(map.blurred) * map.color;
}

HOST_DEVICE LightSample sampleEnvironment(const EnvironmentView& map, Vec2 u) {
  if (map.isPlain()) {
    const float y = 1.0F - 2.0F * u.y;
    const Vec2 around = onCircle(u.x) * otherLeg(y);
    return LightSample::distant({around.x, y, around.y}, map.color * (4.0F * kPi), 0.25F / kPi);
  }
  const DrawnSkyPoint drawn = drawFrom(map.lightTable, u);
  return LightSample::distant(drawn.point.direction(map.turn), drawn.point.in(map.sharp) * map.color / drawn.pdf,
                              drawn.pdf);
}

}  // namespace tessera
