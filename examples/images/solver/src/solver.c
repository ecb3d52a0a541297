#include <mpi.h>
#include <stdio.h>

/* The sum shows that the ranks reach each other. */
int main(int argc, char **argv) {
  int rank, size, sum;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int mine = rank + 1;
  MPI_Allreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  printf("%s from rank %d of %d, sum %d\n", GREETING, rank, size, sum);
  return MPI_Finalize();
}
