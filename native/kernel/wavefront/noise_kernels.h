// Adaptive sampling's work on the film. It runs only while no path is in flight.
#pragma once

#include "kernel/wavefront/film.h"
#include "kernel/wavefront/kernel_info.h"

namespace tessera {

/// Calls `visit` with the sums of each pixel of a block.
template <typename Visit>
HOST_DEVICE void forEachPixelOfBlock(FilmPixel* pixels, PixelOrder order, uint32_t block, Visit visit) {
  const uint32_t end = lesser((block + 1) * kBlockPixels, order.pixelCount());
  for (uint32_t rank = block * kBlockPixels; rank < end; ++rank) visit(pixels[order.indexOf(order.positionOf(rank))]);
}

/// Means over a block's pixels, in the film's units.
struct BlockNoise {
  float luminance;
  /// The standard error of a pixel's luminance, as a root mean square. It is negative once the block has stopped.
  float error;
};

/// Measures noise by how far each pixel's mean has moved since the last stage.
struct SurveyNoiseKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = 1024};
  FilmPixel* pixels;
  PixelOrder order;
  /// At this stage and at the last.
  uint32_t samples, earlierSamples;
  float missUnits;
  PixelRun blocks;
  BlockNoise* out;

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, blocks.count, [&](uint32_t index) {
      float sum = 0.0F;
      float squares = 0.0F;
      float count = 0.0F;
      bool stopped = false;
      forEachPixelOfBlock(pixels, order, blocks.first + index, [&](const FilmPixel& pixel) {
        stopped = pixel.stoppedStage() != 0;
        const float mean = pixel.signal(stopped ? samplesAtStage(pixel.stoppedStage()) : samples, missUnits);
        sum += mean;
        squares += squared(mean - pixel.earlierSignal());
        ++count;
      });
      const float toError = static_cast<float>(earlierSamples) / static_cast<float>(samples - earlierSamples);
      out[index] = {sum / count, stopped ? -1.0F : sqrtf(squares / count * toError)};
    });
  }
};

/// Notes each pixel's mean for the next stage, and stops the blocks that the host has chosen.
struct StopBlocksKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = 1024};
  FilmPixel* pixels;
  PixelOrder order;
  uint32_t stage;
  float missUnits;
  PixelRun blocks;
  const uint8_t* stops;

  HOST_DEVICE void run(Thread thread) const {
    forEachItem(thread, blocks.count, [&](uint32_t index) {
      forEachPixelOfBlock(pixels, order, blocks.first + index, [&](FilmPixel& pixel) {
        if (pixel.stoppedStage() == 0)
          pixel.noteStage(pixel.signal(samplesAtStage(stage), missUnits), stops[index] != 0 ? stage : 0);
      });
    });
  }
};

}  // namespace tessera
