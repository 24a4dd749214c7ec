#pragma once

#include "kernel/wavefront/integrator_settings.h"
#include "scene/scene_layout.h"

namespace tessera {

/// All that the kernels may meet in a scene, and perhaps more: materials and lights count though nothing shows them.
Features featuresOf(const SceneLayout& layout);
/// With what a view adds.
Features featuresOf(Features scene, const IntegratorSettings& settings);

}  // namespace tessera
