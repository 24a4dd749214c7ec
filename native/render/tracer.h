#pragma once

#include "render/film.h"
#include "render/tile_sizer.h"
#include "render/wavefront.h"
#include "scene/scene.h"

namespace tessera {

struct Progress {
  /// Samples that every pixel has finished.
  uint32_t samples;
  double samplesStarted;
  /// No path is in flight.
  bool settled;
  /// Settled, at the sample limit or past it.
  bool done;
};

/// Since the film was last cleared.
struct LaunchTotals {
  uint64_t count = 0;
  uint64_t parkedRays = 0;
  /// By the host's clock, waits included.
  double seconds = 0;
  double budgetMs = 0;
  double longestMs = 0;
};

/// A progressive render of one scene on one device. Each call returns soon, so the caller cancels stale work by
/// making its change between two launches.
class Tracer {
 public:
  explicit Tracer(std::unique_ptr<Device> device, WavefrontTuning tuning = {});

  /// Applies all the changes and clears the film, or throws and changes nothing.
  void update(const SceneChanges& changes);
  /// Drops the paths in flight and clears the film. If the film does not fit, the old view starts over.
  void setView(const View& view);

  Progress launch(double budgetMs, uint32_t sampleLimit);

  void readDisplay(float exposureStops, std::span<uint8_t> rgba) {
    film_.readDisplay(wavefront_.startedItems(), exposureStops, rgba);
  }
  void readFilm(std::span<float> rgba) const { film_.readLinear(wavefront_.startedItems(), rgba); }

  Device& device() const { return *device_; }
  const SceneLayout& scene() const { return scene_.layout(); }
  const LaunchTotals& launches() const { return launches_; }
  uint64_t rays() const { return wavefront_.rays(); }
  uint32_t samples() const;

 private:
  /// The work items being traced. It spans several launches if it meets the deadline.
  struct Tile {
    uint64_t firstItem = 0, endItem = 0;
    uint64_t offeredItems = 0;
    double ms = 0;
  };

  /// Frees the memory that only speed needs. The film keeps its samples.
  void makeRoom();
  void restart();
  void runLaunch(double budgetMs);
  bool tileFinished() const { return wavefront_.settled() && wavefront_.startedItems() == tile_.endItem; }

  std::unique_ptr<Device> device_;
  Scene scene_;
  Film film_;
  Wavefront wavefront_;
  TileSizer sizer_;
  std::optional<View> view_;
  CameraView camera_{};
  Tile tile_;
  uint64_t finishedItems_ = 0;
  LaunchTotals launches_;
};

}  // namespace tessera
