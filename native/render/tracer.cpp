#include "render/tracer.h"

#include <unordered_set>
#include <utility>

namespace tessera {
namespace {

/// Leaves time for the kernels to notice the deadline.
constexpr double kDeadlineShare = 0.95;
constexpr double kLongestBudgetMs = 60000;
constexpr uint32_t kMostSettlingLaunches = 4;
/// Under this many triangles no ray is long, so rounds end promptly and a quarter of the paths keep the device busy.
constexpr uint64_t kFewTriangles = 4096;
constexpr uint32_t kSmallPoolShare = 8;
constexpr size_t kMostPromotedBytes = size_t{256} << 20;
/// Moving data may take a tenth of the time.
constexpr double kTracingPerMove = 10;

/// A GPU's threads together read about 16 pieces each across PCIe in 3 ms.
Pace paceOf(const Blocks& blocks, bool tracingReadsMeshes, bool pathsOnHost, uint32_t mostSteps) {
  const auto onHost = [&](Tier tier, uint32_t piecesPerStep) {
    const auto lies = [tier](const MovableBlock* block) { return block->tier() == tier && block->isIn(Place::kHost); };
    return std::any_of(blocks.begin(), blocks.end(), lies) ? piecesPerStep : 0;
  };
  const uint32_t shading = onHost(Tier::kAttributes, 7) + onHost(Tier::kTextures, 2);
  const uint32_t tracing =
      onHost(Tier::kNodes, 3) + onHost(Tier::kShapes, 2) + (tracingReadsMeshes ? shading : 0) + (pathsOnHost ? 8 : 0);
  return {tracing > 0 ? std::clamp(16 / tracing, 1U, mostSteps) : mostSteps, shading + tracing > 0};
}

}  // namespace

Tracer::Tracer(std::unique_ptr<Device> device, Tuning tuning)
    : device_(std::move(device)),
      tuning_(tuning),
      limits_{device_->ledger().budgetBytes()},
      scene_(*device_),
      builds_(*device_, scene_.pool()),
      film_(*device_),
      wavefront_(*device_),
      adaptive_(*device_, film_),
      preview_(*device_),
      residency_(*device_, film_, wavefront_.pool(), tuning.hostBudgetBytes) {
  fit();
}

uint32_t Tracer::preferredPaths(const SceneLayout& scene) const {
  if (tuning_.mostPaths > 0) return tuning_.mostPaths;
  return device_->info().preferredPaths / (scene.shapeCount() < kFewTriangles ? 4 : 1);
}

Demand Tracer::demandOf(const SceneLayout& scene) {
  Demand demand{scene.blocks(), {}, preferredPaths(scene)};
  demand.holdsLayout = !tuning_.allowsCompactLayout;
  if (limits_.smallPool)
    demand.mostPaths = std::min(demand.mostPaths, device_->info().preferredPaths / kSmallPoolShare);
  wavefront_.listBlocks(demand.blocks);
  if (film_.storage().pixels() > 0)
    demand.blocks.insert(demand.blocks.end(),
                         {&film_.storage().sums, &film_.storage().staging, &film_.storage().activeBlocks});
  if (preview_.pixels() > 0) demand.blocks.push_back(demand.spare = &preview_.block());
  Blocks others = &scene != &scene_.layout() ? scene_.layout().blocks() : Blocks{};
  builds_.listBlocks(others);
  if (others.empty()) return demand;
  std::unordered_set<const MovableBlock*> listed(scene.blocks().begin(), scene.blocks().end());
  for (MovableBlock* block : others) {
    if (listed.insert(block).second) demand.leaving.push_back(block);
  }
  return demand;
}

void Tracer::fit(SceneLayout& scene, const Demand& demand, const Arrangement& plan) {
  const bool inFlight = !wavefront_.settled();
  if (plan.deviceBytes + builds_.scratchBytes() > residency_.usableBytes()) builds_.giveWay();
  fit_ = Fit::kBroken;
  const bool complete = residency_.apply(demand, plan, inFlight);
  scene.bind();
  if (!inFlight) device_->setBlockSizes(limits_.blockThreads);
  const bool filmAcrossBus = film_.storage().sums.isIn(Place::kHost) && film_.windowPixels() == 0;
  pace_ = paceOf(scene.blocks(), scene.hasCutouts() || scene.view().top.compact || scene.hasEffectShapes(),
                 wavefront_.pool().isOnHost() || filmAcrossBus, tuning_.stepsPerClockCheck);
  fit_ = complete && device_->blockSizes() == limits_.blockThreads ? Fit::kDone : Fit::kWaiting;
}

void Tracer::fit() {
  residency_.probe();
  const Demand demand = demandOf(scene());
  fit(scene_.layout(), demand, residency_.plan(demand));
}

void Tracer::trySettling() {
  for (uint32_t launch = 0; launch < kMostSettlingLaunches && fit_ != Fit::kBroken && !wavefront_.settled(); ++launch) {
    runLaunch(log_.totals.budgetMs, startedItems_);
  }
}

void Tracer::replaceScene(const SceneChanges& changes) {
  std::unique_ptr<SceneLayout> next = scene_.revised(changes);
  if (next->hasEffects() && device_->loadEffectKernels()) fit();
  residency_.probe();
  const Demand demand = demandOf(*next);
  const Arrangement plan = residency_.plan(demand);
  if (residency_.needsSettling(plan)) trySettling();
  try {
    fit(*next, demand, plan);
  } catch (const OutOfMemory&) {
    next = nullptr;
    fit();
    throw;
  }
  scene_.adopt(std::move(next));
  if (!changes.meshes.empty() || !changes.texturePaths.empty()) reviews_.restart();
}

void Tracer::update(const SceneChanges& changes) {
  if (fit_ != Fit::kDone || !scene_.editInPlace(changes)) replaceScene(changes);
  scene_.stylePoints(changes);
  sceneFeatures_ = featuresOf(scene());
  preview_.forget();
  restart();
}

void Tracer::setView(const View& view) {
  const CameraView camera = checkedCameraOf(view);
  std::vector<CameraPose> poses = checkedPosesOf(view);
  if ((!poses.empty() || view.integrator.fog.isPresent()) && device_->loadEffectKernels()) fit();
  const PixelOrder order{view.width, view.height};
  const size_t pixels = std::max(order.pixelCount(), view.roomForPixels);
  const PixelOrder oldOrder = film_.order();
  if (pixels == film_.storage().pixels() &&
      (film_.windowPixels() == 0 || film_.windowPixels() >= order.stripPixels())) {
    film_.setOrder(order);
  } else {
    residency_.probe();
    // A trial plan first, while the old film is still whole.
    Film::Storage old = std::exchange(film_.storage(), {*device_, pixels});
    film_.setOrder(order);
    try {
      residency_.plan(demandOf(scene()));
    } catch (const OutOfMemory&) {
      film_.storage() = std::move(old);
      film_.setOrder(oldOrder);
      throw;
    }
    old = {};
    film_.dropBand();
    wavefront_.restart();
    // If no plan can be carried out after all, the tracer is left with no view.
    view_.reset();
    fit();
  }
  // A view that does not use the filter leaves it its memory, since the next one is likely to want it again.
  if (preview_.pixels() != pixels && (view.previewFilter || preview_.pixels() > 0)) {
    preview_.reserve(view.previewFilter ? pixels : 0);
    wavefront_.restart();
    fit();
  }
  if (!view_ || !showSameLight(*view_, view)) preview_.forget();
  view_ = view;
  camera_ = camera;
  cameraPoses_ = std::move(poses);
  restart();
}

void Tracer::setLimits(const Limits& limits) {
  device_->checkBlockSizes(limits.blockThreads);
  if (fit_ != Fit::kBroken) scene_.layout().measureReads();
  const auto take = [this](const Limits& taken) {
    if (taken.budgetBytes != limits_.budgetBytes) residency_.forgetWaste();
    device_->ledger().setBudget(taken.budgetBytes);
    residency_.probe();
    return std::exchange(limits_, taken);
  };
  const Limits old = take(limits);
  try {
    const Demand demand = demandOf(scene());
    const Arrangement plan = residency_.plan(demand);
    if (residency_.needsSettling(plan) || limits.blockThreads != old.blockThreads) trySettling();
    fit(scene_.layout(), demand, plan);
  } catch (const OutOfMemory&) {
    take(old);
    if (fit_ == Fit::kBroken) fit();
    throw;
  }
  if (limits.budgetBytes != old.budgetBytes) device_->ledger().resetPeak();
  reviews_.restart();
}

void Tracer::reviewPlan() {
  const double startMs = device_->times().nowMs();
  scene_.layout().measureReads();
  residency_.probe();
  Demand demand = demandOf(scene());
  demand.mostPromotedBytes = kMostPromotedBytes;
  try {
    const Arrangement plan = residency_.plan(demand);
    if (residency_.needsSettling(plan) && !wavefront_.settled()) {
      fit_ = Fit::kWaiting;
      return;
    }
    fit(scene_.layout(), demand, plan);
  } catch (const OutOfMemory&) {
    // A better plan that main memory has no room for is no reason to stop.
    if (fit_ == Fit::kBroken || wavefront_.pool().isOnHost()) throw;
    fit_ = Fit::kDone;
  }
  reviews_.done(kTracingPerMove * (device_->times().nowMs() - startMs));
}

Film& Tracer::readyFilm() {
  device_->faults().throwIfStruck();
  if (!view_) throw std::logic_error("No view has been set");
  if (fit_ == Fit::kBroken) fit();
  return film_;
}

Film& Tracer::settledFilm() {
  if (!wavefront_.settled()) throw std::logic_error("Paths are still in flight");
  return readyFilm();
}

void Tracer::restart(uint64_t startedItems) {
  wavefront_.restart(startedItems);
  startedItems_ = finishedItems_ = startedItems;
  log_.totals = {};
  meterings_.restart();
  device_->times().resetTotals();
  if (!view_) return;
  const Output output = view_->integrator.output;
  readyFilm().clear();
  film_.setUnitsPerRadiance(Film::unitsFor(peakOf(output)));
  adaptive_.restart(isLight(output) ? view_->noiseTarget : 0, scene().view().lights.environment.mean);
  if (view_->previewFilter && output == Output::kBeauty && startedItems == 0) {
    preview_.start(camera_);
  } else {
    preview_.stop();
  }
}

float Tracer::peakOf(Output output) const {
  if (isLight(output)) return scene().peakRadiance();
  if (output == Output::kTraversalCost || output == Output::kObjectId || output == Output::kMaterialId) return 0x1p30F;
  if (output != Output::kDepth || scene().shapeCount() == 0) return 1.0F;
  return largest(absolute(camera_.position) + scene().bounds().reach());
}

void Tracer::restoreFilm(const FilmState& state) {
  const bool scaleIsSound = state.unitsPerRadiance > 0 && std::isnormal(state.unitsPerRadiance);
  if (state.startedItems > uint64_t{readyFilm().order().pixelCount()} * kMaxSamples || !scaleIsSound) {
    throw std::invalid_argument("The film's state is out of range");
  }
  restart(state.startedItems);
  film_.setUnitsPerRadiance(state.unitsPerRadiance);
}

DisplayKernel Tracer::displayKernelOf(const Display& display) {
  const FilmReader film = readyFilm().reader(startedItems_);
  const FilteredImage filtered = display.filtered && wavefront_.settled() ? preview_.apply(film) : FilteredImage{};
  return {film,
          display.developerOf(view_.value().integrator.output, camera_.focusDistance),
          display.showsCounts,
          filtered,
          {},
          nullptr};
}

void Tracer::readDisplay(const Display& display, std::span<uint8_t> rgba) {
  readyFilm().readDisplay(displayKernelOf(display), rgba);
}

RenderTarget Tracer::target() {
  return {scene(),           view_.value(), camera_,   cameraPoses_, film_.view(), adaptive_.active(),
          preview_.guides(), pace_,         features()};
}

std::array<KernelId, 3> Tracer::sceneKernels() {
  readyFilm();
  return wavefront_.kernelsFor(target());
}

Progress Tracer::launch(double budgetMs, uint32_t sampleLimit) {
  const uint64_t pixels = readyFilm().order().pixelCount();
  if (!(budgetMs >= 0 && budgetMs <= kLongestBudgetMs))
    throw std::invalid_argument("A launch budget goes up to 60,000 ms");
  if (sampleLimit > kMaxSamples) throw std::invalid_argument("Samples go up to 1,048,576");

  const Ledger& ledger = device_->ledger();
  const bool underPressure = ledger.usedBytes(Place::kHost) > 0 || residency_.usableBytes() < ledger.budgetBytes();
  if (fit_ == Fit::kWaiting ? wavefront_.settled() : underPressure && reviews_.isDue()) reviewPlan();

  const uint64_t started = startedItems_;
  const uint64_t lastItem = std::max(pixels * sampleLimit, started);
  if (started < lastItem && wavefront_.settled()) {
    adaptive_.prepare(started);
    wavefront_.renumber(adaptive_.toWavefront(started));
    film_.focus(started);
  }
  if ((started < lastItem && !adaptive_.converged()) || !wavefront_.settled()) {
    const uint64_t endItem =
        std::min({lastItem, film_.endItem(), adaptive_.endItem(), started + tuning_.mostTileItems});
    runLaunch(budgetMs, fit_ == Fit::kWaiting ? started : endItem);
  }
  return {samples(), static_cast<double>(startedItems_) / static_cast<double>(pixels), wavefront_.settled(),
          wavefront_.settled() && (finishedItems_ >= lastItem || adaptive_.converged()), adaptive_.converged()};
}

void Tracer::runLaunch(double budgetMs, uint64_t endItem) {
  const double startMs = device_->times().nowMs();
  const uint64_t firstItem = startedItems_;
  const bool meter = meterings_.isDue();
  const uint64_t wavefrontEnd = adaptive_.toWavefront(endItem);
  const double ms = wavefront_.launch(target(), wavefrontEnd, budgetMs * kDeadlineShare, meter);
  const uint64_t reached = wavefront_.startedItems();
  startedItems_ = reached == wavefrontEnd ? endItem : std::max(firstItem, adaptive_.fromWavefront(reached));
  if (wavefront_.settled()) finishedItems_ = startedItems_;
  if (meter && wavefront_.state().closestTally.rays.lanes > 0) meterings_.done();
  meterings_.passed(ms);
  reviews_.passed(ms);
  log_.add({startMs, ms, budgetMs, wavefront_.state().clock.parkedRays, firstItem, startedItems_},
           device_->times().nowMs());
}

}  // namespace tessera
