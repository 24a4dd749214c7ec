#pragma once
#include <cstdint>
#include <cstdio>

namespace tessera::volume {

/// Holds the whole exchange that main.cpp describes, for the `size` bytes of a file from `start` on.
/// False if it has sent a refusal.
bool convert(const char* path, uint64_t start, uint64_t size, std::FILE* output);

}  // namespace tessera::volume
