#include "tests/test_effects.h"

#include <algorithm>

#include "scene/deforming_mesh.h"
#include "scene/strands.h"
#include "scene/volume.h"

namespace tessera {
namespace {

BuildJob& sharedJob() {
  static ThreadPool pool(2);
  static BuildJob job(pool);
  return job;
}

/// Appends one field of a cell's brick, and returns its least and greatest values.
std::pair<uint16_t, float> appendField(std::vector<uint16_t>& bricks, const std::function<float(Vec3)>& field,
                                       Vec3 corner, float side) {
  std::vector<float> values;
  for (uint32_t at = 0; at < 9 * 9 * 9; ++at) {
    const std::array steps{at % 9, at / 9 % 9, at / 81};
    values.push_back(field(
        (corner + Vec3{static_cast<float>(steps[0]), static_cast<float>(steps[1]), static_cast<float>(steps[2])}) /
        side));
  }
  const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
  const auto shareOf = [most = *highest](float value) {
    return static_cast<uint16_t>(most > 0 ? std::lround(value / most * VolumeCell::kFullValue) : 0);
  };
  std::transform(values.begin(), values.end(), std::back_inserter(bricks), shareOf);
  bricks.resize(roundUp<size_t>(bricks.size(), VolumeCell::kFieldValues));
  return {shareOf(*lowest), *highest};
}

}  // namespace

GeometryMaker strandsOf(const Strands& strands, uint32_t mostPieces) {
  std::vector<Vec4> points;
  for (const std::vector<Vec4>& strand : strands) {
    points.insert(points.end(), strand.begin(), strand.end());
    points.back().w = -points.back().w;
  }
  const std::array header{bitCast<uint32_t>(std::array{'T', 'S', 'S', 'T'}), 1U, static_cast<uint32_t>(points.size())};
  const TemporaryFile file(header, {std::as_bytes(std::span(points))});
  return prepareStrands(std::make_shared<const StrandFile>(file.path()), 1, sharedJob(), mostPieces);
}

Strands tangle(Random& random, uint32_t count, float radius) {
  Strands strands(count);
  for (std::vector<Vec4>& strand : strands) {
    Vec3 place = random.inCube(0.6F);
    Vec3 direction = random.direction();
    for (uint32_t point = 0, points = 2 + random.below(4); point < points; ++point) {
      strand.push_back(withAlpha(place, radius * random.between(0.2F, 1.5F)));
      direction = normalize(direction + random.direction() * 0.4F);
      place = place + direction * random.between(0.01F, 0.4F);
    }
  }
  return strands;
}

GeometryMaker deformingMeshOf(const std::vector<MeshData>& poses) {
  MeshFiles files;
  for (const MeshData& pose : poses) files.push_back(std::make_shared<const MeshFile>(writeMeshFile(pose)->path()));
  return prepareDeformingMesh(files[files.size() / 2], files, sharedJob());
}

MeshData moved(MeshData mesh, const std::function<Vec3(Vec3)>& move) {
  for (Vec3& position : mesh.positions) position = move(position);
  return mesh;
}

GeometryMaker TestVolume::maker() const {
  const auto side = static_cast<float>(cellsPerSide * VolumeCell::kSide);
  std::vector<uint16_t> bricks;
  std::vector<VolumeCell> cells;
  for (uint32_t at = 0; at < cellsPerSide * cellsPerSide * cellsPerSide; ++at) {
    const auto along = [&](uint32_t stride) { return static_cast<int16_t>(at / stride % cellsPerSide); };
    VolumeCell cell{along(1), along(cellsPerSide), along(cellsPerSide * cellsPerSide), 0, 0, 0};
    const size_t before = bricks.size();
    std::tie(cell.leastShare, cell.mostDensity) = appendField(bricks, density, cell.corner(), side);
    cell.mostDensity /= side;
    if (heat) cell.mostHeat = appendField(bricks, heat, cell.corner(), side).second;
    cell.mostDensity + cell.mostHeat > 0 ? cells.push_back(cell) : bricks.resize(before);
  }
  const auto count = static_cast<uint32_t>(cells.size());
  const std::array header{bitCast<uint32_t>(std::array{'T', 'S', 'V', 'L'}), 1U, count, count, heat ? 1U : 0U};
  const TemporaryFile file(header, {std::as_bytes(std::span(bricks)), std::as_bytes(std::span(cells))});
  return prepareVolume(std::make_shared<const VolumeFile>(file.path()), sharedJob());
}

MaterialRecord hairOf(float melanin) {
  MaterialRecord record = lambert(splat(1));
  record.material.roughness = 0.3F;
  record.effects.hair = true;
  record.effects.melanin = melanin;
  return record;
}

MaterialRecord scattering(Vec3 color, Vec3 radius, float anisotropy) {
  MaterialRecord record = lambert(splat(1));
  record.effects = {.subsurface = 1, .subsurfaceColor = color, .subsurfaceRadius = radius, .anisotropy = anisotropy};
  return record;
}

Affine turnedBy(float radians, Vec3 offset) {
  return {
      {cosf(radians), 0, sinf(radians), offset.x}, {0, 1, 0, offset.y}, {-sinf(radians), 0, cosf(radians), offset.z}};
}

void setMotion(TestScene& scene, const std::string& instance, uint32_t count,
               const std::function<Affine(float)>& transformAt) {
  InstanceRecord& record = scene.changes.instances.at(instance);
  record.meshToWorld = transformAt(0.5F);
  record.motion.clear();
  for (uint32_t key = 0; key < count; ++key)
    record.motion.push_back(transformAt(static_cast<float>(key) / static_cast<float>(count - 1)));
}

void addEffects(TestScene& scene) {
  Random random(90);
  const auto add = [&](GeometryMaker make, const MaterialRecord& material, const Affine& transform) {
    return scene.addInstance(scene.addGeometry(std::move(make)), {scene.addMaterial(material)}, transform);
  };
  const std::string fur = add(strandsOf(tangle(random, 60, 0.02F)), hairOf(0.4F), kIdentity);
  setMotion(scene, fur, 3, [](float time) { return turnedBy(time, {0, 0, 0.8F}); });
  scene.add(sphere(6), scattering({0.9F, 0.6F, 0.4F}, {0.1F, 0.03F, 0.01F}, 0.5F),
            scaled(splat(0.4F), {-0.4F, 0.5F, 1.2F}));
  add(deformingMeshOf({sphere(4), moved(sphere(4),
                                        [](Vec3 p) {
                                          return p + Vec3{p.y * p.y, 0, 0};
                                        })}),
      lamp({1, 2, 1}), scaled(splat(0.2F), {0.6F, 0, 1.2F}));
  const TestVolume smoke{2, [](Vec3 p) { return 3 * p.x * p.y; }, [](Vec3 p) { return p.z; }};
  MaterialRecord fire = lambert(splat(0.8F));
  fire.effects.glow = 1;
  add(smoke.maker(), fire, smoke.transform());
}

}  // namespace tessera
