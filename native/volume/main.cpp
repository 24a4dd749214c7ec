// OpenVDB and NanoVDB as a program: tessera-volume FILE START SIZE
// It sends the list of the file's grids, and reads the numbers of two: density and heat, with -1 for none. It then
// writes a volume file without its header to standard output, and sends what it wrote. messages.h says how it sends.
// It has a process of its own since the library trusts a file: a damaged one can crash it.
#include <cstdio>
#include <cstdlib>

#include "os/os.h"
#include "volume/conversion.h"

int main(int count, char** words) {
  if (count != 4) {
    std::fputs("Usage: tessera-volume FILE START SIZE\n", stderr);
    return 2;
  }
  tessera::os::serveParent();
  tessera::os::crashQuietly();
  // The library prints its warnings to standard output.
  std::FILE* output = tessera::os::reserveStandardOutput();
  if (output == nullptr) return 2;
  static char buffer[1U << 20U];
  std::setvbuf(output, buffer, _IOFBF, sizeof(buffer));
  const auto number = [&](int word) { return std::strtoull(words[word], nullptr, 10); };
  const bool isDone = tessera::volume::convert(words[1], number(2), number(3), output);
  std::fclose(output);
  return isDone ? 0 : 1;
}
