#include "driver/recording/stored_recordings.h"

#include <algorithm>

#include "core/type_traits.h"
#include "core/wire.h"
#include "driver/recording/named_places.h"
#include "host/files.h"

namespace saber::recording {
namespace {

using evidence::RecordedObject;
using evidence::TestCall;

// Enough to differ in kind and size, and few enough that a search tries each.
constexpr std::size_t kMostObjects = 32;
constexpr std::size_t kMostLocationsTried = 512;
// In encoded bytes. Larger objects make every call slow, so they are used only if there are no others.
constexpr std::size_t kLargeObject = 8 << 10;

TypeRef classBehind(TypeRef type) {
  if (isIndirect(type)) type = type.target();
  return type->kind == TypeKind::Record && !type->name.starts_with("std::") ? type : TypeRef{};
}

bool hasUnknownPointers(const Image& image) {
  return std::ranges::any_of(image.blocks, [](const ImageBlock& block) {
    return std::ranges::any_of(block.links,
                               [](const ImageLink& link) { return link.aim == LinkKind::Unknown; });
  });
}

template <class Item, class Test>
void preferThose(std::vector<Item>& items, Test suits) {
  if (std::ranges::any_of(items, suits)) std::erase_if(items, [&](const Item& item) { return !suits(item); });
}

template <class Item>
void thinEvenly(std::vector<Item>& items, std::size_t most) {
  if (items.size() <= most) return;
  std::vector<Item> kept;
  for (std::size_t i = 0; i < most; ++i) kept.push_back(std::move(items[i * items.size() / most]));
  items = std::move(kept);
}

}  // namespace

StoredRecordings::StoredRecordings(const Program& program, const OperationIndex& classes,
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

void StoredRecordings::findObjects(FunctionId id, const OperationIndex& classes) {
  const Function& function = program_.function(id);
  std::vector<NamedPlace> places = argumentsOf(program_, id);
  places.push_back({NamedValue::kResult, program_.type(id, function.result)});

  for (std::uint32_t position = 0; position < places.size(); ++position) {
    const TypeRef type = classBehind(places[position].type);
    if (type.unit == nullptr) continue;
    const bool isObject = position == 0 && function.takesObject();
    const bool isBehindPointer = isObject || isIndirect(places[position].type);
    // An argument that was passed by value is no longer valid after the call.
    const bool isValidBefore = !(isObject && function.kind == FunctionKind::Constructor);
    const bool isValidAfter = isObject ? function.kind != FunctionKind::Destructor
                                       : isBehindPointer || position + 1 == places.size();

    auto& locations = locations_[{program_.codeBase(id).name, classes.identity(type)}];
    const auto look = [&](const Image& image) {
      const ImageRoot* root = image.root(position);
      const ImageLink* link = root != nullptr && isBehindPointer ? image.linkAt(*root) : nullptr;
      if (root == nullptr || (isBehindPointer && link == nullptr)) return;
      const Location location{program_.key(id), &image, link ? link->target : root->block,
                              link ? link->addend : root->offset, function.isPublic && !function.isInternal};
      const ImageBlock& block = image.blocks[location.block];
      if (location.offset + program_.completed(type)->size <= block.size) locations.push_back(location);
    };
    for (const TestCall& each : calls_.at(id)) {
      if (each.isOfFailingTest) continue;
      if (isValidBefore) look(each.call.before);
      if (isValidAfter) look(each.call.after);
    }
    Hash& hash = objectHashes_[&program_.codeBase(id)];
    hash = mix(mix(hash, hashes_.at(id)), (function.isPublic ? 2 : 0) + (function.isInternal ? 1 : 0));
  }
}

Hash StoredRecordings::hashOf(FunctionId id) {
  Hash hash = host::digest(wire::encode(calls_.at(id)));
  for (const TestCall& each : calls_.at(id)) {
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

// Hashes the code that a function or vtable symbol leads to. A class's constructors reach all that its vtable
// does, and their mangled names contain the same class name as the vtable's.
Hash StoredRecordings::hashCodeBehind(FunctionId from, const Symbol& symbol) const {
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
      hash = mix(hash, program_.dependencyHash(id));
  }
  return hash;
}

std::vector<TestCall> StoredRecordings::callsOf(FunctionId function) {
  const auto found = calls_.find(function);
  return found == calls_.end() ? std::vector<TestCall>() : found->second;
}

std::vector<RecordedObject> StoredRecordings::objectsOf(const std::string& codeBase,
                                                        const std::string& identity) {
  const auto found = locations_.find({codeBase, identity});
  if (found == locations_.end()) return {};
  std::vector<Location> locations = found->second;
  preferThose(locations, [](const Location& location) { return location.isAtPublicCall; });
  thinEvenly(locations, kMostLocationsTried);

  // By size, so the first is the simplest.
  std::map<std::pair<std::size_t, Hash>, RecordedObject> distinct;
  for (const Location& location : locations) {
    RecordedObject object{location.function, extractObject(*location.image, location.block, location.offset)};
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

Hash StoredRecordings::hashFor(FunctionId id) const {
  const auto own = hashes_.find(id);
  const auto objects = objectHashes_.find(&program_.codeBase(id));
  const Hash hash = own == hashes_.end() ? 0 : own->second;
  if (objects == objectHashes_.end()) return hash;
  // Building one object may need objects of other classes, so all recorded objects count.
  const std::vector<NamedPlace> arguments = argumentsOf(program_, id);
  const bool takesObjects = std::ranges::any_of(
      arguments, [](const NamedPlace& place) { return classBehind(place.type).unit != nullptr; });
  return takesObjects ? mix(hash, objects->second) : hash;
}

}  // namespace saber::recording
