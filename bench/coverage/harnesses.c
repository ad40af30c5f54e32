// A libFuzzer harness for each function of `run`, which names one in $SUBJECT. Each passes valid arguments,
// in blocks of their exact size so that ASan sees an overrun.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int inet_pton(int family, const char* text, void* address);
const char* inet_ntop(int family, const void* address, char* text, unsigned size);
int __inet_aton(const char* text, void* address);
int strverscmp(const char* left, const char* right);
int __dn_expand(const uint8_t* base, const uint8_t* end, const uint8_t* source, char* name, int size);
int dn_comp(const char* name, uint8_t* packed, int size, uint8_t** names, uint8_t** last);
int __secs_to_tm(long long seconds, struct tm* time);
long long __year_to_secs(long long year, int* isLeap);
char* dirname(char* path);
double fmod(double x, double y);
double remquo(double x, double y, int* quotient);
double atan2(double y, double x);
double fma(double x, double y, double z);
int wcwidth(int character);
int fnmatch(const char* pattern, const char* text, int flags);
uintmax_t strntoumax(const char* text, char** end, int base, size_t size);
int humanize_number(char* text, size_t size, int64_t bytes, const char* suffix, int scale, int flags);
void strmode(unsigned mode, char* text);
int unvis(char* decoded, int character, int* state, int flags);
void cJSON_Minify(char* json);

static const uint8_t* data;
static size_t left;
static void* blocks[4];
static size_t blockCount;

static void* block(size_t size) {
  return blocks[blockCount++] = calloc(size, 1);
}

static void take(void* to, size_t size) {
  size = size < left ? size : left;
  memcpy(to, data, size);
  data += size;
  left -= size;
}

#define TAKE(Type)              \
  ({                            \
    Type value = 0;             \
    take(&value, sizeof value); \
    value;                      \
  })

// Up to the next zero.
static char* text(void) {
  const size_t size = strnlen((const char*)data, left);
  char* copy = block(size + 1);
  take(copy, size + 1);
  return copy;
}

static int family(void) {
  const int families[] = {2, 10, 10, 0};
  return families[TAKE(uint8_t) % 4];
}

static void fuzz_inet_pton(void) {
  const int chosen = family();
  inet_pton(chosen, text(), block(16));
}
static void fuzz_inet_ntop(void) {
  const int chosen = family();
  const uint8_t size = TAKE(uint8_t);
  void* address = block(16);
  take(address, 16);
  inet_ntop(chosen, address, block(size), size);
}
static void fuzz___inet_aton(void) {
  __inet_aton(text(), block(4));
}
static void fuzz_strverscmp(void) {
  const char* first = text();
  strverscmp(first, text());
}
static void fuzz___dn_expand(void) {
  const int size = TAKE(uint8_t) * 2;
  const size_t offset = TAKE(uint8_t);
  __dn_expand(data, data + left, data + offset % (left + 1), block(size), size);
}
static void fuzz_dn_comp(void) {
  const uint8_t size = TAKE(uint8_t);
  const uint8_t count = TAKE(uint8_t) % 4;
  uint8_t* message = block(512);
  uint8_t* names[6] = {message};
  int used = 0;
  for (int i = 0; i <= count; ++i) {
    const int length = dn_comp(text(), message + used, size / 2, count ? names : NULL, names + 2 + size % 4);
    free(blocks[--blockCount]);
    used += length > 0 ? length : 0;
  }
}
static void fuzz___secs_to_tm(void) {
  __secs_to_tm(TAKE(long long), block(sizeof(struct tm)));
}
static void fuzz___year_to_secs(void) {
  const int year = TAKE(int);
  __year_to_secs(year, TAKE(uint8_t) % 2 ? block(sizeof(int)) : NULL);
}
static void fuzz_dirname(void) {
  dirname(left == 0 ? NULL : text());
}
static void fuzz_fmod(void) {
  const double x = TAKE(double);
  fmod(x, TAKE(double));
}
static void fuzz_remquo(void) {
  const double x = TAKE(double);
  remquo(x, TAKE(double), block(sizeof(int)));
}
static void fuzz_atan2(void) {
  const double y = TAKE(double);
  atan2(y, TAKE(double));
}
static void fuzz_fma(void) {
  const double x = TAKE(double);
  const double y = TAKE(double);
  fma(x, y, TAKE(double));
}
static void fuzz_wcwidth(void) {
  wcwidth(TAKE(int));
}
static void fuzz_fnmatch(void) {
  const int flags = TAKE(uint8_t);
  const char* pattern = text();
  fnmatch(pattern, text(), flags);
}
static void fuzz_strntoumax(void) {
  const int base = TAKE(uint8_t) % 37;
  char** end = TAKE(uint8_t) % 2 ? block(sizeof(char*)) : NULL;
  strntoumax((const char*)data, end, base, left);
}
static void fuzz_humanize_number(void) {
  const uint8_t size = TAKE(uint8_t);
  const int scale = TAKE(int8_t);
  const int flags = TAKE(uint8_t);
  const int64_t bytes = TAKE(int64_t);
  humanize_number(size == 0 ? NULL : block(size), size, bytes, left == 0 ? NULL : text(), scale, flags);
}
static void fuzz_strmode(void) {
  strmode(TAKE(unsigned), block(12));
}
static void fuzz_unvis(void) {
  const int flags = TAKE(int);
  int state = TAKE(uint8_t);
  char* decoded = block(1);
  while (left > 0) unvis(decoded, TAKE(uint8_t), &state, flags);
}
static void fuzz_cJSON_Minify(void) {
  cJSON_Minify(left == 0 ? NULL : text());
}

static void (*harness)(void);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
#define OFFER(name) \
  if (strcmp(getenv("SUBJECT"), #name) == 0) harness = fuzz_##name
  OFFER(inet_pton);
  OFFER(inet_ntop);
  OFFER(__inet_aton);
  OFFER(strverscmp);
  OFFER(__dn_expand);
  OFFER(dn_comp);
  OFFER(__secs_to_tm);
  OFFER(__year_to_secs);
  OFFER(dirname);
  OFFER(fmod);
  OFFER(remquo);
  OFFER(atan2);
  OFFER(fma);
  OFFER(wcwidth);
  OFFER(fnmatch);
  OFFER(strntoumax);
  OFFER(humanize_number);
  OFFER(strmode);
  OFFER(unvis);
  OFFER(cJSON_Minify);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  data = bytes;
  left = size;
  harness();
  while (blockCount > 0) free(blocks[--blockCount]);
  return 0;
}
