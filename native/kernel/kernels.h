#pragma once

#include "kernel/display/display_kernel.h"
#include "kernel/points/cloud_kernels.h"
#include "kernel/wavefront/control_kernels.h"
#include "kernel/wavefront/data_kernel.h"
#include "kernel/wavefront/effect_trace_kernels.h"
#include "kernel/wavefront/generate_kernel.h"
#include "kernel/wavefront/noise_kernels.h"
#include "kernel/wavefront/shade_effects_kernel.h"
#include "kernel/wavefront/shade_kernel.h"
#include "kernel/wavefront/trace_kernels.h"

/// Every kernel of the product, as X(role, name, type). Devices, statistics and the build's report all follow it.
#define TESSERA_KERNELS(X) TESSERA_KERNELS_BY_FUSING(X, X) TESSERA_EFFECT_KERNELS(X)

/// A GPU loads these only when a scene needs them. They come last, and none is fused.
#define TESSERA_EFFECT_KERNELS(X)                    \
  X(shading, generateBlurred, GenerateBlurredKernel) \
  X(traversal, effectClosest, EffectClosestKernel)   \
  X(shading, shadeEffects, ShadeEffectsKernel)       \
  X(shading, shadeEffectData, ShadeEffectDataKernel) \
  X(traversal, effectShadow, EffectShadowKernel)

/// The GPU's compiler fuses no product with a sum in those given to UNFUSED, whatever features they are compiled with.
#define TESSERA_KERNELS_BY_FUSING(X, UNFUSED)              \
  X(shading, startLaunch, StartLaunchKernel)               \
  X(shading, advance, AdvanceKernel)                       \
  X(shading, generate, GenerateKernel)                     \
  X(traversal, traceClosest, TraceClosestKernel)           \
  X(traversal, traceClosestAlpha, TraceClosestAlphaKernel) \
  X(traversal, meshClosest, MeshClosestKernel)             \
  X(traversal, meshClosestAlpha, MeshClosestAlphaKernel)   \
  X(traversal, compactClosest, CompactClosestKernel)       \
  X(traversal, mixedClosest, MixedClosestKernel)           \
  X(traversal, meterClosest, MeterClosestKernel)           \
  UNFUSED(shading, shade, ShadeKernel)                     \
  UNFUSED(shading, shadeLayered, ShadeLayeredKernel)       \
  X(shading, shadeData, ShadeDataKernel)                   \
  X(traversal, traceShadow, TraceShadowKernel)             \
  X(traversal, traceShadowAlpha, TraceShadowAlphaKernel)   \
  X(traversal, meshShadow, MeshShadowKernel)               \
  X(traversal, meshShadowAlpha, MeshShadowAlphaKernel)     \
  X(traversal, compactShadow, CompactShadowKernel)         \
  X(traversal, mixedShadow, MixedShadowKernel)             \
  X(traversal, meterShadow, MeterShadowKernel)             \
  X(traversal, traceShadowGlass, TraceShadowGlassKernel)   \
  X(traversal, meterShadowGlass, MeterShadowGlassKernel)   \
  X(film, surveyNoise, SurveyNoiseKernel)                  \
  X(film, stopBlocks, StopBlocksKernel)                    \
  X(film, reproject, ReprojectKernel)                      \
  X(film, smooth, SmoothKernel)                            \
  X(film, develop, DevelopKernel)                          \
  X(film, display, DisplayKernel)                          \
  TESSERA_BUILD_KERNELS(X)                                 \
  TESSERA_CLOUD_KERNELS(X)
