// differs: a second call with a shorter word
#include <string.h>
int first(const char *s) { char word[16] = {0}; for (int i = 0; i < 15 && s[i]; i++) word[i] = s[i]; return (int)strlen(word); }
int second(const char *s) { static char word[16]; for (int i = 0; i < 15 && s[i]; i++) word[i] = s[i]; return (int)strlen(word); }
