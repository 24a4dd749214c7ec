#pragma once

#include <napi.h>

#include <map>

#include "scene/mesh.h"

namespace tessera {

/// One call of `prepareMeshes`: shared by the tracer, which takes the result, and the thread that builds it.
struct MeshPreparation {
  ThreadPool pool;
  BuildJob job{pool};
  std::atomic<uint64_t> triangles = 0;
  size_t availableBytes = 0;
  /// Only the JavaScript thread touches these two.
  bool running = true;
  std::map<std::string, PreparedMesh> meshes;

  double progress() const {
    if (!running) return 1;
    // A triangle that is cut in pieces counts more than once.
    return triangles > 0 ? lesser(static_cast<double>(job.primitivesDone) / static_cast<double>(triangles), 1.0) : 0;
  }
};

/// Builds the meshes at `pathsById` off the JavaScript thread.
Napi::Promise startPreparation(Napi::Env env, std::shared_ptr<MeshPreparation> preparation,
                               std::map<std::string, std::string> pathsById);

}  // namespace tessera
