// Stackless traversal, one step at a time.
#pragma once

#include "kernel/traversal/trail.h"
#include "kernel/traversal/triangle.h"

namespace tessera {

/// The shapes that a ray has met in one node.
struct ShapeGroup {
  /// Two words of the node. If it is a link, they are its own index and zero.
  uint32_t firstShape, occupied;
  /// The bits of `occupied` whose shapes are still to test.
  uint32_t pending;

  template <typename Boxes>
  HOST_DEVICE static ShapeGroup of(const Boxes& boxes, uint32_t hits) {
    return {boxes.firstShape, boxes.occupied, hits & ~0xFFU};
  }

  /// Strikes one pending shape off, and returns its place in 16-byte units.
  HOST_DEVICE uint32_t take(uint32_t quadsEach) {
    const uint32_t rank = countBits(occupied & ~pending & (pending - 1));
    pending &= pending - 1;
    return firstShape + rank * quadsEach;
  }
};

/// All that a ray has learnt so far. With the ray itself, it is enough to go on in another launch.
struct TraversalState {
  /// In the tree being walked: the top level's, or a mesh's.
  Trail trail;
  /// Where to go on in the top level once the mesh is done.
  Trail topTrail;
  /// The top-level node whose mesh is being walked, or kNone.
  uint32_t linkNode;
  /// Those being tested, and those of a later node that wait behind them.
  ShapeGroup shapes, postponed;
  float tMax;
};

/// A hit that a query may take or pass over.
struct Candidate {
  ShapeHit hit;
  /// No nearer than the last hit taken, but just as near.
  bool tied;
  /// From the InstanceLink.
  uint32_t instance, cutoutSlots;

  HOST_DEVICE Hit asHit() const { return {hit.u, hit.v, hit.primitive(), instance}; }
};

enum class Verdict { kIgnore, kShorten, kStop };

/// A scene of one instance needs no top level, so its rays start in the mesh and never wait at a border.
enum class Levels { kOne, kTwo };

/// Walks one tree at a time, and stops at each border between the levels until `cross` is called. So the inner loop
/// is as small with two levels as with one, and the lanes of a warp cross their borders together.
/// A query judges hits with `consider(Candidate)`.
template <typename Node, typename Shape, Levels LevelCount>
class Traversal {
 public:
  static constexpr bool kTwoLevels = LevelCount == Levels::kTwo;
  /// A ray may visit nodes while its shapes wait for those of other lanes. Two levels leave no registers for that.
  static constexpr bool kPostpones = !kTwoLevels;
  static constexpr bool kHasEffects = false;
  using LeafShape = Shape;

  HOST_DEVICE explicit Traversal(const TopLevel<Node>& top) : top_(top), tree_(top.nodes) {
    state_.shapes.occupied = kNone;
  }

  HOST_DEVICE const TraversalState& state() const { return state_; }
  HOST_DEVICE bool atShape() const { return state_.shapes.pending != 0; }
  /// It may be `atShape` too.
  HOST_DEVICE bool atNode() const {
    return state_.trail.low != 0 && (kPostpones ? state_.postponed : state_.shapes).pending == 0 && !atLink();
  }
  HOST_DEVICE bool atLink() const { return kTwoLevels && state_.shapes.occupied == 0; }
  /// Neither at a border nor finished.
  HOST_DEVICE bool walking() const {
    return (asBit((state_.trail.low | state_.shapes.pending) != 0) & asBit(!atLink())) != 0;
  }
  HOST_DEVICE bool finished() const {
    return (asBit((state_.trail.low | state_.shapes.pending | state_.topTrail.low) == 0) & asBit(!atLink())) != 0;
  }

  /// Says outright what holds while no shape is pending, so that the compiler keeps no registers for the rest.
  HOST_DEVICE void forgetShapes() { state_.postponed = {}; }

  /// This, `resume` and `cross` must be followed by `aim`.
  HOST_DEVICE void start(float tMax) {
    state_.trail = kTwoLevels && top_.empty ? Trail{} : Trail::atRoot();
    state_.linkNode = kNone;
    state_.tMax = tMax;
  }

  HOST_DEVICE void resume(const TraversalState& state) {
    state_ = state;
    // Said outright, so that the compiler keeps no registers for them.
    if (!kPostpones) state_.postponed = {};
    if (!kTwoLevels) state_.topTrail = {};
    if (!kTwoLevels) state_.linkNode = kNone;
  }

  /// Goes into the mesh of a link, or back out of one that is done.
  HOST_DEVICE void cross() {
    if (atLink()) {
      state_.topTrail = state_.trail;
      state_.trail = Trail::atRoot();
      state_.linkNode = state_.shapes.firstShape;
      state_.shapes.occupied = kNone;
    } else {
      state_.trail = state_.topTrail;
      state_.topTrail.low = 0;
      state_.linkNode = kNone;
    }
  }

