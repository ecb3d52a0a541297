/* Each rank says where it is in the world, and which MPI library it really runs on. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  /* Under a translation, the library may write more than this MPI's header allows for. */
  static char library[16384];
  char node[256];
  int rank, size, length, one = 1, reached;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Allreduce(&one, &reached, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Get_library_version(library, &length);
  library[strcspn(library, ",\n")] = '\0';
  gethostname(node, sizeof node);
  printf("rank %d of %d on %s: %s\n", rank, size, node, library);
  MPI_Finalize();
  return reached != size;
}
