// Which build of each kernel runs, and in what blocks. Neither changes the image.
#pragma once

#include <memory>

#include "device/kernel_table.h"
#include "device/ledger.h"
#include "device/occupancy.h"

namespace tessera {

/// A kernel that was compiled while the program ran, and is loaded on the device.
struct KernelVariant {
  uint32_t id = 0;
  KernelId kernel{};
  Features features;
  KernelNeeds needs{};
  /// What the device launches it by. It is unloaded with its last owner.
  std::shared_ptr<const void> entry;
  Ledger::Charge charge;
};

struct KernelShape {
  /// Null for the precompiled kernel.
  std::shared_ptr<const KernelVariant> variant;
  /// 0 is the kernel's own choice.
  uint32_t blockThreads = 0;

  bool operator==(const KernelShape&) const = default;
};

/// Holds each wish back until it is safe.
class KernelShapes {
 public:
  void wish(KernelId kernel, KernelShape shape) { wished_[indexOf(kernel)] = std::move(shape); }
  const KernelShape& of(KernelId kernel) const { return present_[indexOf(kernel)]; }

  /// Comes before a launch, and says whether any shape has changed. A variant that lacks one of `features` gives way to
  /// the precompiled kernel. The launch begins with `resuming`, which stays as it is: its threads may have parked rays.
  bool adopt(Features features, KernelId resuming) {
    bool changed = false;
    for (size_t index = 0; index < kKernelCount; ++index) {
      const KernelShape& wished = wished_[index];
      const KernelShape next = !wished.variant || wished.variant->features.covers(features) ? wished : KernelShape{};
      if (index == indexOf(resuming) || next == present_[index]) continue;
      present_[index] = next;
      changed = true;
    }
    return changed;
  }

 private:
  std::array<KernelShape, kKernelCount> wished_, present_;
};

}  // namespace tessera
