#include "runtime/recorder/capture.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/recorder/stack.h"

namespace saber::recorder {
namespace {

constexpr std::uint64_t kWord = sizeof(Address);
// A buffer up to this size is captured whole. Of a larger one, only a window that starts at the pointer is
// captured.
constexpr std::uint64_t kWholeBuffer = 32 << 10;
constexpr std::uint64_t kWindow = 4 << 10;
// What a pointer and a run of data cost, besides their bytes.
constexpr std::uint64_t kPointerCost = 32;
constexpr std::uint64_t kRunCost = 8;

// Null, and tags such as (void*)1 and (void*)-1, are data.
bool mayBeAddress(std::uint64_t word) {
  return word >= (1U << 16U) && word >> 47U == 0;
}

std::string textOf(const CapturePlan& plan, Range range) {
  return {plan.text.data() + range.first, range.count};
}

FormId classOf(const CapturePlan& plan, const PlacedSymbol* vtable) {
  constexpr std::string_view kPrefix = "_ZTV";
  if (vtable == nullptr || !vtable->symbol.name.starts_with(kPrefix)) return kNoForm;
  char* name = abi::__cxa_demangle(vtable->symbol.name.c_str() + kPrefix.size(), nullptr, nullptr, nullptr);
  if (name == nullptr) return kNoForm;
  const Hash hash = hashClassName(name);
  std::free(name);
  const auto found = std::partition_point(plan.classes.begin(), plan.classes.end(),
                                          [&](const ClassPlan& each) { return each.name < hash; });
  return found != plan.classes.end() && found->name == hash ? found->form : kNoForm;
}

}  // namespace

void Capture::addRoot(std::uint32_t position, const void* address, FormId form) {
  if (address == nullptr || form == kNoForm) return;
  const Address low = addressOf(address);
  draft_.roots.push_back({position, low, addExtent({low, low + formOf(form).size})});
  queue({low, form, 1});
}

std::optional<Image> Capture::finish() {
  for (std::size_t next = 0; next < queue_.size() && cost_ <= kMostCost; ++next) {
    const View view = queue_[next];
    walk(view.address, view.form, view.count);
  }
  if (cost_ > kMostCost) {
    cost_ = kMostCost;
    return {};
  }
  return makeImage(std::move(draft_), [this](std::uint64_t word) { return isAddress(word); });
}

Capture::Location Capture::locate(Address address, const TypeForm& pointee) {
  if (stack_.holds(address)) {
    const auto [local, isStale] = stack::localAround(address, stack_);
    if (isStale) return {};
    return local ? Location{Storage::Variable, local} : Location{Storage::Open, stack_};
  }
  if (const Region block = heap::blockAround(address)) return {Storage::Heap, block};
  if (const Variable* variable = context_.statics.variableAround(address)) {
    return {Storage::Variable, variable->region, variable->plan != nullptr ? variable : nullptr};
  }
  const Region segment = context_.statics.segmentAround(address);
  if (!segment) return {};
  // String literals are many, and have no symbols.
  if (pointee.kind != FormKind::Character) {
    const PlacedSymbol* symbol = context_.statics.symbolAround(address);
    if (symbol != nullptr && symbol->region.holds(address)) return {Storage::Variable, symbol->region};
  }
  return {Storage::Open, segment};
}

bool Capture::isAddress(std::uint64_t word) const {
  // Dead frames lie below the live stack.
  constexpr Address kDeadFrames = 8 << 20;
  return Region{stack_.low - kDeadFrames, stack_.high}.holds(word) || heap::blockAround(word) ||
         context_.statics.segmentAround(word);
}

void Capture::walk(Address address, FormId id, std::uint64_t count) {
  const TypeForm& form = formOf(id);
  if (form.kind == FormKind::Numbers || form.kind == FormKind::Character) {
    addData(address, form.size * count);
    return;
  }
  for (; count > 0 && cost_ <= kMostCost; --count, address += form.size) {
    ++cost_;
    for (const CaptureStep& step : part(context_.plan.steps, form.steps)) take(step, address + step.offset);
  }
}

void Capture::take(const CaptureStep& step, Address at) {
  switch (step.kind) {
    case CaptureStepKind::Bytes:
      return addData(at, step.count);
    case CaptureStepKind::Bits:
      cost_ += kPointerCost;
      return draft_.bits.push_back({at, static_cast<std::uint8_t>(step.count)});
    case CaptureStepKind::Array:
      return walk(at, step.form, step.count);
    case CaptureStepKind::Optional:
      return walk(at, step.form, *bytesAt(at + step.count) != 0 ? 1 : 0);
    case CaptureStepKind::String:
      return takeString(at, step.count);
    case CaptureStepKind::Vector:
      return takeVector(at, step.form);
    case CaptureStepKind::Code:
      return takeCode(at);
    case CaptureStepKind::Link:
      return addPointer(at);
    case CaptureStepKind::Pointer:
    case CaptureStepKind::Reference:
    case CaptureStepKind::Blank:
    case CaptureStepKind::Node:
      return follow(step, at);
  }
}

void Capture::follow(const CaptureStep& step, Address at) {
  const Address address = wordAt(at);
  if (!mayBeAddress(address)) return addPointer(at);
  const TypeForm& form = formOf(step.form);
  const Location location = locate(address, form);
  const bool startsBlock = location.storage == Storage::Heap && location.region.low == address;
  if (location.storage == Storage::Unknown || (step.kind == CaptureStepKind::Node && !startsBlock))
    return addPointer(at);

  const bool fitsInRegion = form.size <= location.region.high - address;
  if (step.kind == CaptureStepKind::Blank) {
    return addPointer(at, fitsInRegion ? addExtent({address, address + form.size}) : ImageDraft::kAnyExtent);
  }
  if (location.global != nullptr) return addPointer(at, addGlobal(*location.global));

  const bool isPlain = form.kind == FormKind::Numbers || form.kind == FormKind::Character;
  // A pointer to a record in the middle of a heap block is more often into a pool than into an array.
  const bool isInArray = form.kind == FormKind::Mixed && location.storage != Storage::Open &&
                         (startsBlock || location.storage == Storage::Variable) &&
                         location.region.size() % form.size == 0 &&
                         (address - location.region.low) % form.size == 0;
  if (step.kind == CaptureStepKind::Pointer && (isPlain || isInArray)) {
    return addPointer(at, addItems(location, address, step.form));
  }
  addPointer(at, fitsInRegion ? addObject(location, address, step.form) : ImageDraft::kAnyExtent);
}

std::uint32_t Capture::addObject(const Location& location, Address address, FormId form) {
  const View view = dynamicView(location, address, form);
  Region extent{view.address, view.address + formOf(view.form).size};
  extent.high = std::max(extent.high, address + formOf(form).size);
  queue(view);
  // The rest of its block may be a flexible array member, a virtual base or a cached hash.
  if (location.storage == Storage::Heap && location.region.low == extent.low &&
      location.region.size() <= kWholeBuffer) {
    queue({extent.high, kBytesForm, location.region.high - extent.high});
    extent = location.region;
  }
  return addExtent(extent);
}

std::uint32_t Capture::addItems(const Location& location, Address address, FormId id) {
  const TypeForm& form = formOf(id);
  Region extent = location.region;
  if (location.storage == Storage::Open) {
    const std::uint64_t left = extent.high - address;
    const std::uint64_t length =
        form.kind == FormKind::Character ? strnlen(bytesAt(address), left) + 1 : form.size;
    extent = {address, address + std::min(length, left)};
  } else if (extent.size() > kWholeBuffer) {
    extent = {address, std::min(extent.high, address + std::max<std::uint64_t>(kWindow, form.size))};
  }
  queue(form.kind == FormKind::Mixed ? View{extent.low, id, extent.size() / form.size}
                                     : View{extent.low, kBytesForm, extent.size()});
  return addExtent(extent);
}

Capture::View Capture::dynamicView(const Location& location, Address address, FormId form) {
  const View declared{address, form, 1};
  if (formOf(form).kind != FormKind::Polymorphic) return declared;
  const Address vtable = wordAt(address);
  if (!context_.statics.segmentAround(vtable - 2 * kWord).holds(vtable)) return declared;
  const auto [known, isNew] = context_.classOfVtable.try_emplace(vtable);
  if (isNew) known->second = classOf(context_.plan, context_.statics.symbolAround(vtable));
  if (known->second == kNoForm) return declared;

  // Two words before the functions, a vtable holds the offset to the start of the whole object.
  const Address start = address + wordAt(vtable - 2 * kWord);
  const bool fits = start <= address && location.region.holds(start) &&
                    formOf(known->second).size <= location.region.high - start;
  return fits ? View{start, known->second, 1} : declared;
}

// libstdc++: the pointer, the length, and then either the characters or the capacity.
void Capture::takeString(Address at, std::uint64_t width) {
  const Address characters = wordAt(at);
  const std::uint64_t length = wordAt(at + kWord);
  const Address inside = at + 2 * kWord;
  const Region store =
      characters == inside ? Region{inside, inside + 2 * kWord} : heap::blockAround(characters);
  if (!store || store.low != characters || length >= store.size() / width) return;

  addData(at + kWord, characters == inside ? kWord : 2 * kWord);
  addPointer(at, addExtent(store));
  addData(characters, (length + 1) * width);
}

// libstdc++: the start, the end, and the end of the capacity.
void Capture::takeVector(Address at, FormId item) {
  const Region used{wordAt(at), wordAt(at + kWord)};
  const Region store = heap::blockAround(used.low);
  const bool isValid = store && used.low <= used.high && store.holdsOrEndsAt(used.high) &&
                       store.holdsOrEndsAt(wordAt(at + 2 * kWord));
  const std::uint32_t extent = isValid ? addExtent(store) : ImageDraft::kAnyExtent;
  for (const Address each : {at, at + kWord, at + 2 * kWord}) addPointer(each, extent);
  if (isValid) queue({used.low, item, used.size() / formOf(item).size});
}

void Capture::takeCode(Address at) {
  const PlacedSymbol* found = context_.statics.symbolAround(wordAt(at));
  if (found == nullptr) return addPointer(at);
  auto& symbols = draft_.symbols;
  const auto index =
      static_cast<std::uint32_t>(std::find(symbols.begin(), symbols.end(), found->symbol) - symbols.begin());
  if (index == symbols.size()) symbols.push_back(found->symbol);
  cost_ += kPointerCost;
  draft_.pointers.push_back({at, wordAt(at) - found->region.low, LinkKind::Symbol, index});
}

std::uint32_t Capture::addGlobal(const Variable& variable) {
  const GlobalPlan& plan = *variable.plan;
  const std::uint32_t extent = addExtent(variable.region);
  draft_.extents[extent].global = {textOf(context_.plan, plan.name), textOf(context_.plan, plan.file)};
  // Of a large table only the name is recorded. On replay it has its initial contents.
  const std::uint64_t size = formOf(plan.form).size;
  if (size <= variable.region.size() && size <= kWholeBuffer) queue({variable.region.low, plan.form, 1});
  return extent;
}

std::uint32_t Capture::addExtent(Region region) {
  // Unused capacity is not stored, but a replay must allocate it.
  constexpr std::uint64_t kCapacityPerCost = 64;
  cost_ += region.size() / kCapacityPerCost;
  draft_.extents.push_back({region, {}});
  return draft_.extents.size() - 1;
}

void Capture::addData(Address address, std::uint64_t size) {
  if (size == 0) return;
  cost_ += kRunCost + size;
  draft_.data.push_back({address, address + size});
}

void Capture::addPointer(Address at, std::uint32_t extent) {
  const Address value = wordAt(at);
  // A value that points to nothing known is taken for a number in a union, unless it is as high as Linux puts
  // heaps and stacks.
  constexpr Address kLowestMapping = Address{1} << 46U;
  const bool isPointer = extent != ImageDraft::kAnyExtent || value >= kLowestMapping || isAddress(value);
  if (!mayBeAddress(value) || !isPointer) return addData(at, kWord);
  cost_ += kPointerCost;
  draft_.pointers.push_back({at, value, LinkKind::Block, extent});
}

void Capture::queue(View view) {
  if (queued_.emplace(view.address, view.form, view.count).second) queue_.push_back(view);
}

}  // namespace saber::recorder
