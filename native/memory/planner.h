// Decides what lies in device memory. It knows sizes and priorities, and nothing of what the bytes hold.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tessera {

/// The order in which claims get device memory. So the last are the first to leave it.
enum class Tier : uint8_t {
  /// There is no plan without these.
  kRequired,
  /// Enough paths that the device is not mostly idle.
  kFewPaths,
  kNodes,
  kShapes,
  kFilm,
  kAttributes,
  kTextures,
  /// What an edit replaces, kept until the edit has worked.
  kLeaving
};

enum class ClaimKind : uint8_t {
  /// With no room it lies on the host.
  kData,
  /// Working memory. With no room, the tracer does without.
  kScratch,
  /// The same, and it gives way altogether if that keeps all the data on the device.
  kSpareScratch
};

struct Claim {
  size_t bytes = 0;
  Tier tier = Tier::kTextures;
  ClaimKind kind = ClaimKind::kData;
  /// How often it is read, for each path that is shaded. Of scratch: the reads from the host that cost as much as
  /// doing without it.
  double reads = 0;
  /// It is on the device now.
  bool resident = false;
  /// It gets no room, whatever there is.
  bool barred = false;
};

/// For each claim, whether it gets device memory. Within a tier the most read for their size go first, and a claim
/// that does not fit leaves the room to smaller ones behind it. The required claims must fit.
std::vector<bool> planMemory(std::span<const Claim> claims, size_t roomBytes);

}  // namespace tessera
