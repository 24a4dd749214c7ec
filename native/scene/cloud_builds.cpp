#include "scene/cloud_builds.h"

namespace tessera {
namespace {

/// For the spare pages that plans count on, and the tables of what is mapped.
constexpr size_t kPagesLeftFree = 8;
/// Each before this halves the room, and this one leaves none.
constexpr uint32_t kMostSetbacks = 3;

}  // namespace

void CloudBuilds::start(std::vector<Order> orders, size_t availableBytes) {
  job_ = nullptr;
  orders_ = std::move(orders);
  availableBytes_ = availableBytes;
  next_ = setbacks_ = 0;
}

void CloudBuilds::step(double launchMs, size_t usableBytes) {
  Order& order = orders_[next_];
  try {
    if (!job_) return begin(order, usableBytes);
    if (job_->step(launchMs)) return;
  } catch (const OutOfDeviceMemory&) {
    job_ = nullptr;
    if (setbacks_++ >= kMostSetbacks) throw;
    return;
  }
  order.cloud = std::make_shared<DeviceCloud>(device_, *order.file, job_->finish(launchMs));
  order.file->dropPages();
  job_ = nullptr;
  ++next_;
}

void CloudBuilds::begin(const Order& order, size_t usableBytes) {
  const size_t neededBytes = CloudBuild::bytesFor(order.file->source());
  const size_t takenBytes = device_.ledger().usedBytes() + kPagesLeftFree * device_.info().pageBytes +
                            static_cast<size_t>(static_cast<double>(neededBytes) * device_.info().mappingShare);
  const size_t freeBytes = usableBytes - std::min(usableBytes, takenBytes);
  const size_t roomBytes = setbacks_ < kMostSetbacks ? freeBytes >> setbacks_ : 0;
  requireMainMemory(neededBytes - std::min(neededBytes, device_.info().cuda ? roomBytes : 0), availableBytes_,
                    "for a point cloud");
  job_ = std::make_unique<CloudBuild>(device_, pool_, order.file->source(), CloudRecipe{order.neighbours}, roomBytes);
}

double CloudBuilds::pointsDone() const {
  double done = job_ ? job_->progress() * orders_[next_].file->source().count : 0;
  for (size_t order = 0; order < next_; ++order) done += orders_[order].file->source().count;
  return done;
}

void CloudBuilds::listBlocks(Blocks& list) const {
  for (size_t order = 0; order < next_; ++order) orders_[order].cloud->listBlocks(list);
}

void CloudBuilds::giveWay() {
  if (!job_ || setbacks_ >= kMostSetbacks) return;
  job_ = nullptr;
  ++setbacks_;
}

}  // namespace tessera
