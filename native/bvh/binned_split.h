#pragma once

#include <span>

#include "bvh/binary_tree.h"

namespace tessera {

/// Reorders two or more primitives into two groups, neither over `largestGroup`, and returns the size of the first.
size_t splitPrimitives(std::span<Primitive> primitives, uint64_t largestGroup, ThreadPool& pool);

}  // namespace tessera
