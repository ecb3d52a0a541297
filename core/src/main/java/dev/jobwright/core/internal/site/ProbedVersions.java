package dev.jobwright.core.internal.site;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The versions of bash and the container engines, which every scheduler's probe reads alike. */
public final class ProbedVersions {
  private static final String SCRIPT =
      ResourceFiles.of(file -> ProbedVersions.class.getResourceAsStream(file))
          .shell("print-versions.sh");
  private static final Pattern LINE =
      Pattern.compile(
          "(bash|podman|apptainer|singularity)(?:-ce)? version (\\d{1,6}(?:\\.\\d{1,6}){1,2})");

  private ProbedVersions() {}

  /** Adds those that the host has. */
  public static void addTo(Site.Builder site, Transport host) {
    host.shell("the query of versions", SCRIPT)
        .orThrow()
        .lines()
        .map(LINE::matcher)
        .filter(Matcher::lookingAt)
        .forEach(line -> site.version(line.group(1), line.group(2)));
  }
}
