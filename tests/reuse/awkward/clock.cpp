// Only UndefinedBehaviorSanitizer's check of a virtual call makes shelf.cpp need this file.
#include "shelf.h"

int shelf::Clock::now() const {
  return 0;
}
