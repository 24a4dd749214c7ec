// The preview filter: light without its albedo, joined with the last view's and smoothed between edges (after Schied
// et al. 2017).
#pragma once

#include "kernel/wavefront/guides.h"
#include "kernel/wavefront/kernel_info.h"

namespace tessera {

struct alignas(4) PreviewPixel {
  ShortFloat red, green, blue;
  /// The standard error of its luminance.
  ShortFloat noise;
  /// 0 if the pixel is not filtered.
  ShortFloat depth;
  uint8_t alpha;
  /// How many samples stand behind it.
  uint8_t samples;

  HOST_DEVICE Vec4 light() const {
    return {red.value(), green.value(), blue.value(), static_cast<float>(alpha) / 255.0F};
  }

  HOST_DEVICE void setLight(Vec4 value) {
    red = ShortFloat::of(value.x);
    green = ShortFloat::of(value.y);
    blue = ShortFloat::of(value.z);
    alpha = static_cast<uint8_t>(rintf(saturate(value.w) * 255.0F));
  }
};

/// Takes the albedo out of the film's light, and adds what the last view saw at the same points.
struct ReprojectKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};
  /// Resampled light is a little blurred, so it has gone by the time the film has this many samples of its own.
  static constexpr float kOutgrownAt = 24;

  FilmReader film;
  const Guide* guides;
  CameraView camera, earlierCamera;
  /// Null if there is none.
  const PreviewPixel* earlier;
  PixelRun pixels;
  PreviewPixel* out;

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, pixels.count,
                [&](uint32_t index) { out[pixels.first + index] = joined(pixels.first + index); });
  }

  HOST_DEVICE PreviewPixel joined(uint32_t pixel) const {
    const Guide guide = loadConstant(guides + pixel);
    PreviewPixel result{};
    if (!guide.isFiltered()) return result;
    const FilmValue value = film.at(pixel);
    const Vec3 albedo = guide.albedo(value.samples);
    const auto own = static_cast<float>(greater(value.samples, 1U));
    Vec4 sum = Vec4{value.mean.x / albedo.x, value.mean.y / albedo.y, value.mean.z / albedo.z, value.mean.w} * own;
    float samples = own;
    const float trust = 1.0F - own / kOutgrownAt;
    if (earlier != nullptr && trust > 0.0F) {
      forEachEarlier(pixel, guide, [&](const PreviewPixel& old, float share) {
        const float weight = share * trust * static_cast<float>(lesser<uint32_t>(old.samples, guide.patience()));
        sum = sum + old.light() * weight;
        samples += weight;
      });
    }
    result.setLight(sum * (1.0F / samples));
    result.depth = ShortFloat::of(guide.depth);
    result.samples = static_cast<uint8_t>(lesser(samples + 0.5F, 255.0F));
    return result;
  }

  /// Visits those of the four nearest earlier pixels that lay on this one's surface.
  template <typename Visit>
  HOST_DEVICE void forEachEarlier(uint32_t pixel, const Guide& guide, Visit visit) const {
    const Vec3 offset = camera.position - earlierCamera.position +
                        camera.offsetAt(camera.placeOf(camera.order.positionAt(pixel)), guide.depth);
    const float depth = dot(offset, earlierCamera.forward);
    const Vec2 place = earlierCamera.project(offset) - earlierCamera.placeOf({0, 0});
    if (!(depth > 0.0F && fabsf(place.x) + fabsf(place.y) < 1e6F)) return;
    const Vec3 plane = unpackDirection(guide.planeNormal);
    const float tolerance = 2.0F * length(earlierCamera.down) * earlierCamera.scaleAt(depth) + 0.004F * depth;
    for (uint32_t corner = 0; corner < 4; ++corner) {
      const float x = floorf(place.x) + ((corner & 1U) != 0 ? 1.0F : 0.0F);
      const float y = floorf(place.y) + ((corner & 2U) != 0 ? 1.0F : 0.0F);
      const PixelPosition at{static_cast<uint32_t>(static_cast<int>(x)), static_cast<uint32_t>(static_cast<int>(y))};
      if (!earlierCamera.order.holds(at)) continue;
      const PreviewPixel old = earlier[earlierCamera.order.indexOf(at)];
      const Vec3 gap = earlierCamera.offsetAt(earlierCamera.placeOf(at), old.depth.value()) - offset;
      if (old.depth.bits != 0 && fabsf(dot(gap, plane)) < tolerance && length(gap) < 8.0F * tolerance)
        visit(old, (1.0F - fabsf(place.x - x)) * (1.0F - fabsf(place.y - y)));
    }
  }
};

