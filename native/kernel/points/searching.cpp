// The CPU's copies of the search kernels.
#include "kernel/points/neighbour_search.h"

namespace tessera {

#define TESSERA_INSTANTIATE(role, name, Type) template void Type::run(Thread thread) const;
TESSERA_SEARCH_KERNELS(TESSERA_INSTANTIATE)
#undef TESSERA_INSTANTIATE

}  // namespace tessera
