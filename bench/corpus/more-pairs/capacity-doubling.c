// caveat: second doubles a capacity of 0
#include <stdlib.h>
struct stack { long *items; size_t count, capacity; };
void first(struct stack *s, long x) { if (s->count == s->capacity) { s->capacity = 2 * s->capacity + 1; s->items = realloc(s->items, s->capacity * sizeof(long)); } s->items[s->count++] = x; }
void second(struct stack *s, long x) { if (s->count == s->capacity) { s->capacity *= 2; s->items = realloc(s->items, s->capacity * sizeof(long)); } s->items[s->count++] = x; }
