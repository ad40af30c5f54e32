#include "catalogue/catalogue.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "host/files.h"
#include "host/installation.h"

namespace saber::catalogue {

const SourceFile* Catalogue::source(std::string_view path) const {
  const auto found = std::ranges::find(sources, path, &SourceFile::path);
  return found == sources.end() ? nullptr : &*found;
}

void Catalogue::addCodeTo(store::Workspace& workspace, std::uint32_t unit) const {
  const Unit& compiled = codeBase.units[unit];
  const auto& [bitcode, object] = code[unit];
  if (!workspace.hasBitcode(compiled.digest)) workspace.putBitcode(compiled.digest, bitcode);
  const Hash key = driver::objectKey(workspace, compiled, ir::Tier::Quick);
  if (!object.empty() && !workspace.cached(store::CacheKind::Object, key))
    workspace.cache(store::CacheKind::Object, key, object);
}

Catalogue shippedCatalogue() {
  const std::filesystem::path file = host::installedPart("catalogue");
  try {
    return wire::decode<Catalogue>(host::readFile(file));
  } catch (const wire::Malformed&) {
    throw InputError(fmt::format("{} is damaged; build or install saber again", file.string()));
  }
}

}  // namespace saber::catalogue
