#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/test_clouds.h"

namespace tessera {
namespace {

/// Squared distances, the nearest first.
std::vector<float> nearestByBruteForce(const std::vector<CloudPoint>& points, size_t own, size_t neighbours) {
  std::vector<float> squares;
  for (size_t other = 0; other < points.size(); ++other) {
    if (other != own) squares.push_back(squaredDistance(points[own].position, points[other].position));
  }
  std::partial_sort(squares.begin(), squares.begin() + static_cast<ptrdiff_t>(neighbours), squares.end());
  squares.resize(neighbours);
  return squares;
}

/// Of up to 200 points.
void checkNeighbours(const CloudData& data, std::initializer_list<uint32_t> wantedCounts) {
  const std::unique_ptr<Device> device = openTestedDevice();
  ThreadPool pool(1);
  const std::shared_ptr<DeviceCloud> cloud = buildCloud(*device, data, {.recipe = {4, true}});
  cloud->takeStyle({.size = PointStyle::kLeastSize}, pool, 0);
  CHECK(cloud->cloudTree().levelEnds.size() <= kMaxTreeLevels);
  const std::vector<CloudPoint> points = pointsOf(*device, *cloud);
  const auto count = static_cast<uint32_t>(points.size());
  const Queries queries{0, count / 200 + 1, (count - 1) / (count / 200 + 1) + 1};
  for (const uint32_t wanted : wantedCounts) {
    const size_t neighbours = std::min(wanted, count - 1);
    // With no time at all, every search is parked again and again.
    const HostVector<Neighbour> lists = NeighbourListing(*device, pool, cloud->cloudTree(), wanted, queries).finish(0);
    REQUIRE(lists.size() == queries.count * neighbours);
    uint32_t wrong = 0;
    for (size_t query = 0; query < queries.count; ++query) {
      const size_t own = query * queries.stride;
      std::vector<float> squares;
      std::set<size_t> distinct{own};
      for (const Neighbour& found : std::span(lists).subspan(query * neighbours, neighbours)) {
        squares.push_back(squaredDistance(points[own].position, points.at(found.point).position));
        wrong += squares.back() != found.squaredDistance || squares.back() > squares.front() ? 1 : 0;
        distinct.insert(found.point);
      }
      std::sort(squares.begin(), squares.end());
      wrong += distinct.size() != neighbours + 1 || squares != nearestByBruteForce(points, own, neighbours) ? 1 : 0;
    }
    INFO("K = ", wanted, " among ", count);
    CHECK(wrong == 0);
  }
}

template <typename Place>
CloudData cloudFrom(uint32_t count, Place place) {
  CloudData cloud;
  for (uint32_t point = 0; point < count; ++point) cloud.positions.push_back(place(point));
  return cloud;
}

TEST_CASE("nearest neighbours are those that brute force finds") {
  Random random(81);
  const std::initializer_list<uint32_t> all{1, 2, 7, 8, 9, 16, 17, 32, 33, 64};
  SUBCASE("in a cube") {
    checkNeighbours(cloudFrom(3000, [&](uint32_t) { return random.inCube(1); }), all);
  }
  SUBCASE("on a grid, where many tie") { checkNeighbours(pointGrid(40), all); }
  SUBCASE("with duplicates") {
    const CloudData places = pointBall(random, 60);
    checkNeighbours(cloudFrom(2000, [&](uint32_t) { return places.positions[random.below(random.below(60) + 1)]; }),
                    all);
  }
  SUBCASE("all in one place") {
    checkNeighbours(cloudFrom(700, [](uint32_t) { return Vec3{3, -4, 5}; }), {1, 16, 64});
  }
  SUBCASE("with fewer points than K, and around a node's sizes") {
    for (const uint32_t count : {1, 2, 3, 9, 16, 17, 24, 25, 64, 65, 192, 193})
      checkNeighbours(cloudFrom(count, [&](uint32_t) { return random.inCube(1); }), {1, 16, 64});
  }
  SUBCASE("at every scale, far from the origin, and with strays") {
    const auto spiral = [&](uint32_t point) {
      return random.direction() * std::pow(0.996F, static_cast<float>(point)) * 1e6F;
    };
    checkNeighbours(cloudFrom(8000, spiral), {16});
    const auto far = [&](uint32_t point) { return random.inCube(point % 900 == 0 ? 1e12F : 1) + splat(1e5F); };
    checkNeighbours(cloudFrom(3000, far), {16});
  }
  SUBCASE("at the centre of a ball, where a search meets every point") {
    CloudData ball = pointBall(random, 199);
    ball.positions.push_back({});
    checkNeighbours(ball, {16, 64});
  }
  SUBCASE("of many") {
    checkNeighbours(pointBall(random, testedDevice() == DeviceChoice::kCuda ? 1'000'000 : 20000), {16});
  }
}

TEST_CASE("neighbouring cells of the Hilbert curve touch") {
  const CurveAxis axis{{{0, 8}}};
  const HilbertCurve curve{{axis, axis, axis}, 1.0F / 8};
  std::map<uint64_t, Vec3> cells;
  for (uint32_t cell = 0; cell < 512; ++cell) {
    const Vec3 place{static_cast<float>(cell & 7U), static_cast<float>(cell >> 3 & 7U), static_cast<float>(cell >> 6)};
    cells[curve.keyOf(place + splat(0.3F)) >> 3 * (kCellBits - 3)] = place;
  }
  REQUIRE(cells.size() == 512);
  for (uint64_t key = 1; key < 512; ++key) REQUIRE(squaredDistance(cells.at(key - 1), cells.at(key)) == 1);
}

TEST_CASE("a cloud keeps the first of repeated points, is the same in any room and launches, and keeps to its room") {
  Random random(82);
  const uint32_t count = testedDevice() == DeviceChoice::kCuda ? 600'000 : 6000;
  const uint32_t kept = count / 2;
  CloudData data = pointBall(random, kept);
  for (uint32_t point = kept; point < count; ++point) data.positions.push_back(data.positions[point % 50]);
  for (uint32_t point = 0; point < count; ++point) data.paints.push_back(point);

  const auto bytesOf = [&](CloudBuildOptions options) {
    const std::unique_ptr<Device> device = openTestedDevice();
    const size_t before = device->ledger().usedBytes();
    const std::shared_ptr<DeviceCloud> cloud = buildCloud(*device, data, options);
    const size_t forCounters = 1024 + 2 * device->info().pageBytes;
    if (options.roomBytes < SIZE_MAX) CHECK(device->ledger().peakBytes() <= before + forCounters + options.roomBytes);
    REQUIRE(cloud->shapeCount() == kept);
    std::vector<uint32_t> words(size_t{5} * kept);
    const CloudView view = cloud->view(nullptr).cloud;
    device->copy(words.data(), view.points, kept * sizeof(CloudPoint));
    device->copy(&words[size_t{4} * kept], view.paints, kept * sizeof(uint32_t));
    return words;
  };
  const std::vector<uint32_t> whole = bytesOf({});
  const std::set paints(whole.begin() + ptrdiff_t{4} * kept, whole.end());
  CHECK((paints.size() == kept && *paints.rbegin() == kept - 1));
  CHECK((bytesOf({.launchMs = 0}) == whole));
  CHECK((bytesOf({.roomBytes = size_t{34} * count}) == whole));
  CHECK((bytesOf({.roomBytes = 0, .launchMs = 1}) == whole));
}

TEST_CASE("far strays and far parts leave the curve its detail, and strays are no part of the core") {
  Random random(89);
  const auto check = [](const CloudData& data) {
    const CloudSample sample(cloudFileOf(data)->source());
    std::set<uint64_t> keys;
    for (const Vec3& position : data.positions) keys.insert(sample.curve().keyOf(position));
    CHECK(keys.size() > data.positions.size() * 0.95);
    return sample.core();
  };
  const auto withZeros = [&](uint32_t point) { return point % 30 == 0 ? splat(-5e6F) : random.inCube(10); };
  CHECK(largest(check(cloudFrom(5000, withZeros)).reach()) < 10);
  CHECK(largest(check(cloudFrom(5000, [&](uint32_t point) {
                  return random.inCube(point % 30 == 0 ? 1e9F : 10);
                })).reach()) < 10);
  const auto inParts = [&](uint32_t point) {
    return random.inCube(1) + Vec3{static_cast<float>(point % 3) * 1e6F, 0, 0};
  };
  CHECK(check(cloudFrom(5000, inParts)).size().x > 1e6F);
}

TEST_CASE("neighbours give normals where the file has none, and mark the strays alone") {
  Random random(83);
  CloudData data = pointBall(random, 6000);
  for (uint32_t stray = 0; stray < 20; ++stray) data.positions.push_back(random.direction() * random.between(1.4F, 3));
  const std::unique_ptr<Device> device = openTestedDevice();
  float worstCosine = 1;
  uint32_t misjudged = 0;
  for (const CloudPoint& point : pointsOf(*device, *buildCloud(*device, data))) {
    const bool isStray = length(point.position) > 1.1F;
    misjudged += isStray != ((point.surfel & CloudPoint::kOutlierBit) != 0) ? 1 : 0;
    const Vec3 normal = normalize(CloudPoint::unpackNormal(point.surfel));
    if (!isStray) worstCosine = lesser(worstCosine, fabsf(dot(normal, point.position)));
  }
  CHECK(misjudged == 0);
  CHECK(worstCosine > 0.99F);

  CloudData grid = pointGrid(8);
  grid.normals.assign(64, {0.6F, 0, -0.8F});
  for (const CloudPoint& point : pointsOf(*device, *buildCloud(*device, grid)))
    CHECK(dot(normalize(CloudPoint::unpackNormal(point.surfel)), grid.normals[0]) > 0.9999F);
}

TEST_CASE("a damaged cloud file is refused, or read as far as it makes sense") {
  const std::array header{bitCast<uint32_t>(std::array{'T', 'S', 'P', 'C'}), 1U, 9U, 0U};
  CHECK_THROWS_WITH(CloudFile(TemporaryFile(header, {}).path()), doctest::Contains("cut short"));
  CloudData grid = pointGrid(8);
  grid.positions[5] = {NAN, INFINITY, 0};
  const std::unique_ptr<Device> device = openTestedDevice();
  CHECK(largest(buildCloud(*device, grid)->tree().bounds().reach()) < 2 * kLargestCoordinate);
}

}  // namespace
}  // namespace tessera
