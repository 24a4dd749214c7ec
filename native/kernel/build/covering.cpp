// From triangles to pieces with Morton keys.
#include "kernel/build/build_kernels.h"
#include "kernel/build/crew.h"
#include "kernel/build/morton.h"

namespace tessera {

static_assert(KeyedPiece::kKeyBits == 3 * kCellBits);

KERNEL_BODY void BoundTilesKernel::run(Thread thread) const {
  forEachTask(items, thread, tilesOf(mesh.count), [&](uint32_t tile) INLINED {
    const uint32_t end = lesser((tile + 1) * kTileItems, mesh.count);
    PerMember<Box> boxes;
    eachMember([&](uint32_t me) {
      for (uint32_t triangle = tile * kTileItems + me; triangle < end; triangle += kCrewSize)
        boxes[me].grow(mesh.corners(triangle).box());
    });
    accumulate(boxes, [](Box a, const Box& b) {
      a.grow(b);
      return a;
    });
    eachMember([&](uint32_t me) {
      if (me == kCrewSize - 1) tileBounds[tile] = boxes[me];
    });
  });
}

KERNEL_BODY void CountPiecesKernel::run(Thread thread) const {
  forEachTask(items, thread, tilesOf(mesh.count), [&](uint32_t tile) INLINED {
    const uint32_t end = lesser((tile + 1) * kTileItems, mesh.count);
    uint32_t total = 0;
    for (uint32_t first = tile * kTileItems; first < end; first += kCrewSize) {
      PerMember<uint32_t> pieces{};
      eachMember([&](uint32_t me) INLINED {
        if (first + me >= end) return;
        pieces[me] = 1 + static_cast<uint32_t>(lesser(grid.claimOf(mesh.corners(first + me)) * cutsPerClaim, mostCuts));
      });
      const uint32_t added = sumBefore(pieces);
      eachMember([&](uint32_t me) {
        if (first + me < end) index.beforeInTile[first + me] = total + pieces[me];
      });
      total += added;
    }
    index.beforeTile[tile] = total;
  });
}

KERNEL_BODY void CoverMeshKernel::run(Thread thread) const {
  const auto firstPieceOf = [&](uint32_t triangle) {
    return triangle < mesh.count ? index.beforeTile[triangle / kTileItems] + index.beforeInTile[triangle] : tree.pieces;
  };
  items.forEach(thread, tree.pieces, [&](uint32_t piece) INLINED {
    uint32_t triangle = piece - lesser(piece, tree.pieces - mesh.count);
    for (uint32_t end = lesser(piece + 1, mesh.count); end - triangle > 1;) {
      const uint32_t middle = (triangle + end) / 2;
      const bool isBefore = piece < firstPieceOf(middle);
      end = isBefore ? middle : end;
      triangle = isBefore ? triangle : middle;
    }
    const uint32_t first = firstPieceOf(triangle);
    const Box box = grid.pieceOf(mesh.corners(triangle), piece - first, firstPieceOf(triangle + 1) - first);
    tree.boxes[piece] = box;
    tree.triangleOfPiece[piece] = triangle;
    const Vec3 place = (box.centre() - cubeCorner) * perCubeSide;
    keyed[piece] = {interleaved(cellOf(place.x), cellOf(place.z), cellOf(place.y)), piece, 0};
  });
}

}  // namespace tessera
