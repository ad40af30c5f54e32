// differs: a byte of 0x80 or more
unsigned first(const char *s) { unsigned h = 17; for (; *s; s++) h = h * 33 + (unsigned char)*s; return h; }
unsigned second(const char *s) { unsigned h = 17; for (; *s; s++) h = h * 33 + *s; return h; }
