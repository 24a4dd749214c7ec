#include "device/cuda_device.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "device/cuda_check.h"
#include "device/cuda_entries.h"
#include "device/driver_memory.h"

namespace tessera {
namespace {

constexpr int kGpu = 0;
constexpr int kOldestCapability = 75;
constexpr uint32_t kPathsPerMultiprocessor = 16384;
constexpr size_t kLeastHeadroomBytes = size_t{256} << 20;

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

struct LoadedKernel {
  KernelResources resources;
  uint32_t blocks;
};

LoadedKernel loadKernel(KernelId kernel, const cudaDeviceProp& gpu) {
  const auto blockThreads = static_cast<int>(kKernelTable[indexOf(kernel)].info.blockThreads);
  cudaFuncAttributes attributes{};
  checkCuda(cudaFuncGetAttributes(&attributes, cudaEntryOf(kernel)), "load a kernel");
  int blocks = 0;
  checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, cudaEntryOf(kernel), blockThreads, 0),
            "find a kernel's occupancy");
  const bool single = blockThreads == 1;
  const int residentThreads = single ? gpu.warpSize : blocks * blockThreads;
  return {{static_cast<uint32_t>(attributes.numRegs), static_cast<uint32_t>(attributes.localSizeBytes),
           static_cast<double>(residentThreads) / gpu.maxThreadsPerMultiProcessor},
          static_cast<uint32_t>(single ? 1 : blocks * gpu.multiProcessorCount)};
}

/// A context with the kernels loaded, and what that cost.
struct Context {
  cudaDeviceProp gpu{};
  bool hasWatchdog = false;
  std::array<LoadedKernel, kKernelCount> kernels{};
  size_t contextBytes = 0, localMemoryBytes = 0, freeBytes = 0;

  Context() {
    requireDriver();
    checkCuda(cudaGetDeviceProperties(&gpu, kGpu), "find a GPU");
    if (gpu.major * 10 + gpu.minor < kOldestCapability) {
      throw CudaUnavailable(std::string(gpu.name) + " is too old: compute capability 7.5 or later is needed");
    }
    int watchdog = 0;
    checkCuda(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, kGpu), "ask about the watchdog");
    hasWatchdog = watchdog != 0;

    const std::optional<size_t> usedBefore = driverUsedBytes(kGpu);
    checkCuda(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), "choose blocking waits");
    size_t frameBytes = 0;
    for (size_t index = 0; index < kKernelCount; ++index) {
      kernels[index] = loadKernel(static_cast<KernelId>(index), gpu);
      frameBytes = std::max<size_t>(frameBytes, kernels[index].resources.localBytes);
    }
    // By default the driver reserves a 1 KiB stack for every thread that the card can hold.
    checkCuda(cudaDeviceSetLimit(cudaLimitStackSize, frameBytes), "shrink the stack reservation");
    checkCuda(cudaDeviceGetLimit(&frameBytes, cudaLimitStackSize), "read the stack reservation");
    localMemoryBytes = frameBytes * gpu.maxThreadsPerMultiProcessor * gpu.multiProcessorCount;

    size_t totalBytes = 0;
    checkCuda(cudaMemGetInfo(&freeBytes, &totalBytes), "read the free memory");
    const std::optional<size_t> usedAfter = driverUsedBytes(kGpu);
    const size_t taken =
        usedBefore && usedAfter ? *usedAfter - std::min(*usedBefore, *usedAfter) : totalBytes - freeBytes;
    contextBytes = taken - std::min(taken, localMemoryBytes);
  }

  size_t defaultBudgetBytes() const {
    const size_t headroom = std::min(freeBytes / 2, std::max(kLeastHeadroomBytes, gpu.totalGlobalMem / 10));
    return contextBytes + localMemoryBytes + freeBytes - headroom;
  }
};

