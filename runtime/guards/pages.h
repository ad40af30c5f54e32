// Undoes writes to globals, whoever made them. Tracked pages are write-protected; the first write to one
// saves it and leaves it open, so that a function which writes it on every call costs a copy and no system
// call.
#pragma once

#include "runtime/guards/region.h"

namespace saber::guards {

void trackPages(Range pages);
// Only the part of a page that holds such ranges is restored. That spares the branch counters, which are
// written on every call, and makes a small global cheap. Must come before the first write.
void restoreOnEveryCall(Range bytes);

// For the signal handler: whether the fault was a first write to a tracked page, which can now go ahead.
bool openTrackedPage(Address address);

void restorePages();
// Makes the present contents the ones to restore, except for the library's: the state in which one file's
// initialiser leaves std::cout must not reach the functions of others.
void keepPages();

}  // namespace saber::guards
