// Work on the whole image goes in runs, so that no launch is long.
#pragma once

#include "device/device.h"

namespace tessera {

template <typename Visit>
void forEachRun(uint32_t count, uint32_t mostInRun, Visit visit) {
  for (uint32_t first = 0; first < count; first += mostInRun)
    visit(PixelRun{first, std::min(mostInRun, count - first)});
}

template <typename Kernel>
void runAlone(Device& device, const Kernel& kernel) {
  device.enqueue(KernelCall(kernel));
  device.finish();
}

}  // namespace tessera
