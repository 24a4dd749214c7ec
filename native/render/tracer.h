#pragma once

#include "render/adaptive_sampling.h"
#include "render/display.h"
#include "render/interval.h"
#include "render/launch_log.h"
#include "render/preview_filter.h"
#include "render/residency.h"
#include "render/scene_features.h"
#include "render/wavefront.h"
#include "scene/device_builds.h"
#include "scene/scene.h"

namespace tessera {

struct Progress {
  /// Samples that every pixel had when the film last settled.
  uint32_t samples;
  double samplesStarted;
  /// No path is in flight.
  bool settled;
  /// Settled, and converged or at the sample limit or past it.
  bool done;
  /// Every pixel has met the noise target.
  bool converged;
};

/// Settings that change the speed and never the image.
struct Tuning {
  /// 0 takes the device's own figure.
  uint32_t mostPaths = 0;
  uint32_t stepsPerClockCheck = Pace{}.stepsPerClockCheck;
  uint64_t mostTileItems = uint64_t{1} << 60;
  size_t hostBudgetBytes = SIZE_MAX;
  bool allowsCompactLayout = true;
};

/// The same, but they can change during a render.
struct Limits {
  size_t budgetBytes = 0;
  bool smallPool = false;
  BlockSizes blockThreads{};
};

/// A progressive render of one scene on one device. Each launch returns soon, so the caller cancels stale work by
/// making its change between two of them. A call that throws OutOfMemory before it has allocated has changed nothing.
class Tracer {
 public:
  explicit Tracer(std::unique_ptr<Device> device, Tuning tuning = {});

  /// Applies all the changes and clears the film, or throws and changes nothing.
  void update(const SceneChanges& changes);
  /// Drops the paths in flight and clears the film.
  void setView(const View& view);
  /// The budget holds on return, and the film keeps its samples. Or it throws and changes nothing.
  void setLimits(const Limits& limits);

  Progress launch(double budgetMs, uint32_t sampleLimit);

  void readDisplay(const Display& display, std::span<uint8_t> rgba);
  /// The same in two steps. The picture is of the film as it is now, and travels while later launches run. Another
  /// start, or a `readDisplay`, drops it.
  void startDisplay(const Display& display) { readyFilm().startDisplay(displayKernelOf(display)); }
  void finishDisplay(std::span<uint8_t> rgba) { film_.finishDisplay(rgba); }
  void develop(const Display& display, std::span<const float> linear, std::span<uint8_t> rgba) {
    readyFilm().develop(display.developerOf(Output::kBeauty, 1), linear, rgba);
  }
  void readCounts(std::span<float> counts) { readyFilm().readCounts(startedItems_, counts); }
  void readFilm(std::span<float> rgba) { readyFilm().readLinear(startedItems_, rgba); }

  /// These four need a settled film.
  FilmState filmState() { return {startedItems_, settledFilm().unitsPerRadiance()}; }
  void readSums(size_t firstPixel, std::span<uint8_t> sums) { settledFilm().readSums(firstPixel, sums); }
  void writeSums(size_t firstPixel, std::span<const uint8_t> sums) { settledFilm().writeSums(firstPixel, sums); }
  void restoreFilm(const FilmState& state);

  /// What the scene and the view use, and the kernels that trace and shade it. They need a view.
  Features features() const { return featuresOf(sceneFeatures_, view_.value().integrator); }
  std::array<KernelId, 3> sceneKernels();

  Device& device() const { return *device_; }
  const SceneLayout& scene() const { return scene_.layout(); }
  /// Its work gives way when the scene or the film needs the memory.
  DeviceBuilds& builds() { return builds_; }
  const Limits& limits() const { return limits_; }
  const Residency& residency() const { return residency_; }
  const Wavefront& wavefront() const { return wavefront_; }
  const PreviewFilter& previewFilter() const { return preview_; }
  const LaunchLog& launchLog() const { return log_; }
  const LaunchTotals& launches() const { return log_.totals; }
  uint32_t pixelCount() const { return film_.order().pixelCount(); }
  uint32_t samples() const { return static_cast<uint32_t>(finishedItems_ / std::max(pixelCount(), 1U)); }
  /// The pool's size with memory to spare.
  uint32_t preferredPaths(const SceneLayout& scene) const;

 private:
  /// Where the memory stands.
  enum class Fit : uint8_t {
    kDone,
    /// Kernels can run, and the rest of a plan waits for the paths in flight.
    kWaiting,
    /// An allocation failed part-way, and no kernel may run.
    kBroken
  };

  Demand demandOf(const SceneLayout& scene);
  /// Puts everything in its place for `scene`, which is the present one or its successor.
  void fit(SceneLayout& scene, const Demand& demand, const Arrangement& plan);
  void fit();
  void replaceScene(const SceneChanges& changes);
  /// Finishes the paths in flight, if a few launches are enough.
  void trySettling();
  void reviewPlan();
  Film& readyFilm();
  Film& settledFilm();
  /// Of the values that the film must hold.
  float peakOf(Output output) const;
  void restart(uint64_t startedItems = 0);
  RenderTarget target();
  DisplayKernel displayKernelOf(const Display& display);
  void runLaunch(double budgetMs, uint64_t endItem);

  std::unique_ptr<Device> device_;
  Tuning tuning_;
  Limits limits_;
  Scene scene_;
  DeviceBuilds builds_;
  Film film_;
  Wavefront wavefront_;
  AdaptiveSampling adaptive_;
  PreviewFilter preview_;
  Residency residency_;
  Fit fit_ = Fit::kBroken;
  Pace pace_;
  Features sceneFeatures_;
  std::optional<View> view_;
  CameraView camera_{};
  std::vector<CameraPose> cameraPoses_;
  /// Work items are numbered over all pixels, those that have stopped too.
  uint64_t startedItems_ = 0, finishedItems_ = 0;
  LaunchLog log_;
  Interval reviews_{4, 500};
  Interval meterings_{30, 2000};
};

}  // namespace tessera
