package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Image files behind a URL that only HTCondor can fetch, such as {@code osdf:///images/mpi.sif}.
 * Where the wrapper calls the engine, such an image is an input file.
 */
final class UrlImages {
  private UrlImages() {}

  static boolean isUrl(ImageReference image) {
    return image.isPath() && TransferPath.isUrl(image.word());
  }

  /** Those that the job's steps run in. */
  static Collection<TransferPath> in(JobSpec job) {
    Map<Word, TransferPath> images = new LinkedHashMap<>();
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      Optional<ImageReference> image = Jobs.container(job, step).map(ContainerSpec::image);
      if (image.filter(UrlImages::isUrl).isPresent()) {
        Word url = image.get().word();
        images.putIfAbsent(url, new TransferPath(Jobs.containerField(step, i) + ".image", url));
      }
    }
    return images.values();
  }

  /** The job with each such image under the path that it has on the node. */
  static JobSpec fetched(JobSpec job) {
    if (in(job).isEmpty()) {
      return job;
    }
    boolean leavesScratch =
        !job.setup().isEmpty() || job.steps().stream().anyMatch(step -> step.workdir().isPresent());
    Word directory = leavesScratch ? CondorPlatform.SCRATCH.append("/") : Word.text("./");
    List<Step> steps = new ArrayList<>();
    for (Step step : job.steps()) {
      steps.add(
          step.container()
              .map(own -> step.toBuilder().container(fetched(own, directory)).build())
              .orElse(step));
    }
    JobSpec.Builder changed = job.toBuilder().steps(steps);
    job.container().ifPresent(container -> changed.container(fetched(container, directory)));
    return changed.build();
  }

  private static ContainerSpec fetched(ContainerSpec container, Word directory) {
    if (!isUrl(container.image())) {
      return container;
    }
    Word path = directory.append(Words.lastName(container.image().word()));
    return container.toBuilder().image(ImageReference.of(path)).build();
  }
}
