#pragma once

#include "addon/js_reader.h"
#include "addon/mesh_preparation.h"
#include "scene/scene.h"

namespace tessera {

/// `SceneChanges` of app/engine/addon.ts. The result points into `prepared`.
SceneChanges readChanges(const JsReader& changes, const std::map<std::string, PreparedMesh>& prepared);

/// Of a MeshFile of app/document/scene.ts.
MeshRequest readMeshRequest(const JsReader& mesh);

}  // namespace tessera
