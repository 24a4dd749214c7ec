#pragma once

#include <doctest/doctest.h>

#include "kernel/base/vec.h"

namespace tessera {

inline void checkColor(Vec3 found, Vec3 wanted, float within) {
  CHECK_MESSAGE(length(found - wanted) <= within, "found ", found.x, " ", found.y, " ", found.z, ", wanted ", wanted.x,
                " ", wanted.y, " ", wanted.z);
}

}  // namespace tessera
