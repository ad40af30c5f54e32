#include "tests/support/source_tree.h"

namespace saber::testing {

std::filesystem::path sourceTree() {
  return SABER_SOURCE_DIR;
}

}  // namespace saber::testing
