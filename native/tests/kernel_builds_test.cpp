#include "device/kernel_builds.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "device/kernel_table.h"

namespace tessera {
namespace {

TEST_CASE("traversal kernels have no stack frame and no spills, and no frame is over 256 bytes" *
          doctest::skip(kernelBuilds().empty())) {
  const std::vector<KernelBuild> builds = kernelBuilds();
  for (const KernelEntry& kernel : kKernelTable) {
    CHECK(std::any_of(builds.begin(), builds.end(),
                      [&](const KernelBuild& build) { return std::string(build.name) == kernel.name; }));
  }
  for (const KernelBuild& build : builds) {
    INFO(std::string(build.name), " for ", std::string(build.arch));
    CHECK(build.registers > 0);
    CHECK(build.stackBytes <= 256);
    if (std::string(build.role) == "traversal") CHECK(build.stackBytes + build.spillBytes + build.sharedBytes == 0);
  }
}

}  // namespace
}  // namespace tessera
