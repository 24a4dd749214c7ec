#include "bench/build_bench.h"

#include <algorithm>
#include <numeric>

#include "bench/bench_rays.h"
#include "bench/job_figures.h"
#include "bench/ray_batch.h"
#include "bvh/device_build.h"
#include "scene/scene.h"

namespace tessera {
namespace {

class BuildBench {
 public:
  BuildBench(Device& device, const MeshData& mesh, std::ostream& out)
      : device_(device), file_(std::make_shared<MeshFile>(writeMeshFile(mesh)->path())), out_(out) {}

  void buildTrees() {
    const HostMesh mesh = hostMeshOf(*file_);
    const auto built = timeJob("build", [&] { return std::make_unique<DeviceBuild>(device_, pool_, mesh); });
    const DeviceTree leaning(device_, buildLeaning(mesh));
    const auto refitted = timeJob(
        "refit", [&] { return std::make_unique<DeviceRefit>(device_, pool_, mesh, leaning.asOriginal().value()); });
    addOnHost("thorough", buildThoroughTree);
    addOnHost("quick", buildQuickTree);
    add("device", lastMs_["build"], {file_, {}, built});
    add("refitted", lastMs_["refit"], {file_, {}, refitted});
  }

  /// Returns the first tree's closest hits.
  HostVector<Hit> trace(std::span<const Ray> rays, const std::string& kind) {
    if (rays.empty()) return {};
    const bool anyHit = kind == "shadow";
    RayBatch batch(device_, rays, kind == "primary" ? rays.size() : 0);
    HostVector<Hit> wanted;
    for (Contender& contender : contenders_) {
      const TopLevel<WideNode>& top = contender.scene->layout().view().top;
      const auto run = [&] {
        batch.clearResults();
        return anyHit ? batch.traceShadow(top) : batch.traceClosest(top);
      };
      const double ms = middleRun(device_, run, std::identity());
      HostVector<Hit> hits = batch.closestHits();
      const HostVector<uint32_t> arrivals = batch.arrivals();
      for (size_t ray = 0; anyHit && ray < hits.size(); ++ray) hits[ray].primitive = arrivals[ray];
      if (wanted.empty()) wanted = hits;
      const auto differ = [](const Hit& a, const Hit& b) {
        return a.primitive != b.primitive || a.u != b.u || a.v != b.v;
      };
      contender.speeds.push_back(
          {kind, batch.size() / ms / 1000,
           std::inner_product(hits.begin(), hits.end(), wanted.begin(), size_t{0}, std::plus(), differ)});
    }
    return wanted;
  }

  void writeTrees() {
    out_ << R"("trees":[)";
    for (const Contender& tree : contenders_) {
      out_ << (&tree == contenders_.data() ? "" : ",") << R"({"name":")" << tree.name << R"(","ms":)" << tree.ms
           << R"(,"bytes":)" << tree.bytes << R"(,"rays":[)";
      for (const Speed& speed : tree.speeds) {
        out_ << (&speed == tree.speeds.data() ? "" : ",") << R"({"kind":")" << speed.kind << R"(","megaraysPerSecond":)"
             << speed.megaraysPerSecond << R"(,"differences":)" << speed.differences << "}";
      }
      out_ << "]}";
    }
    out_ << "]";
  }

 private:
  struct Speed {
    std::string kind;
    double megaraysPerSecond;
    size_t differences;
  };

  struct Contender {
    const char* name;
    double ms;
    size_t bytes;
    std::unique_ptr<Scene> scene;
    std::vector<Speed> speeds;
  };

  /// The tree that is refitted: that of the mesh as it leans by a degree.
  TreeOnDevice buildLeaning(HostMesh mesh) {
    HostVector<Vec3> positions(mesh.view.positions, mesh.view.positions + mesh.vertices);
    for (Vec3& position : positions) position.x += position.y * kPi / 180;
    mesh.view.positions = positions.data();
    return DeviceBuild(device_, pool_, mesh).finish(kBuildLaunchMs);
  }

  template <typename Start>
  std::shared_ptr<DeviceTree> timeJob(const std::string& name, Start start) {
    TreeOnDevice tree;
    const JobFigures figures = JobFigures::of(device_, start, tree);
    lastMs_[name] = figures.ms;
    out_ << '"' << name << R"(":{"growth":)" << std::min(tree.growth, 1e30) << ",";
    figures.write(out_);
    out_ << "},";
    return std::make_shared<DeviceTree>(device_, std::move(tree));
  }

  void addOnHost(const char* name, MeshTree (*build)(const MeshTriangles&, BuildJob&)) {
    BuildJob job(pool_);
    const double startMs = device_.times().nowMs();
    const PreparedMesh mesh{file_, build({file_->view(), file_->triangleCount()}, job)};
    add(name, device_.times().nowMs() - startMs, mesh);
  }

  void add(const char* name, double ms, const PreparedMesh& mesh) {
    SceneChanges changes;
    changes.meshes["mesh"] = &mesh;
    changes.materials["material"] = {};
    changes.instances["instance"] = {"mesh", {"material"}, kIdentity};
    auto scene = std::make_unique<Scene>(device_);
    scene->update(changes);
    const DeviceRefit::Original tree = scene->layout().contents().meshes.at("mesh")->tree().asOriginal().value();
    contenders_.push_back({name, ms, tree.nodes.size() + tree.triangles.size(), std::move(scene), {}});
  }

  Device& device_;
  ThreadPool pool_;
  std::shared_ptr<const MeshFile> file_;
  std::ostream& out_;
  std::map<std::string, double> lastMs_;
  std::vector<Contender> contenders_;
};

}  // namespace

void benchBuild(const BenchRequest& request, std::ostream& out) {
  const std::unique_ptr<Device> device = openDevice(request.device);
  const MeshData& mesh = request.meshes.at(0);
  BuildBench bench(*device, mesh, out);
  out << R"({"triangles":)" << mesh.triangles.size() << ",";
  bench.buildTrees();
  const HostVector<Ray> primary = primaryRays(request.view, request.samples);
  const HostVector<Ray> diffuse = diffuseRays(mesh, primary, bench.trace(primary, "primary"));
  const HostVector<Hit> hits = bench.trace(diffuse, "diffuse");
  bench.trace(shadowRays(mesh, diffuse, hits, request.lightCentre, request.lightSide), "shadow");
  bench.writeTrees();
  out << "}\n";
}

}  // namespace tessera
