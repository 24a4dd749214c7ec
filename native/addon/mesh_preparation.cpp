#include "addon/mesh_preparation.h"

#include "addon/coded_errors.h"
#include "bvh/strand_tree.h"
#include "scene/deforming_mesh.h"
#include "scene/strands.h"
#include "scene/volume.h"

namespace tessera {
namespace {

/// The host builds the meshes that the device is not offered. Then the device takes turns, and then the host builds
/// what the device has left. Each round has a part for another thread, and then one for the JavaScript thread.
class PreparationRounds {
 public:
  PreparationRounds(Napi::Env env, std::shared_ptr<MeshPreparation> preparation, MeshRequests requests)
      : preparation_(std::move(preparation)), requests_(std::move(requests)), deferred_(env) {
    const std::shared_ptr<Tracer> tracer(preparation_->tracer);
    suitsDevice_ = tracer->builds().filterFor(tracer->scene().contents());
  }

  Napi::Promise promise() const { return deferred_.Promise(); }

  void workOnHost() {
    if (!requests_.empty()) open();
    if (!forHost_.empty()) {
      for (PreparedMesh& mesh :
           prepareMeshes(std::exchange(forHost_, {}), preparation_->job, preparation_->availableBytes))
        meshOf(*mesh.file).tree = std::move(mesh.tree);
    }
  }

  /// Returns whether another round must follow.
  bool workOnDevice() {
    preparation_->job.throwIfCancelled();
    if (forDevice_.empty() && cloudIds_.empty()) return false;
    const std::shared_ptr<Tracer> tracer = preparation_->tracer.lock();
    if (!tracer) throw BuildCancelled();
    DeviceBuilds& builds = tracer->builds();
    if (!std::exchange(started_, true)) {
      builds.start(forDevice_, tracer->scene().contents());
      builds.clouds().start(std::move(clouds_), preparation_->availableBytes);
    }
    // As long as a launch of the scene on show, so that each gets half the device.
    const double turnMs = clamp(tracer->launches().budgetMs, kShortestTurnMs, kLongestTurnMs);
    const bool more = builds.takeTurn(turnMs, preparation_->launchMs, tracer->residency().usableBytes());
    preparation_->doneOnDevice = std::max(preparation_->doneOnDevice, builds.shapesDone());
    if (more) return true;
    for (const auto& file : std::exchange(forDevice_, {})) {
      meshOf(*file).onDevice = builds.treeOf(*file);
      if (meshOf(*file).onDevice.expired()) forHost_.push_back(file);
    }
    for (size_t index = 0; index < cloudIds_.size(); ++index)
      others_[cloudIds_[index]].cloud = builds.clouds().orders().at(index).cloud;
    cloudIds_.clear();
    return !forHost_.empty();
  }

  void resolve() {
    preparation_->meshes = std::move(others_);
    for (auto& [file, mesh] : meshes_) preparation_->meshes[mesh.first] = std::move(mesh.second);
    preparation_->running = false;
    deferred_.Resolve(deferred_.Env().Undefined());
  }

  void reject(const Napi::Error& error) {
    if (const std::shared_ptr<Tracer> tracer = preparation_->tracer.lock()) tracer->builds().clear();
    preparation_->running = false;
    deferred_.Reject(error.Value());
  }

 private:
  static constexpr double kShortestTurnMs = 8, kLongestTurnMs = 50;

  void open() {
    for (const auto& [id, request] : std::exchange(requests_, {})) {
      preparation_->job.throwIfCancelled();
      if (request.kind == GeometryKind::kCloud) {
        clouds_.push_back({std::make_shared<const CloudFile>(request.path), request.neighbours});
        cloudIds_.push_back(id);
        preparation_->shapes += clouds_.back().file->source().count;
        continue;
      }
      if (request.kind != GeometryKind::kMesh) {
        others_[id].make = prepareOther(request);
        continue;
      }
      const auto file = std::make_shared<const MeshFile>(request.path);
      preparation_->shapes += file->triangleCount();
      meshes_[file.get()] = {id, {file, {}}};
      (suitsDevice_(*file) ? forDevice_ : forHost_).push_back(file);
    }
  }

  GeometryMaker prepareOther(const MeshRequest& request) {
    BuildJob& job = preparation_->job;
    if (request.kind == GeometryKind::kStrands) {
      auto file = std::make_shared<const StrandFile>(request.path);
      preparation_->shapes += usualStrandPieces(file->pointCount());
      return prepareStrands(std::move(file), request.widthScale, job);
    }
    if (request.kind == GeometryKind::kVolume) {
      auto file = std::make_shared<const VolumeFile>(request.path);
      preparation_->shapes += file->cells().size();
      return prepareVolume(std::move(file), job);
    }
    const auto middle = std::make_shared<const MeshFile>(request.path);
    preparation_->shapes += middle->triangleCount();
    MeshFiles poses;
    for (const std::string& path : request.posePaths)
      poses.push_back(path == request.path ? middle : std::make_shared<const MeshFile>(path));
    return prepareDeformingMesh(middle, std::move(poses), job);
  }

  PreparedMesh& meshOf(const MeshFile& file) { return meshes_.at(&file).second; }

  std::shared_ptr<MeshPreparation> preparation_;
  MeshRequests requests_;
  std::function<bool(const MeshFile&)> suitsDevice_;
  /// With their ids.
  std::map<const MeshFile*, std::pair<std::string, PreparedMesh>> meshes_;
  DeviceBuilds::Files forHost_, forDevice_;
  std::vector<CloudBuilds::Order> clouds_;
  std::vector<std::string> cloudIds_;
  /// All that are no plain meshes, once built.
  std::map<std::string, PreparedMesh> others_;
  bool started_ = false;
  Napi::Promise::Deferred deferred_;
};

/// One round. It deletes itself when it is done.
class PreparationWorker final : public Napi::AsyncWorker {
 public:
  static void queue(Napi::Env env, std::unique_ptr<PreparationRounds> rounds) {
    auto* worker = new PreparationWorker(env, std::move(rounds));
    worker->Queue();
  }

 private:
  PreparationWorker(Napi::Env env, std::unique_ptr<PreparationRounds> rounds)
      : AsyncWorker(env), rounds_(std::move(rounds)) {}

  void Execute() override {
    try {
      rounds_->workOnHost();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  }

  void OnOK() override {
    bool more = false;
    try {
      more = withCodedErrors(Env(), [this] {
        if (failure_) std::rethrow_exception(failure_);
        return rounds_->workOnDevice();
      });
    } catch (const Napi::Error& coded) {
      return rounds_->reject(coded);
    } catch (const std::exception& other) {
      return rounds_->reject(Napi::Error::New(Env(), other.what()));
    }
    if (more) return queue(Env(), std::move(rounds_));
    rounds_->resolve();
  }

  std::unique_ptr<PreparationRounds> rounds_;
  std::exception_ptr failure_;
};

}  // namespace

Napi::Promise startPreparation(Napi::Env env, std::shared_ptr<MeshPreparation> preparation, MeshRequests requests) {
  auto rounds = std::make_unique<PreparationRounds>(env, std::move(preparation), std::move(requests));
  const Napi::Promise promise = rounds->promise();
  PreparationWorker::queue(env, std::move(rounds));
  return promise;
}

}  // namespace tessera
