#pragma once

#include "scene/geometry.h"

namespace tessera {

/// `mostPieces` is as in `buildStrandTree`.
GeometryMaker prepareStrands(std::shared_ptr<const StrandFile> file, float widthScale, BuildJob& job,
                             uint32_t mostPieces = 0);

}  // namespace tessera
