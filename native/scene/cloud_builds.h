#pragma once

#include "scene/cloud.h"

namespace tessera {

/// Builds point clouds on the device, one at a time and in short steps. What the scene leaves no room for lies on the
/// host meanwhile, since the host's own arithmetic would give another image.
class CloudBuilds {
 public:
  struct Order {
    std::shared_ptr<const CloudFile> file;
    uint32_t neighbours;
    /// Once it is built.
    std::shared_ptr<DeviceCloud> cloud{};
  };

  CloudBuilds(Device& device, ThreadPool& pool) : device_(device), pool_(pool) {}

  /// Drops all earlier work and clouds. A cloud that needs more main memory than `availableBytes` is refused.
  void start(std::vector<Order> orders, size_t availableBytes);
  bool done() const { return next_ == orders_.size(); }
  /// `usableBytes` limits the ledger. Throws OutOfMemory.
  void step(double launchMs, size_t usableBytes);
  const std::vector<Order>& orders() const { return orders_; }
  double pointsDone() const;

  /// These three are as in DeviceBuilds, but work that gives way starts again in less room.
  void listBlocks(Blocks& list) const;
  size_t scratchBytes() const { return job_ ? job_->bytes() : 0; }
  void giveWay();

 private:
  void begin(const Order& order, size_t usableBytes);

  Device& device_;
  ThreadPool& pool_;
  std::vector<Order> orders_;
  size_t next_ = 0, availableBytes_ = 0;
  /// How often the work has found too little room.
  uint32_t setbacks_ = 0;
  std::unique_ptr<CloudBuild> job_;
};

}  // namespace tessera
