#pragma once

#include "device/device.h"

namespace tessera {

/// Runs the kernels on every core. The default budget is half of main memory.
std::unique_ptr<Device> openCpuDevice(std::string reason);

}  // namespace tessera
