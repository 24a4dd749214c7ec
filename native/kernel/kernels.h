#pragma once

#include "kernel/wavefront/control_kernels.h"
#include "kernel/wavefront/display_kernel.h"
#include "kernel/wavefront/generate_kernel.h"
#include "kernel/wavefront/shade_kernel.h"
#include "kernel/wavefront/trace_kernels.h"

/// Every kernel of the product, as X(role, name, type). Devices, statistics and the build's report all follow it.
#define TESSERA_KERNELS(X)                                 \
  X(shading, startLaunch, StartLaunchKernel)               \
  X(shading, advance, AdvanceKernel)                       \
  X(shading, generate, GenerateKernel)                     \
  X(traversal, traceClosest, TraceClosestKernel)           \
  X(traversal, traceClosestAlpha, TraceClosestAlphaKernel) \
  X(traversal, meshClosest, MeshClosestKernel)             \
  X(traversal, meshClosestAlpha, MeshClosestAlphaKernel)   \
  X(traversal, meterClosest, MeterClosestKernel)           \
  X(shading, shade, ShadeKernel)                           \
  X(traversal, traceShadow, TraceShadowKernel)             \
  X(traversal, traceShadowAlpha, TraceShadowAlphaKernel)   \
  X(traversal, meshShadow, MeshShadowKernel)               \
  X(traversal, meshShadowAlpha, MeshShadowAlphaKernel)     \
  X(traversal, meterShadow, MeterShadowKernel)             \
  X(film, display, DisplayKernel)
