// The traversal kernels. A scene runs the simplest variant that it can.
#pragma once

#include "kernel/points/any_shape.h"
#include "kernel/shading/glass_shadows.h"
#include "kernel/wavefront/film.h"
#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

// No variant may spill. On the H100, 72 registers are enough, and 4% faster than 80. Other cards are not measured.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
constexpr KernelInfo kTraceKernelInfo{.blockThreads = 128, .residentThreads = 896};
constexpr KernelInfo kMixedKernelInfo{.blockThreads = 128, .residentThreads = 768};
#else
constexpr KernelInfo kTraceKernelInfo{.blockThreads = 128, .residentThreads = 768};
constexpr KernelInfo kMixedKernelInfo{.blockThreads = 128, .residentThreads = 640};
#endif
constexpr KernelInfo kMeterKernelInfo{.blockThreads = 128, .residentThreads = 640};
constexpr KernelInfo kGlassKernelInfo{.blockThreads = 128, .residentThreads = 512};

template <Levels LevelCount, typename Opacity>
struct ClosestHitKernel {
  static constexpr KernelInfo kInfo = kTraceKernelInfo;
  TraceJob job;
  Hit* hits;
  Opacity opacity;

  HOST_DEVICE void run(Thread thread) const {
    traceQueue<LevelCount, Triangle>(job, ClosestHit<Opacity>{job.rays, hits, opacity}, thread);
  }
};

template <typename Shape>
using AlphaTestFor = std::conditional_t<std::is_same_v<Shape, AnyShape>, MixedAlphaTest, AlphaTest>;

/// For any levels and layout.
template <typename Shape>
struct GeneralClosestKernel {
  static constexpr KernelInfo kInfo = std::is_same_v<Shape, AnyShape> ? kMixedKernelInfo : kTraceKernelInfo;
  TraceJob job;
  Hit* hits;
  AlphaTestFor<Shape> opacity;

  HOST_DEVICE void run(Thread thread) const {
    traceQueue<Levels::kTwo, Shape>(job, ClosestHit<AlphaTestFor<Shape>>{job.rays, hits, opacity}, thread);
  }
};

/// Puts the light of unblocked shadow rays on the film.
struct LightArrivals {
  const PendingLight* lights;
  FilmView film;

  HOST_DEVICE void depart(uint32_t /*index*/) const {}
  HOST_DEVICE void arrive(uint32_t index) const { loadConstant(lights + index).putOn(film); }
};

/// The same, tinted by the glass on the way.
struct TintedArrivals {
  LightArrivals plain;
  GlassTrail* trails;

  HOST_DEVICE void depart(uint32_t index) const { trails[index].clear(); }

  HOST_DEVICE void arrive(uint32_t index) const {
    PendingLight light = loadConstant(plain.lights + index);
    const Vec3 tint = transmittance(trails[index].depth);
    // Misses are whole, so a part of one is a chance of one.
    if (light.isMiss() && toUnitFloat(hash(light.pixel, trails[index].sumOfHashes)) >= luminance(tint) + 1e-6F) return;
    light.radiance = light.radiance * tint;
    light.putOn(plain.film);
  }
};

template <Levels LevelCount, typename Opacity>
struct ShadowKernel {
  static constexpr KernelInfo kInfo = kTraceKernelInfo;
  TraceJob job;
  LightArrivals arrivals;
  Opacity opacity;

  HOST_DEVICE void run(Thread thread) const {
    traceQueue<LevelCount, Triangle>(job, AnyHit<Opacity, LightArrivals>{job.rays, arrivals, opacity}, thread);
  }
};

/// Puts what each ray cost on the film, if there is one.
struct FilmCosts {
  FilmView film;

  template <typename Query>
  HOST_DEVICE void add(const Query& query, uint32_t cost) const {
    if (film.pixels != nullptr) film.add(query.ray().pixel, splat(static_cast<float>(cost)));
  }
};

/// Finds the same hits as the other variants, in any scene, and counts its work. It runs for a round now and then.
struct MeterClosestKernel {
  static constexpr KernelInfo kInfo = kMeterKernelInfo;
  TraceJob job;
  Hit* hits;
  MixedAlphaTest opacity;
  TraversalTally* tally;
  FilmCosts costs;

  HOST_DEVICE void run(Thread thread) const {
    traceQueue<Levels::kTwo, AnyShape>(job, ClosestHit<MixedAlphaTest>{job.rays, hits, opacity}, thread,
                                       Meter<FilmCosts>{tally, costs});
  }
};

/// A shadow kernel for any levels and layout.
template <typename Opacity, typename Arrivals, bool Metered>
struct GeneralShadowKernel {
  using Shape = std::conditional_t<std::is_same_v<Opacity, AlphaTest>, AnyTriangle, AnyShape>;
  static constexpr KernelInfo kUnlessGlass = Metered ? kMeterKernelInfo : GeneralClosestKernel<Shape>::kInfo;
  static constexpr KernelInfo kInfo = std::is_same_v<Opacity, GlassTest> ? kGlassKernelInfo : kUnlessGlass;
  TraceJob job;
  Arrivals arrivals;
  Opacity opacity;
  TraversalTally* tally;

  HOST_DEVICE void run(Thread thread) const {
    const AnyHit<Opacity, Arrivals> query{job.rays, arrivals, opacity};
    if constexpr (Metered) {
      const FilmCosts nowhere{};
      traceQueue<Levels::kTwo, Shape>(job, query, thread, Meter<FilmCosts>{tally, nowhere});
    } else {
      traceQueue<Levels::kTwo, Shape>(job, query, thread);
    }
  }
};

using CompactClosestKernel = GeneralClosestKernel<AnyTriangle>;
using MixedClosestKernel = GeneralClosestKernel<AnyShape>;
using CompactShadowKernel = GeneralShadowKernel<AlphaTest, LightArrivals, false>;
using MixedShadowKernel = GeneralShadowKernel<MixedAlphaTest, LightArrivals, false>;
using MeterShadowKernel = GeneralShadowKernel<MixedAlphaTest, LightArrivals, true>;
using TraceShadowGlassKernel = GeneralShadowKernel<GlassTest, TintedArrivals, false>;
using MeterShadowGlassKernel = GeneralShadowKernel<GlassTest, TintedArrivals, true>;
using TraceClosestKernel = ClosestHitKernel<Levels::kTwo, AllOpaque>;
using TraceClosestAlphaKernel = ClosestHitKernel<Levels::kTwo, AlphaTest>;
using MeshClosestKernel = ClosestHitKernel<Levels::kOne, AllOpaque>;
using MeshClosestAlphaKernel = ClosestHitKernel<Levels::kOne, AlphaTest>;
using TraceShadowKernel = ShadowKernel<Levels::kTwo, AllOpaque>;
using TraceShadowAlphaKernel = ShadowKernel<Levels::kTwo, AlphaTest>;
using MeshShadowKernel = ShadowKernel<Levels::kOne, AllOpaque>;
using MeshShadowAlphaKernel = ShadowKernel<Levels::kOne, AlphaTest>;

}  // namespace tessera
