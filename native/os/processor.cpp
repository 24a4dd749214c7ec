#include "os/processor.h"

#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#define WITH_XSAVE
#else
#include <cpuid.h>
#define WITH_XSAVE [[gnu::target("xsave")]]
#endif

#include <array>
#include <cstdint>

namespace tessera::os {
namespace {

struct CpuidLeaf {
  uint32_t a, b, c, d;
};

CpuidLeaf readLeaf(uint32_t number) {
  CpuidLeaf leaf{};
#ifdef _MSC_VER
  __cpuidex(reinterpret_cast<int*>(&leaf), static_cast<int>(number), 0);
#else
  __cpuid_count(number, 0, leaf.a, leaf.b, leaf.c, leaf.d);
#endif
  return leaf;
}

/// Zero for a leaf past the last of its range.
CpuidLeaf cpuid(uint32_t number) { return number <= readLeaf(number & 0x80000000U).a ? readLeaf(number) : CpuidLeaf{}; }

bool hasAll(uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; }

/// The registers that the system keeps for each thread, as bits of XCR0.
WITH_XSAVE uint64_t keptRegisters() {
  constexpr uint32_t kSystemUsesXsave = 1U << 27;
  return hasAll(cpuid(1).c, kSystemUsesXsave) ? _xgetbv(0) : 0;
}

}  // namespace

std::string processorName() {
  const std::array<CpuidLeaf, 4> text{cpuid(0x80000002U), cpuid(0x80000003U), cpuid(0x80000004U), {}};
  const std::string brand(reinterpret_cast<const char*>(text.data()));
  const size_t first = brand.find_first_not_of(' ');
  return first == std::string::npos ? "CPU" : brand.substr(first, brand.find_last_not_of(' ') + 1 - first);
}

bool hasAvx2() {
  constexpr uint32_t kXmmAndYmm = 0x06;
  constexpr uint32_t kFmaAndAvx = 1U << 12 | 1U << 28;
  constexpr uint32_t kAvx2AndBmi2 = 1U << 5 | 1U << 8;
  return hasAll(keptRegisters(), kXmmAndYmm) && hasAll(cpuid(1).c, kFmaAndAvx) && hasAll(cpuid(7).b, kAvx2AndBmi2);
}

bool hasAvx512() {
  constexpr uint32_t kUpToZmm = 0xE6;
  constexpr uint32_t kFoundationDqBwVl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
  constexpr uint32_t kVbmi = 1U << 1;
  const CpuidLeaf features = cpuid(7);
  return hasAll(keptRegisters(), kUpToZmm) && hasAll(features.b, kFoundationDqBwVl) && hasAll(features.c, kVbmi);
}

}  // namespace tessera::os
