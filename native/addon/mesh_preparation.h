#pragma once

#include <napi.h>

#include <map>

#include "render/tracer.h"

namespace tessera {

/// One call of `prepareMeshes`: shared by the tracer, which takes the result, and the thread that builds it.
struct MeshPreparation {
  ThreadPool pool;
  BuildJob job{pool};
  std::atomic<uint64_t> triangles = 0;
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
    return triangles > 0
               ? lesser(static_cast<double>(job.primitivesDone + doneOnDevice) / static_cast<double>(triangles), 1.0)
               : 0;
  }
};

/// Builds the meshes at `pathsById` on other threads, or on the device in turns between launches.
Napi::Promise startPreparation(Napi::Env env, std::shared_ptr<MeshPreparation> preparation,
                               std::map<std::string, std::string> pathsById);

}  // namespace tessera
