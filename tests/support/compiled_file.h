// Compiles a source file as saber does for its workers, for tests that load code without a workspace.
#pragma once

#include <filesystem>
#include <string>

#include "core/unit.h"

namespace saber::testing {

struct CompiledFile {
  Unit unit;
  std::string quickObject;
  std::string optimisedObject;
  SABER_SERIALIZE(unit, quickObject, optimisedObject)
};

// `source` is relative to the root of the checkout. The result is cached (see cache.h). The test's target
// must depend on saber-ir.
CompiledFile compileForWorker(const std::filesystem::path& source);

}  // namespace saber::testing
