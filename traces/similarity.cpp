#include "traces/similarity.h"
