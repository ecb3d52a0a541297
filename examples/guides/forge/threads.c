/* Each thread says that it is there. */
#include <omp.h>
#include <stdio.h>

int main(void) {
#pragma omp parallel
  printf("thread %d of %d\n", omp_get_thread_num(), omp_get_num_threads());
  return 0;
}
