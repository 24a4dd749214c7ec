#pragma once

#include <deque>

#include "bench/mesh_writer.h"
#include "render/tracer.h"

namespace tessera {

DeviceChoice& testedDevice();
std::unique_ptr<Device> openTestedDevice(size_t budgetBytes = 0);

using TreeBuilder = MeshTree (*)(const MeshTriangles&, BuildJob&);

/// Builds a scene through real cache files. Instances are numbered in the order they are added.
class TestScene {
 public:
  std::string addMesh(const MeshData& mesh, TreeBuilder build = buildThoroughTree);
  std::string addGeometry(GeometryMaker make);
  std::string addMaterial(const MaterialRecord& material);
  std::string addInstance(const std::string& mesh, std::vector<std::string> materials,
                          const Affine& transform = kIdentity);
  /// A mesh, a material and an instance at once.
  std::string add(const MeshData& mesh, const MaterialRecord& material, const Affine& transform = kIdentity);
  /// `texels` holds all the levels, finest first.
  std::string addTexture(uint32_t width, uint32_t height, uint32_t levels, const std::vector<uint32_t>& texels);

  void setSky(Vec3 color) { changes.environment = {"", color}; }
  void setSky(uint32_t width, uint32_t height, const std::vector<Vec4>& texels);

  SceneChanges changes;

 private:
  std::deque<PreparedMesh> meshes_;
  std::vector<std::unique_ptr<TemporaryFile>> files_;
};

std::unique_ptr<TemporaryFile> writeEnvironmentFile(uint32_t width, uint32_t height, const std::vector<Vec4>& texels);

MaterialRecord lambert(Vec3 albedo);
MaterialRecord lamp(Vec3 radiance);
/// Smooth and solid.
MaterialRecord glass(float ior, Vec3 absorption = {});

/// From -reach to reach in x and y, facing +z, with UVs as an image hangs: v = 0 at the top.
MeshData square(float reach = 1, float z = 0);
/// Closed, of radius 1, with shared vertices, facing out.
MeshData sphere(uint32_t rings);

Affine scaled(Vec3 scale, Vec3 offset = {});

/// From +z, an orthographic view of the square from -1 to 1, unbiased.
View frontView(uint32_t side);
/// From just above the origin, straight down at a speck of the plane z = 0.
View speckView();
/// The share of a floor's light that comes from a square right above, `reach` times as wide as it is high.
float formFactor(float reach);
/// With all that a reference render goes without, but for adaptive sampling and the clamp.
View withShortcuts(View view);

/// Has a little of everything, so that every kernel runs.
void fillStillLife(TestScene& scene, AlphaMode leaves);
/// Adds what needs the layered kernels, and lamps.
void addGlassware(TestScene& scene);
/// Of that, in perspective, and with a last strip that is not whole.
View oddView();

/// On the tested device, ready to launch. A budget of 0 is the default.
struct TestTracer : Tracer {
  TestTracer(const TestScene& scene, const View& view, Tuning tuning = {}, size_t budgetBytes = 0);
};

struct Image {
  uint32_t width = 0;
  std::vector<float> rgba;

  Vec3 at(uint32_t x, uint32_t y) const {
    const float* pixel = &rgba[size_t{4} * (y * width + x)];
    return {pixel[0], pixel[1], pixel[2]};
  }
  float alphaAt(uint32_t x, uint32_t y) const { return rgba[size_t{4} * (y * width + x) + 3]; }
  Vec3 mean() const;
};

/// Launches until done, and reads the film.
Image finish(Tracer& tracer, const View& view, uint32_t samples, double budgetMs = 50);
Image render(const TestScene& scene, const View& view, uint32_t samples);

}  // namespace tessera
