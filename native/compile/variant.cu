// What NVRTC compiles: the kernel TESSERA_TYPE, with TESSERA_FEATURES and at most TESSERA_REGISTERS.
#include "compile/standard_library.h"
// The rest need that.
#include "device/cuda_entry.h"
// Every constant that is included leaves a symbol in the image, which the device's memory is charged for.
#if defined(TESSERA_FOR_EFFECTS)
#include "kernel/wavefront/data_kernel.h"
#include "kernel/wavefront/effect_trace_kernels.h"
#include "kernel/wavefront/shade_effects_kernel.h"
#elif defined(TESSERA_FOR_SEARCH)
#include "kernel/points/neighbour_search.h"
#else
#include "kernel/wavefront/shade_kernel.h"
#include "kernel/wavefront/trace_kernels.h"
#endif

namespace tessera {

TESSERA_CAPPED_ENTRY(tessera_variant, TESSERA_TYPE, TESSERA_REGISTERS)

}  // namespace tessera
