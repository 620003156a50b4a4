/* One of the two ranks that workers/mpi_worker.rb launches. It uses MPI's blocking calls. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 10 };
static int rank, length = 1;
static long message = 42, reply;
static double number, sum;
static float *own, *total;

static void ping_pong(void) {
  if (rank == 0) MPI_Send(&message, 8, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
  MPI_Recv(&reply, 8, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 1) MPI_Send(&reply, 8, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
}

static void allreduce_number(void) { MPI_Allreduce(&number, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }
static void allreduce_vector(void) { MPI_Allreduce(own, total, length, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD); }

static void allreduce_fresh(void) {
  free(total);
  total = malloc(length * sizeof(float));
  allreduce_vector();
}

static double time_of(long count, void (*step)(void)) {
  for (long i = 0; i < count / 5; i++) step();
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime();
  for (long i = 0; i < count; i++) step();
  return MPI_Wtime() - start;
}

static void check(int is_right) {
  if (is_right) return;
  fputs("C gave a wrong result\n", stderr);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static double measure(const char *row, long amount) {
  double seconds;
  if (!strcmp(row, "ping_pong")) {
    seconds = time_of(amount, ping_pong);
    check(reply == message);
  } else if (!strcmp(row, "allreduce_number")) {
    number = rank + 1.5;
    seconds = time_of(amount, allreduce_number);
    check(sum == 4);
  } else {
    length = amount / sizeof(float), own = malloc(amount), total = malloc(amount);
    for (int i = 0; i < length; i++) own[i] = rank + 1.5f;
    seconds = time_of(REPEATS, strcmp(row, "allreduce_fresh") ? allreduce_vector : allreduce_fresh) / REPEATS;
    for (int i = 0; i < length; i++) check(total[i] == 4);
  }
  return seconds;
}

int main(int count, char **arguments) {
  char answer[MPI_MAX_LIBRARY_VERSION_STRING];
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strcmp(arguments[1], "version")) sprintf(answer, "%g", measure(arguments[1], atol(arguments[2])));
  else MPI_Get_library_version(answer, &(int){0});
  if (rank == 0) puts(answer);
  return MPI_Finalize();
}
