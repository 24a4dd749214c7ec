// What NVRTC compiles: the kernel TESSERA_TYPE, with TESSERA_FEATURES and at most TESSERA_REGISTERS.
#include "compile/standard_library.h"
// The rest need that.
#include "device/cuda_entry.h"
#include "kernel/points/neighbour_search.h"
#include "kernel/wavefront/data_kernel.h"
#include "kernel/wavefront/effect_trace_kernels.h"
#include "kernel/wavefront/shade_effects_kernel.h"
#include "kernel/wavefront/shade_kernel.h"

namespace tessera {

TESSERA_CAPPED_ENTRY(tessera_variant, TESSERA_TYPE, TESSERA_REGISTERS)

}  // namespace tessera