/// One pass of an edge-stopping wavelet filter, over taps `step` pixels apart. A step of 0 only measures the noise.
struct SmoothKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};

  const Guide* guides;
  CameraView camera;
  const PreviewPixel* in;
  uint32_t step;
  PixelRun pixels;
  PreviewPixel* out;

  /// Light from earlier views has been smoothed already, and would blur further with each frame.
  HOST_DEVICE static uint32_t widestStep(uint32_t samples) { return clamp(32 / samples, 2U, 16U); }

  HOST_DEVICE bool reaches(uint32_t pixel, const PreviewPixel& centre) const {
    // What a mirror shows has edges that no guide knows of.
    return step <= lesser(widestStep(centre.samples), 2 + 2 * loadConstant(guides + pixel).patience());
  }

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, pixels.count, [&](uint32_t index) {
      const uint32_t pixel = pixels.first + index;
      PreviewPixel centre = in[pixel];
      if (centre.depth.bits != 0 && reaches(pixel, centre)) step == 0 ? measure(pixel, centre) : smooth(pixel, centre);
      out[pixel] = centre;
    });
  }

  /// Calls `visit(tap, weight)` for the taps round a pixel, by how surely they lie on its surface.
  template <typename Visit>
  HOST_DEVICE void forEachTap(uint32_t pixel, int reach, uint32_t stride, Visit visit) const {
    const Guide guide = loadConstant(guides + pixel);
    const PixelPosition centre = camera.order.positionAt(pixel);
    const Vec3 point = camera.offsetAt(camera.placeOf(centre), guide.depth);
    const Vec3 plane = unpackDirection(guide.planeNormal);
    const Vec3 normal = unpackDirection(guide.shadingNormal);
    const float tolerance =
        length(camera.down) * camera.scaleAt(guide.depth) * (3.0F + 0.5F * static_cast<float>(stride));
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const PixelPosition at{centre.x + x * stride, centre.y + y * stride};
        if ((x == 0 && y == 0) || !camera.order.holds(at)) continue;
        const Guide other = loadConstant(guides + camera.order.indexOf(at));
        if (!other.isFiltered()) continue;
        const float apart = fabsf(dot(camera.offsetAt(camera.placeOf(at), other.depth) - point, plane)) / tolerance;
        const float turned = 1.0F - dot(normal, unpackDirection(other.shadingNormal));
        const float weight = saturate(1.0F - apart) * squared(saturate(1.0F - 4.0F * turned));
        if (weight > 0.0F) visit(in[camera.order.indexOf(at)], x * y == 0 ? weight : 0.5F * weight);
      }
    }
  }

  HOST_DEVICE void measure(uint32_t pixel, PreviewPixel& centre) const {
    const float own = luminance(centre.light().xyz());
    float sum = own;
    float squares = squared(own);
    float total = 1.0F;
    forEachTap(pixel, centre.samples < 8 ? 2 : 1, 1, [&](const PreviewPixel& tap, float weight) {
      const float value = luminance(tap.light().xyz());
      sum += weight * value;
      squares += weight * squared(value);
      total += weight;
    });
    centre.noise = ShortFloat::of(sqrtf(greater(squares / total - squared(sum / total), 0.0F)));
  }

  HOST_DEVICE void smooth(uint32_t pixel, PreviewPixel& centre) const {
    const Vec4 own = centre.light();
    const float ownVariance = squared(centre.noise.value());
    // A shadow's edge counts as noise too. The more samples there are, the likelier a difference is to be real.
    const float strictness = 0.25F * sqrtf(sqrtf(static_cast<float>(centre.samples)));
    Vec4 sum = own;
    float variance = ownVariance;
    float total = 1.0F;
    forEachTap(pixel, 1, step, [&](const PreviewPixel& tap, float nearness) {
      const Vec4 light = tap.light();
      const float tapVariance = squared(tap.noise.value());
      const float difference = fabsf(luminance(light.xyz() - own.xyz())) / sqrtf(ownVariance + tapVariance + 1e-36F);
      const float weight =
          0.5F * nearness * expf(-strictness * (difference + fabsf(light.w - own.w) * static_cast<float>(step)));
      sum = sum + light * weight;
      variance += tapVariance * squared(weight);
      total += weight;
    });
    centre.setLight(sum * (1.0F / total));
    centre.noise = ShortFloat::of(sqrtf(variance) / total);
  }
};

/// The filter's result.
struct FilteredImage {
  static constexpr uint32_t kFadedAt = 512;

  /// Null if there is none.
  const PreviewPixel* pixels;
  const Guide* guides;

  /// Puts the albedo back, and gives way to the film as that clears.
  HOST_DEVICE Vec4 over(const FilmValue& film, uint32_t pixel) const {
    if (pixels == nullptr || pixels[pixel].depth.bits == 0) return film.mean;
    const Guide guide = loadConstant(guides + pixel);
    const Vec4 light = pixels[pixel].light();
    const float alpha = guide.patience() == Guide::kGround || film.mean.w < 1.0F ? light.w : film.mean.w;
    return mix(withAlpha(light.xyz() * guide.albedo(film.samples), alpha), film.mean,
               lesser(static_cast<float>(film.samples) / kFadedAt, 1.0F));
  }
};

}  // namespace tessera
