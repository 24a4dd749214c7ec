#include "render/tracer.h"

#include <chrono>
#include <utility>

namespace tessera {
namespace {

/// Leaves time for the kernels to notice the deadline.
constexpr double kDeadlineShare = 0.95;
constexpr double kLongestBudgetMs = 60000;
constexpr uint32_t kSmallestTilesPerPool = 8;

}  // namespace

Tracer::Tracer(std::unique_ptr<Device> device, WavefrontTuning tuning)
    : device_(std::move(device)),
      scene_(*device_),
      film_(*device_),
      wavefront_(*device_, tuning),
      sizer_(std::max(wavefront_.mostPaths() / kSmallestTilesPerPool, 1U)) {}

void Tracer::update(const SceneChanges& changes) {
  try {
    scene_.update(changes);
  } catch (const OutOfBudget&) {
    makeRoom();
    scene_.update(changes);
  }
  restart();
}

void Tracer::makeRoom() {
  tile_.endItem = wavefront_.startedItems();
  while (!wavefront_.settled()) runLaunch(launches_.budgetMs);
  wavefront_.shrinkPool();
  film_.trim();
}

void Tracer::setView(const View& view) {
  const CameraView camera = checkedCameraOf(view);
  if (!film_.holds({view.width, view.height})) wavefront_.shrinkPool();
  const std::optional<View> old = std::exchange(view_, view);
  try {
    restart();
  } catch (const std::exception&) {
    view_ = old;
    restart();
    throw;
  }
  camera_ = camera;
}

void Tracer::restart() {
  wavefront_.restart();
  tile_ = {};
  finishedItems_ = 0;
  launches_ = {};
  device_->resetTimes();
  if (!view_) return;
  const bool beauty = view_->integrator.output == Output::kBeauty;
  film_.reset({view_->width, view_->height}, beauty ? scene().peakRadiance() : 1.0F);
}

uint32_t Tracer::samples() const {
  return static_cast<uint32_t>(finishedItems_ / std::max(film_.view().order.pixelCount(), 1U));
}

Progress Tracer::launch(double budgetMs, uint32_t sampleLimit) {
  if (film_.view().pixels == nullptr) throw std::logic_error("No view has been set");
  if (!(budgetMs >= 0 && budgetMs <= kLongestBudgetMs))
    throw std::invalid_argument("A launch budget goes up to 60,000 ms");
  if (sampleLimit > kMaxSamples) throw std::invalid_argument("Samples go up to 1,048,576");

  const uint64_t pixels = film_.view().order.pixelCount();
  const uint64_t started = wavefront_.startedItems();
  const uint64_t lastItem = std::max(pixels * sampleLimit, started);
  tile_.endItem = std::min(tile_.endItem, TileSizer::overrun(tile_.ms, budgetMs) ? started : lastItem);
  if (tileFinished()) {
    finishedItems_ = started;
    const uint64_t offered = sizer_.itemsFor(budgetMs);
    tile_ = {started, std::min(started + offered, lastItem), offered, 0};
  }
  if (!tileFinished()) runLaunch(budgetMs);
  return {samples(), static_cast<double>(wavefront_.startedItems()) / static_cast<double>(pixels), wavefront_.settled(),
          finishedItems_ >= lastItem};
}

void Tracer::runLaunch(double budgetMs) {
  const auto start = std::chrono::steady_clock::now();
  const double ms =
      wavefront_.launch({scene(), *view_, camera_, film_.view()}, tile_.endItem, budgetMs * kDeadlineShare);
  tile_.ms += ms;
  if (wavefront_.settled()) finishedItems_ = wavefront_.startedItems();
  if (tileFinished()) sizer_.measured(tile_.endItem - tile_.firstItem, tile_.offeredItems, tile_.ms, budgetMs);

  ++launches_.count;
  launches_.parkedRays += wavefront_.parkedRays();
  launches_.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  launches_.budgetMs = budgetMs;
  launches_.longestMs = std::max(launches_.longestMs, ms);
}

}  // namespace tessera
