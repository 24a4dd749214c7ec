#pragma once

#include "kernel/traversal/ray.h"

namespace tessera {

/// A ray, made ready for slab tests: it enters the slab that starts at plane p at t = p * inverse + entryOffset, and
/// leaves one that ends there `padding * |inverse|` later than that.
struct SlabProbe {
  Vec3 inverse;
  Vec3 entryOffset;
  float padding;

  HOST_DEVICE static SlabProbe of(Vec3 origin, Vec3 direction) {
    // An axis-parallel ray is tilted by far less than the padding covers, so that no infinity or NaN arises.
    const float least = largest(absolute(direction)) * 0x1p-30F;
    const auto invert = [least](float d) { return 1.0F / copysignf(greater(fabsf(d), least), d); };
    const Vec3 inverse{invert(direction.x), invert(direction.y), invert(direction.z)};
    const float margin = largest(absolute(origin)) * kBoxPadding;
    const auto offset = [margin](float o, float i) { return fmaf(-o, i, -roundedProduct(margin, fabsf(i))); };
    return {inverse,
            {offset(origin.x, inverse.x), offset(origin.y, inverse.y), offset(origin.z, inverse.z)},
            2.0F * margin};
  }
};

// From sm_90 on, three integers have a minimum in one instruction. Floats order as integers do unless both are
// negative, and then either choice gives the same answer here.

/// Where a ray has entered all three slabs, or 0 if it starts inside them.
HOST_DEVICE float entryDistance(Vec3 entry) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  return __int_as_float(__vimax3_s32_relu(__float_as_int(entry.x), __float_as_int(entry.y), __float_as_int(entry.z)));
#else
  return greater(largest(entry), 0.0F);
#endif
}

/// Whether three slabs overlap each other and [0, tMax].
HOST_DEVICE bool slabsOverlap(Vec3 entry, Vec3 exit, float tMax) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  const int leave = __vimin3_s32(__float_as_int(exit.x), __float_as_int(exit.y), __float_as_int(exit.z));
  return __float_as_int(entryDistance(entry)) <= min(leave, __float_as_int(tMax));
#else
  return entryDistance(entry) <= lesser(lesser(exit.x, exit.y), lesser(exit.z, tMax));
#endif
}

}  // namespace tessera
