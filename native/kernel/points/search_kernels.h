// The kernels that find each point's nearest neighbours. Their body is neighbour_search.h.
#pragma once

#include "kernel/build/build_kernels.h"
#include "kernel/points/nearby_walk.h"
#include "kernel/points/neighbourhood.h"

namespace tessera {

/// One lane's search between launches; its queue lies in its room. All zero means that it has none.
struct ParkedSearch {
  NearbyWalk::State walk;
  uint32_t queryPlusOne;
};

struct SearchPass : BuildPass {
  TopLevel<WideNode> tree;
  CloudPoint* points;
  uint32_t count;
  /// Fewer than `count`. A point is not its own neighbour.
  uint32_t neighbours;
  /// Query q is for point firstPoint + q * stride.
  uint32_t queries, firstPoint, stride;
  /// `neighbours` for each query, the furthest first. If it is null, each point gets its surfel instead.
  Neighbour* lists;
  CloudScale usual;
  /// So many lanes search, in whole warps. Each has a place in both arrays.
  uint32_t lanes;
  ParkedSearch* parking;
  Neighbour* rooms;
  uint32_t stepsPerClockCheck;
};

// On the H100, 72 registers are enough, and 7% faster than 80 where shared memory allows so many threads. Other cards
// are not measured.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
constexpr uint32_t kMostSearchThreads = 896;
#else
constexpr uint32_t kMostSearchThreads = 640;
#endif

template <typename Queue, uint32_t ResidentThreads = 640>
struct SearchKernel : SearchPass {
  static constexpr KernelInfo kInfo{.blockThreads = Queue::kBlockThreads, .residentThreads = ResidentThreads};

  KERNEL_BODY void run(Thread thread) const;
};

// For each K, the fastest in docs/performance.md. `tessera bench points` compiles the other queues.
using Nearest8Kernel = SearchKernel<SharedQueue<8>, kMostSearchThreads>;
using Nearest16Kernel = SearchKernel<SharedQueue<16>, kMostSearchThreads>;
using Nearest32Kernel = SearchKernel<SharedQueue<32>>;
using Nearest64Kernel = SearchKernel<SharedQueue<64>>;

}  // namespace tessera

#define TESSERA_SEARCH_KERNELS(X)      \
  X(build, nearest8, Nearest8Kernel)   \
  X(build, nearest16, Nearest16Kernel) \
  X(build, nearest32, Nearest32Kernel) \
  X(build, nearest64, Nearest64Kernel)
