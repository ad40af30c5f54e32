// The C library's functions on strings and memory.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

// The standard fixes only the sign of a comparison's result, so each comparison also has a wrapper for that.
static int sign(int order) {
  return (order > 0) - (order < 0);
}

// library: strcmp; c89; <string.h>
int wrap_strcmp(const char* a, const char* b) {
  return strcmp(a, b);
}

// library: strcmp; c89; <string.h>
int wrap_strcmp_sign(const char* a, const char* b) {
  return sign(strcmp(a, b));
}

// library: strcmp(a, b) == 0; c89; <string.h>
bool wrap_strcmp_equal(const char* a, const char* b) {
  return strcmp(a, b) == 0;
}

// library: strncmp; c89; <string.h>
int wrap_strncmp(const char* a, const char* b, size_t n) {
  return strncmp(a, b, n);
}

// library: strncmp; c89; <string.h>
int wrap_strncmp_sign(const char* a, const char* b, size_t n) {
  return sign(strncmp(a, b, n));
}

// library: strncmp(a, b, n) == 0; c89; <string.h>
bool wrap_strncmp_n_equal(const char* a, const char* b, size_t n) {
  return strncmp(a, b, n) == 0;
}

// library: memcmp; c89; <string.h>
int wrap_memcmp(const unsigned char* a, const unsigned char* b, size_t n) {
  return memcmp(a, b, n);
}

// library: memcmp; c89; <string.h>
int wrap_memcmp_sign(const unsigned char* a, const unsigned char* b, size_t n) {
  return sign(memcmp(a, b, n));
}

// library: memcmp(a, b, n) == 0; c89; <string.h>
bool wrap_memcmp_n_equal(const unsigned char* a, const unsigned char* b, size_t n) {
  return memcmp(a, b, n) == 0;
}

// library: strlen; c89; <string.h>
size_t wrap_strlen(const char* s) {
  return strlen(s);
}

// library: strcpy; c89; <string.h>
char* wrap_strcpy(char* to, const char* from) {
  return strcpy(to, from);
}

// library: strncpy; c89; <string.h>
char* wrap_strncpy(char* to, const char* from, size_t n) {
  return strncpy(to, from, n);
}

// library: strcat; c89; <string.h>
char* wrap_strcat(char* to, const char* from) {
  return strcat(to, from);
}

// library: strncat; c89; <string.h>
char* wrap_strncat(char* to, const char* from, size_t n) {
  return strncat(to, from, n);
}

// library: strchr; c89; <string.h>
const char* wrap_strchr(const char* s, char c) {
  return strchr(s, c);
}

// library: strrchr; c89; <string.h>
const char* wrap_strrchr(const char* s, char c) {
  return strrchr(s, c);
}

// library: strstr; c89; <string.h>
const char* wrap_strstr(const char* s, const char* part) {
  return strstr(s, part);
}

// library: strstr(s, part) != NULL; c89; <string.h>
bool wrap_strstr_part_NULL(const char* s, const char* part) {
  return strstr(s, part) != NULL;
}

// library: strspn; c89; <string.h>
size_t wrap_strspn(const char* s, const char* set) {
  return strspn(s, set);
}

// library: strcspn; c89; <string.h>
size_t wrap_strcspn(const char* s, const char* set) {
  return strcspn(s, set);
}

// library: strpbrk; c89; <string.h>
const char* wrap_strpbrk(const char* s, const char* set) {
  return strpbrk(s, set);
}

// library: strncmp(s, prefix, strlen(prefix)) == 0; c89; <string.h>
bool wrap_strncmp_prefix_strlen(const char* s, const char* prefix) {
  return strncmp(s, prefix, strlen(prefix)) == 0;
}

// library: memchr; c89; <string.h>
const unsigned char* wrap_memchr(const unsigned char* bytes, unsigned char c, size_t n) {
  return memchr(bytes, c, n);
}

// library: memcpy; c89; <string.h>
unsigned char* wrap_memcpy(unsigned char* to, const unsigned char* from, size_t n) {
  return memcpy(to, from, n);
}

