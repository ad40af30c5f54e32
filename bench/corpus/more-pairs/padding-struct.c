// same
#include <string.h>
struct header { char kind; long size; };
void first(struct header *h, long size) { h->kind = size > 255 ? 'L' : 'S'; h->size = size; }
void second(struct header *h, long size) { memset(h, 0, sizeof *h); h->size = size; h->kind = size < 256 ? 'S' : 'L'; }
