package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the caches and secrets of a {@code RUN}. A builder gives them to root unless it is told
 * another user's number.
 *
 * @param user who runs the step, if not root
 */
record RunMounts(Run run, Optional<Word> user) {
  void check(String field, Report report) {
    // Podman takes its umask from a cache's mode, so a cache cannot be opened to everyone.
    if (user.isPresent() && uid().isEmpty() && !run.caches().isEmpty()) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          Report.quote(user.get()) + " could not write to the cache, as the user's id is not known",
          "give \"nonRootUser\" a uid, or \"user\" a number");
    }
  }

  /**
   * The instructions before the step. A builder would make the folders above a mount as root, and
   * so keep the user out of its own {@code ~/.cache}. Those that the user cannot make are left to
   * it.
   */
  List<String> preparation() {
    List<String> parents =
        Stream.concat(run.caches().stream(), run.secrets().values().stream())
            .map(path -> path.substring(0, path.lastIndexOf('/')))
            .filter(parent -> parent.lastIndexOf('/') > 0 && !parent.startsWith("/run/"))
            .distinct()
            .toList();
    if (user.isEmpty() || parents.isEmpty()) {
      return List.of();
    }
    String code = "mkdir -p " + String.join(" ", parents) + " 2>/dev/null || true";
    return List.of("RUN " + DockerfileSyntax.json(List.of("/bin/sh", "-c", code)));
  }

  /** Each on a line of its own. */
  String options() {
    return Stream.concat(
            run.caches().stream().map(this::cache),
            run.secrets().entrySet().stream().map(each -> secret(each.getKey(), each.getValue())))
        .map(mount -> "--mount=" + mount + " \\\n    ")
        .collect(Collectors.joining());
  }

  /** Podman finds a cache by its id alone, and keeps the owner that it was made with. */
  private String cache(String path) {
    return "type=cache,target="
        + path
        + uid().map(id -> ",id=" + id + path.replace('/', '-') + ",uid=" + id).orElse("");
  }

  /** A secret that is not required is silently left out if the builder was not given it. */
  private String secret(String id, String path) {
    String access = uid().map(uid -> ",uid=" + uid).orElse(user.isPresent() ? ",mode=0444" : "");
    return "type=secret,id=" + id + ",target=" + path + ",required=true" + access;
  }

  private Optional<String> uid() {
    return user.map(Word::toString).filter(name -> name.matches("\\d+"));
  }
}
