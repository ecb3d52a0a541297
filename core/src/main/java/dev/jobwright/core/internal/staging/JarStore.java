package dev.jobwright.core.internal.staging;

import dev.jobwright.core.internal.classpath.Jar;
import dev.jobwright.core.internal.classpath.WorkFolder;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.StagedJars;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The folder on a host that holds each jar once. */
record JarStore(Transport host) {
  private static final String FUNCTIONS =
      ResourceFiles.of(file -> JarStore.class.getResourceAsStream(file)).shell("staged_jars.sh");

  /**
   * What the host has answered.
   *
   * @param folder the absolute path
   */
  record Found(String folder, Set<String> absent) {}

  /** Asks for these names, in one call. A dry run changes nothing. */
  Found find(Collection<String> names, boolean dryRun) {
    List<String> find = List.of("find_jars", StagedJars.FOLDER, dryRun ? "" : "touch");
    Call call = Call.ofFunction("looking for staged jars", FUNCTIONS, find).withInput(names);
    String answer = host.run(dryRun ? call : call.creatingDirectory()).orThrow();
    List<String> fields = List.of(answer.split("\0", 0));
    if (!answer.startsWith("/") || !answer.endsWith("\0")) {
      throw new SchedulerException(
          call.name() + " gave an answer that is not understood: " + Report.quote(answer));
    }
    return new Found(fields.get(0), Set.copyOf(fields.subList(1, fields.size())));
  }

  /** Sends these jars together. None has its name there before it is whole. */
  void add(Collection<Jar> jars, WorkFolder work) {
    Path folder;
    try {
      folder = Files.createDirectory(work.newPath());
      for (Jar jar : jars) {
        jar.copyInto(folder);
      }
    } catch (IOException e) {
      throw new SchedulerException("the class path cannot be staged: " + e.getMessage());
    }
    String incoming = StagedJars.FOLDER + "/.incoming-" + UUID.randomUUID();
    host.upload(folder, incoming);
    List<String> accept = List.of("accept_jars", incoming, StagedJars.FOLDER);
    host.run(Call.ofFunction("staging jars", FUNCTIONS, accept)).orThrow();
  }
}
