// differs: a second call with the same a and another b
unsigned first(unsigned a, unsigned b) { while (b) { unsigned t = a % b; a = b; b = t; } return a; }
unsigned second(unsigned a, unsigned b) { static unsigned key, value; static int used; if (used && key == a) return value; used = 1; key = a; while (b) { unsigned t = a % b; a = b; b = t; } return value = a; }
