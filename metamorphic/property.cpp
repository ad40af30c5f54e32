#include "metamorphic/property.h"
