// differs: COLUMNS is set
#include <stdlib.h>
int first(int wanted) { return wanted < 1 ? 1 : wanted > 80 ? 80 : wanted; }
int second(int wanted) { const char *text = getenv("COLUMNS"); int most = text ? atoi(text) : 80; return wanted < 1 ? 1 : wanted > most ? most : wanted; }
