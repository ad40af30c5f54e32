// same
#include <stdio.h>
#include <string.h>
void first(char out[16], unsigned n) { snprintf(out, 16, "%x", n); }
void second(char out[16], unsigned n) { memset(out, 0, 16); sprintf(out, "%x", n); }
