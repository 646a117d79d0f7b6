// Preloaded into nextpnr, it slows the sines of every thread but the first. A table of them is
// then still being filled when other threads come to read it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <unistd.h>

static void pause_a_worker(void) {
  if (gettid() != getpid()) usleep(300);
}

void sincos(double angle, double *sine, double *cosine) {
  void (*real)(double, double *, double *) = dlsym(RTLD_NEXT, "sincos");
  pause_a_worker();
  real(angle, sine, cosine);
}

void sincosf(float angle, float *sine, float *cosine) {
  void (*real)(float, float *, float *) = dlsym(RTLD_NEXT, "sincosf");
  pause_a_worker();
  real(angle, sine, cosine);
}
