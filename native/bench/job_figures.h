#pragma once

#include <algorithm>
#include <ostream>
#include <utility>

#include "bvh/device_job.h"

namespace tessera {

/// As in the product.
constexpr double kBuildLaunchMs = 8;

/// The middle one by `msOf`.
template <typename Run, typename MsOf>
auto middleRun(const Device& device, Run run, MsOf msOf) {
  std::vector<decltype(run())> runs(device.info().cuda ? 7 : 1);
  std::generate(runs.begin(), runs.end(), run);
  std::sort(runs.begin(), runs.end(), [&](const auto& a, const auto& b) { return msOf(a) < msOf(b); });
  return runs[runs.size() / 2];
}

/// A DeviceJob's middle run, after one that is not counted.
struct JobFigures {
  /// By the host's clock, from the data in main memory to the result.
  double ms = 0, firstMs = 0;
  /// The longest launch is that of all the runs.
  DeviceJob::Times times;
  size_t peakBytes = 0;
  std::array<double, kKernelCount> kernelMs{};

  /// `start()` makes a job. The last one's result is left in `result`.
  template <typename Start, typename Result>
  static JobFigures of(Device& device, Start start, Result& result) {
    double longestLaunchMs = 0;
    const auto run = [&] {
      result = {};
      device.ledger().resetPeak();
      device.times().resetTotals();
      const size_t bytesBefore = device.ledger().usedBytes();
      const double startMs = device.times().nowMs();
      auto job = start();
      result = job->finish(kBuildLaunchMs);
      JobFigures figures{.times = job->times()};
      job = nullptr;
      figures.ms = device.times().nowMs() - startMs;
      figures.peakBytes = device.ledger().peakBytes() - bytesBefore;
      for (size_t kernel = 0; kernel < kKernelCount; ++kernel)
        figures.kernelMs[kernel] = device.times().of(static_cast<KernelId>(kernel)).ms;
      longestLaunchMs = std::max(longestLaunchMs, figures.times.longestLaunchMs);
      return figures;
    };
    const double firstMs = run().ms;
    JobFigures middle = middleRun(device, run, [](const JobFigures& one) { return one.ms; });
    middle.firstMs = firstMs;
    middle.times.longestLaunchMs = longestLaunchMs;
    return middle;
  }

  /// As the fields of JobFigures in app/cli/bench-build.ts, with no braces around them.
  void write(std::ostream& out) const {
    out << R"("ms":)" << ms << R"(,"firstMs":)" << firstMs << R"(,"uploadMs":)" << times.copyMs << R"(,"launches":)"
        << times.launches << R"(,"launchBudgetMs":)" << kBuildLaunchMs << R"(,"longestLaunchMs":)"
        << times.longestLaunchMs << R"(,"peakBytes":)" << peakBytes << R"(,"kernelMs":{)";
    const char* separator = "";
    for (size_t kernel = 0; kernel < kKernelCount; ++kernel) {
      if (kernelMs[kernel] > 0)
        out << std::exchange(separator, ",") << '"' << kKernelTable[kernel].name << R"(":)" << kernelMs[kernel];
    }
    out << "}";
  }
};

}  // namespace tessera
