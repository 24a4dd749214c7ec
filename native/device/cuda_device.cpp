#include "device/cuda_device.h"

#include <algorithm>
#include <cstring>
#include <thread>
#include <utility>

#include "device/cuda_check.h"
#include "device/cuda_context.h"
#include "device/cuda_read_back.h"
#include "device/cuda_variant.h"
#include "device/page_count.h"

namespace tessera {
namespace {

/// A clear is a kernel too. One of this size takes 3 ms across PCIe.
constexpr size_t kMostBytesPerClear = size_t{64} << 20;
constexpr double kWakeEarlyMs = 0.08;
constexpr double kMostPollingMs = 0.3;
/// Many a kernel that runs alone takes less time than waking from a blocking wait would.
constexpr double kBriefPollingMs = 0.15;
/// A variant with fewer registers may hold one more warp on each scheduler of a multiprocessor.
constexpr uint32_t kMostThreadsGained = 4 * kGpuWarpLanes;

bool hasRole(KernelId kernel, std::string_view role) { return kKernelTable[indexOf(kernel)].role == role; }

/// All work but read-backs goes to the default stream, which keeps it in order. Host memory has the same address on
/// the device.
class CudaDevice final : public Device {
 public:
  explicit CudaDevice(const CudaContext& context)
      : context_(context),
        kernels_(context.kernels),
        contextCharge_(ledger_.charge(MemoryUse::kContext, context.contextBytes)),
        localMemoryCharge_(ledger_.charge(MemoryUse::kLocalMemory, context.localMemoryBytes)),
        pages_(context.info.pageBytes),
        readBack_(context) {}

  const DeviceInfo& info() const override { return context_.info; }
  std::optional<size_t> driverBytes() const override { return context_.driverBytes(); }

  void zero(void* block, size_t bytes) override {
    for (size_t first = 0; first < bytes; first += kMostBytesPerClear) {
      if (first > 0) checkCuda(cudaStreamSynchronize(nullptr), "clear memory");
      checkCuda(cudaMemsetAsync(static_cast<std::byte*>(block) + first, 0, std::min(kMostBytesPerClear, bytes - first)),
                "clear memory");
    }
  }

  std::byte* readBackRoom(size_t bytes) override {
    std::byte* pinned = readBack_.reserve(bytes);
    bookOverhead();
    return pinned != nullptr ? pinned : Device::readBackRoom(bytes);
  }

  void startReadBack(std::byte* to, const void* from, size_t bytes) override { readBack_.start(to, from, bytes); }
  void finishReadBack() override { readBack_.wait(); }

  bool loadEffectKernels() override {
    if (effectKernelsCharge_.bytes() > 0) return false;
    for (size_t index = kFirstEffectKernel; index < kKernelCount; ++index)
      kernels_[index] = loadKernel(static_cast<KernelId>(index));
    effectKernelsCharge_ = ledger_.chargeAnyway(MemoryUse::kContext, info().pageBytes);
    return true;
  }

  void enqueue(const KernelCall& call) override {
    if (hasRole(call.kernel, "film")) readBack_.holdBackDefaultStream();
    note(call.kernel);
    std::array parameters = parametersOf(call);
    const KernelResources shape = shapeOf(call.kernel);
    checkCuda(cudaLaunchKernel(entryOf(call.kernel, shape), shape.gridBlocks, shape.blockThreads, parameters.data(), 0,
                               nullptr),
              "launch a kernel");
  }

  /// As a graph. With no memory for one, the calls are queued one by one.
  KernelSequence compile(std::vector<KernelCall> calls) override {
    cudaGraph_t graph = nullptr;
    checkCuda(cudaGraphCreate(&graph, 0), "create a graph");
    const std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)> owner(graph, cudaGraphDestroy);
    cudaGraphNode_t last = nullptr;
    std::vector<KernelShape> held;
    for (const KernelCall& call : calls) {
      std::array parameters = parametersOf(call);
      const KernelResources shape = shapeOf(call.kernel);
      const cudaKernelNodeParams node{const_cast<void*>(entryOf(call.kernel, shape)),
                                      shape.gridBlocks,
                                      shape.blockThreads,
                                      0,
                                      parameters.data(),
                                      nullptr};
      held.push_back(shapes_.of(call.kernel));
      cudaGraphNode_t before = last;
      const size_t edges = before != nullptr ? 1 : 0;
      checkCuda(cudaGraphAddKernelNode(&last, graph, edges > 0 ? &before : nullptr, edges, &node),
                "add a kernel to a graph");
    }
    cudaGraphExec_t ready = nullptr;
    if (!succeeded(cudaGraphInstantiate(&ready, graph), "prepare a graph")) return {std::move(calls), nullptr};
    // Its variants stay loaded for as long as it lasts.
    std::shared_ptr<CUgraphExec_st> compiled(ready, [held](cudaGraphExec_t done) { cudaGraphExecDestroy(done); });
    if (!succeeded(cudaGraphUpload(ready, nullptr), "upload a graph")) compiled = nullptr;
    return {std::move(calls), compiled};
  }

