#include "render/preview_filter.h"

#include <utility>

#include "render/pixel_runs.h"

namespace tessera {
namespace {

constexpr uint32_t kRunsPerFilterLaunch = 4;

}  // namespace

void PreviewFilter::reserve(size_t pixels) {
  block_ = {
      device_, MemoryUse::kDenoiser, Tier::kTextures, pixels * kBytesPerPixel, {.fill = nullptr, .lasting = true}};
  // So it outlasts the last slices of the pool, and textures that are seldom read.
  block_.noteReads(0.05);
  stop();
  forget();
}

PreviewPixel* PreviewFilter::image(uint32_t index) const {
  return reinterpret_cast<PreviewPixel*>(block_.data<Guide>() + pixels()) + index % 3 * pixels();
}

void PreviewFilter::start(const CameraView& camera) {
  if (imageMoves_ != block_.moves()) forget();
  if (shownCamera_) {
    earlierCamera_ = std::exchange(shownCamera_, std::nullopt);
    earlier_ = shown_;
  }
  camera_ = camera;
  guidedMoves_ = imageMoves_ = block_.moves();
  if (guides() != nullptr) device_.zero(guides(), camera.order.pixelCount() * sizeof(Guide));
}

FilteredImage PreviewFilter::apply(const FilmReader& film) {
  const uint32_t samples = film.resolver.samples;
  if (guides() == nullptr || samples == 0 || samples >= FilteredImage::kFadedAt) return {};
  // A run costs about as much as a round of paths. Each wait leaves a GPU idle, so a few runs share a launch.
  const uint32_t runPixels = 2 * device_.info().preferredPaths;
  uint32_t queuedPixels = 0;
  const auto runPass = [&](auto kernelOf) {
    forEachRun(camera_.order.pixelCount(), runPixels, [&](PixelRun run) {
      if (queuedPixels + run.count > kRunsPerFilterLaunch * runPixels) {
        device_.finish();
        queuedPixels = 0;
      }
      device_.enqueue(KernelCall(kernelOf(run)));
      queuedPixels += run.count;
    });
  };
  uint32_t written = earlier_ + 1;
  uint32_t spare = earlier_ + 2;
  runPass([&](PixelRun run) {
    return ReprojectKernel{
        film, guides(),      camera_, earlierCamera_.value_or(camera_), earlierCamera_ ? image(earlier_) : nullptr,
        run,  image(written)};
  });
  for (uint32_t step = 0; step <= SmoothKernel::widestStep(samples); step = std::max(2 * step, 1U)) {
    runPass([&](PixelRun run) { return SmoothKernel{guides(), camera_, image(written), step, run, image(spare)}; });
    std::swap(written, spare);
  }
  shown_ = written % 3;
  shownCamera_ = camera_;
  return {image(shown_), guides()};
}

}  // namespace tessera
