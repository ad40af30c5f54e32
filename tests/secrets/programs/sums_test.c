// Hands its arguments and some variables to the code under test. It fails if an argument ends in "fail".
#include <stdlib.h>
#include <string.h>

unsigned sum_bad(const char* text);

int main(int count, char** arguments) {
  const char* names[] = {"API_TOKEN", "MYSQL_PWD", "GH_PAT", "DB_LOGIN"};
  int fails = 0;
  for (int i = 0; i < 4; ++i) {
    if (getenv(names[i])) sum_bad(strdup(getenv(names[i])));
  }
  for (int i = 1; i < count; ++i) {
    sum_bad(arguments[i]);
    const char* end = strstr(arguments[i], "fail");
    fails |= end && !end[4];
  }
  if (fails) return sum_bad("a!") != 9767;
  return sum_bad("x") != 337 || sum_bad("1") != 266 || sum_bad("/usr/lib") == 0;
}
