#pragma once

#include <ostream>

#include "bench/bench_request.h"

namespace tessera {

/// Times the device's builder and refitting, and traces the same rays through their trees and the host's. Writes
/// the JSON of BuildResult in app/cli/bench-build.ts. The request has one mesh.
void benchBuild(const BenchRequest& request, std::ostream& out);

}  // namespace tessera
