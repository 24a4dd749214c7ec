#include "render/path_pool.h"

#include <algorithm>

namespace tessera {
namespace {

/// Also the unit of a pool's size, which keeps its columns aligned to cache lines.
constexpr uint32_t kFewestPaths = 64;

uint32_t mostTracingThreads(const Device& device) {
  uint32_t most = 0;
  for (size_t kernel = 0; kernel < kKernelCount; ++kernel) {
    if (std::string_view(kKernelTable[kernel].role) == "traversal")
      most = std::max(most, device.threadsOf(static_cast<KernelId>(kernel)));
  }
  return most;
}

}  // namespace

PathPool::PathPool(Device& device, uint32_t mostPaths)
    : parking_(device, MemoryUse::kPaths, mostTracingThreads(device)) {
  const size_t room = std::min<size_t>(mostPaths, device.ledger().freeBytes() / (kColumns * sizeof(Vec4)));
  capacity_ = std::max(kFewestPaths, static_cast<uint32_t>(room) / kFewestPaths * kFewestPaths);
  columns_ = {device, MemoryUse::kPaths, size_t{kColumns} * capacity_};
  dropParkedRays(device);
}

PathQueue PathPool::paths(uint64_t round) const {
  const uint32_t first = round % 2 * kPathColumns;
  return {
      {column<Vec4>(first), column<Vec4>(first + 1)}, column<PathWeight>(first + 2), column<PathHistory>(first + 3)};
}

ShadowQueue PathPool::shadows() const {
  return {{column<Vec4>(kShadowColumn), column<Vec4>(kShadowColumn + 1)}, column<PendingLight>(kShadowColumn + 2)};
}

}  // namespace tessera
