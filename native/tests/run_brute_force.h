#pragma once

#include "device/device.h"
#include "host/flush_denormals.h"
#include "host/thread_pool.h"

#ifdef TESSERA_WITH_CUDA
#include "device/cuda_check.h"
#endif

namespace tessera {

/// Calls `job.trace` for each ray, on the device.
template <typename Job>
void runBruteForce([[maybe_unused]] const Device& device, Job job) {
#ifdef TESSERA_WITH_CUDA
  if (device.info().cuda) {
    void* parameter = &job;
    checkCuda(cudaLaunchKernel(Job::cudaEntry(), job.rayCount / 32 + 1, 32, &parameter, 0, nullptr),
              "launch brute force");
    return;
  }
#endif
  ThreadPool().forEach(job.rayCount, 64, [&](size_t ray) {
    const FlushDenormals flush;
    job.trace(ray);
  });
}

}  // namespace tessera
