// How many blocks of a kernel a multiprocessor holds. It is arithmetic alone, so it is tested without a GPU.
#pragma once

#include <cstdint>
#include <string>

namespace tessera {

constexpr uint32_t kGpuWarpLanes = 32;
constexpr uint32_t kMostBlockThreads = 1024;

/// What one has of each.
struct Multiprocessor {
  uint32_t registers, threads, blocks, sharedBytes;
  /// What the driver takes of that for each block.
  uint32_t reservedSharedBytes;
};

struct KernelNeeds {
  /// For each thread.
  uint32_t registers, localBytes;
  /// For each block.
  uint32_t sharedBytes;
};

enum class OccupancyLimit : uint8_t { kRegisters, kSharedMemory, kThreads, kBlocks, kGrid };

struct Occupancy {
  uint32_t blocks;
  /// Resident warps over the most that there can be.
  double share;
  OccupancyLimit limit;
};

/// A block of one thread is a kernel of one thread.
Occupancy occupancyOf(const Multiprocessor& multiprocessor, const KernelNeeds& kernel, uint32_t blockThreads);

/// At the block size that gives the most.
uint32_t mostResidentThreads(const Multiprocessor& multiprocessor, const KernelNeeds& kernel);

/// Throws std::invalid_argument for a block that no kernel can have.
void requireWholeWarps(const std::string& name, uint32_t blockThreads);
/// Throws that too, with the arithmetic, if the kernel cannot run in such blocks.
void requireBlockFits(const Multiprocessor& multiprocessor, const std::string& name, const KernelNeeds& kernel,
                      uint32_t blockThreads);

}  // namespace tessera
