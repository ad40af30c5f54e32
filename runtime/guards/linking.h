// The interface between the sandbox runtime (the "guards") and the JIT linker that loads the user's compiled
// code into the worker. It provides the memory for loaded objects, registers their globals so that they are
// restored before each call, and resolves the symbols that the user's code does not define.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "runtime/abi.h"
#include "runtime/guards/guards.h"

namespace saber::guards {

// Identifies one of the object files.
enum class FileNumber : std::uint32_t {};

enum class Area : std::uint8_t {
  Code,
  Constants,
  Data,
};
// Returns the address range that is set aside for an area. Its pages are inaccessible until they are opened.
std::span<std::byte> memoryOf(Area area);
void openPages(FileNumber owner, std::span<std::byte> pages);
// Gives opened pages the protection of their area.
void sealPages(Area area, std::span<std::byte> pages);

// Lets user code access a global, and has `begin` restore it. Branch counters beside it are left alone.
void addGlobal(const abi::DataSpan& global);
// Says that the global at this address is to be assumed in runs that have a MemorySource.
void allowAssuming(const void* global);
// Says that a file refers to this address. It matters if that is of a forbidden or an undefined symbol.
void addImport(FileNumber file, const void* address);

// User code finds the globals and imports only of the files that are in use. So a stray pointer fares the
// same whichever other files have been loaded.
void useFile(FileNumber file);
bool isInUse(FileNumber file);
// It must not be called between `begin` and the end of that call.
void stopUsingFiles();

// Makes the current state of the globals the one that `begin` restores.
void keepChanges();
// Begins a call and runs a static initialiser. What it does to globals and what it allocates are kept.
Outcome runInitialiser(void (*initialiser)());

// Returns a symbol that the guards must supply even if the user's code defines it: the entry points of abi.h,
// allocation, errno and the ways to exit. Returns null for any other.
void* reservedSymbol(const std::string& symbol);
// Returns a model of a library function, a harmless real symbol of the C or C++ library, or an address that
// ends the call as Forbidden. Returns null if the libraries have no such symbol.
void* librarySymbol(const std::string& symbol);
// Returns an address that ends the call as Unresolved when it is called, read or written.
void* unresolvedSymbol(const std::string& symbol);

}  // namespace saber::guards
