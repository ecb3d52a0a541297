package dev.jobwright.podman.internal.run;

import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The shell function that readies a task for its container. A trap alone would not do: srun answers
 * SIGTERM by killing its tasks, and a container outlives a killed {@code podman run}.
 */
final class ContainerWatchdog {
  private static final String NAME =
      """
      local shell=$BASHPID name=jobwright-$1-$HOSTNAME-$BASHPID engine=("${@:2}")
      container_options+=("--name=$name")
      """;

  /**
   * Podman's database, which may be on a shared home, remembers the login node's runtime directory.
   * A transient store has a database of its own, and the same images. The directory is the same for
   * all jobs of a user, since their containers share one user namespace and one set of locks.
   */
  private static final String RUNTIME_DIRECTORY =
      """
      [[ -O ${XDG_RUNTIME_DIR-} ]] || export XDG_RUNTIME_DIR=/run/user/$UID
      if [[ $UID != 0 && ! -O $XDG_RUNTIME_DIR ]]; then # No login session made one.
        XDG_RUNTIME_DIR=/tmp/jobwright-$UID
        (umask 077 && mkdir -p "$XDG_RUNTIME_DIR")
        [[ -O $XDG_RUNTIME_DIR && ! -L $XDG_RUNTIME_DIR ]] || { echo "$XDG_RUNTIME_DIR is another user's" >&2; exit 1; }
        unset DBUS_SESSION_BUS_ADDRESS
        engine+=(--transient-store) container_options+=(--transient-store)
      fi
      """;

  /**
   * The watcher has a process group of its own, so as to outlive the killing of the task's. It
   * holds no descriptor, since mpirun waits for them to close. It watches the script as well as the
   * step, since Slurm may lose track of a step whose script died first; a script that outlives its
   * body names that as {@code job_shell}. The 20 seconds end before Slurm's usual 30, after which
   * it kills the watcher too.
   */
  private static final String WATCH =
      """
      (set -m; (
        trap '' %s
        trap 'shell=' %s
        for fd in /dev/fd/*; do fd=${fd##*/}; ((fd < 3)) || exec {fd}>&-; done
        while [[ $shell ]] && kill -0 "$shell" && kill -0 "${job_shell:-$$}"; do sleep 1 || true; done
        "${engine[@]}" stop -t 20 "$name" && "${engine[@]}" rm --force "$name"
      ) & ) </dev/null &>/dev/null
      """;

  private ContainerWatchdog() {}

  /**
   * The function, which takes the job's id and then the engine's words.
   *
   * @param warning the signal that is meant for the program, and does not end the job
   */
  static ShellFunction of(Dialect dialect, Optional<String> warning) {
    Set<String> ignored = new LinkedHashSet<>(List.of("INT", "QUIT", "USR1", "USR2"));
    warning.ifPresent(ignored::add);
    List<String> ending =
        Stream.of("HUP", "TERM").filter(signal -> !ignored.contains(signal)).toList();
    return ShellFunction.of(
        "guard_" + Spelling.of(dialect.name()),
        "Names the next container, and stops it when this shell ends, even by SIGKILL.",
        NAME
            + (dialect == Dialect.PODMAN ? RUNTIME_DIRECTORY : "")
            + WATCH.formatted(String.join(" ", ignored), String.join(" ", ending)));
  }
}
