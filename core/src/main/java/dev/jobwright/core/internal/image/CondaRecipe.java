package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Conda;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The steps of a {@link Conda} block. */
public record CondaRecipe(Conda conda) {
  public static final String PREFIX = Prefix.of("conda");

  private static final String WORK = "/tmp/conda";
  private static final String DOWNLOAD =
      "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0";

  /** Of the programs for x86-64 and for 64-bit Arm. */
  private static final List<String> CHECKSUMS =
      List.of(
          "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3",
          "9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7");

  public List<ImageStep> steps(ImageContext image) {
    check(image);
    boolean first = StageContext.earlier(image, Conda.class).findAny().isEmpty();
    List<ImageStep> steps = new ArrayList<>();
    Map<String, Object> values =
        new HashMap<>(Map.of("work", WORK, "prefix", PREFIX, "first", first));
    if (conda.installer().isEmpty()) {
      values.putAll(Map.of("download", DOWNLOAD, "checksums", CHECKSUMS));
    } else if (SourceCode.isUrl(conda.installer().get())) {
      values.put("url", BlockTemplates.word(conda.installer().get()));
    } else {
      steps.add(Copy.of(conda.installer().get(), WORK + "/micromamba"));
    }
    conda.sha256().ifPresent(sum -> values.put("sha256", sum));
    List<List<String>> calls = new ArrayList<>();
    if (conda.file().isPresent()) {
      // The file keeps its name, by which micromamba tells its format.
      String file = conda.file().get();
      steps.add(Copy.of(file, WORK + "/file/"));
      calls.add(
          Copies.plusAll(
              channels(List.of()), List.of("--file", "file/" + file.replaceFirst("(?s).*/", ""))));
    }
    if (!conda.packages().isEmpty()) {
      calls.add(Copies.plusAll(channels(List.of("conda-forge")), conda.packages()));
    }
    values.put("calls", calls.stream().map(BlockTemplates::words).toList());
    steps.add(Instruction.run(BlockTemplates.CONDA.lines(values, Shell.POSIX)));
    if (first) {
      steps.add(Instruction.env("CONDA_PREFIX", PREFIX));
      steps.add(Scripts.prependToPath(PREFIX + "/bin"));
    }
    return steps;
  }

  private List<String> channels(List<String> otherwise) {
    List<String> words = new ArrayList<>();
    (conda.channels().isEmpty() ? otherwise : conda.channels())
        .forEach(name -> words.add("--channel=" + name));
    return words.isEmpty() ? words : Copies.plus(words, "--override-channels");
  }

  private void check(ImageContext image) {
    if (conda.packages().isEmpty() && conda.file().isEmpty()) {
      throw Require.refusal(
          CoreCode.MISSING_VALUE, "", "there is nothing to install", "name packages or a file");
    }
    if (conda.installer().isEmpty() && conda.sha256().isPresent()) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "",
          "sha256 is the checksum of an installer, and none is named",
          "name one, or remove it");
    }
    conda
        .installer()
        .filter(url -> SourceCode.isUrl(url) && conda.sha256().isEmpty())
        .ifPresent(
            url -> StageContext.warnOfUnpinned(image, url, "add sha256, as sha256sum prints it"));
    conda.packages().stream()
        .filter(name -> name.matches("[a-z]+://.*\\.(conda|tar\\.bz2)"))
        .forEach(url -> StageContext.warnOfUnpinned(image, url, "add #sha256:CHECKSUM to the URL"));
    if (StageContext.earlier(image, Pip.class).findAny().isPresent()
        && StageContext.earlier(image, Conda.class).findAny().isEmpty()) {
      image.warn(
          "conda's Python will hide what an earlier pip step installed",
          "move that step after this one");
    }
    if (conda.packages().stream()
            .anyMatch(name -> name.matches("(.*::)?(mpi4py|openmpi|mpich)([^\\w-].*)?"))
        && StageContext.earlier(image, BuildingBlock.class)
            .anyMatch(block -> ImageMpi.of(block, image).isPresent())) {
      image.warn(
          "conda brings an MPI of its own, which will hide that of an earlier step",
          "install mpi4py in a pip step, which builds it for the image's MPI");
    }
  }
}
