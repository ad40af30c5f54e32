// caveat: second leaks the key when the value cannot be allocated
#include <stdlib.h>
#include <string.h>
struct entry { char *key, *value; };
int first(struct entry *e, const char *k, const char *v) { char *a = strdup(k); if (!a) return -1; char *b = strdup(v); if (!b) { free(a); return -1; } e->key = a; e->value = b; return 0; }
int second(struct entry *e, const char *k, const char *v) { char *a = strdup(k); if (!a) return -1; char *b = strdup(v); if (!b) return -1; e->key = a; e->value = b; return 0; }
