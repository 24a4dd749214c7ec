// Traces a queue of rays until it is empty or the launch's time is up.
#pragma once

#include "kernel/traversal/trace_job.h"

#ifdef __CUDA_ARCH__
#include "kernel/traversal/gpu_lanes.h"
#elif !defined(__CUDACC__)
#include "kernel/traversal/cpu_lanes.h"
#endif

namespace tessera {

template <typename Walker, typename Query, typename Counter>
HOST_DEVICE void traceQueueWith(const TraceJob& job, [[maybe_unused]] const Walker& walker,
                                [[maybe_unused]] Query query, [[maybe_unused]] Thread thread,
                                [[maybe_unused]] Counter meter) {
  if (lanesWhere(job.clock->halted()) != 0) return;
#ifdef __CUDA_ARCH__
  GpuLanes<Walker, Query, Counter>(job, walker, query, meter).run(thread);
#elif !defined(__CUDACC__)
  CpuLanes<Walker, Query, Counter>(job, walker, query, meter).run(thread);
#endif
}

template <Levels LevelCount, typename Shape, typename Query, typename Counter = NoMeter>
HOST_DEVICE void traceQueue(const TraceJob& job, Query query, Thread thread, Counter meter = {}) {
  traceQueueWith(job, Traversal<WideNode, Shape, LevelCount>(job.top), query, thread, meter);
}

}  // namespace tessera
