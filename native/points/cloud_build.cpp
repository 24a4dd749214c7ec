#include "points/cloud_build.h"

#include <algorithm>

#include "bvh/node_encoding.h"
#include "points/point_style.h"

namespace tessera {
namespace {

constexpr size_t kSortBytesPerPoint = 2 * sizeof(KeyedPiece) + 1;
/// Each stretch reads all the records twice, so there are few. A cloud of over so many points has several in any case.
constexpr size_t kMostStretches = 16, kMostStretchesWithRoom = 4, kPointsInOneStretch = size_t{1} << 24;
/// A first guess. Scans have about 17.
constexpr size_t kPointsPerNode = 15;
constexpr uint32_t kScaleSamples = 1024;
/// The search is cut into stages only so that it shows progress.
constexpr uint32_t kSurveyStages = 8, kFewestPointsSurveyed = 65536, kOtherStages = 6;
/// So few points make no surface, and are shown as marks of this share of the size.
constexpr uint32_t kMostMarks = 8;
constexpr float kMarkShare = 0.15F;

size_t recordBytesOf(const CloudSource& source) { return size_t{source.count} * source.wordsEach * sizeof(uint32_t); }

/// From the distances to sampled points' furthest neighbours.
CloudScale scaleOf(const HostVector<Neighbour>& lists, uint32_t neighbours) {
  std::vector<float> reaches;
  for (size_t first = 0; first < lists.size(); first += neighbours) {
    if (lists[first].squaredDistance > 0) reaches.push_back(std::sqrt(lists[first].squaredDistance));
  }
  if (reaches.empty()) return {1, 1};
  std::sort(reaches.begin(), reaches.end());
  const float reach = reaches[reaches.size() / 2];
  return {reach, reach * std::sqrt(kPi / static_cast<float>(neighbours + 2))};
}

}  // namespace

CloudBuild::CloudBuild(Device& device, ThreadPool& pool, const CloudSource& source, CloudRecipe recipe,
                       size_t roomBytes)
    : CloudJob(device, pool, kSurveyStages + kOtherStages, roomBytes), source_(source), recipe_(recipe) {
  const size_t count = source.count;
  built_.points = allocate((count + 1) * sizeof(CloudPoint), MemoryUse::kGeometry);
  cloud_.points = reinterpret_cast<CloudPoint*>(built_.points.data()) + 1;
  tileBlock_ = allocateFor(arrayOf(beforeTile_, tilesOf(source.count)));
  // These are only written, or read in order, so they give the sort its room first.
  const size_t forSort = count / kMostStretches * kSortBytesPerPoint * 3 / 2;
  built_.paints = allocate(source.paintWord != 0 ? count * sizeof(uint32_t) : 0, MemoryUse::kGeometry, forSort);
  built_.intensities = allocate(source.intensityWord != 0 ? count : 0, MemoryUse::kGeometry, forSort);
  if (device.info().cuda) {
    sourceBlock_ = allocate(recordBytesOf(source), MemoryUse::kGeometry, forSort);
    source_.words = reinterpret_cast<const uint32_t*>(sourceBlock_.data());
    addUpload(sourceBlock_.data(), source.words, sourceBlock_.size());
  }
  then([this, source] { planSort(source); });
}

size_t CloudBuild::bytesFor(const CloudSource& source) {
  return recordBytesOf(source) + source.count * (sizeof(CloudPoint) + sizeof(uint32_t) + sizeof(WideNode) / 16);
}

void CloudBuild::planSort(const CloudSource& inMainMemory) {
  built_.core = sample_.emplace(inMainMemory).core();
  const size_t count = source_.count;
  const size_t withRoom = std::min(1 + count / kPointsInOneStretch, kMostStretchesWithRoom);
  // A stretch may have a few more points than the sample says.
  const size_t toFit = 1 + count * kSortBytesPerPoint * 5 / 4 / std::max<size_t>(roomBytes(), 1);
  borders_ = sample_->borders(static_cast<uint32_t>(std::min({std::max(withRoom, toFit), kMostStretches, count})));
  countStretch(0);
}

KeyPointsKernel CloudBuild::keyingOf(size_t stretch, bool onlyCounts) const {
  return {{{}, beforeTile_, onlyCounts}, source_,   sample_.value().curve(), borders_[stretch],
          borders_[stretch + 1],         sort_.from};
}

void CloudBuild::countStretch(size_t stretch) {
  if (stretch + 1 == borders_.size()) {
    for (DeviceBuffer<std::byte>* block : {&sourceBlock_, &tileBlock_, &sortBlock_}) release(*block);
    return branch(cloud_.count / kPointsPerNode + 16);
  }
  addPass(keyingOf(stretch, true));
  addPass(SumTilesKernel{{}, beforeTile_, 1, tilesOf(source_.count), &findingsOnDevice()->count});
  then([=, this] { findings().count > 0 ? sortStretch(stretch, findings().count) : countStretch(stretch + 1); });
  if (stretch > 0) addStages(2);
}

void CloudBuild::sortStretch(size_t stretch, uint32_t count) {
  if (count > sortRoom_) {
    release(sortBlock_);
    sortRoom_ = std::min(count + count / 8, source_.count);
    sortBlock_ = allocateFor(arrayOf(sort_.from, sortRoom_), arrayOf(sort_.to, sortRoom_),
                             arrayOf(sort_.digitTotals, SortRound::kDigits),
                             arrayOf(sort_.tileCounts, size_t{SortRound::kDigits} * tilesOf(sortRoom_)));
  }
  sort_.count = count;
  addPass(keyingOf(stretch, false));
  addSort(sort_);
  const auto after = [this]<typename T>(T* array) { return array != nullptr ? array + cloud_.count : nullptr; };
  GatherPointsKernel gather{{{}, beforeTile_, true},
                            source_,
                            recipe_.keepsRepeats,
                            sort_.from,
                            count,
                            sample_.value().darkest(),
                            sample_.value().brightest(),
                            after(cloud_.points),
                            after(reinterpret_cast<uint32_t*>(built_.paints.data())),
                            after(reinterpret_cast<uint8_t*>(built_.intensities.data()))};
  addPass(gather);
  addPass(SumTilesKernel{{}, beforeTile_, 1, tilesOf(count), &findingsOnDevice()->count});
  gather.onlyCounts = false;
  addPass(gather);
  then([=, this] {
    cloud_.count += findings().count;
    countStretch(stretch + 1);
  });
}

void CloudBuild::branch(size_t mostNodes) {
  mostNodes = std::min(mostNodes, kMaxTreeNodes);
  release(built_.nodes);
  built_.nodes = allocate(mostNodes * sizeof(WideNode));
  cloud_.nodes = reinterpret_cast<WideNode*>(built_.nodes.data());
  cloud_.isOnHost = built_.nodes.place() == Place::kHost || built_.points.place() == Place::kHost;
  for (uint32_t level = 0; level < kMaxTreeLevels; ++level) {
    addPass(BranchCloudKernel{{},
                              cloud_.points,
                              cloud_.count,
                              sample_.value().curve(),
                              level,
                              findingsOnDevice()->childCounts,
                              cloud_.nodes,
                              static_cast<uint32_t>(mostNodes)});
  }
  then([=, this] {
    cloud_.levelEnds = {1};
    for (const uint32_t children : findings().childCounts) {
      if (children > 0) cloud_.levelEnds.push_back(cloud_.levelEnds.back() + children);
    }
    requireRoomForNodes(cloud_.levelEnds.back());
    if (cloud_.levelEnds.back() > mostNodes) return branch(mostNodes + mostNodes / 4 + 16);
    sampleScale();
  });
}

void CloudBuild::sampleScale() {
  addFit({});
  prepareSearch(recipe_.neighbours);
  const uint32_t samples = std::min(cloud_.count, kScaleSamples);
  Neighbour* lists = nullptr;
  const size_t listed = size_t{samples} * neighbours();
  sampleBlock_ = allocateFor(arrayOf(lists, listed));
  if (listed > 0) addSearch({0, cloud_.count / samples, samples}, lists);
  then([=, this] {
    HostVector<Neighbour> found(listed);
    device_.copy(found.data(), lists, listed * sizeof(Neighbour));
    release(sampleBlock_);
    built_.usual = scaleOf(found, neighbours());
    survey(0);
  });
}

void CloudBuild::survey(uint32_t firstPoint) {
  if (firstPoint == cloud_.count) {
    endSearch();
    if (cloud_.count <= kMostMarks) built_.usual.spacing *= kMarkShare;
    addFit(PointStyle::largestFor(built_.usual.spacing));
    return then([this] {
      WideBoxes root{};
      device_.copy(&root, cloud_.nodes, sizeof(root));
      built_.bounds = NodeEncoder::gridBoxOf(root);
    });
  }
  const uint32_t share = std::max(cloud_.count / kSurveyStages + 1, kFewestPointsSurveyed);
  const uint32_t count = std::min(share, cloud_.count - firstPoint);
  addSearch({firstPoint, 1, count}, nullptr, built_.usual);
  then([=, this] { survey(firstPoint + count); });
}

}  // namespace tessera
