#include "bvh/morton_grid.h"

#include <algorithm>

namespace tessera {

MortonGrid::MortonGrid(const Box& bounds, uint32_t bits) : low_(lanesOf(bounds.low)) {
  std::array sides{bounds.size().x, bounds.size().y, bounds.size().z};
  std::array<uint32_t, 3> masks{};
  for (uint32_t bit = bits; bit-- > 0;) {
    const auto axis = std::max_element(sides.begin(), sides.end()) - sides.begin();
    sides[axis] /= 2;
    masks[axis] |= 1U << bit;
  }
  for (uint32_t axis = 0; axis < 3; ++axis) {
    // This counts up in the bits of the mask alone.
    cellBits_[axis].resize(size_t{1} << countBits(masks[axis]));
    for (size_t place = 1; place < cellBits_[axis].size(); ++place)
      cellBits_[axis][place] = (cellBits_[axis][place - 1] - masks[axis]) & masks[axis];
    FLOATS_OF(scale_)[axis] = sides[axis] > 1e-30F ? 1 / sides[axis] : 0;
    FLOATS_OF(last_)[axis] = static_cast<float>(cellBits_[axis].size() - 1);
  }
}

}  // namespace tessera
