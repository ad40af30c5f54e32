// differs: "pebibyte"
#include <string.h>
struct unit { const char *name; int shift; };
static const struct unit a[] = {{"kibibyte", 10}, {"mebibyte", 20}, {"gibibyte", 30}, {"tebibyte", 40}, {"pebibyte", 50}};
static const struct unit b[] = {{"kibibyte", 10}, {"mebibyte", 20}, {"gibibyte", 30}, {"tebibyte", 40}, {"pebibyte", 60}};
int first(const char *s) { for (int i = 0; i < 5; i++) if (!strcmp(s, a[i].name)) return a[i].shift; return 0; }
int second(const char *s) { for (int i = 0; i < 5; i++) if (!strcmp(s, b[i].name)) return b[i].shift; return 0; }
