// caveat: the program sets a locale, in which more bytes may be letters
#include <ctype.h>
#include <locale.h>
void start(void) { setlocale(LC_ALL, ""); }
int first(const char *s) { int n = 0; for (; *s; s++) n += (*s >= 'a' && *s <= 'z') || (*s >= 'A' && *s <= 'Z'); return n; }
int second(const char *s) { int n = 0; for (; *s; s++) n += isalpha((unsigned char)*s) != 0; return n; }
