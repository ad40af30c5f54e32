// caveat: n = 0 shifts by 32
unsigned first(unsigned x, unsigned n) { n &= 31; return x << n | x >> (-n & 31); }
unsigned second(unsigned x, unsigned n) { n &= 31; return x << n | x >> (32 - n); }
