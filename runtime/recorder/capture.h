// Takes an image of a call's arguments and all that they lead to. Pointers are followed by their types, and
// only into memory that is known to be alive.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/image.h"
#include "runtime/recorder/findings.h"
#include "runtime/recorder/heap.h"
#include "runtime/recorder/plan.h"
#include "runtime/recorder/statics.h"

namespace saber::recorder {

// What all the captures of a process share.
struct Surroundings {
  Plan plan;
  Statics statics;
  std::unordered_map<Address, FormId> classOfVtable;
};

class Capture {
public:
  // The most that one image may cost, roughly in bytes. A larger one is slow to take and slower to replay.
  static constexpr std::uint64_t kMostCost = 96 << 10;

  Capture(Surroundings& surroundings, Region liveStack) : around_(surroundings), stack_(liveStack) {}

  void addRoot(std::uint32_t position, const void* address, FormId form);
  // After the roots. Returns its extent.
  std::uint32_t addGlobal(const Variable& variable);

  // Nothing if it would cost too much.
  std::optional<Image> finish();
  std::uint64_t cost() const { return cost_; }

private:
  enum class Storage : std::uint8_t {
    Unknown,
    Heap,
    Variable,  // a local or static whose extent is known
    Open,      // somewhere in the stack or in a file's data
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

  Location locate(Address address, const Form& pointee);
  bool isAddress(std::uint64_t word) const;

  void walk(Address address, FormId form, std::uint64_t count);
  void take(const Step& step, Address at);
  void follow(const Step& step, Address at);
  std::uint32_t addObject(const Location& location, Address address, FormId form);
  std::uint32_t addItems(const Location& location, Address address, FormId form);
  void takeString(Address at, std::uint64_t width);
  void takeVector(Address at, FormId item);
  void takeCode(Address at);
  View dynamicView(const Location& location, Address address, FormId form);

  std::uint32_t addExtent(Region region);
  void addData(Address address, std::uint64_t size);
  void addPointer(Address at, std::uint32_t extent = Findings::kAnyExtent);
  void queue(View view);
  const Form& formOf(FormId form) const { return around_.plan.forms[form]; }

  heap::Freeze freeze_;
  Surroundings& around_;
  Region stack_;
  Findings findings_;
  std::vector<View> queue_;
  std::set<std::tuple<Address, FormId, std::uint64_t>> queued_;
  std::uint64_t cost_ = 0;
};

}  // namespace saber::recorder
