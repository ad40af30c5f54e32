// Takes a snapshot (an Image) of a call's arguments and of all the memory that they point to, while `saber
// record` runs the user's tests. saber can later replay the call from it. Pointers are followed according to
// their types, and only into memory that is known to be live.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/image.h"
#include "runtime/recorder/heap.h"
#include "runtime/recorder/image_draft.h"
#include "runtime/recorder/plan.h"
#include "runtime/recorder/statics.h"

namespace saber::recorder {

// The state that all the captures of a process share.
struct CaptureContext {
  CapturePlan plan;
  Statics statics;
  std::unordered_map<Address, FormId> classOfVtable;
};

class Capture {
public:
  // The most that one image may cost, roughly in bytes. A larger one is slow to take and slower to replay.
  static constexpr std::uint64_t kMostCost = 96 << 10;

  Capture(CaptureContext& context, Region liveStack) : context_(context), stack_(liveStack) {}

  void addRoot(std::uint32_t position, const void* address, FormId form);
  // Call this after adding the roots. Returns the index of the global's extent.
  std::uint32_t addGlobal(const Variable& variable);

  // Returns nothing if the image would cost more than kMostCost.
  std::optional<Image> finish();
  std::uint64_t cost() const { return cost_; }

private:
  enum class Storage : std::uint8_t {
    Unknown,
    Heap,
    Variable,  // a local or static whose extent is known
    Open,      // somewhere in the stack or in a file's data, with unknown extent
  };
  struct Location {
    Storage storage = Storage::Unknown;
    Region region;
    const Variable* global = nullptr;
  };
  struct View {
    Address address;
    FormId form;
    std::uint64_t count;
  };

  Location locate(Address address, const TypeForm& pointee);
  bool isAddress(std::uint64_t word) const;

  void walk(Address address, FormId form, std::uint64_t count);
  void take(const CaptureStep& step, Address at);
  void follow(const CaptureStep& step, Address at);
  std::uint32_t addObject(const Location& location, Address address, FormId form);
  std::uint32_t addItems(const Location& location, Address address, FormId form);
  void takeString(Address at, std::uint64_t width);
  void takeVector(Address at, FormId item);
  void takeCode(Address at);
  View dynamicView(const Location& location, Address address, FormId form);

  std::uint32_t addExtent(Region region);
  void addData(Address address, std::uint64_t size);
  void addPointer(Address at, std::uint32_t extent = ImageDraft::kAnyExtent);
  void queue(View view);
  const TypeForm& formOf(FormId form) const { return context_.plan.forms[form]; }

  heap::FreeBlocker freeBlocker_;
  CaptureContext& context_;
  Region stack_;
  ImageDraft draft_;
  std::vector<View> queue_;
  std::set<std::tuple<Address, FormId, std::uint64_t>> queued_;
  std::uint64_t cost_ = 0;
};

}  // namespace saber::recorder
