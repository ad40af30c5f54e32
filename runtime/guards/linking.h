// What a loader needs of the guards: memory for objects, and the symbols that the code base does not define.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "runtime/abi.h"
#include "runtime/guards/guards.h"

namespace saber::guards {

enum class Area : std::uint8_t {
  Code,
  Constants,
  Data,
};
// The part of the region that is set aside for an area. Its pages are inaccessible until they are opened.
std::span<std::byte> memoryOf(Area area);
void openPages(std::span<std::byte> pages);
// Gives opened pages the protection of their area.
void sealPages(Area area, std::span<std::byte> pages);

// Lets user code access a global, and has `begin` restore it. Branch counters beside it are left alone.
void addGlobal(const abi::DataSpan& global);

// Makes the state of the globals the one that `begin` restores.
void keepChanges();
// Begins a call and runs a static initialiser. What it does to globals and what it allocates are kept.
Outcome runInitialiser(void (*initialiser)());

// What the guards must supply even if the code base defines it: probes, allocation, errno and ways to exit.
void* reservedSymbol(const std::string& symbol);
// A stand-in, a harmless part of the C or C++ library, or an address that ends the call as Forbidden. Null if
// the libraries have no such symbol.
void* librarySymbol(const std::string& symbol);
// An address that ends the call as Unresolved when it is called, read or written.
void* unresolvedSymbol(const std::string& symbol);

}  // namespace saber::guards
