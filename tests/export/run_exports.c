/* Runs the exports in sources.h, as calls.h lists them. It fails if a self-test does. */
#include <stdio.h>
#include <string.h>

#include "sources.h"

#define RUN(name, NAME, interval)                                                            \
  {                                                                                          \
    const char* names[] = NAME##_X_NAMES;                                                    \
    FILE* file = fopen(#name ".names", "wb");                                                \
    for (int j = 0; j < NAME##_INPUTS; ++j) fwrite(names[j], 1, strlen(names[j]) + 1, file); \
    fclose(file);                                                                            \
    run(fopen(#name ".x", "rb"), fopen(#name ".out", "wb"), NAME##_INPUTS, NAME##_OUTPUTS,   \
        name##_predict, name##_in_range, interval);                                          \
    if (name##_self_test() != 0) return printf("the self-test of " #name " fails");          \
  }

static void run(FILE* in, FILE* out, size_t inputs, size_t outputs,
                void (*predict)(const REAL*, REAL*), int (*in_range)(const REAL*),
                void (*interval)(const REAL*, REAL*, REAL*)) {
  double row[100];
  REAL x[100], results[100];
  while (fread(row, sizeof(double), inputs, in) == inputs) {
    const size_t count = 1 + outputs * (interval ? 3 : 1);
    for (size_t j = 0; j < inputs; ++j) x[j] = (REAL)row[j];
    predict(x, results);
    results[outputs] = (REAL)in_range(x);
    if (interval) interval(x, results + outputs + 1, results + 2 * outputs + 1);
    for (size_t j = 0; j < count; ++j) row[j] = (double)results[j];
    fwrite(row, sizeof(double), count, out);
  }
  fclose(in);
  fclose(out);
}

int main(void) {
#include "calls.h"
  return 0;
}
