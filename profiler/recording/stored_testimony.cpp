#include "profiler/recording/stored_testimony.h"

#include <algorithm>

#include "core/wire.h"
#include "host/files.h"
#include "profiler/recording/named_places.h"

namespace saber::recording {
namespace {

using profiler::RecordedObject;
using profiler::Testified;

// Enough to differ in kind and size, and few enough that a search tries each.
constexpr std::size_t kMostObjects = 32;
constexpr std::size_t kMostSightingsTried = 512;
// In encoded bytes. Larger objects make every call slow, so they are used only if there are no others.
constexpr std::size_t kLargeObject = 8 << 10;

TypeRef classBehind(TypeRef type) {
  if (isAddress(type)) type = type.target();
  return type->kind == TypeKind::Record && !type->name.starts_with("std::") ? type : TypeRef{};
}

bool hasUnknownPointers(const Image& image) {
  return std::any_of(image.blocks.begin(), image.blocks.end(), [](const ImageBlock& block) {
    return std::any_of(block.links.begin(), block.links.end(),
                       [](const ImageLink& link) { return link.aim == Aim::Unknown; });
  });
}

template <class Item, class Test>
void preferThose(std::vector<Item>& items, Test suits) {
  if (std::any_of(items.begin(), items.end(), suits))
    std::erase_if(items, [&](const Item& item) { return !suits(item); });
}

template <class Item>
void thinEvenly(std::vector<Item>& items, std::size_t most) {
  if (items.size() <= most) return;
  std::vector<Item> kept;
  for (std::size_t i = 0; i < most; ++i) kept.push_back(std::move(items[i * items.size() / most]));
  items = std::move(kept);
}

}  // namespace

StoredTestimony::StoredTestimony(const Program& program, const profiler::OperationIndex& classes,
                                 const store::Recordings& recordings)
    : program_(program) {
  for (const CodeBase& codeBase : program.codeBases()) {
    const std::vector<RecordedTest> tests = recordings.tests(codeBase.name);
    std::map<Hash, const RecordedTest*> byKey;
    for (const RecordedTest& test : tests) byKey[test.key()] = &test;
    for (const FunctionId id : program.functions()) {
      if (tests.empty() || &program.codeBase(id) != &codeBase) continue;
      for (RecordedCall& call : recordings.calls(program.key(id), tests)) {
        const RecordedTest& test = *byKey.at(call.test);
        calls_[id].push_back({std::move(call), test.failed(), test.lessRelevant});
      }
      if (!calls_.contains(id)) continue;
      hashes_[id] = hashOf(id);
      findObjects(id, classes);
    }
  }
}

void StoredTestimony::findObjects(FunctionId id, const profiler::OperationIndex& classes) {
  const Function& function = program_.function(id);
  std::vector<NamedPlace> places = argumentsOf(program_, id);
  places.push_back({NamedValue::kResult, program_.type(id, function.result)});

  for (std::uint32_t position = 0; position < places.size(); ++position) {
    const TypeRef type = classBehind(places[position].type);
    if (type.unit == nullptr) continue;
    const bool isObject = position == 0 && function.takesObject();
    const bool isIndirect = isObject || isAddress(places[position].type);
    // An argument that was passed by value is spent afterwards.
    const bool isSoundBefore = !(isObject && function.kind == FunctionKind::Constructor);
    const bool isSoundAfter =
        isObject ? function.kind != FunctionKind::Destructor : isIndirect || position + 1 == places.size();

    auto& sightings = sightings_[{program_.codeBase(id).name, classes.identity(type)}];
    const auto look = [&](const Image& image) {
      const ImageRoot* root = image.root(position);
      const ImageLink* link = root != nullptr && isIndirect ? image.linkAt(*root) : nullptr;
      if (root == nullptr || (isIndirect && link == nullptr)) return;
      const Sighting sighting{program_.key(id), &image, link ? link->target : root->block,
                              link ? link->addend : root->offset, function.isPublic && !function.isInternal};
      const ImageBlock& block = image.blocks[sighting.block];
      if (sighting.offset + program_.completed(type)->size <= block.size) sightings.push_back(sighting);
    };
    for (const Testified& each : calls_.at(id)) {
      if (each.isOfFailingTest) continue;
      if (isSoundBefore) look(each.call.before);
      if (isSoundAfter) look(each.call.after);
    }
    Hash& hash = objectHashes_[&program_.codeBase(id)];
    hash = mix(mix(hash, hashes_.at(id)), (function.isPublic ? 2 : 0) + (function.isInternal ? 1 : 0));
  }
}

Hash StoredTestimony::hashOf(FunctionId id) {
  Hash hash = host::digest(wire::encode(calls_.at(id)));
  for (const Testified& each : calls_.at(id)) {
    for (const Image* image : {&each.call.before, &each.call.after}) {
      for (const Symbol& symbol : image->symbols) {
        const auto [known, isNew] = symbolHashes_.try_emplace({&program_.codeBase(id), symbol.name});
        if (isNew) known->second = hashCodeBehind(id, symbol);
        hash = mix(hash, known->second);
      }
    }
  }
  return hash;
}

// A class's constructors reach all that its vtable does, and their symbols start as its own goes on.
Hash StoredTestimony::hashCodeBehind(FunctionId from, const Symbol& symbol) const {
  std::string constructors;
  if (std::string_view name = symbol.name; name.starts_with("_ZTV")) {
    name.remove_prefix(4);
    if (name.starts_with('N')) name = name.substr(1, name.size() - 2);
    constructors = "_ZN" + std::string(name) + 'C';
  }
  Hash hash = 0;
  for (const FunctionId id : program_.functions()) {
    const std::string& own = program_.function(id).symbol;
    const bool leadsThere = constructors.empty() ? own == symbol.name : own.starts_with(constructors);
    if (leadsThere && &program_.codeBase(id) == &program_.codeBase(from))
      hash = mix(hash, program_.reachHash(id));
  }
  return hash;
}

std::vector<Testified> StoredTestimony::callsOf(FunctionId function) {
  const auto found = calls_.find(function);
  return found == calls_.end() ? std::vector<Testified>() : found->second;
}

std::vector<RecordedObject> StoredTestimony::objectsOf(const std::string& codeBase,
                                                       const std::string& identity) {
  const auto found = sightings_.find({codeBase, identity});
  if (found == sightings_.end()) return {};
  std::vector<Sighting> sightings = found->second;
  preferThose(sightings, [](const Sighting& sighting) { return sighting.isSettled; });
  thinEvenly(sightings, kMostSightingsTried);

  // By size, so the first is the simplest.
  std::map<std::pair<std::size_t, Hash>, RecordedObject> distinct;
  for (const Sighting& sighting : sightings) {
    RecordedObject object{sighting.function, extractObject(*sighting.image, sighting.block, sighting.offset)};
    const std::string encoded = wire::encode(object.image);
    distinct.try_emplace({encoded.size(), host::digest(encoded)}, std::move(object));
  }
  std::vector<std::pair<std::size_t, RecordedObject>> sized;
  for (auto& [key, object] : distinct) sized.emplace_back(key.first, std::move(object));
  preferThose(sized, [](const auto& entry) { return !hasUnknownPointers(entry.second.image); });
  preferThose(sized, [](const auto& entry) { return entry.first < kLargeObject; });
  thinEvenly(sized, kMostObjects);

  std::vector<RecordedObject> objects;
  for (auto& entry : sized) objects.push_back(std::move(entry.second));
  return objects;
}

Hash StoredTestimony::hashFor(FunctionId id) const {
  const auto own = hashes_.find(id);
  const auto objects = objectHashes_.find(&program_.codeBase(id));
  const Hash hash = own == hashes_.end() ? 0 : own->second;
  if (objects == objectHashes_.end()) return hash;
  // Making one object may take others, so all count.
  const std::vector<NamedPlace> arguments = argumentsOf(program_, id);
  const bool takesObjects = std::any_of(arguments.begin(), arguments.end(), [](const NamedPlace& place) {
    return classBehind(place.type).unit != nullptr;
  });
  return takesObjects ? mix(hash, objects->second) : hash;
}

}  // namespace saber::recording
