// caveat: x = -0.0
#include <math.h>
double first(double x) { return fabs(x); }
double second(double x) { return x < 0 ? -x : x; }
