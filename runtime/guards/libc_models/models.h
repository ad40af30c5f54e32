// Registers the models that replace C and C++ library functions, such as strlen, printf and rand, when the
// user's code runs in the sandbox. A model behaves like the real function, but checks its memory accesses,
// reports them to the observer, charges the run's fuel (its work budget), and keeps no state beyond the call.
// Each file of this folder adds one family of functions.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <new>
#include <string_view>

#include "runtime/guards/region.h"

namespace saber::guards {

// Whether the model is used even if another file of the user's code defines the symbol.
enum class Precedence : std::uint8_t { BeforeCodeBase, AfterCodeBase };

void addModel(std::string_view symbol, void* address, Precedence precedence);

// All the names of one function or variable.
using Symbols = std::initializer_list<std::string_view>;

// Makes the symbols resolve to `model`, which is a function or a variable.
template <class T>
void provide(Symbols symbols, T* model, Precedence precedence = Precedence::AfterCodeBase) {
  for (const std::string_view symbol : symbols) {
    addModel(symbol, pointerTo<void>(reinterpret_cast<Address>(model)), precedence);
  }
}

// Like `provide`, but the model is used even if the user's code defines the symbol.
template <class T>
void reserve(Symbols symbols, T* model) {
  provide(symbols, model, Precedence::BeforeCodeBase);
}

// Allocates memory that user code can access and that is restored for every call, with `margin` inaccessible
// bytes on each side.
void* allocateLibraryData(std::size_t size, Access access, std::size_t margin = 64);

template <class T, class... Arguments>
T* libraryVariable(Arguments... arguments) {
  return new (allocateLibraryData(sizeof(T), Access::ReadWrite)) T(arguments...);
}

// A zeroed buffer of that kind, for a function that returns a pointer to static text.
inline char* libraryBuffer(std::size_t size) {
  return static_cast<char*>(allocateLibraryData(size, Access::ReadWrite));
}

// A copy of a constant text. Unlike one of the libraries, it has the same address in every worker, which
// matters to code that hashes addresses.
inline const char* libraryText(std::string_view text) {
  char* copy = static_cast<char*>(allocateLibraryData(text.size() + 1, Access::Read));
  text.copy(copy, text.size());
  return copy;
}

void addRuntime();
void addControl();
void addJumps();
void addMemoryFunctions();
void addStringFunctions();
void addCharacterClasses();
void addNumberFunctions();
void addSorting();
void addPrinting();
void addScanning();
void addFileFunctions();
void addDescriptorFunctions();
void addFileOpening();
void addPathFunctions();
void addDirectoryFunctions();
void addIostreams();
void addClocks();
void addRandomness();
void addLocks();
void addThreads();
void addWaiting();
void addTrees();
void addEnvironment();
void addMessages();
void addLocales();
void addPatterns();
void addOptionParsing();
void addNetworkAddresses();
void addSearching();
void addMappings();
void addCompilerSupport();

}  // namespace saber::guards
