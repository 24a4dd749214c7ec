#include "device/kernel_builds.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "device/kernel_table.h"

namespace tessera {
namespace {

/// The stack frames that kernels are allowed, in bytes, for each level, by the start of their names. Any other kernel
/// is allowed none, and no kernel may spill. On an H100 each byte of the product's largest frame reserves 264 KiB.
constexpr std::array<std::pair<std::string_view, uint32_t>, 4> kFrameAllowances{
    {{"binaryStackless", 0}, {"binary", 160}, {"wide4", 256}, {"wide8", 104}}};

uint32_t frameAllowanceOf(std::string_view name) {
  for (const auto& [start, bytes] : kFrameAllowances) {
    if (name.starts_with(start)) return bytes * (name.ends_with("TwoLevels") ? 2 : 1);
  }
  return 0;
}

TEST_CASE("no kernel's frame or spills pass its allowance, and traversal keeps no stack in any memory" *
          doctest::skip(kernelBuilds().empty())) {
  const std::vector<KernelBuild> builds = kernelBuilds();
  for (const KernelEntry& kernel : kKernelTable) {
    CHECK(std::any_of(builds.begin(), builds.end(),
                      [&](const KernelBuild& build) { return std::string(build.name) == kernel.name; }));
  }
  for (const KernelBuild& build : builds) {
    INFO(std::string(build.name), " for ", std::string(build.arch));
    CHECK(build.registers > 0);
    CHECK(build.stackBytes <= frameAllowanceOf(build.name));
    CHECK(build.spillBytes == 0);
    if (std::string(build.role) == "traversal") CHECK(build.stackBytes + build.spillBytes + build.sharedBytes == 0);
  }
}

}  // namespace
}  // namespace tessera
