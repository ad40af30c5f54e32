// differs: 65,536 spaces
#include <stddef.h>
size_t first(const char *s) { size_t n = 0; for (; *s; s++) n += *s == ' '; return n; }
size_t second(const char *s) { unsigned short n = 0; for (; *s; s++) n += *s == ' '; return n; }