  void enqueueAll(const KernelSequence& sequence) override {
    if (!sequence.compiled) return Device::enqueueAll(sequence);
    for (const KernelCall& call : sequence.calls) note(call.kernel);
    checkCuda(cudaGraphLaunch(static_cast<cudaGraphExec_t>(sequence.compiled.get()), nullptr), "launch a graph");
  }

  uint32_t mostThreadsOf(KernelId kernel) const override {
    // A variant of an effect kernel may be as lean as the plain one.
    const bool followsPlain = indexOf(kernel) >= kFirstEffectKernel && hasRole(kernel, "traversal");
    const uint32_t precompiled = mostResidentThreads(
        context_.multiprocessor, kernels_[indexOf(followsPlain ? KernelId::kTraceClosestKernel : kernel)]);
    return std::min(precompiled + kMostThreadsGained, context_.multiprocessor.threads) * context_.multiprocessorCount;
  }

  KernelVariant loadVariant(KernelId kernel, Features features, std::span<const uint8_t> image) override {
    KernelVariant variant{
        ++variantsLoaded_, kernel, features, {}, nullptr, ledger_.charge(MemoryUse::kContext, image.size())};
    loadCudaVariant(variant, image);
    const uint32_t threads = mostResidentThreads(context_.multiprocessor, variant.needs) * context_.multiprocessorCount;
    if (hasRole(kernel, "traversal") && threads > mostThreadsOf(kernel))
      throw std::invalid_argument("A compiled kernel has more threads than there are places to park their rays");
    ledger_.notePeak();
    return variant;
  }

  void wishShape(KernelId kernel, const KernelShape& shape) override {
    const size_t index = indexOf(kernel);
    if (shape.blockThreads > 0) {
      requireBlockFits(context_.multiprocessor, kKernelTable[index].name,
                       shape.variant ? shape.variant->needs : kernels_[index], shape.blockThreads);
    }
    shapes_.wish(kernel, shape);
  }

  std::optional<KernelResources> resourcesOf(KernelId kernel) const override { return shapeOf(kernel); }

  void checkBlockSizes(const BlockSizes& sizes) const override {
    for (size_t index = 0; index < kKernelCount; ++index) {
      if (sizes[index] == 0) continue;
      requireBlockFits(context_.multiprocessor, kKernelTable[index].name, kernels_[index], sizes[index]);
    }
  }

 private:
  void* tryAllocate(Place place, size_t bytes) override {
    void* block = nullptr;
    const bool mapped = place == Place::kHost;
    if (!succeeded(mapped ? cudaHostAlloc(&block, bytes, cudaHostAllocMapped) : cudaMalloc(&block, bytes),
                   "allocate memory")) {
      return nullptr;
    }
    if (mapped) {
      mappedBytes_ += bytes;
    } else {
      pages_.add(reinterpret_cast<uintptr_t>(block), bytes);
    }
    bookOverhead();
    return block;
  }

  /// Destructors cannot throw, so a failure is reported at the end of the next launch.
  void free(Place place, void* block, size_t bytes) noexcept override {
    cudaError_t result = cudaStreamSynchronize(nullptr);  // A clear of the block may still be queued.
    if (result == cudaSuccess) result = cudaStreamSynchronize(context_.copyStream);
    if (result == cudaSuccess) result = place == Place::kHost ? cudaFreeHost(block) : cudaFree(block);
    if (result != cudaSuccess) deferred_ = result;
    if (place == Place::kHost) {
      mappedBytes_ -= bytes;
    } else {
      pages_.remove(reinterpret_cast<uintptr_t>(block), bytes);
    }
    bookOverhead();
  }

  void bookOverhead() {
    ledger_.setOverhead(
        pages_.unusedBytes() +
        static_cast<size_t>(static_cast<double>(mappedBytes_ + readBack_.pinnedBytes()) * info().mappingShare));
  }

  size_t freeBytes() const override { return cudaFreeBytes(); }

  void transfer(void* to, const void* from, size_t bytes) override {
    context_.bindThread();  // The one call that a pool's threads make.
    if (readBack_.reads(to, bytes)) readBack_.wait();
    // A copy between two blocks of host memory would not wait for a clear that is still queued.
    if (mappedBytes_ > 0) checkCuda(cudaStreamSynchronize(nullptr), "copy memory");
    checkCuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copy memory");
  }

