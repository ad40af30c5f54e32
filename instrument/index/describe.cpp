#include "instrument/index/describe.h"

#include <fmt/core.h>

#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"
#include "instrument/index/flags/portable.h"
#include "instrument/plugin/kept_module.h"

namespace saber::instrument {

Hash unitDigest(const std::string& source, std::string_view bitcode) {
  return hashText(source, host::digest(bitcode));
}

IndexedFile describe(store::Workspace& workspace, const std::filesystem::path& bitcode,
                     const std::string& source, const Words& flags, std::optional<Hash> digest) {
  const std::string unitFile = bitcode.string() + ".unit";
  const std::string prunedFile = bitcode.string() + ".pruned";
  const host::Finished finished =
      host::run({.arguments = {host::installedPart("saber-ir"), "describe", bitcode, unitFile, prunedFile},
                 .environment = {{kSystemFoldersVariable, systemFolderList(flags)}}});
  if (!finished.succeeded()) {
    std::string error = finished.errors.substr(0, finished.errors.find('\n'));
    if (error.empty()) error = fmt::format("saber-ir ended with status {}", finished.status);
    return {.source = source, .error = std::move(error)};
  }
  auto unit = wire::decode<Unit>(host::readFile(unitFile));
  unit.source = source;
  const std::string pruned = host::readFile(prunedFile);
  unit.digest = digest ? *digest : unitDigest(source, pruned);
  workspace.putBitcode(unit.digest, pruned);
  return {.source = source, .unit = std::move(unit)};
}

}  // namespace saber::instrument
