// The traversal kernels. A scene with no see-through material runs the ones without the alpha test.
#pragma once

#include "kernel/shading/cutout.h"
#include "kernel/wavefront/film.h"
#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

constexpr KernelInfo kOpaqueTraceInfo{.blockThreads = 128, .residentThreads = 768};
constexpr KernelInfo kAlphaTraceInfo{.blockThreads = 128, .residentThreads = 640};

struct TraceClosestKernel {
  static constexpr KernelInfo kInfo = kOpaqueTraceInfo;
  TraceJob job;
  Hit* hits;

  HOST_DEVICE void run(Thread thread) const { traceQueue(job, ClosestHit<AllOpaque>{job.rays, hits, {}}, thread); }
};

struct TraceClosestAlphaKernel {
  static constexpr KernelInfo kInfo = kAlphaTraceInfo;
  TraceJob job;
  Hit* hits;
  SceneView scene;

  HOST_DEVICE void run(Thread thread) const { traceQueue(job, ClosestHit<AlphaTest>{job.rays, hits, {scene}}, thread); }
};

/// Puts the light of unblocked shadow rays on the film.
struct LightArrivals {
  const PendingLight* lights;
  FilmView film;

  HOST_DEVICE void arrive(uint32_t index) const {
    const PendingLight light = loadConstant(lights + index);
    film.add(light.pixel, light.radiance);
  }
};

struct TraceShadowKernel {
  static constexpr KernelInfo kInfo = kOpaqueTraceInfo;
  TraceJob job;
  LightArrivals arrivals;

  HOST_DEVICE void run(Thread thread) const {
    traceQueue(job, AnyHit<AllOpaque, LightArrivals>{job.rays, arrivals, {}}, thread);
  }
};

struct TraceShadowAlphaKernel {
  static constexpr KernelInfo kInfo = kAlphaTraceInfo;
  TraceJob job;
  LightArrivals arrivals;
  SceneView scene;

  HOST_DEVICE void run(Thread thread) const {
    traceQueue(job, AnyHit<AlphaTest, LightArrivals>{job.rays, arrivals, {scene}}, thread);
  }
};

}  // namespace tessera
