#pragma once

#include <span>

#include "kernel/base/vec.h"

namespace tessera {

/// The table that `ggxAlbedo` reads, integrated from the lobe itself on first use.
std::span<const Vec2> ggxAlbedoTable();

}  // namespace tessera
