#include "device/cuda_context.h"

#include <algorithm>
#include <atomic>

#include "device/cuda_check.h"
#include "device/cuda_device.h"
#include "device/driver_memory.h"
#include "device/kernel_builds.h"

namespace tessera {
namespace {

constexpr int kOldestCapability = 75;
constexpr uint32_t kPathsPerMultiprocessor = 16384;
constexpr size_t kLeastHeadroomBytes = size_t{256} << 20;
constexpr size_t kPageBytes = size_t{2} << 20;
/// Eight bytes for each page of 4 KiB.
constexpr double kMappingShare = 1.0 / 512;

struct CardChoice {
  std::atomic<int> index = 0;
  std::atomic<bool> isOpen = false;
};

CardChoice& cardChoice() {
  static CardChoice choice;
  return choice;
}

void requireDriver() {
  int driver = 0;
  checkCuda(cudaDriverGetVersion(&driver), "read the driver's version");
  // Without a driver, the runtime's own message blames an old one.
  if (driver == 0) throw CudaUnavailable("no NVIDIA driver is installed");
  if (driver / 1000 < CUDART_VERSION / 1000) {
    throw CudaUnavailable("the NVIDIA driver is for CUDA " + std::to_string(driver / 1000) + ", and CUDA " +
                          std::to_string(CUDART_VERSION / 1000) + " is needed");
  }
}

/// Of an effect kernel, without loading it. One that the driver must compile stands with the most that it may need.
KernelNeeds reportedNeedsOf(const KernelEntry& kernel, std::string_view arch) {
  static constexpr KernelBuild kBuilds[]{
#include "effect_entries.report.inc"
  };
  for (const KernelBuild& build : kBuilds) {
    if (build.arch == arch && std::string_view(build.name) == kernel.name)
      return {build.registers, build.stackBytes, build.sharedBytes};
  }
  return {kernel.info.mostRegisters(), 0, 0};
}

}  // namespace

std::vector<CudaCard> cudaCards() {
  try {
    requireDriver();
    int count = 0;
    checkCuda(cudaGetDeviceCount(&count), "find a GPU");
    std::vector<CudaCard> cards;
    for (int index = 0; index < count; ++index) {
      cudaDeviceProp gpu{};
      checkCuda(cudaGetDeviceProperties(&gpu, index), "describe a GPU");
      cards.push_back({gpu.name, gpu.totalGlobalMem});
    }
    return cards;
  } catch (const DeviceFault& error) {
    throw CudaUnavailable(error.what());
  }
}

void useCudaCard(uint32_t index) {
  if (index >= cudaCards().size()) throw CudaUnavailable("there is no card " + std::to_string(index));
  CardChoice& choice = cardChoice();
  if (choice.isOpen && choice.index != static_cast<int>(index))
    throw std::logic_error("This process has opened another card");
  choice.index = static_cast<int>(index);
}

KernelNeeds loadKernel(KernelId kernel) {
  cudaFuncAttributes attributes{};
  checkCuda(cudaFuncGetAttributes(&attributes, cudaEntryOf(kernel)), "load a kernel");
  return needsOf(attributes);
}

KernelNeeds needsOf(const cudaFuncAttributes& attributes) {
  return {static_cast<uint32_t>(attributes.numRegs), static_cast<uint32_t>(attributes.localSizeBytes),
          static_cast<uint32_t>(attributes.sharedSizeBytes)};
}

size_t cudaFreeBytes() {
  size_t freeBytes = 0;
  size_t totalBytes = 0;
  checkCuda(cudaMemGetInfo(&freeBytes, &totalBytes), "read the free memory");
  return freeBytes;
}

const CudaContext& CudaContext::get() {
  try {
    static const CudaContext context;
    context.bindThread();
    return context;
  } catch (const DeviceFault& error) {
    throw CudaUnavailable(error.what());
  }
}

void CudaContext::bindThread() const {
  thread_local bool isBound = false;
  if (!isBound) checkCuda(cudaSetDevice(card_), "open the GPU");
  isBound = true;
}

std::optional<size_t> CudaContext::driverBytes() const {
  const std::optional<size_t> used = driverUsedBytes(card_);
  if (!used || !usedBefore_) return std::nullopt;
  return *used - std::min(*usedBefore_, *used);
}

CudaContext::CudaContext() : card_(cardChoice().index) {
  requireDriver();
  cudaDeviceProp gpu{};
  checkCuda(cudaGetDeviceProperties(&gpu, card_), "find a GPU");
  const int capability = gpu.major * 10 + gpu.minor;
  if (capability < kOldestCapability) {
    throw CudaUnavailable(std::string(gpu.name) + " is too old: compute capability 7.5 or later is needed");
  }
  int watchdog = 0;
  checkCuda(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, card_), "ask about the watchdog");
  multiprocessorCount = gpu.multiProcessorCount;
  multiprocessor = {
      static_cast<uint32_t>(gpu.regsPerMultiprocessor), static_cast<uint32_t>(gpu.maxThreadsPerMultiProcessor),
      static_cast<uint32_t>(gpu.maxBlocksPerMultiProcessor), static_cast<uint32_t>(gpu.sharedMemPerMultiprocessor),
      static_cast<uint32_t>(gpu.reservedSharedMemPerBlock)};

