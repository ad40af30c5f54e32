int isEven(int n);

int isOdd(int n) {
  return n == 0 ? 0 : isEven(n - 1);
}
// Follows any address.
int peeks(long address) {
  return *(int*)address;
}
int toupper(int c) {
  return -c;
}
void* malloc(unsigned long size) {
  return 0;
}
