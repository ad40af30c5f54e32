// Stand-ins replace library functions for user code: they check memory, tell the observer, burn fuel, and
// keep no state beyond the call. Each file adds one family.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <new>
#include <string_view>

#include "runtime/guards/region.h"

namespace saber::guards {

// Whether a definition in another file of the code base is used instead.
enum class Precedence : std::uint8_t { BeforeCodeBase, AfterCodeBase };

void addStandIn(std::string_view symbol, void* address, Precedence precedence);

// The names by which one function or variable goes.
using Symbols = std::initializer_list<std::string_view>;

template <class T>
void provide(Symbols symbols, T* standIn, Precedence precedence = Precedence::AfterCodeBase) {
  for (const std::string_view symbol : symbols) {
    addStandIn(symbol, pointerTo<void>(reinterpret_cast<Address>(standIn)), precedence);
  }
}

template <class T>
void reserve(Symbols symbols, T* standIn) {
  provide(symbols, standIn, Precedence::BeforeCodeBase);
}

// Memory in the region that is restored for every call, with `margin` inaccessible bytes on each side.
void* allocateLibraryData(std::size_t size, Access access, std::size_t margin = 64);

template <class T, class... Arguments>
T* libraryVariable(Arguments... arguments) {
  return new (allocateLibraryData(sizeof(T), Access::ReadWrite)) T(arguments...);
}

void addRuntime();
void addControl();
void addMemoryFunctions();
void addStringFunctions();
void addCharacterClasses();
void addNumberFunctions();
void addSorting();
void addPrinting();
void addScanning();
void addFileFunctions();
void addDescriptorFunctions();
void addIostreams();
void addClocks();
void addRandomness();
void addThreading();
void addTrees();

}  // namespace saber::guards
