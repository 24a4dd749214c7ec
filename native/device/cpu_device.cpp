#include "device/cpu_device.h"

#include <utility>

#include "host/flush_denormals.h"
#include "host/host_memory.h"
#include "host/thread_pool.h"
#include "os/processor.h"

namespace tessera {
namespace {

/// More shares than cores, so that a core that is busy elsewhere holds nobody up.
constexpr uint32_t kSharesPerCore = 4;
/// A core's paths then fit in its cache.
constexpr uint32_t kPathsPerCore = 1024;

template <typename Kernel>
FLATTENED void runKernel(const void* arguments, Thread thread) {
  static_cast<const Kernel*>(arguments)->run(thread);
}

#define TESSERA_RUNNER(role, name, Type) &runKernel<Type>,
constexpr std::array kRunners{TESSERA_KERNELS(TESSERA_RUNNER)};
#undef TESSERA_RUNNER

/// Its own memory and mapped host memory differ only in the ledger.
class CpuDevice final : public Device {
 public:
  explicit CpuDevice(std::string reason)
      : info_{.name = os::processorName() + ", " + std::to_string(pool_.threads()) +
                      (pool_.threads() == 1 ? " thread" : " threads"),
              .reason = std::move(reason),
              .arch = {},
              .preferredPaths = pool_.threads() * kPathsPerCore,
              .totalBytes = os::physicalMemoryBytes(),
              .defaultBudgetBytes = os::physicalMemoryBytes() / 2} {}

  const DeviceInfo& info() const override { return info_; }
  void zero(void* block, size_t bytes) override { memset(block, 0, bytes); }

  void enqueue(const KernelCall& call) override {
    const double startMs = times_.nowMs();
    const uint32_t threads = mostThreadsOf(call.kernel);
    pool_.forEach(threads, [&](size_t index) {
      const FlushDenormals flush;
      kRunners[indexOf(call.kernel)](call.arguments.get(), {static_cast<uint32_t>(index), threads});
    });
    const double ms = times_.nowMs() - startMs;
    times_.add({call.kernel, startMs, ms});
    launchMs_ += ms;
  }

  uint32_t mostThreadsOf(KernelId kernel) const override {
    return kKernelTable[indexOf(kernel)].info.blockThreads == 1 ? 1 : pool_.threads() * kSharesPerCore;
  }

 private:
  void* tryAllocate(Place /*place*/, size_t bytes) override { return allocateHost(bytes); }
  void free(Place /*place*/, void* block, size_t bytes) noexcept override { releaseHost(block, bytes); }
  size_t freeBytes() const override { return availableMemoryBytes(); }
  void transfer(void* to, const void* from, size_t bytes) override { memcpy(to, from, bytes); }
  double wait(const Report& report, double /*expectedMs*/) override {
    copy(report.to, report.from, report.bytes);
    return std::exchange(launchMs_, 0.0);
  }

  ThreadPool pool_;
  DeviceInfo info_;
  double launchMs_ = 0;
};

}  // namespace

std::unique_ptr<Device> openCpuDevice(std::string reason) { return std::make_unique<CpuDevice>(std::move(reason)); }

}  // namespace tessera
