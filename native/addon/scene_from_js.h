#pragma once

#include "addon/js_reader.h"
#include "scene/scene.h"

namespace tessera {

/// `SceneChanges` of app/engine/addon.ts. The result points into `prepared`.
SceneChanges readChanges(const JsReader& changes, const std::map<std::string, PreparedMesh>& prepared);

/// Of a CloudInfo, and 0 if there is none.
uint32_t readNeighbours(const JsReader& cloud);

}  // namespace tessera
