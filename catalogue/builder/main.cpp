// Usage: saber-study-catalogue WRAPPERS OUTPUT
// Studies the wrappers that saber ships, and writes the catalogue. It fails if one of them cannot be used.
#include <iostream>

#include "catalogue/catalogue.h"
#include "host/files.h"
#include "host/parallel.h"

int main(int argc, char** argv) try {
  using namespace saber;
  if (argc != 3) throw std::invalid_argument("usage: saber-study-catalogue WRAPPERS OUTPUT");
  const host::ScratchFolder scratch;
  const catalogue::StudiedLibrary studied = catalogue::studyLibrary(
      {.name = "saber-catalogue", .path = argv[1], .flags = {"-D_GNU_SOURCE", "-std=gnu++23"}},
      scratch.path(), {.jobs = host::coreCount()});
  for (const std::string& problem : studied.problems) std::cerr << "error: " << problem << '\n';
  if (!studied.problems.empty()) return 1;
  host::writeFile(argv[2], wire::encode(studied.catalogue));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
