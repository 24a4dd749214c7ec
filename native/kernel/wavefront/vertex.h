// Where a path scatters: its material, made ready for one incoming ray.
#pragma once

#include "kernel/shading/media.h"
#include "kernel/wavefront/shading_job.h"

namespace tessera {

/// A scene runs the basic kernel unless some material needs more, or it has a point cloud.
enum class Materials : uint8_t { kBasic, kLayered };

template <typename Bsdf>
struct Vertex {
  /// The real surface's normal on the side that the path came from.
  Vec3 plane;
  Frame frame;
  Bsdf bsdf;
  /// Light can cross it as it does glass, or in any way.
  bool isGlass, isTwoSided;
  /// The media of a path that crosses it.
  MediumStack beyond;
  /// What crosses it walks inside, so no light comes straight through.
  bool swallows = false;
};

/// Makes a path's vertex, and notes its guides.
struct VertexMaker {
  const ShadingJob& job;
  const Arrival& arrival;
  const MaterialReader& reader;
  /// Rays never meet a strand from within, so it is a thin wall whatever its material.
  bool hasInside = true;

  HOST_DEVICE Vec3 plane() const { return arrival.facing(arrival.surface.normal); }
  HOST_DEVICE Vec3 usable(Vec3 frontNormal) const {
    return keepReflectionAbove(arrival.facing(frontNormal), plane(), arrival.wo);
  }

  HOST_DEVICE Vertex<BasicBsdf> basic(const Path& path) const {
    MaterialValues material = reader.values();
    const Frame frame = Frame::around(usable(reader.shadingNormal()));
    noteGuides(path, material, 0.0F, frame.z);
    material.roughness = greater(material.roughness, path.history.leastRoughness());
    return {plane(), frame, {material, aboveHorizon(frame.toLocal(arrival.wo)), job.scene.albedos}, false, false, {}};
  }

  /// It tints `path` if it gives it a wavelength. `adjust(MaterialValues&, LayerValues&)` may change what is read.
  template <typename Adjust>
  HOST_DEVICE Vertex<LayeredBsdf> layered(Path& path, Adjust adjust) const {
    const MaterialLayers& factors = arrival.surface.material->layers;
    MaterialValues material = reader.values();
    LayerValues layers = reader.layers();
    Frame frame = Frame::around(usable(reader.bumpedNormal()));
    if (mayUse(Feature::kAnisotropy) && factors.anisotropy > 0.0F) {
      const Polar stretch = reader.anisotropy();
      const Vec3 across = toPolar(cross(frame.z, stretch.direction), frame.y).direction;
      frame = {cross(across, frame.z), across, frame.z};
      layers.anisotropy = stretch.length;
    }
    adjust(material, layers);
    if (layers.clearcoat > 0.0F) layers.clearcoatNormal = frame.toLocal(usable(reader.coatNormal()));
    const float glass = layers.transmission * (1.0F - material.metallic);
    noteGuides(path, material, glass, frame.z);

    MediumStack beyond{path.history.media};
    if (mayUse(Feature::kSolids) && factors.medium != 0 && hasInside) {
      const bool entering = arrival.frontCosine > 0.0F;
      const Boundary boundary = Boundary::of(job.scene.media, beyond, factors.medium, indexFor(path, glass), entering);
      layers.eta = boundary.eta;
      beyond = boundary.beyond;
      if (!entering) layers.clearcoat = 0.0F;
      if (!entering) layers.sheenColor = {};
    }
    // Glass that shadow rays go straight through must not scatter their rivals more than it has to.
    const float least = glass > 0.0F && path.history.shadowsPassGlass != 0 ? 0.0F : path.history.leastRoughness();
    material.roughness = greater(material.roughness, least);
    layers.clearcoatRoughness = greater(layers.clearcoatRoughness, path.history.leastRoughness());
    return {plane(),
            frame,
            {material, layers, aboveHorizon(frame.toLocal(arrival.wo)), job.scene.albedos},
            glass > 0.0F,
            glass + layers.diffuseTransmission > 0.0F,
            beyond};
  }

  HOST_DEVICE float indexFor(Path& path, float glass) const {
    const Material& material = *arrival.surface.material;
    const float ior = material.medium().ior;
    if (!mayUse(Feature::kDispersion) || !(material.layers.dispersion * glass > 0.0F)) return ior;
    const Wavelength wavelength{job.samplerOf(path).atCamera().point(Decision::kOnce).x};
    if (path.history.hasWavelength == 0) path.weight.throughput = path.weight.throughput * wavelength.color();
    path.history.hasWavelength = 1;
    return wavelength.indexIn(ior, material.layers.dispersion);
  }

  HOST_DEVICE void noteGuides(const Path& path, const MaterialValues& material, float glass, Vec3 normal) const {
    if (!job.guides.wants(path.history.bounce, path.history.sample)) return;
    job.guides.addAlbedo(path.ray.pixel, material.baseColor + splat(0.04F * material.specular), false);
    if (path.history.sample != 0) return;
    // What mirrors and glass show slides over them as the camera moves.
    const float gloss = greater(1.0F - 2.0F * material.roughness, 0.0F) *
                        mix(0.7F * material.specular, 1.0F, greater(material.metallic, glass));
    job.guides.setSurface(path.ray.pixel, arrival.surface.position, plane(), normal,
                          static_cast<uint32_t>(14.0F * squared(1.0F - gloss)));
  }
};

}  // namespace tessera
