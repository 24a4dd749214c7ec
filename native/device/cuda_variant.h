#pragma once

#include <span>

#include "device/kernel_shapes.h"

namespace tessera {

/// Loads a cubin of compile/variant.cu, and gives `variant` its entry and its needs. Throws std::invalid_argument if
/// the driver refuses it, or if it has a stack frame: the driver would reserve that for every thread, past the ledger.
void loadCudaVariant(KernelVariant& variant, std::span<const uint8_t> image);

}  // namespace tessera
