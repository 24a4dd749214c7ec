#include "bvh/strand_tree.h"

#include <algorithm>

namespace tessera {
namespace {

constexpr uint32_t kMostPiecesOfOne = 1024;
/// While it is built: its record, its id twice, its place, and its share of the nodes.
constexpr size_t kBytesPerStrandPiece = 48;

struct StrandPiece {
  uint32_t segment;
  uint16_t rank, count;
};

/// How many rays a segment's box meets in vain goes with this area, over its number of pieces. So the best numbers go
/// with its root.
float claimOf(const StrandSegment& segment) { return sqrtf(Box{{}, absolute(segment.end - segment.start)}.halfArea()); }

/// Past this many, a piece is hardly wider than the strand.
float mostUsefulPieces(const StrandSegment& segment) {
  const Vec3 size = absolute(segment.end - segment.start);
  const float middle = size.x + size.y + size.z - largest(size) - least(size);
  return clamp(middle / greater(2 * (segment.startRadius + segment.endRadius), 1e-30F), 1.0F, float{kMostPiecesOfOne});
}

}  // namespace

uint32_t usualStrandPieces(uint64_t segments) {
  return static_cast<uint32_t>(
      std::max({uint64_t{1} << 16, std::min(8 * segments, uint64_t{1} << 23), std::min(4 * segments, uint64_t{1} << 25),
                std::min(2 * segments, uint64_t{kMaxMeshShapes})}));
}

WideTree buildStrandTree(const StrandsView& strands, uint32_t pointCount, BuildJob& job, uint32_t mostPieces) {
  const auto forEachSegment = [&](auto visit) {
    for (uint32_t point = 0; point < pointCount; ++point) {
      if (!StrandSegment::endsStrand(strands.points[point])) visit(point, StrandSegment::at(strands, point));
    }
  };
  uint32_t segments = 0;
  double claims = 1e-30;
  forEachSegment([&](uint32_t /*point*/, const StrandSegment& segment) {
    ++segments;
    claims += claimOf(segment);
  });
  const uint32_t budget = std::max(mostPieces > 0 ? mostPieces : usualStrandPieces(segments), segments);
  requireMainMemory(budget * kBytesPerStrandPiece, availableMemoryBytes(), "for the strands' tree alone");

  HostVector<StrandPiece> pieces;
  pieces.reserve(budget);
  const double piecesPerClaim = (budget - segments / 2.0) / claims;
  forEachSegment([&](uint32_t point, const StrandSegment& segment) {
    const double wanted = std::min<double>(claimOf(segment) * piecesPerClaim + 0.5, mostUsefulPieces(segment));
    const auto count = static_cast<uint16_t>(budget > segments ? std::max(wanted, 1.0) : 1.0);
    for (uint16_t rank = 0; rank < count; ++rank) pieces.push_back({point, rank, count});
  });

  WideTree tree = buildTreeOfBoxes(
      static_cast<uint32_t>(pieces.size()),
      [&](uint32_t id) {
        const auto [point, rank, count] = pieces[id];
        const StrandSegment segment = StrandSegment::at(strands, point);
        // The test rounds by a share of the whole segment's size.
        const float margin = kBoxPadding * largest(absolute(segment.end - segment.start));
        Box box;
        for (const int end : {rank + 0, rank + 1}) {
          const float along = static_cast<float>(end) / static_cast<float>(count);
          const Vec3 centre = segment.centreAt(along);
          box.grow(Box{centre, centre}.padded(segment.radiusAt(along) * (1 + 0x1p-8F) + margin));
        }
        return box;
      },
      job);
  job.pool.forEach(tree.shapes.size(), 1U << 16,
                   [&](size_t place) { tree.shapes[place] = pieces[tree.shapes[place]].segment; });
  return tree;
}

}  // namespace tessera
