#include "runtime/guards/globals.h"

#include <algorithm>
#include <vector>

#include "runtime/guards/assumed_access.h"
#include "runtime/guards/bounded_list.h"
#include "runtime/guards/pages.h"

namespace saber::guards {
namespace {

constexpr Range kZones{kConstants.begin, kData.end};
constexpr std::size_t kMostOpenParts = std::size_t{1} << 20U;
using OpenParts = BoundedList<Range, kMostOpenParts>;

struct File {
  bool isInUse = false;
  std::vector<Global> globals;  // by address
};

std::vector<File> files;
// One more than the number of the file to which each page belongs, or 0.
std::uint32_t fileOfPage[kZones.size() / kPageSize];
// What is open stays so from one call to the next, so that only the first access pays.
OpenParts openAssumable;
OpenParts openOthers;
const Global* lastFound = nullptr;  // one access asks about it several times

File& fileAt(FileNumber number) {
  const auto index = static_cast<std::size_t>(number);
  if (index >= files.size()) files.resize(index + 1);
  return files[index];
}

std::uint32_t& fileOfPageAt(Address address) {
  return fileOfPage[(address - kZones.begin) / kPageSize];
}

auto firstEndingAfter(File& file, Address address) {
  return std::ranges::upper_bound(file.globals, address, {},
                                  [](const Global& global) { return global.bytes.end; });
}

File* fileAround(Address address) {
  return kZones.holds(address) && fileOfPageAt(address) != 0 ? &files[fileOfPageAt(address) - 1] : nullptr;
}

Global* globalOf(File& file, Address address) {
  const auto global = firstEndingAfter(file, address);
  return global != file.globals.end() && global->bytes.holds(address) ? &*global : nullptr;
}

void close(OpenParts& parts) {
  for (const Range& part : parts) permit(part.begin, part.size(), Access::None);
  parts.clear();
}

}  // namespace

void setOwner(Range pages, FileNumber owner) {
  fileAt(owner);
  for (Address page = pages.begin; page < pages.end && kZones.holds(page); page += kPageSize)
    fileOfPageAt(page) = static_cast<std::uint32_t>(owner) + 1;
}

void addGlobal(const abi::DataSpan& global) {
  const Range bytes{addressOf(global.address), addressOf(global.address) + global.size};
  File* file = fileAround(bytes.begin);
  // Several files add a variable that they share.
  if (file == nullptr || global.size == 0 || globalOf(*file, bytes.begin) != nullptr) return;
  lastFound = nullptr;
  file->globals.insert(firstEndingAfter(*file, bytes.begin),
                       {bytes, global.isConstant != 0 ? Access::Read : Access::ReadWrite});
  // Restore the gaps around the global too, because the C++ library is not instrumented and may write there.
  constexpr std::size_t kGap = 64;
  restoreOnEveryCall({bytes.begin - kGap, bytes.end + kGap});
}

void allowAssuming(const void* global) {
  File* file = kData.holds(addressOf(global)) ? fileAround(addressOf(global)) : nullptr;
  if (Global* found = file != nullptr ? globalOf(*file, addressOf(global)) : nullptr)
    found->isAssumable = true;
}

void useFile(FileNumber file) {
  fileAt(file).isInUse = true;
}

bool isInUse(FileNumber file) {
  return static_cast<std::size_t>(file) < files.size() && files[static_cast<std::size_t>(file)].isInUse;
}

void stopUsingFiles() {
  close(openAssumable);
  close(openOthers);
  for (File& file : files) file.isInUse = false;
}

const Global* globalAround(Address address) {
  File* file = fileAround(address);
  if (file == nullptr || !file->isInUse) return nullptr;
  if (lastFound == nullptr || !lastFound->bytes.holds(address)) lastFound = globalOf(*file, address);
  return lastFound;
}

bool openGlobal(Address address, std::size_t size) {
  const Global* global = globalAround(address);
  if (global == nullptr || *shadowOf(address) != 0 || (global->isAssumable && isAssuming())) return false;
  OpenParts& parts = global->isAssumable ? openAssumable : openOthers;
  if (parts.full()) close(parts);
  Range part = global->bytes;
  // Such a global may be closed again after every call, so a large one is opened only where it is used.
  if (global->isAssumable) {
    const Address end = address + std::min(size, part.end - address);
    part = {std::max(part.begin, alignDown(address, kPageSize)), std::min(part.end, alignUp(end, kPageSize))};
  }
  permit(part.begin, part.size(), global->access);
  parts.add(part);
  return true;
}

void closeAssumableGlobals() {
  close(openAssumable);
}

}  // namespace saber::guards
