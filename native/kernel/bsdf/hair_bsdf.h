// Chiang, Bitterli, Tappan and Burley 2016: a rough dielectric fibre, with the longitudinal lobes of d'Eon et al. 2011.
#pragma once

#include "kernel/bsdf/basic_bsdf.h"
#include "kernel/bsdf/glass_lobe.h"

namespace tessera {

struct HairValues {
  /// For each radius of the fibre.
  Vec3 absorption;
  /// Along the fibre and around it.
  float roughness, radialRoughness;
  float ior;
  /// Radians. It moves the first highlight towards +z.
  float tilt;

  /// The absorption at which a mass of hair takes this colour (their equation 9).
  HOST_DEVICE static Vec3 dye(Vec3 color, float radialRoughness) {
    const float fit = colorFit(radialRoughness);
    return perChannel(color, [fit](float share) { return squared(logf(clamp(share, 1e-5F, 1.0F)) / fit); });
  }

  /// The other way round.
  HOST_DEVICE static Vec3 colorOf(Vec3 absorption, float radialRoughness) {
    return transmittance(perChannel(absorption, [](float channel) { return sqrtf(channel); }) *
                         colorFit(radialRoughness));
  }

  HOST_DEVICE static float colorFit(float b) {
    return 5.969F + b * (-0.215F + b * (2.532F + b * (-10.73F + b * (5.574F + b * 0.245F))));
  }

  /// Of black and red melanin. The concentration is -ln(1 - melanin), as in Cycles.
  HOST_DEVICE static Vec3 pigment(float melanin, float redness) {
    return mix(Vec3{0.506F, 0.841F, 1.653F}, Vec3{0.343F, 0.733F, 1.924F}, redness) *
           -logf(greater(1.0F - melanin, 1e-4F));
  }
};

/// z runs along the fibre, and `wo` lies in the plane of +x and z. Lobe p has crossed the inside p times, and the last
/// stands for all the rest. With no absorption it neither gains nor loses energy.
class HairBsdf {
 public:
  HairBsdf() = default;

  /// `offset` is the sine of the normal's angle from +x towards +y.
  HOST_DEVICE HairBsdf(const HairValues& hair, float sineOut, float offset)
      : out_{sineOut, otherLeg(sineOut)}, tilt_{sinf(hair.tilt), cosf(hair.tilt)} {
    const float along = clamp(hair.roughness, kLeastRoughness, 1.0F);
    const float around = clamp(hair.radialRoughness, kLeastRoughness, 1.0F);
    variance_ = squared(0.726F * along + 0.812F * squared(along) + 3.7F * powf(along, 20.0F));
    scale_ = sqrtf(kPi / 8) * (0.265F * around + 1.194F * squared(around) + 5.372F * powf(around, 22.0F));

    const float ior = greater(hair.ior, 1.0001F);
    const float sineInside = offset * out_.cosine / sqrtf(squared(ior) - squared(sineOut));
    outside_ = asinf(offset);
    inside_ = asinf(sineInside);
    fresnel_ = lesser(dielectricReflectance(out_.cosine * otherLeg(offset), ior), 1.0F - 1e-4F);
    crossing_ = transmittance(hair.absorption * (2.0F * otherLeg(sineInside) / otherLeg(sineOut / ior)));
  }

  HOST_DEVICE_LARGE Scattering evaluate(Vec3 wi) const {
    const Incline in{wi.z, sqrtf(squared(wi.x) + squared(wi.y))};
    const float azimuth = angleOf({wi.x, wi.y});
    Vec3 value{};
    float drawn = 0;
    float total = 0;
    for (uint32_t lobe = 0; lobe < kLobes; ++lobe) {
      const Vec3 albedo = albedoOf(lobe);
      const float density = alongDensity(lobe, in) * aroundDensity(lobe, azimuth);
      value = scaleAdd(albedo, density, value);
      drawn += luminance(albedo) * density;
      total += luminance(albedo);
    }
    return {value, drawn / total};
  }

