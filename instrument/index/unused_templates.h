// The step of indexing that deals with the templates which no file of a code base instantiates, and which
// therefore have no code.
#pragma once

#include <span>

#include "instrument/index/source_indexer.h"

namespace saber::instrument {

// Compiles a few of the files again, with those templates instantiated. Each template that fits none of the
// arguments is added to a unit as a function that cannot be called. These come after the unit's real
// functions.
void addUnusedTemplates(SourceIndexer& indexer, std::span<IndexedFile> outcomes);

// Whether it is one of those added functions, which have no code in their unit's bitcode.
bool isUninstantiated(const Function& function);

}  // namespace saber::instrument
