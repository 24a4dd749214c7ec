#include "bench/baselines.h"

#include "host/thread_pool.h"

#ifdef TESSERA_WITH_CUDA
#include "device/cuda_check.h"
#endif

namespace tessera {
namespace {

#ifdef TESSERA_WITH_CUDA
double runOnGpu(const void* entry, BaselineJob job) {
  int multiprocessors = 0;
  int blocks = 0;
  checkCuda(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0), "count multiprocessors");
  checkCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, entry, kBaselineBlockThreads, 0), "size a grid");
  std::array<cudaEvent_t, 2> events{};
  for (cudaEvent_t& event : events) checkCuda(cudaEventCreate(&event), "create an event");
  void* parameter = &job;
  checkCuda(cudaEventRecord(events[0]), "record an event");
  checkCuda(cudaLaunchKernel(entry, blocks * multiprocessors, kBaselineBlockThreads, &parameter, 0, nullptr),
            "launch a baseline");
  checkCuda(cudaEventRecord(events[1]), "record an event");
  checkCuda(cudaStreamSynchronize(nullptr), "finish a baseline");
  float ms = 0;
  checkCuda(cudaEventElapsedTime(&ms, events[0], events[1]), "time a baseline");
  for (cudaEvent_t event : events) checkCuda(cudaEventDestroy(event), "destroy an event");
  return ms;
}
#endif

template <typename Walker>
FLATTENED void runOnCore(const BaselineJob& job) {
  traceBaseline<Walker>(job);
}

#define TESSERA_RUNNER(name, width, sharedDepth, ...) \
  &runOnCore<BaselineChoice<width, (sharedDepth) == kNoStack ? kNoStack : 0, __VA_ARGS__>::Walker>,
#define TESSERA_RUNNERS(...) TESSERA_BASELINE_KERNELS(TESSERA_RUNNER, __VA_ARGS__)
constexpr std::array kRunners{TESSERA_BASELINES(TESSERA_RUNNERS)};
#undef TESSERA_RUNNERS
#undef TESSERA_RUNNER

}  // namespace

double runBaseline(Device& device, size_t baseline, bool anyHit, const BaselineJob& job) {
  const size_t kernel = 4 * baseline + (job.grid.instances != nullptr ? 2 : 0) + (anyHit ? 1 : 0);
  device.zero(job.cursor, sizeof(uint32_t));
#ifdef TESSERA_WITH_CUDA
  if (device.info().cuda) return runOnGpu(cudaEntryOfBaseline(kernel), job);
#endif
  static ThreadPool pool;
  const uint64_t startNs = deviceClockNs();
  pool.forEach(pool.threads(), [&](size_t /*thread*/) { kRunners[kernel](job); });
  return static_cast<double>(deviceClockNs() - startNs) * 1e-6;
}

}  // namespace tessera
