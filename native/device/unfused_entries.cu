// Which products the compiler fuses depends on the code around them. These kernels are compiled with none fused, so
// that a variant with less code in it gives the same bits.
#include "device/cuda_entry.h"
#include "kernel/kernels.h"

namespace tessera {

#define TESSERA_SKIP(role, name, Type)
TESSERA_KERNELS_BY_FUSING(TESSERA_SKIP, TESSERA_DEFINE_ENTRY)

}  // namespace tessera
