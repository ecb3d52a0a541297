// Greets from the host, and from four threads on the GPU if hipcc compiles it.
#include <cstdio>

#ifdef __HIPCC__
#include <hip/hip_runtime.h>

__global__ void greet() { printf("Hello from GPU thread %d\n", int(threadIdx.x)); }
#endif

int main() {
  std::puts("Hello from the host");
#ifdef __HIPCC__
  greet<<<1, 4>>>();
  return hipDeviceSynchronize() != hipSuccess;
#endif
}
