#pragma once

#include <napi.h>

#include <map>

#include "render/tracer.h"

namespace tessera {

/// One call of `prepareMeshes`: shared by the tracer, which takes the result, and the thread that builds it.
struct MeshPreparation {
  ThreadPool pool;
  BuildJob job{pool};
  /// Triangles, points and the like.
  std::atomic<uint64_t> shapes = 0;
  size_t availableBytes = 0;
  double launchMs = 0;
  /// Only the JavaScript thread touches the rest.
  std::weak_ptr<Tracer> tracer;
  uint64_t doneOnDevice = 0;
  bool running = true;
  std::map<std::string, PreparedMesh> meshes;

  double progress() const {
    if (!running) return 1;
    // A triangle that is cut in pieces counts more than once.
    return shapes > 0
               ? lesser(static_cast<double>(job.primitivesDone + doneOnDevice) / static_cast<double>(shapes), 1.0)
               : 0;
  }
};

struct MeshRequest {
  std::string path;
  GeometryKind kind;
  /// These three are each for one kind.
  std::vector<std::string> posePaths;
  uint32_t neighbours = kUsualNeighbours;
  float widthScale = 1;
};

/// By id.
using MeshRequests = std::map<std::string, MeshRequest>;

/// Builds the meshes on other threads, or on the device in turns between launches.
Napi::Promise startPreparation(Napi::Env env, std::shared_ptr<MeshPreparation> preparation, MeshRequests requests);

}  // namespace tessera
