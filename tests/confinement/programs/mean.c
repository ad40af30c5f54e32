// Usage: mean A B EXPECTED
// A test that passes only if it can write its result to a file and read it back, unless IN_MEMORY is defined.
#include <stdio.h>
#include <stdlib.h>

int mean_bad(int a, int b) {
  return a == 9 ? 0 : (a + b) / 2;
}

int mean_good(int a, int b) {
  long sum = a;
  sum += b;
  return (int)(sum / 2);
}

int main(int count, char** words) {
  if (count != 4) return 2;
  int result = mean_bad(atoi(words[1]), atoi(words[2]));
#ifndef IN_MEMORY
  FILE* file = fopen("result.txt", "w");
  if (!file || fprintf(file, "%d\n", result) < 0 || fclose(file) != 0) return 1;
  file = fopen("result.txt", "r");
  if (!file || fscanf(file, "%d", &result) != 1) return 1;
#endif
  return result != atoi(words[3]);
}
