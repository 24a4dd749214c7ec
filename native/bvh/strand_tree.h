#pragma once

#include "bvh/box_tree.h"
#include "kernel/strands/segment.h"

namespace tessera {

/// As many as are worth their memory: a few segments may have many each, millions have four, and tens of millions two.
uint32_t usualStrandPieces(uint64_t segments);

/// Its `shapes` are StrandsView::segments. A thin diagonal segment fills little of its box, so it is covered by several
/// in a row: about `mostPieces` in all, or the usual number.
WideTree buildStrandTree(const StrandsView& strands, uint32_t pointCount, BuildJob& job, uint32_t mostPieces = 0);

}  // namespace tessera
