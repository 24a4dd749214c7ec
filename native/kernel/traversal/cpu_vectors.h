// The vector instructions that the CPU's traversal uses. AVX2 is the least that it runs on.
#pragma once

#include "kernel/base/intrinsics.h"
#include "kernel/traversal/wide_node.h"
#include "os/processor.h"

// MSVC allows any instruction in any function.
#ifdef _MSC_VER
#define WITH_AVX512
#else
#define WITH_AVX512 [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]]
#endif

namespace tessera {

enum class Vectors : uint8_t { kAvx2, kAvx512 };

/// VBMI stands for the cores that no longer slow their clocks down for wide vectors.
inline Vectors widestVectors() { return os::hasAvx512() ? Vectors::kAvx512 : Vectors::kAvx2; }

/// The choice changes the speed alone.
inline Vectors& activeVectors() {
  static Vectors vectors = widestVectors();
  return vectors;
}

/// `hitSlots`, with the same arithmetic. Entries fill the low half of a vector and exits, negated, the high half.
WITH_AVX512 inline uint32_t hitSlotsByAvx512(const WideBoxes& boxes, const WideNode::Probe& probe, float tMax) {
  // The fourth lanes hold what lies behind each Vec3, and go unused.
  const __m128 inverse = _mm_loadu_ps(&probe.slabs.inverse.x);
  const __m128i stepBytes = _mm_setr_epi32(0x03020100, 0x07060504, 0x05048080, 0);
  const __m128 steps = _mm_castsi128_ps(_mm_shuffle_epi8(_mm_loadu_si64(&boxes.stepX), stepBytes));
  const __m128 slopes = steps * inverse;
  const __m128 entries =
      _mm_fmadd_ps(_mm_load_ps(&boxes.gridOrigin.x), inverse, _mm_loadu_ps(&probe.slabs.entryOffset.x));
  const __m128 exits =
      _mm_fmadd_ps(_mm_set1_ps(probe.slabs.padding), _mm_andnot_ps(_mm_set1_ps(-0.0F), inverse), entries);
  const __m512 slopePairs = _mm512_castps256_ps512(_mm256_set_m128(-slopes, slopes));
  const __m512 offsetPairs = _mm512_castps256_ps512(_mm256_set_m128(-exits, entries));

  // These shuffle the entry planes and then the exit planes into the second byte of each lane, by the ray's side.
  alignas(64) static constexpr uint32_t kShuffles[3 * kNodeSlots]{
      0x000, 0x200, 0x400, 0x600, 0x800, 0xA00, 0xC00, 0xE00, 0x100, 0x300, 0x500, 0x700,
      0x900, 0xB00, 0xD00, 0xF00, 0x000, 0x200, 0x400, 0x600, 0x800, 0xA00, 0xC00, 0xE00};
  constexpr __mmask64 kSecondBytes = 0x2222222222222222;
  constexpr __mmask16 kAll = 0xFFFF;
  constexpr __mmask16 kHighHalf = 0xFF00;
  __m512 limits = _mm512_maskz_mov_ps(kHighHalf, _mm512_set1_ps(-tMax));
  const AxisPlanes* planes[]{&boxes.x, &boxes.y, &boxes.z};
  const uint32_t picks[]{probe.pickX, probe.pickY, probe.pickZ};
  for (int axis = 0; axis < 3; ++axis) {
    const __m512i pairs = _mm512_maskz_broadcast_i32x4(kAll, bitCast<__m128i>(*planes[axis]));
    const __m512i shuffle =
        _mm512_loadu_si512(kShuffles + size_t{picks[axis] / WideNode::Probe::kPickHigh} * kNodeSlots);
    const __m512i biased = _mm512_mask_shuffle_epi8(_mm512_set1_epi32(kPlaneBiasBits), kSecondBytes, pairs, shuffle);
    const __m512i ofAxis = _mm512_mask_set1_epi32(_mm512_set1_epi32(axis), kHighHalf, 4 + axis);
    const __m512 crossings =
        _mm512_fmadd_ps(_mm512_castsi512_ps(biased), _mm512_maskz_permutexvar_ps(kAll, ofAxis, slopePairs),
                        _mm512_maskz_permutexvar_ps(kAll, ofAxis, offsetPairs));
    limits = _mm512_maskz_max_ps(kAll, limits, crossings);
  }
  const __m256 enter = _mm512_extractf32x8_ps(limits, 0);
  const __m256 leave = -_mm512_extractf32x8_ps(limits, 1);
  return bitsOfSlots(_mm256_cmp_ps_mask(enter, leave, _CMP_LE_OQ)) & boxes.occupied;
}

}  // namespace tessera