  double wait(const Report& report, double expectedMs) override {
    const std::vector<KernelId> queued = std::exchange(queued_, {});
    checkCuda(std::exchange(deferred_, cudaSuccess), "free memory");
    if (queued.empty()) return 0;
    checkCuda(cudaEventRecord(context_.launchEnd), "record an event");
    checkCuda(cudaMemcpyAsync(context_.startLogCopy, context_.startLog, sizeof(uint32_t) * (1 + queued.size()),
                              cudaMemcpyDeviceToHost),
              "read the kernels' times");
    if (report.bytes > 0) {
      checkCuda(cudaMemcpyAsync(context_.reportCopy, report.from, report.bytes, cudaMemcpyDeviceToHost),
                "read a launch's counters");
    }
    if (expectedMs > 0) {
      wakeAt(launchStartMs_ + expectedMs);
    } else if (queued.size() == 1) {
      lookForEnd(kBriefPollingMs);
    }
    checkCuda(cudaStreamSynchronize(nullptr), "finish a launch");
    if (report.bytes > 0) memcpy(report.to, context_.reportCopy, report.bytes);
    float launchMs = 0;
    checkCuda(cudaEventElapsedTime(&launchMs, context_.launchStart, context_.launchEnd), "time a launch");

    const uint32_t* starts = context_.startLogCopy->startsNs;
    double elapsedMs = 0;
    for (size_t index = 0; index < queued.size(); ++index) {
      const double ms =
          index + 1 < queued.size() ? (starts[index + 1] - starts[index]) * 1e-6 : std::max(launchMs - elapsedMs, 0.0);
      times_.add({queued[index], launchStartMs_ + elapsedMs, ms});
      elapsedMs += ms;
    }
    return launchMs;
  }

  /// Waking from the driver's blocking wait leaves the GPU idle for 0.35 ms. So the host sleeps by its own timer, and
  /// looks for the launch's end for a moment.
  void wakeAt(double endMs) {
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(endMs - kWakeEarlyMs - times_.nowMs()));
    lookForEnd(endMs + kMostPollingMs - times_.nowMs());
  }

  static void lookForEnd(double ms) {
    pollFor(ms, [] { return cudaStreamQuery(nullptr); });
  }

  /// Comes before a kernel is queued.
  void note(KernelId kernel) {
    if (queued_.size() == kMostKernelsPerLaunch) throw std::logic_error("A launch has too many kernels");
    if (queued_.empty()) {
      launchStartMs_ = times_.nowMs();
      zero(&context_.startLog->count, sizeof(uint32_t));
      checkCuda(cudaEventRecord(context_.launchStart), "record an event");
    }
    queued_.push_back(kernel);
  }

  /// A kernel gets as many blocks as the GPU holds at once.
  KernelResources shapeOf(KernelId kernel) const {
    const size_t index = indexOf(kernel);
    const KernelShape& shape = shapes_.of(kernel);
    const uint32_t own = shape.blockThreads > 0 ? shape.blockThreads : kKernelTable[index].info.blockThreads;
    const uint32_t threads = blockSizes()[index] > 0 ? blockSizes()[index] : own;
    // The user's size is known to suit the precompiled kernel alone.
    const bool suitsVariant =
        shape.variant && occupancyOf(context_.multiprocessor, shape.variant->needs, threads).blocks > 0;
    const KernelNeeds& needs = suitsVariant ? shape.variant->needs : kernels_[index];
    const Occupancy occupancy = occupancyOf(context_.multiprocessor, needs, threads);
    return {needs, threads == 1 ? 1 : occupancy.blocks * context_.multiprocessorCount, threads, occupancy,
            suitsVariant ? shape.variant.get() : nullptr};
  }

  static const void* entryOf(KernelId kernel, const KernelResources& shape) {
    return shape.variant != nullptr ? shape.variant->entry.get() : cudaEntryOf(kernel);
  }

  std::array<void*, 2> parametersOf(const KernelCall& call) const {
    return {call.arguments.get(), const_cast<StartLog**>(&context_.startLog)};
  }

  const CudaContext& context_;
  std::array<KernelNeeds, kKernelCount> kernels_;
  Ledger::Charge contextCharge_, localMemoryCharge_, effectKernelsCharge_;
  PageCount pages_;
  CudaReadBack readBack_;
  uint32_t variantsLoaded_ = 0;
  size_t mappedBytes_ = 0;
  std::vector<KernelId> queued_;
  double launchStartMs_ = 0;
  cudaError_t deferred_ = cudaSuccess;
};

}  // namespace

std::unique_ptr<Device> openCudaDevice() { return std::make_unique<CudaDevice>(CudaContext::get()); }

}  // namespace tessera
