#include "render/display.h"

namespace tessera {
namespace {

/// Bradford's cone responses, from Rec. 709 and back.
constexpr ColorMatrix kToCones{
    {0.422725F, 0.491345F, 0.027358F}, {0.0557F, 0.961534F, 0.023184F}, {0.021383F, 0.087642F, 0.980508F}};

ColorMatrix inverseOf(const ColorMatrix& m) {
  const float determinant = dot(m.red, cross(m.green, m.blue));
  const Vec3 x = cross(m.green, m.blue) / determinant;
  const Vec3 y = cross(m.blue, m.red) / determinant;
  const Vec3 z = cross(m.red, m.green) / determinant;
  return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
}

/// A black body's colour, by Krystek's fit (1985) in the CIE 1960 diagram. Tint moves it across, towards green.
Vec3 conesOfWhite(double kelvin, double tint) {
  const double t = clamp(kelvin, 2000.0, 15000.0);
  const double u =
      (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
  const double v =
      (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
  const Vec3 white =
      xyzToRec709({static_cast<float>(1.5 * u / v), 1.0F, static_cast<float>((2 - 0.5 * u - 5 * v) / v)});
  const Vec3 tinted = white * Vec3{1, static_cast<float>(std::exp2(0.5 * clamp(tint, -1.0, 1.0))), 1};
  return kToCones * (tinted / luminance(tinted));
}

/// Von Kries adaptation from that white to the neutral one.
ColorMatrix whiteBalance(float kelvin, float tint) {
  const Display neutral;
  if (kelvin == neutral.kelvin && tint == neutral.tint) return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const Vec3 from = conesOfWhite(kelvin, tint);
  const Vec3 to = conesOfWhite(neutral.kelvin, neutral.tint);
  const auto row = [&](Vec3 back) {
    return kToCones.red * (back.x * to.x / from.x) + kToCones.green * (back.y * to.y / from.y) +
           kToCones.blue * (back.z * to.z / from.z);
  };
  const ColorMatrix back = inverseOf(kToCones);
  return {row(back.red), row(back.green), row(back.blue)};
}

}  // namespace

Developer Display::developerOf(Output output, float middleDepth) const {
  const ColorMatrix balance = whiteBalance(kelvin, tint);
  const float gain = std::exp2(exposureStops);
  return {output,      {balance.red * gain, balance.green * gain, balance.blue * gain},
          transform,   backdrop ? withAlpha(*backdrop, 1.0F) : Vec4{},
          middleDepth, showsStops};
}

}  // namespace tessera
