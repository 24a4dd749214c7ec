#include "memory/planner.h"

#include <doctest/doctest.h>

#include <string>

#include "render/workspace_claims.h"
#include "tests/random.h"

namespace tessera {
namespace {

/// A letter for each claim: d for the device, and h for the host or nothing.
std::string planOf(const std::vector<Claim>& claims, size_t roomBytes) {
  std::string places;
  for (const bool granted : planMemory(claims, roomBytes)) places += granted ? 'd' : 'h';
  return places;
}

TEST_CASE("as room shrinks, textures go first, then attributes, the film, shapes and nodes") {
  const std::vector<Claim> claims{{10, Tier::kFilm},       {10, Tier::kTextures, ClaimKind::kData, 99},
                                  {10, Tier::kNodes},      {10, Tier::kRequired},
                                  {10, Tier::kAttributes}, {10, Tier::kShapes}};
  CHECK(planOf(claims, 60) == "dddddd");
  CHECK(planOf(claims, 59) == "dhdddd");
  CHECK(planOf(claims, 40) == "dhddhd");
  CHECK(planOf(claims, 30) == "hhddhd");
  CHECK(planOf(claims, 20) == "hhddhh");
  CHECK(planOf(claims, 10) == "hhhdhh");
}

TEST_CASE("the least read for their size go first, and with no counts the largest") {
  std::vector<Claim> levels{{64}, {16}, {4}};
  CHECK(planOf(levels, 70) == "hdd");
  levels[0].reads = 1;
  levels[2].reads = 0.5;
  CHECK(planOf(levels, 70) == "dhd");
}

TEST_CASE("what is on the device gives way only to something read much more") {
  std::vector<Claim> claims{{.bytes = 10, .reads = 1, .resident = true}, {.bytes = 10, .reads = 1.5}};
  CHECK(planOf(claims, 10) == "dh");
  claims[1].reads = 3;
  CHECK(planOf(claims, 10) == "hd");
  claims[1].barred = true;
  CHECK(planOf(claims, 100) == "dh");
}

TEST_CASE("spare scratch gives way if that keeps all data on the device, and otherwise outranks what is not read") {
  const std::vector<Claim> claims{{50}, {20}, {40, Tier::kTextures, ClaimKind::kSpareScratch, 0.1}};
  CHECK(planOf(claims, 70) == "ddh");
  CHECK(planOf(claims, 69) == "hdd");
}

TEST_CASE("any plan fits its room, has all that is required, and leaves out nothing that would fit") {
  Random random(40);
  for (int round = 0; round < 300; ++round) {
    std::vector<Claim> claims(1 + random.below(30));
    size_t roomBytes = random.below(8000);
    for (Claim& claim : claims) {
      claim = {random.below(1000), static_cast<Tier>(random.below(8)), static_cast<ClaimKind>(random.below(3)),
               random.unit(), random.below(2) == 0};
      if (claim.tier == Tier::kRequired) roomBytes += claim.bytes;
    }
    const std::vector<bool> granted = planMemory(claims, roomBytes);
    size_t takenBytes = 0;
    for (size_t index = 0; index < claims.size(); ++index) takenBytes += granted[index] ? claims[index].bytes : 0;
    REQUIRE(takenBytes <= roomBytes);
    for (size_t index = 0; index < claims.size(); ++index) {
      CHECK(
          (granted[index] || (claims[index].tier != Tier::kRequired && takenBytes + claims[index].bytes > roomBytes)));
    }
  }
}

TEST_CASE("a workspace's slices are multiples of the least, add up to the most, and gain ever less") {
  const std::vector<Claim> claims = claimsOf({10, 64, 64'000, 0, Tier::kFewPaths}, 64'000);
  CHECK(claims.front().tier == Tier::kRequired);
  CHECK(claims.back().kind == ClaimKind::kSpareScratch);
  size_t bytes = 0;
  double gain = INFINITY;
  for (const Claim& claim : claims) {
    CHECK(claim.bytes % 640 == 0);
    bytes += claim.bytes;
    if (claim.tier == Tier::kRequired) continue;
    CHECK(claim.reads / static_cast<double>(claim.bytes) < gain);
    gain = claim.reads / static_cast<double>(claim.bytes);
  }
  CHECK(bytes == 640'000);
}

}  // namespace
}  // namespace tessera
