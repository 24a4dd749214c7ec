// Stackless traversal, one step at a time.
#pragma once

#include "kernel/traversal/trail.h"
#include "kernel/traversal/triangle.h"

namespace tessera {

/// All that a ray has learnt so far. With the ray itself, it is enough to go on in another launch.
struct TraversalState {
  /// In the tree being walked: the top level's, or a mesh's.
  Trail trail;
  /// Where to go on in the top level once the mesh is done.
  Trail topTrail;
  /// The top-level node whose mesh is being walked, or kNone.
  uint32_t linkNode;
  /// Two words of the last node. If it is a link, they are its own index and zero.
  uint32_t firstShape, occupied;
  /// The bits of `occupied` whose shapes are still to test.
  uint32_t pendingShapes;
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
  HOST_DEVICE explicit Traversal(const TopLevel<Node>& top) : top_(top), tree_(top.nodes) { state_.occupied = kNone; }

  HOST_DEVICE const TraversalState& state() const { return state_; }
  HOST_DEVICE bool atShape() const { return state_.pendingShapes != 0; }
  HOST_DEVICE bool atNode() const { return !atShape() && walking(); }
  HOST_DEVICE bool atLink() const { return kTwoLevels && state_.occupied == 0; }
  /// Neither at a border nor finished.
  HOST_DEVICE bool walking() const {
    return (asBit((state_.trail.low | state_.pendingShapes) != 0) & asBit(!atLink())) != 0;
  }
  HOST_DEVICE bool finished() const {
    return (asBit((state_.trail.low | state_.pendingShapes | state_.topTrail.low) == 0) & asBit(!atLink())) != 0;
  }

  /// This, `resume` and `cross` must be followed by `aim`.
  HOST_DEVICE void start(float tMax) {
    state_.trail = kTwoLevels && top_.empty ? Trail{} : Trail::atRoot();
    state_.linkNode = kNone;
    state_.tMax = tMax;
  }

  HOST_DEVICE void resume(const TraversalState& state) {
    state_ = state;
    // Said outright, so that the compiler keeps no registers for them.
    if (!kTwoLevels) state_.topTrail = {};
    if (!kTwoLevels) state_.linkNode = kNone;
  }

  /// Goes into the mesh of a link, or back out of one that is done.
  HOST_DEVICE void cross() {
    if (atLink()) {
      state_.topTrail = state_.trail;
      state_.trail = Trail::atRoot();
      state_.linkNode = state_.firstShape;
      state_.occupied = kNone;
    } else {
      state_.trail = state_.topTrail;
      state_.topTrail.low = 0;
      state_.linkNode = kNone;
    }
  }

  /// Takes the ray into the space of the tree being walked. It is not normalised again, so t means the same there.
  HOST_DEVICE void aim(Ray ray) {
    tree_ = top_.nodes;
    if (!kTwoLevels || state_.linkNode != kNone) {
      const InstanceLink instance = link();
      ray.origin = instance.worldToMesh.point(ray.origin);
      ray.direction = instance.worldToMesh.vector(ray.direction);
      tree_ = static_cast<const Node*>(instance.meshTree);
      shapeProbe_ = Shape::Probe::of(ray.origin, ray.direction);
    }
    nodeProbe_ = Node::Probe::of(ray.origin, ray.direction);
  }

  /// Only while `atNode`. A link goes through the box test like any node, and has no slot to hit.
  HOST_DEVICE void visitNode() {
    const Node* node = takeNode();
    const typename Node::Boxes boxes = loadConstant(&node->boxes);
    leaveNode(node, boxes, slotsHitIn(boxes));
  }

  /// The three parts of `visitNode`.
  HOST_DEVICE const Node* takeNode() {
    return tree() + state_.trail.take(nodeProbe_.nearest(state_.trail.pendingSlots()));
  }
  HOST_DEVICE uint32_t slotsHitIn(const typename Node::Boxes& boxes) const {
    return hitSlots(boxes, nodeProbe_, state_.tMax);
  }
  HOST_DEVICE void leaveNode(const Node* node, const typename Node::Boxes& boxes, uint32_t hits) {
    state_.firstShape = boxes.firstShape;
    state_.occupied = boxes.occupied;
    state_.pendingShapes = hits & ~0xFFU;
    state_.trail.moveOn(tree(), node, boxes.children, hits & 0xFFU);
  }

  /// Only while `atShape`.
  template <typename Query>
  HOST_DEVICE void testShape(Query& query) {
    Shape::intersect(takeShape(), shapeProbe_, state_.tMax, [&](const ShapeHit& hit) { offer(query, hit); });
  }

  /// The three parts of `testShape`.
  HOST_DEVICE const Shape* takeShape() {
    const uint32_t pending = state_.pendingShapes;
    const uint32_t rank = countBits(state_.occupied & ~pending & (pending - 1));
    state_.pendingShapes = pending & (pending - 1);
    return reinterpret_cast<const Shape*>(link().meshShapes + (state_.firstShape + rank * Shape::kQuads));
  }

  /// With no branch. If it is true, `offer` must follow.
  bool probeShape(const Shape* shape, ShapeHit& hit) const {
    const typename Shape::Seen seen = Shape::seen(shape, shapeProbe_);
    hit = seen.hit(shapeProbe_);
    return (asBit(seen.isCrossed()) & asBit(hit.t > 0.0F) & asBit(hit.t <= state_.tMax)) != 0;
  }

  template <typename Query>
  HOST_DEVICE void offer(Query& query, const ShapeHit& hit) {
    const InstanceLink instance = link();
    const Verdict verdict =
        query.consider(Candidate{hit, hit.t == state_.tMax, instance.instance, instance.cutoutSlots});
    if (verdict == Verdict::kShorten) state_.tMax = hit.t;
    if (verdict == Verdict::kStop) state_.trail.low = state_.topTrail.low = state_.pendingShapes = 0;
  }

 private:
  static constexpr bool kTwoLevels = LevelCount == Levels::kTwo;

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
