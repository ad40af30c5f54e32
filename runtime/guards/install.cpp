#include <exception>
#include <locale>
#include <sstream>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/library_patches.h"
#include "runtime/guards/pages.h"
#include "runtime/guards/signals.h"
#include "runtime/guards/symbols.h"

namespace saber::guards {
namespace {

void catchTerminate() {
  static const std::terminate_handler kWorkers = std::set_terminate([] {
    if (call.inUserCode) endRun(Ending::Aborted, Cause::CallsTerminate);
    kWorkers();
  });
}

// What the libraries set up on first use must not end up in the arena, nor depend on which call came first.
void warmUpLibraries() {
  try {
    throw std::exception();
  } catch (const std::exception&) {  // the unwinder has its tables now
  }
  std::stringstream narrow;
  double number = 0;
  narrow << 1 << ' ' << 0.5 << ' ' << true;
  narrow >> number;
  std::wostringstream() << 1 << 0.5;
  // Fill this cache now. Otherwise inline code in the user's functions would, and that may not write to the
  // library's data.
  const auto& characters = std::use_facet<std::ctype<char>>(std::locale::classic());
  for (int c = 1; c < 256; ++c) characters.narrow(static_cast<char>(c), 0);
}

}  // namespace

void install() {
  static bool isInstalled = false;
  if (isInstalled) return;
  mapRegion();
  openLibraries();
  findLibrarySegments();
  warmUpLibraries();
  patchStandardLibrary();
  catchTerminate();
  catchSignals();
  trackPages(kLibraryData);
  trackPages(kPermanentHeap);
  restoreOnEveryCall(kPermanentHeap);
  isInstalled = true;
  begin({});
}

}  // namespace saber::guards
