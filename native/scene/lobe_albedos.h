#pragma once

#include <span>

#include "host/thread_pool.h"
#include "kernel/base/vec.h"

namespace tessera {

/// The tables of AlbedoTables, each integrated from its lobe on first use.
std::span<const Vec2> ggxAlbedos(ThreadPool& pool);
std::span<const Vec2> anisotropicAlbedos(ThreadPool& pool);
std::span<const Vec2> glassAlbedos(ThreadPool& pool);
std::span<const Vec2> sheenAlbedos(ThreadPool& pool);

}  // namespace tessera
