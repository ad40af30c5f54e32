// Compiled by the test, to get the types of the specimens as saber sees them.
#include "specimens.h"

// A container does not instantiate the type of its items; using one does.
int use(const specimens::Buildable& buildable, const specimens::Others& others) {
  return buildable.pairSet.begin()->second[0] + buildable.nested.at(0)[0]->empty() + others.hidden.get();
}
