#include "addon/mesh_preparation.h"

#include "addon/coded_errors.h"

namespace tessera {
namespace {

class PreparationWorker final : public Napi::AsyncWorker {
 public:
  PreparationWorker(Napi::Env env, std::shared_ptr<MeshPreparation> preparation,
                    std::map<std::string, std::string> pathsById)
      : AsyncWorker(env), preparation_(std::move(preparation)), pathsById_(std::move(pathsById)), deferred_(env) {}

  Napi::Promise promise() const { return deferred_.Promise(); }

 private:
  void Execute() override {
    std::vector<std::shared_ptr<const MeshFile>> files;
    for (const auto& [id, path] : pathsById_) {
      preparation_->job.throwIfCancelled();
      files.push_back(std::make_shared<MeshFile>(path));
      preparation_->triangles += files.back()->triangleCount();
    }
    try {
      built_ = prepareMeshes(std::move(files), preparation_->job, preparation_->availableBytes);
    } catch (const OutOfMemory&) {
      outOfMemory_ = true;
      throw;
    }
    preparation_->job.throwIfCancelled();
  }

  void OnOK() override {
    auto mesh = built_.begin();
    for (const auto& [id, path] : pathsById_) preparation_->meshes[id] = std::move(*mesh++);
    preparation_->running = false;
    deferred_.Resolve(Env().Undefined());
  }

  void OnError(const Napi::Error& error) override {
    preparation_->running = false;
    deferred_.Reject((outOfMemory_ ? withCode(error, "overBudget") : error).Value());
  }

  std::shared_ptr<MeshPreparation> preparation_;
  std::map<std::string, std::string> pathsById_;
  std::vector<PreparedMesh> built_;
  bool outOfMemory_ = false;
  Napi::Promise::Deferred deferred_;
};

}  // namespace

Napi::Promise startPreparation(Napi::Env env, std::shared_ptr<MeshPreparation> preparation,
                               std::map<std::string, std::string> pathsById) {
  // A worker deletes itself when it is done.
  auto* worker = new PreparationWorker(env, std::move(preparation), std::move(pathsById));
  worker->Queue();
  return worker->promise();
}

}  // namespace tessera
