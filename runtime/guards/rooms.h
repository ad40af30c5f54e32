// Blocks that grow as they are written.
#pragma once

#include <span>

#include "runtime/guards/region.h"

namespace saber::guards {

// Whether a write that the shadow refused belongs to a room, which has now grown to hold it. Ends the run if
// the room is too small.
bool growRoomFor(Address address, std::size_t size);

// The room that holds `address` or ends at it.
std::span<std::byte> roomAround(Address address);

void resetRooms();

}  // namespace saber::guards