// library: memmove; c89; <string.h>
unsigned char* wrap_memmove(unsigned char* to, const unsigned char* from, size_t n) {
  return memmove(to, from, n);
}

// library: memset; c89; <string.h>
unsigned char* wrap_memset(unsigned char* to, unsigned char c, size_t n) {
  return memset(to, c, n);
}

// library: memset(to, 0, n); c89; <string.h>
void wrap_memset_to_n(unsigned char* to, size_t n) {
  memset(to, 0, n);
}

// library: wcslen; c99; <wchar.h>
size_t wrap_wcslen(const wchar_t* s) {
  return wcslen(s);
}

// library: wcscmp; c99; <wchar.h>
int wrap_wcscmp(const wchar_t* a, const wchar_t* b) {
  return sign(wcscmp(a, b));
}

// library: wcscpy; c99; <wchar.h>
wchar_t* wrap_wcscpy(wchar_t* to, const wchar_t* from) {
  return wcscpy(to, from);
}

// library: wcschr; c99; <wchar.h>
const wchar_t* wrap_wcschr(const wchar_t* s, wchar_t c) {
  return wcschr(s, c);
}

// library: strnlen; posix; <string.h>
size_t wrap_strnlen(const char* s, size_t n) {
  return strnlen(s, n);
}

// library: strdup; posix; <string.h>
char* wrap_strdup(const char* s) {
  return strdup(s);
}

// library: strndup; posix; <string.h>
char* wrap_strndup(const char* s, size_t n) {
  return strndup(s, n);
}

// library: stpcpy; posix; <string.h>
char* wrap_stpcpy(char* to, const char* from) {
  return stpcpy(to, from);
}

// library: stpncpy; posix; <string.h>
char* wrap_stpncpy(char* to, const char* from, size_t n) {
  return stpncpy(to, from, n);
}

// library: strcasecmp; posix; <strings.h>
int wrap_strcasecmp(const char* a, const char* b) {
  return strcasecmp(a, b);
}

// library: strcasecmp; posix; <strings.h>
int wrap_strcasecmp_sign(const char* a, const char* b) {
  return sign(strcasecmp(a, b));
}

// library: strcasecmp(a, b) == 0; posix; <strings.h>
bool wrap_strcasecmp_equal(const char* a, const char* b) {
  return strcasecmp(a, b) == 0;
}

// library: strncasecmp; posix; <strings.h>
int wrap_strncasecmp(const char* a, const char* b, size_t n) {
  return strncasecmp(a, b, n);
}

// library: strncasecmp; posix; <strings.h>
int wrap_strncasecmp_sign(const char* a, const char* b, size_t n) {
  return sign(strncasecmp(a, b, n));
}

// library: strncasecmp(a, b, n) == 0; posix; <strings.h>
bool wrap_strncasecmp_n_equal(const char* a, const char* b, size_t n) {
  return strncasecmp(a, b, n) == 0;
}

// library: ffs; posix; <strings.h>
int wrap_ffs(int x) {
  return ffs(x);
}

// library: strchrnul; gnu; <string.h>
const char* wrap_strchrnul(const char* s, char c) {
  return strchrnul(s, c);
}

// library: strcasestr; gnu; <string.h>
const char* wrap_strcasestr(const char* s, const char* part) {
  return strcasestr(s, part);
}

// library: memrchr; gnu; <string.h>
const unsigned char* wrap_memrchr(const unsigned char* bytes, unsigned char c, size_t n) {
  return memrchr(bytes, c, n);
}

// library: memmem; gnu; <string.h>
const char* wrap_memmem(const char* bytes, size_t n, const char* part, size_t part_size) {
  return memmem(bytes, n, part, part_size);
}

// library: mempcpy; gnu; <string.h>
unsigned char* wrap_mempcpy(unsigned char* to, const unsigned char* from, size_t n) {
  return mempcpy(to, from, n);
}
