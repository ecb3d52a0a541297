package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.Conda;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The steps of a {@link Pip} block. */
public record PipRecipe(Pip pip) {
  private static final String WORK = "/tmp/pip";
  private static final Pattern PINNED =
      Pattern.compile("[#&]sha256=[0-9a-f]{64}|git\\+.*@[0-9a-f]{40}(?![0-9a-z])");
  private static final Pattern LOCAL = Pattern.compile("\\.(/.*)?|[^:]*\\.(whl|zip|tar\\.gz)");

  public List<ImageStep> steps(ImageContext image) {
    if (pip.packages().isEmpty() && pip.file().isEmpty()) {
      throw Require.refusal(
          CoreCode.MISSING_VALUE, "", "there is nothing to install", "name packages or a file");
    }
    boolean conda = StageContext.earlier(image, Conda.class).findAny().isPresent();
    List<ImageStep> steps = new ArrayList<>();
    if (pip.packages().stream().anyMatch(name -> name.contains("git+"))) {
      steps.add(Packages.of("ca-certificates", "git"));
    }
    if (!conda && StageContext.earlier(image, VenvBlock.class).findAny().isEmpty()) {
      steps.add(new VenvBlock());
    }
    List<Copy> copies = new ArrayList<>();
    List<String> arguments = new ArrayList<>(pip.options());
    pip.file().ifPresent(file -> arguments.add("--requirement=" + copied(file, copies)));
    for (String name : pip.packages()) {
      if (SourceCode.isUrl(name) && !PINNED.matcher(name).find()) {
        StageContext.warnOfUnpinned(
            image, name, "add #sha256=CHECKSUM to the URL, or @COMMIT to a repository");
      }
      arguments.add(LOCAL.matcher(name).matches() ? copied(name, copies) : name);
    }
    steps.addAll(copies);
    Map<String, Object> values = new HashMap<>();
    values.put("conda", conda);
    values.put("prefix", conda ? CondaRecipe.PREFIX : VenvBlock.PREFIX);
    values.put("arguments", BlockTemplates.words(arguments));
    if (!copies.isEmpty()) {
      values.put("work", WORK);
    }
    return Copies.plus(steps, Instruction.run(BlockTemplates.PIP.lines(values, Shell.POSIX)));
  }

  /** A wheel keeps its name, from which pip reads its version. */
  private static String copied(String path, List<Copy> copies) {
    String name = path.replaceFirst("/+$", "").replaceFirst(".*/", "");
    String place = WORK + "/" + copies.size() + (name.equals(".") ? "" : "/" + name);
    copies.add(Copy.of(path, place));
    return place;
  }
}
