/* Reports what a task of a job sees, in lines of the form "probe ID KEY VALUE". The id tells processes
 * apart, and values are percent-encoded. Every argument is reported, and these are also obeyed:
 *
 *   read=PATH    report the file's content
 *   write=PATH   write "written" into the file
 *   stdin        report the standard input
 *   here=PATH    make the file, for a parallel step to see
 *   meet=PATH    wait for that step's file, unless there is one named "impatient"
 *
 * Built with -static, it runs in any image. With -DWITH_MPI it also reports its place in the world. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <glob.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

enum { PATIENCE_SECONDS = 45 };

static unsigned long id;

static void report(const char *key, const char *value) {
  printf("probe %lx %s ", id, key);
  for (const unsigned char *c = (const unsigned char *)value; *c; c++) {
    printf(*c <= ' ' || *c > '~' || *c == '%' || *c == '+' ? "%%%02x" : "%c", *c);
  }
  putchar('\n');
}

static void report_number(const char *key, int number) {
  char text[16];
  snprintf(text, sizeof text, "%d", number);
  report(key, text);
}

static void report_content(const char *key, FILE *file) {
  char text[512] = "";
  report(key, file && (fread(text, 1, sizeof text - 1, file) || feof(file)) ? text : "(unreadable)");
}

/* What follows the prefix, or NULL if the text does not start with it. */
static const char *after(const char *prefix, const char *text) {
  return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

static int exists(const char *path) { return access(path, F_OK) == 0; }

static void obey(const char *argument) {
  const char *path;
  if ((path = after("read=", argument))) {
    report_content("read", fopen(path, "r"));
  } else if ((path = after("write=", argument)) || (path = after("here=", argument))) {
    if (write(open(path, O_WRONLY | O_CREAT, 0644), "written", 7) < 0) perror(path);
  } else if ((path = after("meet=", argument))) {
    for (int i = 0; i < PATIENCE_SECONDS * 10 && !exists(path) && !exists("impatient"); i++) usleep(100000);
    report_number("met", exists(path));
  } else if (!strcmp(argument, "stdin")) {
    report_content("stdin", stdin);
  }
}

static void report_variables(void) {
  static const char *prefixes[] = {"PROBE_", "SLURM_PROCID=", "SLURM_CPUS_PER_TASK=", "SLURMD_NODENAME=",
      "CUDA_VISIBLE_DEVICES=", "ROCR_VISIBLE_DEVICES=", "GPU_DEVICE_ORDINAL=", NULL};
  for (char **variable = environ; *variable; variable++) {
    for (const char **prefix = prefixes; *prefix; prefix++) {
      if (after(*prefix, *variable)) report("variable", *variable);
    }
  }
}

static void report_machine(void) {
  char host[256] = "";
  cpu_set_t cpus;
  glob_t devices;
  gethostname(host, sizeof host - 1);
  report("host", host);
  /* The test bed keeps its images there, and no image has that folder. */
  report("container", exists("/opt/images") ? "none" : exists("/run/.containerenv") ? "podman" : "other");
  sched_getaffinity(0, sizeof cpus, &cpus);
  report_number("cpus", CPU_COUNT(&cpus));
  glob("/dev/{dri/renderD*,nvidia[0-9]}", GLOB_BRACE, NULL, &devices);
  for (size_t i = 0; i < devices.gl_pathc; i++) report("device", strrchr(devices.gl_pathv[i], '/') + 1);
}

int main(int argc, char **argv) {
  /* One write at the end, so that the lines of tasks which share a log stay whole. */
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  if (getrandom(&id, sizeof id, 0) < 0) return 1;
#ifdef WITH_MPI
  int rank, one = 1, reached;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(&one, &reached, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Finalize();
  /* MPICH has turned the buffer off. */
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  report_number("rank", rank);
  report_number("world", reached);
#endif
  for (int i = 1; i < argc; i++) {
    report("argument", argv[i]);
    obey(argv[i]);
  }
  report("directory", getcwd(NULL, 0));
  report_variables();
  report_machine();
  return 0;
}
