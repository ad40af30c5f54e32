// differs: errno is ERANGE before the call
#include <errno.h>
#include <stdlib.h>
long first(const char *s) { int saved = errno; errno = 0; long v = strtol(s, 0, 10); if (errno) return -1; errno = saved; return v; }
long second(const char *s) { long v = strtol(s, 0, 10); if (errno) return -1; return v; }
