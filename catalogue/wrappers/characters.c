// The C library's classes of characters, and its conversions of text to numbers.
#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>

// library: isalnum; c89; <ctype.h>
bool wrap_isalnum(unsigned char c) {
  return isalnum(c) != 0;
}

// library: isalpha; c89; <ctype.h>
bool wrap_isalpha(unsigned char c) {
  return isalpha(c) != 0;
}

// library: iscntrl; c89; <ctype.h>
bool wrap_iscntrl(unsigned char c) {
  return iscntrl(c) != 0;
}

// library: isdigit; c89; <ctype.h>
bool wrap_isdigit(unsigned char c) {
  return isdigit(c) != 0;
}

// library: isgraph; c89; <ctype.h>
bool wrap_isgraph(unsigned char c) {
  return isgraph(c) != 0;
}

// library: islower; c89; <ctype.h>
bool wrap_islower(unsigned char c) {
  return islower(c) != 0;
}

// library: isprint; c89; <ctype.h>
bool wrap_isprint(unsigned char c) {
  return isprint(c) != 0;
}

// library: ispunct; c89; <ctype.h>
bool wrap_ispunct(unsigned char c) {
  return ispunct(c) != 0;
}

// library: isspace; c89; <ctype.h>
bool wrap_isspace(unsigned char c) {
  return isspace(c) != 0;
}

// library: isupper; c89; <ctype.h>
bool wrap_isupper(unsigned char c) {
  return isupper(c) != 0;
}

// library: isxdigit; c89; <ctype.h>
bool wrap_isxdigit(unsigned char c) {
  return isxdigit(c) != 0;
}

// library: tolower; c89; <ctype.h>
int wrap_tolower(unsigned char c) {
  return tolower(c);
}

// library: tolower; c89; <ctype.h>
char wrap_tolower_char(char c) {
  return (char)tolower((unsigned char)c);
}

// library: toupper; c89; <ctype.h>
int wrap_toupper(unsigned char c) {
  return toupper(c);
}

// library: toupper; c89; <ctype.h>
char wrap_toupper_char(char c) {
  return (char)toupper((unsigned char)c);
}

// library: isblank; c99; <ctype.h>
bool wrap_isblank(unsigned char c) {
  return isblank(c) != 0;
}

// library: isascii; posix; <ctype.h>
bool wrap_isascii(int c) {
  return isascii(c) != 0;
}

// library: atoi; c89; <stdlib.h>
int wrap_atoi(const char* s) {
  return atoi(s);
}

// library: atol; c89; <stdlib.h>
long wrap_atol(const char* s) {
  return atol(s);
}

// library: atof; c89; <stdlib.h>
double wrap_atof(const char* s) {
  return atof(s);
}

// library: strtoul(s, NULL, 10); c89; <stdlib.h>
unsigned long wrap_strtoul_NULL_decimal(const char* s) {
  return strtoul(s, NULL, 10);
}

// library: strtoul(s, NULL, 16); c89; <stdlib.h>
unsigned long wrap_strtoul_NULL_hexadecimal(const char* s) {
  return strtoul(s, NULL, 16);
}
