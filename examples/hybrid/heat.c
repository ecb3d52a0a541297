/* Heat flows along a rod. MPI ranks share the rod, and OpenMP threads share a rank's cells.
 *
 *   mpicc -fopenmp heat.c -o heat
 *   mpirun ./heat rod.txt
 *
 * The file holds the cells of each rank, the number of steps, and the rate. Above a rate of 0.5 the
 * method is unstable, and the program stops with status 3. Each rank logs to results/rank-N.txt. */
#include <math.h>
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void fail(const char *what) {
  perror(what);
  MPI_Abort(MPI_COMM_WORLD, 2);
}

int main(int argc, char **argv) {
  int provided, rank, size, cells = 0, steps = 0, step;
  double rate = 0, peak = 1;
  char name[64], node[256] = "", folder[4096] = "";

  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  const char *path = argc > 1 ? argv[1] : "rod.txt";
  FILE *in = fopen(path, "r");
  if (!in || fscanf(in, "%d %d %lf", &cells, &steps, &rate) != 3 || cells < 1) fail(path);
  fclose(in);

  mkdir("results", 0777);
  snprintf(name, sizeof name, "results/rank-%d.txt", rank);
  FILE *out = fopen(name, "w");
  if (!out || gethostname(node, sizeof node - 1) || !getcwd(folder, sizeof folder)) fail(name);
  fprintf(out, "rank %d of %d, %d threads, on %s in %s\n", rank, size, omp_get_max_threads(), node, folder);

  /* Cells 0 and cells + 1 mirror the neighbours' edges. The rod's left end is kept hot. */
  double *now = calloc(cells + 2, sizeof *now), *next = calloc(cells + 2, sizeof *next);
  if (!now || !next) fail("calloc");
  int left = rank > 0 ? rank - 1 : MPI_PROC_NULL, right = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
  if (rank == 0) now[0] = next[0] = 1;

  for (step = 0; step < steps && peak < 2; step++) {
    MPI_Sendrecv(&now[1], 1, MPI_DOUBLE, left, 0, &now[cells + 1], 1, MPI_DOUBLE, right, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Sendrecv(&now[cells], 1, MPI_DOUBLE, right, 0, &now[0], 1, MPI_DOUBLE, left, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    double most = 0;
#pragma omp parallel for reduction(max : most)
    for (int i = 1; i <= cells; i++) {
      next[i] = now[i] + rate * (now[i - 1] - 2 * now[i] + now[i + 1]);
      if (fabs(next[i]) > most) most = fabs(next[i]);
    }
    double *swap = now;
    now = next;
    next = swap;
    MPI_Allreduce(&most, &peak, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  }

  fprintf(out, "%s after %d steps\n", peak < 2 ? "stable" : "unstable", step);
  for (int i = 1; i <= cells; i++) fprintf(out, "%.6f\n", now[i]);
  if (fclose(out)) fail(name);
  MPI_Barrier(MPI_COMM_WORLD); /* The first rank to exit with an error ends the others. */
  MPI_Finalize();
  return peak < 2 ? 0 : 3;
}
