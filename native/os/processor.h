// What the processor is, and which instructions both it and the system support.
#pragma once

#include <string>

namespace tessera::os {

/// Its brand, or "CPU" if it gives none.
std::string processorName();
/// AVX2, FMA and BMI2, which the tracer is built for.
bool hasAvx2();
/// AVX-512 with BW, DQ, VL and VBMI.
bool hasAvx512();

}  // namespace tessera::os
