#include "host/mapped_file.h"

#include "host/address_sanitizer.h"
#include "host/host_memory.h"
#include "os/os.h"

namespace tessera {

bool MappedFile::isMapped() const {
  // Linux lets a process have about 65,000 mappings, and a scene may have more meshes than that.
  constexpr size_t kLeastMappedBytes = 1U << 18;
  return !kChecksAddresses && size_ >= kLeastMappedBytes;
}

MappedFile::MappedFile(const std::string& path) {
  const os::File file(path);
  size_ = file.size();
  if (isMapped()) {
    data_ = file.map(size_);
    return;
  }
  data_ = allocateHost(size_);
  try {
    file.read(data_, size_);
  } catch (...) {
    releaseHost(data_, size_);
    throw;
  }
}

MappedFile::~MappedFile() {
  if (isMapped()) {
    os::unmap(data_, size_);
  } else {
    releaseHost(data_, size_);
  }
}

void MappedFile::dropPages() const {
  if (isMapped()) os::dropPages(data_, size_);
}

}  // namespace tessera
