#include "reuse/source/declared_names.h"

#include <set>

#include "core/qualified_names.h"
#include "core/text.h"
#include "core/wire.h"
#include "host/files.h"
#include "host/parallel.h"
#include "host/progress.h"

namespace saber::reuse {
namespace {

Hash cacheKeyOf(Sources& sources, UnitId id) {
  const Unit& unit = sources.program.unit(id);
  Hash key =
      hashText(join(sources.flagsOf(id), "\n"), mix(unit.digest, host::digest(sourceOfFile(unit.source))));
  key = hashText(wire::encode(unit.unusedCopies), key);
  for (const std::string& header : sources.headersOf(id))
    key = hashText(header, mix(key, host::digest(sources.outline(header).source)));
  return key;
}

std::vector<HeaderDeclaration> declarationsOf(const Sources& sources, UnitId id, Hash key) {
  if (const auto cached = sources.workspace.cached(store::CacheKind::Description, key))
    return wire::decode<std::vector<HeaderDeclaration>>(*cached);
  const Unit& unit = sources.program.unit(id);
  Syntax syntax = sources.parse(Question::Declarations, unit.source, id);
  // Headers declare far more than one unit has. Only the last parts of names are compared, so that the
  // declaration of a method in a base class is kept too.
  std::set<std::string> wanted;
  for (const Type& type : unit.types) wanted.insert(withoutTemplateArguments(lastPart(type.name)));
  for (const Global& global : unit.globals) wanted.insert(withoutTemplateArguments(lastPart(global.name)));
  for (const Function& function : unit.functions)
    wanted.insert(withoutTemplateArguments(lastPart(function.name)));
  std::erase_if(syntax.declarations, [&](const HeaderDeclaration& each) {
    return !wanted.contains(std::string(lastPart(each.name)));
  });
  if (syntax.error.empty())
    sources.workspace.cache(store::CacheKind::Description, key, wire::encode(syntax.declarations));
  return syntax.declarations;
}

}  // namespace

std::map<UnitId, DeclaredNames> readDeclaredNames(Sources& sources, const std::vector<UnitId>& units,
                                                  unsigned jobs) {
  std::vector<std::pair<UnitId, Hash>> keys;
  for (const UnitId unit : units) {
    if (!sources.headersOf(unit).empty()) keys.emplace_back(unit, cacheKeyOf(sources, unit));
  }
  std::vector<std::vector<HeaderDeclaration>> declarations(keys.size());
  host::Progress progress("Reading headers", keys.size());
  host::forEach(keys.size(), jobs, [&](std::size_t i, unsigned) {
    declarations[i] = declarationsOf(sources, keys[i].first, keys[i].second);
    progress.advance();
  });

  // A name belongs to the first header that defines it, or else to the first that declares it.
  std::map<UnitId, DeclaredNames> names;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const UnitId unit = keys[i].first;
    for (const std::string& header : sources.headersOf(unit)) {
      for (const HeaderDeclaration& each : declarations[i]) {
        if (each.header != header) continue;
        const DeclaredName found{{header, unit}, each.isComplete, each.isDeprecated};
        DeclaredName& known = names[unit].try_emplace(each.name, found).first->second;
        if (found.isComplete && !known.isComplete) known = found;
        if (known.header == found.header) known.isDeprecated &= found.isDeprecated;
      }
    }
  }
  return names;
}

}  // namespace saber::reuse
