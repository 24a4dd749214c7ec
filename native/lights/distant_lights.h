#pragma once

#include <optional>

#include "lights/clear_sky.h"
#include "lights/environment_map.h"

namespace tessera {

/// Environment of app/document/scene.ts.
struct Environment {
  /// A cached float texture, or empty for none.
  std::string mapPath;
  Vec3 color{1, 1, 1};
  std::optional<ClearSky> sky = std::nullopt;
  float rotationDegrees = 0;

  /// Null for one colour all round.
  std::shared_ptr<EnvironmentMap> makeMap(Device& device, ThreadPool& pool) const;
};

/// The environment and the directional lights.
class DistantLights {
 public:
  DistantLights() = default;
  /// `map` is the environment's. Other kinds of lights are passed over.
  DistantLights(Device& device, const Environment& environment, std::shared_ptr<EnvironmentMap> map,
                std::span<const Light> lights);

  void listBlocks(Blocks& list);
  EnvironmentView environmentView() const {
    return map_ ? map_->view(color_, turn_) : EnvironmentMap::plainView(color_);
  }
  SunList sunView() const;
  float peakRadiance() const { return peakRadiance_; }

 private:
  std::shared_ptr<EnvironmentMap> map_;
  Vec3 color_{};
  Vec2 turn_{1, 0};
  SunList list_{};
  MovableBlock suns_;
  float peakRadiance_ = 0;
};

}  // namespace tessera
