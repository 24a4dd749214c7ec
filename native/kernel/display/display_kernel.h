#pragma once

#include "kernel/display/developer.h"
#include "kernel/display/preview_kernels.h"

namespace tessera {

/// Develops a run of the film's pixels.
struct DisplayKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};
  FilmReader film;
  Developer developer;
  bool showsCounts;
  FilteredImage filtered;
  PixelRun pixels;
  uint32_t* rgba;

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, pixels.count, [&](uint32_t index) {
      const uint32_t pixel = pixels.first + index;
      const FilmValue value = film.at(pixel);
      rgba[index] = showsCounts ? Developer::encode(countColor(value.samples), 1.0F, pixel)
                                : developer.bytesOf(filtered.over(value, pixel), pixel);
    });
  }

  HOST_DEVICE Vec3 countColor(uint32_t samples) const {
    const auto stops = [](uint32_t count) { return log2f(static_cast<float>(count + 1)); };
    const uint32_t most = greater(film.resolver.samples, 1U);
    const float fewest = stops(most > samplesAtStage(1) ? samplesAtStage(1) : 0);
    return rampColor(4.0F * (stops(samples) - fewest) / (stops(most) - fewest));
  }
};

/// Develops a run of pixels that come from elsewhere, such as a denoiser.
struct DevelopKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};
  const Vec4* linear;
  Developer developer;
  PixelRun pixels;
  uint32_t* rgba;

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, pixels.count,
                [&](uint32_t index) { rgba[index] = developer.bytesOf(linear[index], pixels.first + index); });
  }
};

}  // namespace tessera