  /// A ray in the space of the tree being walked. It is not normalised again, so t means the same there.
  HOST_DEVICE Ray inTreeSpace(Ray ray) const {
    if (!inMesh()) return ray;
    const Affine worldToMesh = link().worldToMesh;
    return {worldToMesh.point(ray.origin), ray.tMax, worldToMesh.vector(ray.direction), ray.pixel};
  }

  HOST_DEVICE void aim(const Ray& worldRay) {
    const Ray ray = inTreeSpace(worldRay);
    tree_ = top_.nodes;
    if (inMesh()) {
      tree_ = static_cast<const Node*>(link().meshTree);
      shapeProbe_ = Shape::Probe::of(ray.origin, ray.direction);
    }
    aimAtNodes(ray);
  }

  /// Of a ray in the tree's space.
  HOST_DEVICE void aimAtNodes(const Ray& ray) { nodeProbe_ = Node::Probe::of(ray.origin, ray.direction); }
  HOST_DEVICE void forgetNodeProbe() { nodeProbe_ = {}; }
  HOST_DEVICE const typename Node::Probe& nodeProbe() const { return nodeProbe_; }

  /// Only while `atNode`. A link goes through the box test like any node, and has no slot to hit.
  HOST_DEVICE void visitNode() {
    const Node* node = takeNode();
    const typename Node::Boxes boxes = loadConstant(&node->boxes);
    const uint32_t hits = slotsHitIn(boxes);
    if (!kPostpones) return leaveNode(node, boxes, hits);
    state_.postponed = ShapeGroup::of(boxes, hits);
    takeUpPostponed();
    state_.trail.moveOn(tree(), node, boxes.children, hits & 0xFFU);
  }

  /// The parts of a visit that postpones nothing, and so needs `!atShape`.
  HOST_DEVICE const Node* takeNode() { return takeNode(nodeProbe_.nearest(state_.trail.pendingSlots())); }
  HOST_DEVICE const Node* takeNode(uint32_t slotBit) { return tree() + state_.trail.take(slotBit); }
  HOST_DEVICE void putNodeBack(uint32_t slotBit) { state_.trail.low |= slotBit; }
  HOST_DEVICE uint32_t slotsHitIn(const typename Node::Boxes& boxes) const {
    return hitSlots(boxes, nodeProbe_, state_.tMax);
  }
  template <typename Links>
  HOST_DEVICE void leaveNode(const Node* node, const Links& links, uint32_t hits) {
    state_.shapes = ShapeGroup::of(links, hits);
    state_.trail.moveOn(tree(), node, links.children, hits & 0xFFU);
  }

  /// Only while `atShape`.
  template <typename Query>
  HOST_DEVICE void testShape(Query& query) {
    intersect<Shape>(takeShape(), kTwoLevels ? shapeProbe_.unexpanded() : shapeProbe_, state_.tMax,
                     [&](const ShapeHit& hit) { offer(query, hit); });
    if (kPostpones && state_.postponed.pending != 0) takeUpPostponed();
  }

  /// The parts of `testShape`, with nothing postponed.
  HOST_DEVICE ShapePlace takeShape() { return {link().meshShapes, state_.shapes.take(Shape::kQuads)}; }

  /// With no branch. If it is true, `offer` must follow.
  bool probeShape(ShapePlace place, ShapeHit& hit) const {
    const typename Shape::Seen seen = Shape::seen(place, shapeProbe_);
    hit = seen.hit(shapeProbe_);
    return (asBit(seen.isCrossed()) & asBit(hit.t > 0.0F) & asBit(hit.t <= state_.tMax)) != 0;
  }

  template <typename Query>
  HOST_DEVICE void offer(Query& query, const ShapeHit& hit) {
    const InstanceLink instance = link();
    const Verdict verdict =
        query.consider(Candidate{hit, hit.t == state_.tMax, instance.instance, instance.cutoutSlots});
    if (verdict == Verdict::kShorten) state_.tMax = hit.t;
    if (verdict == Verdict::kStop)
      state_.trail.low = state_.topTrail.low = state_.shapes.pending = state_.postponed.pending = 0;
  }

 protected:
  HOST_DEVICE bool inMesh() const { return !kTwoLevels || state_.linkNode != kNone; }
  HOST_DEVICE void takeUpPostponed() {
    if (atShape()) return;
    state_.shapes = state_.postponed;
    state_.postponed.pending = 0;
  }

  HOST_DEVICE const Node* tree() const { return kTwoLevels ? tree_ : static_cast<const Node*>(top_.onlyLink.meshTree); }
  HOST_DEVICE InstanceLink link() const {
    if (!kTwoLevels) return top_.onlyLink;
    return loadConstant(reinterpret_cast<const InstanceLink*>(top_.nodes + unhoisted(state_.linkNode)));
  }

  const TopLevel<Node>& top_;
  const Node* tree_;
  TraversalState state_{};
  typename Node::Probe nodeProbe_{};
  typename Shape::Probe shapeProbe_{};
};

}  // namespace tessera
