#pragma once

#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// Lets a block of a tree's triangles shrink to their tags, from which the mesh's file makes them again.
/// `first` is what the block is to be filled with, if it has no place yet.
MovableBlock::CompactForm compactFormOf(Device& device, size_t triangleBytes, std::shared_ptr<const MeshFile> file,
                                        std::span<const Triangle> first);

}  // namespace tessera
