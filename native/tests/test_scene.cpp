#include "tests/test_scene.h"

#include "tests/random.h"

namespace tessera {
namespace {

/// Ids that sort in the order they were made.
std::string idOf(size_t number) { return std::to_string(10'000'000 + number); }

template <typename Texel>
std::unique_ptr<TemporaryFile> writeTexture(uint32_t width, uint32_t height, uint32_t levels,
                                            const std::vector<Texel>& texels) {
  const std::array header{bitCast<uint32_t>(std::array{'T', 'S', 'T', 'X'}),
                          1U,
                          width,
                          height,
                          std::is_same_v<Texel, Vec4> ? 1U : 0U,
                          levels};
  return std::make_unique<TemporaryFile>(
      header, std::initializer_list<std::span<const std::byte>>{std::as_bytes(std::span(texels))});
}

}  // namespace

DeviceChoice& testedDevice() {
  static DeviceChoice choice = DeviceChoice::kCpu;
  return choice;
}

std::unique_ptr<Device> openTestedDevice(size_t budgetBytes) { return openDevice(testedDevice(), budgetBytes); }

std::string TestScene::addMesh(const MeshData& mesh, TreeBuilder build) {
  static ThreadPool pool(3);
  BuildJob job(pool);
  const auto file = std::make_shared<MeshFile>(writeMeshFile(mesh)->path());
  meshes_.push_back({file, build({file->view(), file->triangleCount()}, job)});
  return changes.meshes.emplace(idOf(changes.meshes.size()), &meshes_.back()).first->first;
}

std::string TestScene::addGeometry(GeometryMaker make) {
  meshes_.push_back({.file = nullptr, .tree = {}, .make = std::move(make)});
  return changes.meshes.emplace(idOf(changes.meshes.size()), &meshes_.back()).first->first;
}

std::string TestScene::addMaterial(const MaterialRecord& material) {
  return changes.materials.emplace(idOf(changes.materials.size()), material).first->first;
}

std::string TestScene::addInstance(const std::string& mesh, std::vector<std::string> materials,
                                   const Affine& transform) {
  return changes.instances
      .emplace(idOf(changes.instances.size()), InstanceRecord{mesh, std::move(materials), transform})
      .first->first;
}

std::string TestScene::add(const MeshData& mesh, const MaterialRecord& material, const Affine& transform) {
  return addInstance(addMesh(mesh), {addMaterial(material)}, transform);
}

std::string TestScene::addTexture(uint32_t width, uint32_t height, uint32_t levels,
                                  const std::vector<uint32_t>& texels) {
  files_.push_back(writeTexture(width, height, levels, texels));
  return changes.texturePaths.emplace(idOf(files_.size()), files_.back()->path()).first->first;
}

void TestScene::setSky(uint32_t width, uint32_t height, const std::vector<Vec4>& texels) {
  files_.push_back(writeEnvironmentFile(width, height, texels));
  changes.environment = {files_.back()->path(), {1, 1, 1}};
}

std::unique_ptr<TemporaryFile> writeEnvironmentFile(uint32_t width, uint32_t height, const std::vector<Vec4>& texels) {
  return writeTexture(width, height, 1, texels);
}

MaterialRecord lambert(Vec3 albedo) {
  MaterialRecord record;
  record.material.baseColor = albedo;
  record.material.metallic = record.material.specular = 0;
  return record;
}

MaterialRecord lamp(Vec3 radiance) {
  MaterialRecord record = lambert({0, 0, 0});
  record.material.emission = radiance;
  return record;
}

MaterialRecord glass(float ior, Vec3 absorption) {
  MaterialRecord record;
  record.material.metallic = record.material.roughness = 0;
  record.material.ior = ior;
  record.material.layers = {.transmission = 1, .absorption = absorption, .solid = true};
  return record;
}

MeshData square(float reach, float z) {
  MeshData mesh;
  mesh.positions = {{-reach, -reach, z}, {reach, -reach, z}, {reach, reach, z}, {-reach, reach, z}};
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  mesh.uv0 = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  return mesh;
}

MeshData sphere(uint32_t rings) {
  const uint32_t around = 2 * rings;
  MeshData mesh;
  mesh.positions = {{0, 1, 0}, {0, -1, 0}};
  for (uint32_t ring = 1; ring < rings; ++ring) {
    for (uint32_t step = 0; step < around; ++step) {
      const float polar = kPi * static_cast<float>(ring) / static_cast<float>(rings);
      const float azimuth = kPi * static_cast<float>(step) / static_cast<float>(rings);
      mesh.positions.push_back({sinf(polar) * cosf(azimuth), cosf(polar), sinf(polar) * sinf(azimuth)});
    }
  }
  const auto vertex = [&](uint32_t ring, uint32_t step) {
    return ring % rings == 0 ? ring / rings : 2 + (ring - 1) * around + step % around;
  };
  for (uint32_t ring = 0; ring < rings; ++ring) {
    for (uint32_t step = 0; step < around; ++step) {
      if (ring > 0) mesh.triangles.push_back({vertex(ring, step), vertex(ring, step + 1), vertex(ring + 1, step)});
      if (ring + 1 < rings)
        mesh.triangles.push_back({vertex(ring, step + 1), vertex(ring + 1, step + 1), vertex(ring + 1, step)});
    }
  }
  return mesh;
}

Affine scaled(Vec3 scale, Vec3 offset) {
  return {{scale.x, 0, 0, offset.x}, {0, scale.y, 0, offset.y}, {0, 0, scale.z, offset.z}};
}

View frontView(uint32_t side) {
  View view;
  view.camera = {.position = {0, 0, 5}, .orthographicHeight = 2};
  view.width = view.height = side;
  view.filter = PixelFilter::kBox;
  return view;
}

View speckView() {
  View view = frontView(8);
  view.camera = {.position = {0, 0, 0.01}, .orthographicHeight = 1e-3};
  return view;
}

float formFactor(float reach) {
  const float slant = sqrtf(1 + reach * reach);
  return 4 / kPi * reach / slant * atanf(reach / slant);
}

View withShortcuts(View view) {
  view.filter = PixelFilter::kGaussian;
  view.integrator.regularise = view.integrator.smoothShadowEdges = view.integrator.glassShadows = true;
  view.integrator.ground = {true, -3, 0.2F, 0.1F};
  return view;
}

void addGlassware(TestScene& scene) {
  MaterialRecord crystal = glass(1.6F, {0.1F, 0.5F, 1});
  crystal.material.layers.dispersion = 1;
  scene.add(sphere(8), crystal, scaled(splat(0.5F), {0.8F, 0.3F, 1}));
  MaterialRecord satin = lambert({0.6F, 0.2F, 0.2F});
  satin.material.layers = {.diffuseTransmission = 0.3F,
                           .clearcoat = 1,
                           .sheenColor = splat(0.5F),
                           .sheenRoughness = 0.5F,
                           .iridescence = 1,
                           .anisotropy = 0.5F};
  scene.add(sphere(8), satin, scaled(splat(0.4F), {-0.8F, 0, 1}));
  scene.changes.lights = {{{.color = splat(4), .position = {2, 1, 3}, .radius = 0.2F},
                           {.kind = Light::Kind::kDirectional, .direction = {0, -1, -1}}}};
}

void fillStillLife(TestScene& scene, AlphaMode leaves) {
  Random random(30);
  scene.setSky(4, 2, {{1, 1, 1, 1}, {0, 0, 2, 1}, {9, 7, 5, 1}, {0, 0, 0, 1}, {}, {}, {1, 0, 0, 1}, {}});
  scene.add(square(3, -1), lambert(splat(0.7F)));
  scene.add(square(0.2F, 0.9F), lamp({5, 4, 3}));
  MaterialRecord material;
  material.material.metallic = material.material.roughness = material.material.opacity = 0.5F;
  material.material.alphaMode = leaves;
  material.textures[kBaseColorMap] = scene.addTexture(2, 1, 2, {0xFF2080FF, 0xFFFFFFFF, 0xFF90C0FF});
  const std::string ball = scene.addMesh(sphere(6));
  const std::string glaze = scene.addMaterial(material);
  for (int copy = 0; copy < 20; ++copy) scene.addInstance(ball, {glaze}, scaled(splat(0.25F), random.inCube(0.8F)));
}

View oddView() {
  View view = frontView(13);
  view.height = 10;
  view.camera = {.position = {0.5, 1, 3}};
  return view;
}

Vec3 Image::mean() const {
  std::array<double, 4> sums{};
  for (size_t value = 0; value < rgba.size(); ++value) sums[value % 4] += rgba[value];
  const auto meanOf = [&](double sum) { return static_cast<float>(4 * sum / static_cast<double>(rgba.size())); };
  return {meanOf(sums[0]), meanOf(sums[1]), meanOf(sums[2])};
}

TestTracer::TestTracer(const TestScene& scene, const View& view, Tuning tuning, size_t budgetBytes)
    : Tracer(openTestedDevice(budgetBytes), tuning) {
  update(scene.changes);
  setView(view);
}

Image finish(Tracer& tracer, const View& view, uint32_t samples, double budgetMs) {
  while (!tracer.launch(budgetMs, samples).done) {
  }
  Image image{view.width, std::vector<float>(size_t{4} * view.width * view.height)};
  tracer.readFilm(image.rgba);
  return image;
}

Image render(const TestScene& scene, const View& view, uint32_t samples) {
  TestTracer tracer(scene, view);
  return finish(tracer, view, samples);
}

}  // namespace tessera
