// The layouts of the user's structs and classes, which build an object field by field from a value and read
// it back. They register themselves in records.cpp. This header exposes only the part that linked lists need.
#pragma once

#include "layout/catalog.h"
#include "layout/members_layout.h"

namespace saber::layout {

// Returns the data that a list's node holds besides its links: its one other member, or a record of all the
// others.
PlacedMember payloadOf(Catalog& catalog, TypeRef node);

}  // namespace saber::layout
