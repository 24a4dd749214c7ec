#include "bvh/device_build.h"

#include <algorithm>
#include <numeric>

#include "bvh/cluster_top.h"
#include "bvh/node_encoding.h"
#include "bvh/presplit.h"

namespace tessera {
namespace {

constexpr uint32_t kBuildStages = 6;
/// The device merges runs of up to this share of the pieces, which leaves the host about 25 times as many clusters.
constexpr uint32_t kRunsInMesh = 256;
constexpr uint32_t kShortestLongRun = 64;
/// Of passes whose items are small.
constexpr uint32_t kBuildRunsPerClaim = 4;
/// A first guess. Scans have about 7.
constexpr uint32_t kPiecesPerNode = 4;

/// Each run that is too long lists one half or two, and at most one such run a key's bit lies over any piece.
size_t mostTopClusters(uint32_t pieces) {
  constexpr size_t kMostLongRuns = size_t{kRunsInMesh} * (KeyedPiece::kKeyBits + 32);
  return std::min<size_t>(pieces, (kMostLongRuns + 1) * kClustersPerRun);
}

}  // namespace

DeviceBuild::DeviceBuild(Device& device, ThreadPool& pool, const HostMesh& mesh)
    : MeshJob(device, pool, mesh, kBuildStages), hostMesh_(mesh.view) {
  const uint32_t triangles = mesh.triangles;
  if (triangles < 2 || triangles > kMaxMeshShapes)
    throw std::invalid_argument("A device builds trees of 2 to 134 million triangles");
  const uint32_t tiles = tilesOf(triangles);
  indexBlock_ = allocateFor(arrayOf(tileBounds_, tiles), arrayOf(index_.beforeTile, tiles),
                            arrayOf(index_.beforeInTile, triangles));
  addPass(BoundTilesKernel{{}, mesh_, tileBounds_});
  then([this] { chooseCuts(); });
}

size_t DeviceBuild::bytesFor(const HostMesh& mesh) {
  constexpr size_t kPerPiece = 2 * sizeof(Box) + sizeof(ClusterTree::Branch) + sizeof(uint32_t) + sizeof(Triangle) +
                               sizeof(WideNode) / kPiecesPerNode;
  return mesh.vertices * sizeof(Vec3) + mesh.triangles * (sizeof(Corners) + sizeof(uint16_t) + kPerPiece);
}

void DeviceBuild::chooseCuts() {
  HostVector<Box> tiles(tilesOf(mesh_.count));
  device_.copy(tiles.data(), tileBounds_, std::span(tiles).size_bytes());
  for (const Box& tile : tiles) meshBounds_.grow(tile);
  countPieces(cutsPerClaim({hostMesh_, mesh_.count}, CuttingGrid(meshBounds_)));
}

void DeviceBuild::countPieces(float cutsPerClaim) {
  const uint32_t mostCountable = kNone / mesh_.count - 1;
  const float mostCuts = lesser(kMostCuts, static_cast<float>(mostCountable));
  addPass(CountPiecesKernel{{}, mesh_, CuttingGrid(meshBounds_), cutsPerClaim, mostCuts, index_});
  addPass(SumTilesKernel{{}, index_.beforeTile, 1, tilesOf(mesh_.count), &findingsOnDevice()->count});
  then([=, this] {
    // The rate comes from a sample, which a mesh may belie.
    if (findings().count > 2 * mesh_.count) return countPieces(cutsPerClaim / 4);
    sortAndMerge(findings().count);
  });
}

void DeviceBuild::sortAndMerge(uint32_t pieces) {
  const size_t topRoom = mostTopClusters(pieces);
  SortRound round{};
  round.count = clusters_.pieces = pieces;
  clusterBlock_ = allocateFor(arrayOf(clusters_.boxes, size_t{2} * pieces + topRoom),
                              arrayOf(clusters_.branches, pieces + topRoom), arrayOf(clusters_.triangleOfPiece, pieces),
                              arrayOf(top_, topRoom), arrayOf(round.digitTotals, SortRound::kDigits),
                              arrayOf(round.tileCounts, size_t{SortRound::kDigits} * tilesOf(pieces)));
  // Until the triangles are written, their room serves the merging. The prices' room in turn serves the sort.
  static_assert(sizeof(ClusterPrice) + sizeof(KeyedPiece) <= sizeof(Triangle));
  tree_.triangles = allocate(pieces * sizeof(Triangle));
  auto* prices = reinterpret_cast<ClusterPrice*>(tree_.triangles.data());
  round.from = reinterpret_cast<KeyedPiece*>(prices + pieces);
  round.to = reinterpret_cast<KeyedPiece*>(prices);

  const float perCubeSide = 1 / greater(largest(meshBounds_.size()), 1e-30F);
  addPass(
      CoverMeshKernel{{}, mesh_, CuttingGrid(meshBounds_), meshBounds_.low, perCubeSide, index_, clusters_, round.from},
      kBuildRunsPerClaim);
  addSort(round);
  const uint32_t longestRun = std::min(std::max(pieces / kRunsInMesh, kShortestLongRun), pieces - 1);
  addPass(MergeClustersKernel{{}, clusters_, round.from, prices, longestRun, top_, &findingsOnDevice()->count});
  then([this] { joinTop(); });
}

void DeviceBuild::joinTop() {
  HostVector<TopCluster> listed(findings().count);
  device_.copy(listed.data(), top_, std::span(listed).size_bytes());
  const uint32_t firstId = 2 * clusters_.pieces;
  const ClusterTop top = joinClusters(std::move(listed), firstId, pool_);
  device_.copy(clusters_.boxes + firstId, top.boxes.data(), std::span(top.boxes).size_bytes());
  device_.copy(clusters_.branches + clusters_.pieces, top.branches.data(), std::span(top.branches).size_bytes());
  root_ = top.root.id;
  tree_.bounds = top.root.box;
  release(indexBlock_);
  widen(clusters_.pieces / kPiecesPerNode + 1);
}

void DeviceBuild::widen(size_t mostNodes) {
  mostNodes = std::min(mostNodes, kMaxTreeNodes);
  release(draftNodes_);
  draftNodes_ = allocate(mostNodes * sizeof(WideNode));
  for (uint32_t level = 0; level < kMaxTreeLevels; ++level) {
    addPass(WidenKernel{{},
                        mesh_,
                        clusters_,
                        root_,
                        level,
                        findingsOnDevice()->childCounts,
                        reinterpret_cast<WideNode*>(draftNodes_.data()),
                        static_cast<uint32_t>(mostNodes),
                        reinterpret_cast<Triangle*>(tree_.triangles.data())});
  }
  then([=, this] { keepNodes(mostNodes); });
}

void DeviceBuild::keepNodes(size_t mostNodes) {
  const size_t nodes = std::accumulate(findings().childCounts, std::end(findings().childCounts), size_t{1});
  requireRoomForNodes(nodes);
  if (nodes > mostNodes) return widen(2 * mostNodes);
  release(clusterBlock_);
  tree_.nodes = allocate(nodes * sizeof(WideNode));
  addCopy(tree_.nodes.data(), {draftNodes_.data(), tree_.nodes.size()});
  then([this] { release(draftNodes_); });
}

}  // namespace tessera
