package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Site;
import java.util.Set;
import java.util.regex.Pattern;

/** What is known of an image before an engine is chosen. */
public final class Images {
  private static final Pattern FILE = Pattern.compile("(?s).*\\.(sif|simg|sqsh|img)");
  private static final Set<String> STORES = Set.of("oras", "library", "shub", "http", "https");

  private Images() {}

  /** Whether it is a file system in one file, or in one of Apptainer's own stores. */
  public static boolean needsApptainer(ImageReference image) {
    return image.isPath()
        ? FILE.matcher(image.toString()).matches()
        : image.transport().filter(STORES::contains).isPresent();
  }

  /** The container with the site's own copy of its image, if the site has one for its engine. */
  public static ContainerSpec atSite(ContainerSpec spec, Site site) {
    return site.extension(ContainerSite.class)
        .filter(own -> spec.engine().isEmpty() || spec.engine().equals(own.engine()))
        .map(own -> own.images().get(spec.image().toString()))
        .map(copy -> spec.toBuilder().image(copy).build())
        .orElse(spec);
  }
}
