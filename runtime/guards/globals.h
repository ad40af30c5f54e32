// The globals of the loaded object files, and which of those files are in use (see linking.h). A global is
// inaccessible until a job first touches it, and the memory checks then open it if its file is in use.
#pragma once

#include "runtime/guards/linking.h"
#include "runtime/guards/region.h"

namespace saber::guards {

struct Global {
  Range bytes;
  Access access = Access::None;
  bool isAssumable = false;
};

void setOwner(Range pages, FileNumber owner);

// Returns null unless the address is in a global of a file that is in use.
const Global* globalAround(Address address);

// Makes the global around `address` accessible, at least for `size` bytes or up to its end. Returns false if
// there is none, or if it is to be assumed in this run.
bool openGlobal(Address address, std::size_t size);
// Makes the globals that can be assumed inaccessible again.
void closeAssumableGlobals();

}  // namespace saber::guards
