#pragma once

#include "scene/geometry.h"

namespace tessera {

GeometryMaker prepareVolume(std::shared_ptr<const VolumeFile> file, BuildJob& job);

}  // namespace tessera
