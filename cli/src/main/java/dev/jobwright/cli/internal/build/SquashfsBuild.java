package dev.jobwright.cli.internal.build;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.WordLine;
import dev.jobwright.core.internal.word.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A build for Pyxis, which builds nothing itself: Enroot imports what Podman has built. */
record SquashfsBuild(DockerfileBuild podman, Path out) implements ImageBuild {
  @Override
  public Artifacts render(Templates templates) {
    return podman.render(templates);
  }

  @Override
  public void check(Report report) {
    if (Files.isDirectory(out) || !Files.isWritable(out.resolveSibling(""))) {
      report.error(
          CoreCode.INVALID_VALUE,
          "--out",
          out + " cannot be written",
          "name a file in a folder that exists, and that you may write to");
    }
  }

  @Override
  public CommandLine line(Path recipe) {
    return podman.line(recipe);
  }

  @Override
  public List<CommandLine> laterLines() {
    String script =
        ResourceFiles.of(file -> SquashfsBuild.class.getResourceAsStream(file))
            .shell("enroot-import.sh");
    List<Word> words =
        Words.texts(
            "bash", "-c", script, "bash", partial().toString(), "podman://" + podman.finish());
    return List.of(new WordLine(words, List.of()));
  }

  @Override
  public Path directory() {
    return podman.directory();
  }

  @Override
  public String finish() throws IOException {
    return Files.move(partial(), out, StandardCopyOption.ATOMIC_MOVE).toString();
  }

  @Override
  public void discard() throws IOException {
    Files.deleteIfExists(partial());
  }

  /** Jobs may read the old file until the new one is whole. */
  private Path partial() {
    return out.resolveSibling("." + out.getFileName() + "." + ProcessHandle.current().pid());
  }
}
