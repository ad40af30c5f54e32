// Runs each of `subjects` on each line of stdin, and prints a line for each call: whether it failed, how many
// rounds its loops made, and a hash of what it did. The sanitizer turns every failure into a trap.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static sigjmp_buf failure;

static void onTrap(int number) {
  siglongjmp(failure, number);
}

static unsigned long observe(Subject* subject, int a, unsigned b, signed char c, unsigned bits) {
  OBSERVE(subject)
  return hash;
}

int main(void) {
  const struct sigaction action = {.sa_handler = onTrap, .sa_flags = SA_NODEFER};
  sigaction(SIGILL, &action, NULL);
  static int a, c;
  static unsigned b, bits, i;
  while (scanf("%d %u %d %u", &a, &b, &c, &bits) == 4) {
    for (i = 0; i < sizeof subjects / sizeof *subjects; i++) {
      rounds = 0;
      if (sigsetjmp(failure, 0)) {
        printf("1 %u 0\n", rounds);
      } else {
        const unsigned long hash = observe(subjects[i], a, b, c, bits);
        printf("0 %u %lu\n", rounds, hash);
      }
    }
  }
}
