// The test withholds this file's object.
int tolower(int c) {
  return c;
}