/// All work goes to the default stream, which keeps it in order.
class CudaDevice final : public Device {
 public:
  CudaDevice(const Context& context, size_t budgetBytes)
      : kernels_(context.kernels),
        info_{.cuda = true,
              .name = context.gpu.name,
              .reason = {},
              .hasWatchdog = context.hasWatchdog,
              .preferredPaths = context.gpu.multiProcessorCount * kPathsPerMultiprocessor},
        ledger_(budgetBytes > 0 ? budgetBytes : context.defaultBudgetBytes()),
        contextCharge_(ledger_.charge(MemoryUse::kContext, context.contextBytes)),
        localMemoryCharge_(ledger_.charge(MemoryUse::kLocalMemory, context.localMemoryBytes)) {}

  ~CudaDevice() override {
    for (cudaEvent_t event : events_) defer(cudaEventDestroy(event));
  }
  CudaDevice(const CudaDevice&) = delete;
  CudaDevice& operator=(const CudaDevice&) = delete;

  const DeviceInfo& info() const override { return info_; }
  Ledger& ledger() override { return ledger_; }

  void* allocate(size_t bytes) override {
    void* block = nullptr;
    checkCuda(cudaMalloc(&block, bytes), "allocate memory");
    return block;
  }

  void release(void* block, size_t /*bytes*/) noexcept override { defer(cudaFree(block)); }

  void upload(void* to, const void* from, size_t bytes) override {
    checkCuda(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "copy to the GPU");
  }

  void download(void* to, const void* from, size_t bytes) override {
    checkCuda(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "copy from the GPU");
  }

  void zero(void* block, size_t bytes) override { checkCuda(cudaMemsetAsync(block, 0, bytes), "clear memory"); }

  double finish() override {
    checkCuda(std::exchange(deferred_, cudaSuccess), "free memory");
    const std::vector<KernelId> queued = std::exchange(queued_, {});
    if (queued.empty()) return 0;
    checkCuda(cudaStreamSynchronize(nullptr), "finish a launch");
    double launchMs = 0;
    for (size_t index = 0; index < queued.size(); ++index) {
      float ms = 0;
      checkCuda(cudaEventElapsedTime(&ms, events_[index], events_[index + 1]), "time a kernel");
      addTime(queued[index], ms);
      launchMs += ms;
    }
    return launchMs;
  }

  uint32_t threadsOf(KernelId kernel) const override {
    return kernels_[indexOf(kernel)].blocks * kKernelTable[indexOf(kernel)].info.blockThreads;
  }

  std::optional<KernelResources> resourcesOf(KernelId kernel) const override {
    return kernels_[indexOf(kernel)].resources;
  }

 private:
  void enqueue(KernelId kernel, const void* arguments) override {
    if (queued_.empty()) mark(0);
    void* parameter = const_cast<void*>(arguments);
    checkCuda(cudaLaunchKernel(cudaEntryOf(kernel), kernels_[indexOf(kernel)].blocks,
                               kKernelTable[indexOf(kernel)].info.blockThreads, &parameter, 0, nullptr),
              "launch a kernel");
    queued_.push_back(kernel);
    mark(queued_.size());
  }

  /// Event n lies before the launch's kernel n.
  void mark(size_t index) {
    if (index == events_.size()) {
      cudaEvent_t event = nullptr;
      checkCuda(cudaEventCreate(&event), "create an event");
      events_.push_back(event);
    }
    checkCuda(cudaEventRecord(events_[index]), "record an event");
  }

  /// Destructors cannot throw, so their failure is reported at the end of the next launch.
  void defer(cudaError_t result) noexcept {
    if (result != cudaSuccess) deferred_ = result;
  }

  std::array<LoadedKernel, kKernelCount> kernels_;
  DeviceInfo info_;
  Ledger ledger_;
  Ledger::Charge contextCharge_, localMemoryCharge_;
  std::vector<cudaEvent_t> events_;
  std::vector<KernelId> queued_;
  cudaError_t deferred_ = cudaSuccess;
};

}  // namespace

std::unique_ptr<Device> openCudaDevice(size_t budgetBytes) {
  try {
    // A process has one context for as long as it lives, so its cost can be measured only once.
    static const Context context;
    return std::make_unique<CudaDevice>(context, budgetBytes);
  } catch (const CudaError& error) {
    throw CudaUnavailable(error.what());
  }
}

}  // namespace tessera