  /// Draws a direction with the density that `evaluate` gives.
  HOST_DEVICE_LARGE Vec3 sample(Vec2 u, float choice) const {
    float left = 0;
    for (uint32_t lobe = 0; lobe < kLobes; ++lobe) left += luminance(albedoOf(lobe));
    uint32_t lobe = 0;
    for (; lobe + 1 < kLobes; ++lobe) {
      const float share = luminance(albedoOf(lobe));
      if (choose(choice, share < left ? share / left : 1.0F)) break;
      left -= share;
    }

    // The longitudinal lobe is a von Mises-Fisher one around the mirror direction, spun about the fibre.
    const float variance = varianceOf(lobe);
    const float spread = greater(1.0F + variance * logf(fmaf(u.x, expf(-2.0F / variance), 1.0F - u.x)), -1.0F);
    const Incline out = tiltedOut(lobe);
    const float sine = clamp(otherLeg(spread) * onCircle(choice).x * out.cosine - spread * out.sine, -1.0F, 1.0F);

    float turns = u.y;
    if (lobe + 1 < kLobes) {
      const float share = clamp(fmaf(u.y - 0.5F, logisticMass(), 0.5F), 0x1p-24F, kUnderOne);
      turns = (centreOf(lobe) + scale_ * logf(share / (1.0F - share))) / (2.0F * kPi) + 0.5F;
    }
    const Vec2 around = onCircle(turns - floorf(turns)) * otherLeg(sine);
    return {around.x, around.y, sine};
  }

 private:
  static constexpr uint32_t kLobes = 4;
  static constexpr float kLeastRoughness = 0.04F;

  /// An angle from the fibre's cross-section.
  struct Incline {
    float sine, cosine;

    HOST_DEVICE Incline plus(Incline other) const {
      return {sine * other.cosine + cosine * other.sine, cosine * other.cosine - sine * other.sine};
    }
  };

  /// The Bessel function I0(x) over e^x (Abramowitz and Stegun 9.8.1 and 9.8.2).
  HOST_DEVICE static float scaledBessel(float x) {
    if (x < 3.75F) {
      const float t = squared(x / 3.75F);
      return expf(-x) *
             (1.0F + t * (3.5156229F +
                          t * (3.0899424F + t * (1.2067492F + t * (0.2659732F + t * (0.0360768F + t * 0.0045813F))))));
    }
    const float t = 3.75F / x;
    const float tail = 0.00916281F + t * (-0.02057706F + t * (0.02635537F + t * (-0.01647633F + t * 0.00392377F)));
    return (0.39894228F + t * (0.01328592F + t * (0.00225319F + t * (-0.00157565F + t * tail)))) / sqrtf(x);
  }

  HOST_DEVICE Vec3 albedoOf(uint32_t lobe) const {
    if (lobe == 0) return splat(fresnel_);
    const Vec3 through = crossing_ * squared(1.0F - fresnel_);
    const Vec3 again = crossing_ * fresnel_;
    if (lobe == 1) return through;
    return through *
           (lobe == 2 ? again : perChannel(again, [](float share) { return squared(share) / (1.0F - share); }));
  }

  HOST_DEVICE float varianceOf(uint32_t lobe) const {
    if (lobe == 0) return variance_;
    return variance_ * (lobe == 1 ? 0.25F : 4.0F);
  }

  /// The scales turn the three lobes by -2, 1 and 4 times their tilt.
  HOST_DEVICE Incline tiltedOut(uint32_t lobe) const {
    const Incline twice = tilt_.plus(tilt_);
    Incline turn{0, 1};
    if (lobe == 0) turn = {-twice.sine, twice.cosine};
    if (lobe == 1) turn = tilt_;
    if (lobe == 2) turn = twice.plus(twice);
    const Incline out = out_.plus(turn);
    return {out.sine, fabsf(out.cosine)};
  }

  HOST_DEVICE float alongDensity(uint32_t lobe, Incline in) const {
    const Incline out = tiltedOut(lobe);
    const float sharpness = 1.0F / varianceOf(lobe);
    return expf((in.plus(out).cosine - 1.0F) * sharpness) * scaledBessel(in.cosine * out.cosine * sharpness) *
           sharpness / (1.0F - expf(-2.0F * sharpness));
  }

  /// Where a smooth fibre would send the lobe.
  HOST_DEVICE float centreOf(uint32_t lobe) const {
    return fmaf(static_cast<float>(lobe), kPi - 2.0F * inside_, 2.0F * outside_);
  }

  /// The share of a logistic distribution that lies within half a turn.
  HOST_DEVICE float logisticMass() const {
    const float tail = expf(-kPi / scale_);
    return (1.0F - tail) / (1.0F + tail);
  }

  HOST_DEVICE float aroundDensity(uint32_t lobe, float azimuth) const {
    if (lobe + 1 == kLobes) return 0.5F / kPi;
    const float turns = (azimuth - centreOf(lobe)) / (2.0F * kPi);
    const float falloff = expf(-fabsf(turns - floorf(turns + 0.5F)) * (2.0F * kPi) / scale_);
    return falloff / (scale_ * squared(1.0F + falloff) * logisticMass());
  }

  Incline out_, tilt_;
  float variance_, scale_;
  /// Of the ray from the normal, in the cross-section.
  float outside_, inside_;
  float fresnel_;
  /// What is left after one way across.
  Vec3 crossing_;
};

}  // namespace tessera
