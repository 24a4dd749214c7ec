// Filtered lookups in textures that lie in plain memory.
#pragma once

#include "kernel/shading/scene_view.h"
#include "kernel/shading/srgb.h"

namespace tessera {

/// The two texels either side of a coordinate, and the weight of the second.
struct TexelPair {
  uint32_t first, second;
  float weight;
};

HOST_DEVICE TexelPair texelPair(float coordinate, uint32_t size, Wrap wrap, bool nearest) {
  if (wrap == Wrap::kRepeat) coordinate -= floorf(coordinate);
  if (wrap == Wrap::kMirror) coordinate = fabsf(coordinate - 2.0F * floorf(0.5F * coordinate + 0.5F));
  // The clamp also turns NaN into zero.
  const float position = fmaf(clamp(coordinate, 0.0F, 1.0F), static_cast<float>(size), 0.5F);
  const auto above = static_cast<uint32_t>(position);
  const float weight = position - static_cast<float>(above);
  const uint32_t last = size - 1;
  const uint32_t beforeFirst = wrap == Wrap::kRepeat ? last : 0;
  return {above == 0 ? beforeFirst : above - 1, above > last ? last - beforeFirst : above,
          nearest ? floorf(weight + 0.5F) : weight};
}

template <typename Fetch>
HOST_DEVICE auto bilinear(TexelPair x, TexelPair y, uint32_t width, Fetch fetch) {
  return mix(mix(fetch(y.first * width + x.first), fetch(y.first * width + x.second), x.weight),
             mix(fetch(y.second * width + x.first), fetch(y.second * width + x.second), x.weight), y.weight);
}

HOST_DEVICE Vec4 decodeTexel(uint32_t texel, bool srgb) {
  const auto linear = [](uint32_t byte) { return static_cast<float>(byte) * (1.0F / 255.0F); };
  const uint32_t red = texel & 0xFFU;
  const uint32_t green = texel >> 8 & 0xFFU;
  const uint32_t blue = texel >> 16 & 0xFFU;
  if (srgb) return {srgbByteToLinear(red), srgbByteToLinear(green), srgbByteToLinear(blue), linear(texel >> 24)};
  return {linear(red), linear(green), linear(blue), linear(texel >> 24)};
}

/// A place in one UV set, and the area there that a ray cone covers. An area of zero reads the finest level.
struct Footprint {
  Vec2 uv;
  float area;
};

/// How much a slot's transform enlarges areas.
HOST_DEVICE float areaScaleOf(const TextureSlot& slot) {
  return fabsf(slot.rowU.x * slot.rowV.y - slot.rowU.y * slot.rowV.x);
}

/// `dither`, in [0, 1), picks one of the two nearest levels, which on average is trilinear filtering.
HOST_DEVICE uint32_t levelFor(const TextureSlot& slot, float area, float dither) {
  const Texture& texture = *slot.texture;
  const float texels = area * areaScaleOf(slot) * static_cast<float>(texture.width * texture.height);
  if (!(texels > 1.0F)) return 0;
  return static_cast<uint32_t>(lesser(0.5F * log2f(texels) + dither, static_cast<float>(texture.levelCount - 1)));
}

/// Linear RGBA. The caller counts the read, at a point where it has registers to spare.
HOST_DEVICE_LARGE Vec4 lookUp(const TextureSlot& slot, Vec2 place, uint32_t level) {
  const Texture& texture = *slot.texture;
  const uint32_t width = greater(texture.width >> level, 1U);
  const uint32_t height = greater(texture.height >> level, 1U);
  const Vec3 uv{place.x, place.y, 1.0F};
  const uint32_t* data = texture.levels[level];
  const bool srgb = slot.srgb;
  return bilinear(texelPair(dot(slot.rowU, uv), width, slot.wrapU, slot.nearest),
                  texelPair(dot(slot.rowV, uv), height, slot.wrapV, slot.nearest), width,
                  [=](uint32_t index) { return decodeTexel(loadConstant(data + index), srgb); });
}

HOST_DEVICE float scalarOf(const TextureSlot& slot, Vec4 texel) {
  return slot.invert ? 1.0F - texel[slot.channel] : texel[slot.channel];
}

}  // namespace tessera
