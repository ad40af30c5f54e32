// caveat: a and b are the same pointer
void first(int *a, int *b) { int t = *a; *a = *b; *b = t; }
void second(int *a, int *b) { *a ^= *b; *b ^= *a; *a ^= *b; }
