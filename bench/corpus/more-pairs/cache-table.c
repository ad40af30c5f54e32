// same
int first(unsigned char c) { int n = 0; for (; c; c >>= 1) n += c & 1; return n; }
int second(unsigned char c) { static int table[256], ready; if (!ready) { for (int i = 1; i < 256; i++) table[i] = table[i / 2] + (i & 1); ready = 1; } return table[c]; }