  usedBefore_ = driverUsedBytes(card_);
  bindThread();
  cardChoice().isOpen = true;
  checkCuda(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync | cudaDeviceMapHost), "choose blocking waits");
  const std::string arch = "sm_" + std::to_string(capability);
  size_t frameBytes = 0;
  for (size_t index = 0; index < kKernelCount; ++index) {
    kernels[index] = index < kFirstEffectKernel ? loadKernel(static_cast<KernelId>(index))
                                                : reportedNeedsOf(kKernelTable[index], arch);
    frameBytes = std::max<size_t>(frameBytes, kernels[index].localBytes);
  }
  // By default the driver reserves a 1 KiB stack for every thread that the card can hold.
  checkCuda(cudaDeviceSetLimit(cudaLimitStackSize, frameBytes), "shrink the stack reservation");
  checkCuda(cudaDeviceGetLimit(&frameBytes, cudaLimitStackSize), "read the stack reservation");
  localMemoryBytes = frameBytes * multiprocessor.threads * multiprocessorCount;

  checkCuda(cudaMalloc(reinterpret_cast<void**>(&startLog), sizeof(StartLog)), "allocate memory");
  checkCuda(cudaMallocHost(reinterpret_cast<void**>(&startLogCopy), sizeof(StartLog)), "pin memory");
  checkCuda(cudaMallocHost(&reportCopy, Report::kMostBytes), "pin memory");
  checkCuda(cudaMemset(startLog, 0, sizeof(StartLog)), "clear memory");
  checkCuda(cudaEventCreate(&launchStart), "create an event");
  checkCuda(cudaEventCreate(&launchEnd), "create an event");
  checkCuda(cudaStreamCreateWithFlags(&copyStream, cudaStreamNonBlocking), "create a stream");

  const size_t freeBytes = cudaFreeBytes();
  const size_t taken = driverBytes().value_or(gpu.totalGlobalMem - freeBytes);
  contextBytes = taken - std::min(taken, localMemoryBytes);
  const size_t headroom = std::min(freeBytes / 2, std::max(kLeastHeadroomBytes, gpu.totalGlobalMem / 10));
  info = {.cuda = true,
          .name = gpu.name,
          .reason = {},
          .arch = arch,
          .hasWatchdog = watchdog != 0,
          .preferredPaths = multiprocessorCount * kPathsPerMultiprocessor,
          .totalBytes = gpu.totalGlobalMem,
          .defaultBudgetBytes = contextBytes + localMemoryBytes + freeBytes - headroom,
          .pageBytes = kPageBytes,
          .mappingShare = kMappingShare};
}

}  // namespace tessera
