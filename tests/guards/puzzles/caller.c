int isOdd(int n);
int toupper(int c);
int tolower(int c);
void* malloc(unsigned long size);
int missing(void);
extern int missingTable[];
int optional(void) __attribute__((weak));

int isEven(int n) {
  return n == 0 ? 1 : isOdd(n - 1);
}
int callsOwnToupper(int c) {
  return toupper(c);
}
int allocatesDespiteOwnMalloc(int n) {
  return malloc(n + 1) != 0;
}

int callsMissing(int n) {
  if (n) return missing();
  return 0;
}

int readsMissing(int n) {
  return missingTable[n];
}
int testsWeak(int n) {
  return optional ? optional() : n;
}
int callsUncompilable(int n) {
  return n ? tolower(n) : 0;
}
