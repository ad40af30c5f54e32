#pragma once

#include "profiler/layout/catalog.h"
#include "profiler/layout/members_layout.h"

namespace saber::layout {

// What the node of a list holds beside its links: its one other member, or a record of them.
PlacedMember payloadOf(Catalog& catalog, TypeRef node);

}  // namespace saber::layout
