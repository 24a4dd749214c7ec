#include "bench/embree_peer.h"

// ThreadSanitizer cannot see how Embree's own threads wait for each other, and would report them.
#if __has_include(<embree3/rtcore.h>) && !defined(__SANITIZE_THREAD__)

#include <embree3/rtcore.h>

#include "host/flush_denormals.h"
#include "host/thread_pool.h"
#include "os/os.h"

namespace tessera {
namespace {

/// Loaded at run time, so that the benchmark runs without it.
void* embreeLibrary() {
  static void* const library = os::loadLibrary(os::kIsWindows ? "embree3.dll" : "libembree3.so.3");
  return library;
}

#define TESSERA_EMBREE(function) reinterpret_cast<decltype(&(function))>(os::findSymbol(embreeLibrary(), #function))

class LoadedEmbree final : public EmbreePeer {
 public:
  explicit LoadedEmbree(BenchScene scene) : device_(TESSERA_EMBREE(rtcNewDevice)(nullptr)) {
    for (const MeshData& mesh : scene.meshes) addScene({geometryOf(mesh)});
    std::vector<RTCGeometry> instances;
    for (const PlacedMesh& placed : scene.instances) instances.push_back(geometryOf(placed));
    if (!instances.empty()) addScene(instances);
  }

  ~LoadedEmbree() override {
    for (RTCScene scene : scenes_) TESSERA_EMBREE(rtcReleaseScene)(scene);
    TESSERA_EMBREE(rtcReleaseDevice)(device_);
  }

  double trace(const RayBatch& batch, bool anyHit) override {
    constexpr uint32_t kRaysPerTask = 1024;
    const uint64_t startNs = deviceClockNs();
    pool_.forEach((batch.size() + kRaysPerTask - 1) / kRaysPerTask, [&](size_t task) {
      const FlushDenormals flush;
      const auto first = static_cast<uint32_t>(task * kRaysPerTask);
      for (uint32_t index = first; index < lesser(first + kRaysPerTask, batch.size()); ++index)
        traceOne(batch, index, anyHit);
    });
    return static_cast<double>(deviceClockNs() - startNs) * 1e-6;
  }

 private:
  void traceOne(const RayBatch& batch, uint32_t index, bool anyHit) const {
    const auto [origin, tMax, direction, pixel] = batch.rays().load(index);
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{{origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, tMax, kNone, 0, 0},
                    {0, 0, 0, 0, 0, kNone, kNone, {kNone}}};
    if (anyHit) {
      occluded_(scenes_.back(), &context, &query.ray);
      if (query.ray.tfar >= 0) batch.lightArrivals().arrive(index);
    } else {
      intersect_(scenes_.back(), &context, &query);
      const RTCHit& hit = query.hit;
      batch.hits()[index] = {hit.u, hit.v, hit.primID, hit.instID[0] != kNone ? hit.instID[0] : hit.geomID};
    }
  }

  RTCGeometry geometryOf(const MeshData& mesh) const {
    RTCGeometry geometry = TESSERA_EMBREE(rtcNewGeometry)(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& items) {
      void* buffer = TESSERA_EMBREE(rtcSetNewGeometryBuffer)(geometry, type, 0, format, sizeof(items[0]), items.size());
      if (buffer == nullptr) throw std::runtime_error("Embree has no room for the scene");
      memcpy(buffer, items.data(), std::span(items).size_bytes());
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    return geometry;
  }

  RTCGeometry geometryOf(const PlacedMesh& placed) const {
    RTCGeometry geometry = TESSERA_EMBREE(rtcNewGeometry)(device_, RTC_GEOMETRY_TYPE_INSTANCE);
    TESSERA_EMBREE(rtcSetGeometryInstancedScene)(geometry, scenes_[placed.mesh]);
    TESSERA_EMBREE(rtcSetGeometryTransform)(geometry, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, &placed.meshToWorld);
    return geometry;
  }

  void addScene(const std::vector<RTCGeometry>& geometries) {
    RTCScene scene = scenes_.emplace_back(TESSERA_EMBREE(rtcNewScene)(device_));
    TESSERA_EMBREE(rtcSetSceneBuildQuality)(scene, RTC_BUILD_QUALITY_HIGH);
    for (RTCGeometry geometry : geometries) {
      TESSERA_EMBREE(rtcCommitGeometry)(geometry);
      TESSERA_EMBREE(rtcAttachGeometry)(scene, geometry);
      TESSERA_EMBREE(rtcReleaseGeometry)(geometry);
    }
    TESSERA_EMBREE(rtcCommitScene)(scene);
  }

  RTCDevice device_;
  /// One for each mesh, and then the top level's.
  std::vector<RTCScene> scenes_;
  ThreadPool pool_;
  decltype(&rtcIntersect1) intersect_ = TESSERA_EMBREE(rtcIntersect1);
  decltype(&rtcOccluded1) occluded_ = TESSERA_EMBREE(rtcOccluded1);
};

}  // namespace

std::unique_ptr<EmbreePeer> EmbreePeer::open(BenchScene scene) {
  return embreeLibrary() != nullptr ? std::make_unique<LoadedEmbree>(scene) : nullptr;
}

}  // namespace tessera

#else

std::unique_ptr<tessera::EmbreePeer> tessera::EmbreePeer::open(BenchScene /*scene*/) { return nullptr; }

#endif
