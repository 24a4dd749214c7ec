#include "render/whole_rounds.h"

#include <algorithm>

namespace tessera {

WholeRounds WholeRounds::of(const std::deque<KernelSpan>& spans, uint64_t openedRounds) {
  const auto start = std::find_if(spans.rbegin(), spans.rend(),
                                  [](const KernelSpan& span) { return span.kernel == KernelId::kStartLaunchKernel; });
  WholeRounds rounds;
  uint32_t opened = 0;
  for (auto span = start.base(); span != spans.end(); ++span) {
    if (span->kernel == KernelId::kAdvanceKernel && ++opened >= openedRounds) break;
    if (opened > 0) rounds.ms[indexOf(span->kernel)] += span->ms;
    rounds.count = opened;
  }
  return rounds;
}

}  // namespace tessera
