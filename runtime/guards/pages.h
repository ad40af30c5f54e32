// Restores the global variables of the user's code before each sandboxed call, so that calls cannot affect
// each other. Tracked pages are write-protected. The first write to one faults, and the handler saves the
// page and leaves it writable. So a page that is written on every call costs a copy and no system call.
#pragma once

#include "core/function_ref.h"
#include "runtime/guards/region.h"

namespace saber::guards {

void trackPages(Range pages);
// Registers a range to restore. In each page, only the span that covers such ranges is restored. That skips
// the branch counters, which are written on every call, and makes a small global cheap. Call it before the
// first write.
void restoreOnEveryCall(Range bytes);

// Called by the signal handler. Returns whether the fault was a first write to a tracked page, which can now
// go ahead.
bool openTrackedPage(Address address);

// Visits all that the call may have written, and perhaps more.
void forEachWrittenPart(FunctionRef<void(Range)> visit);
void restorePages();
// Makes the current contents the ones to restore, except for the data of the library models: the state in
// which one file's initialiser leaves cout must not affect the functions of other files.
void keepPages();

}  // namespace saber::guards
