// The list of kernels, as data.
#pragma once

#include <array>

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
};

inline constexpr std::array kKernelTable{
#define TESSERA_ENTRY(role, name, Type) KernelEntry{#name, #role, Type::kInfo},
    TESSERA_KERNELS(TESSERA_ENTRY)
#undef TESSERA_ENTRY
};

constexpr size_t kKernelCount = kKernelTable.size();

constexpr uint32_t kMostKernelsPerLaunch = 2047;

constexpr size_t indexOf(KernelId kernel) { return static_cast<size_t>(kernel); }

#define TESSERA_ID_OF(role, name, Type) \
  constexpr KernelId kernelIdOf(const Type& /*kernel*/) { return KernelId::k##Type; }
TESSERA_KERNELS(TESSERA_ID_OF)
#undef TESSERA_ID_OF

}  // namespace tessera
