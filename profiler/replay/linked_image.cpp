#include "profiler/replay/linked_image.h"

#include <algorithm>
#include <optional>

#include "core/reason.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::replay {
namespace {

// The value for a pointer whose target was not recorded. It is not null, and is never mapped.
std::byte* const kNowhere = reinterpret_cast<std::byte*>(0x1000);

std::optional<UnitId> unitNamed(const Program& program, UnitId home, const Symbol& symbol) {
  std::optional<UnitId> found;
  for (std::uint32_t i = 0; i < program.unitCount() && !symbol.file.empty(); ++i) {
    const UnitId unit{i};
    if (&program.codeBase(unit) != &program.codeBase(home) ||
        !program.unit(unit).source.ends_with('/' + symbol.file))
      continue;
    // If several files have that name, such as a/util.c and b/util.c, choose one that knows the symbol.
    if (!found || (unit == home && program.resolve(unit, symbol.name).index() != 0) ||
        program.resolve(*found, symbol.name).index() == 0) {
      found = unit;
    }
  }
  return found;
}

// Whether the home unit has its own copy of the other unit's definition, for example because both include the
// same file.
bool homeHasCopy(const Program& program, UnitId home, UnitId other, const std::string& name) {
  const Program::Target ours = program.resolve(home, name);
  const Program::Target theirs = program.resolve(other, name);
  if (ours.index() != theirs.index()) return false;
  if (const auto* function = std::get_if<Definition>(&ours)) {
    return program.functionAt(*function) == program.functionAt(std::get<Definition>(theirs));
  }
  const auto* global = std::get_if<GlobalId>(&ours);
  return global != nullptr &&
         program.global(*global).initialHash == program.global(std::get<GlobalId>(theirs)).initialHash;
}

UnitId unitFor(const Program& program, UnitId home, const Symbol& symbol) {
  const std::optional<UnitId> named = unitNamed(program, home, symbol);
  return !named || homeHasCopy(program, home, *named, symbol.name) ? home : *named;
}

}  // namespace

std::byte* SymbolFinder::remembered(const Symbol& symbol, FunctionRef<void*(UnitId)> find) {
  const auto [entry, isNew] = known_.try_emplace({symbol.name, symbol.file});
  Known& known = entry->second;
  const auto lookUp = [&] {
    known.address = static_cast<std::byte*>(find(unitFor(program_, program_.home(function_).unit, symbol)));
  };
  try {
    if (isNew) known.units = loader_.unitsLoadedBy(lookUp);
  } catch (const Unsupported&) {
    // The symbol's file cannot be loaded. This affects only calls that follow the pointer.
  }
  loader_.loadAgain(known.units);
  return known.address;
}

std::byte* SymbolFinder::code(const Symbol& symbol) {
  return remembered(symbol, [&](UnitId unit) { return loader_.lookUp(unit, symbol.name); });
}

std::byte* SymbolFinder::global(const ImageBlock& block) {
  // Two recordings may disagree on its size.
  const auto [entry, isNew] =
      known_.try_emplace({block.global.name + ' ' + std::to_string(block.size), block.global.file});
  loader_.loadAgain(entry->second.units);
  if (!isNew) return entry->second.address;
  const Program::Target target =
      program_.resolve(unitFor(program_, program_.home(function_).unit, block.global), block.global.name);
  const auto* id = std::get_if<GlobalId>(&target);
  if (id == nullptr || program_.global(*id).isConstant ||
      program_.unit(id->unit).type(program_.global(*id).type).size != block.size) {
    return nullptr;
  }
  // A global that the function cannot refer to by name, such as one of a test, is restored as ordinary
  // memory.
  const std::vector<GlobalId> reached = program_.reach(function_).globals;
  if (std::find(reached.begin(), reached.end(), *id) == reached.end()) return nullptr;
  entry->second = {remembered(block.global, [&](UnitId /*unit*/) { return loader_.address(*id); }),
                   {id->unit}};
  return entry->second.address;
}

LinkedImage::LinkedImage(const Image& image, SymbolFinder& finder) : image_(&image) {
  for (const Symbol& symbol : image.symbols) symbols_.push_back(finder.code(symbol));
  for (const ImageBlock& block : image.blocks)
    globals_.push_back(block.isGlobal() ? finder.global(block) : nullptr);
}

bool LinkedImage::restore(Globals globals, std::vector<std::byte*>& blocks) const {
  blocks = globals_;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i] == nullptr) blocks[i] = guards::allocate(image_->blocks[i].size);
    if (blocks[i] == nullptr) return false;
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (globals_[i] != nullptr && globals == Globals::AsTheyAre) continue;
    writeBlock(image_->blocks[i], blocks[i], [&](const ImageLink& link) -> void* {
      std::byte* target = link.aim == LinkKind::Block    ? blocks[link.target]
                          : link.aim == LinkKind::Symbol ? symbols_[link.target]
                                                         : nullptr;
      return target == nullptr ? kNowhere : target + link.addend;
    });
  }
  return true;
}

}  // namespace saber::profiler::replay
