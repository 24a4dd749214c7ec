// Reads the plain data of app/engine/addon.ts.
#pragma once

#include "addon/js_reader.h"
#include "render/view.h"
#include "scene/scene.h"

namespace tessera {

View readView(const JsReader& view);

/// The changes point into `prepared`.
SceneChanges readChanges(const JsReader& changes, const std::map<std::string, PreparedMesh>& prepared);

}  // namespace tessera
