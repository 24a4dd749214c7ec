#pragma once

#include <istream>
#include <ostream>

namespace tessera {

/// Times a cloud's build, and its search with each of some compiled kernels. The request and the answer are those of
/// app/cli/bench-points/search-speeds.ts.
void benchNeighbours(std::istream& request, std::ostream& out);

}  // namespace tessera
