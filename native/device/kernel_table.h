// The list of kernels, as data.
#pragma once

#include <array>

#include "device/start_log.h"
#include "kernel/kernels.h"

namespace tessera {

enum class KernelId : uint32_t {
#define TESSERA_ID(role, name, Type) k##Type,
  TESSERA_KERNELS(TESSERA_ID)
#undef TESSERA_ID
};

struct KernelEntry {
  const char* name;
  const char* role;
  KernelInfo info;
  /// What the source calls it.
  const char* type;
  bool fused;
};

inline constexpr std::array kKernelTable{
#define TESSERA_ENTRY(role, name, Type) KernelEntry{#name, #role, Type::kInfo, #Type, true},
#define TESSERA_UNFUSED_ENTRY(role, name, Type) KernelEntry{#name, #role, Type::kInfo, #Type, false},
    TESSERA_KERNELS_BY_FUSING(TESSERA_ENTRY, TESSERA_UNFUSED_ENTRY) TESSERA_EFFECT_KERNELS(TESSERA_UNFUSED_ENTRY)
#undef TESSERA_ENTRY
#undef TESSERA_UNFUSED_ENTRY
};

constexpr size_t kKernelCount = kKernelTable.size();

constexpr size_t indexOf(KernelId kernel) { return static_cast<size_t>(kernel); }

constexpr size_t kFirstEffectKernel = indexOf(KernelId::kGenerateBlurredKernel);

#define TESSERA_ID_OF(role, name, Type) \
  constexpr KernelId kernelIdOf(const Type& /*kernel*/) { return KernelId::k##Type; }
TESSERA_KERNELS(TESSERA_ID_OF)
#undef TESSERA_ID_OF

}  // namespace tessera
