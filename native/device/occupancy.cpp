#include "device/occupancy.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include "host/host_memory.h"

namespace tessera {
namespace {

/// From sm_75 on, as the toolkit's cuda_occupancy.h has it: the registers are split among four schedulers, and a
/// thread gets them in eights.
constexpr uint32_t kSchedulers = 4;
constexpr uint32_t kRegisterUnit = 8;

uint32_t allottedRegisters(const KernelNeeds& kernel) { return roundUp(std::max(kernel.registers, 1U), kRegisterUnit); }

uint32_t warpsByRegisters(const Multiprocessor& multiprocessor, const KernelNeeds& kernel) {
  return multiprocessor.registers / kSchedulers / (allottedRegisters(kernel) * kGpuWarpLanes) * kSchedulers;
}

std::string refusalOf(const std::string& name, uint32_t blockThreads) {
  return "The kernel " + name + " cannot run in blocks of " + std::to_string(blockThreads) + ": ";
}

}  // namespace

Occupancy occupancyOf(const Multiprocessor& multiprocessor, const KernelNeeds& kernel, uint32_t blockThreads) {
  const uint32_t mostWarps = multiprocessor.threads / kGpuWarpLanes;
  if (blockThreads == 1) return {1, 1.0 / mostWarps, OccupancyLimit::kGrid};
  const uint32_t warps = blockThreads / kGpuWarpLanes;
  const std::array byLimit{
      warpsByRegisters(multiprocessor, kernel) / warps,
      multiprocessor.sharedBytes / std::max(kernel.sharedBytes + multiprocessor.reservedSharedBytes, 1U),
      mostWarps / warps, multiprocessor.blocks};
  const auto* tightest = std::min_element(byLimit.begin(), byLimit.end());
  const bool full = *tightest * warps == mostWarps;
  return {*tightest, static_cast<double>(*tightest * warps) / mostWarps,
          full ? OccupancyLimit::kThreads : static_cast<OccupancyLimit>(tightest - byLimit.begin())};
}

uint32_t mostResidentThreads(const Multiprocessor& multiprocessor, const KernelNeeds& kernel) {
  uint32_t most = 0;
  for (uint32_t threads = kGpuWarpLanes; threads <= kMostBlockThreads; threads += kGpuWarpLanes)
    most = std::max(most, threads * occupancyOf(multiprocessor, kernel, threads).blocks);
  return most;
}

void requireWholeWarps(const std::string& name, uint32_t blockThreads) {
  if (blockThreads > 0 && blockThreads % kGpuWarpLanes == 0 && blockThreads <= kMostBlockThreads) return;
  throw std::invalid_argument(refusalOf(name, blockThreads) + "a block has a multiple of 32 threads, up to 1024");
}

void requireBlockFits(const Multiprocessor& multiprocessor, const std::string& name, const KernelNeeds& kernel,
                      uint32_t blockThreads) {
  requireWholeWarps(name, blockThreads);
  const uint32_t mostThreads = warpsByRegisters(multiprocessor, kernel) * kGpuWarpLanes;
  if (blockThreads <= mostThreads) return;
  const uint32_t registers = allottedRegisters(kernel);
  const uint32_t threads = roundUp(blockThreads, kSchedulers * kGpuWarpLanes);
  std::ostringstream refusal;
  refusal << refusalOf(name, blockThreads) << threads << " threads"
          << (threads != blockThreads ? " (allotted in 128s)" : "") << " x " << registers << " registers";
  if (registers != kernel.registers) refusal << " (" << kernel.registers << ", allotted in 8s)";
  refusal << " = " << threads * registers << ", and a multiprocessor has " << multiprocessor.registers
          << ". The largest block is " << mostThreads;
  throw std::invalid_argument(refusal.str());
}

}  // namespace tessera
