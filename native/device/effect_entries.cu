// A module of their own, which the driver loads only when one of them is first used. Like unfused_entries.cu, it is
// compiled with no product fused.
#include "device/cuda_entry.h"
#include "kernel/kernels.h"

namespace tessera {

TESSERA_EFFECT_KERNELS(TESSERA_DEFINE_ENTRY)

}  // namespace tessera
