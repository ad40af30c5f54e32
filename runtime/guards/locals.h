// The checked stack of local arrays. Its entry points are in runtime/abi.h.
#pragma once

namespace saber::guards {

void releaseAllLocals();

}  // namespace saber::guards
