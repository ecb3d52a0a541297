package dev.jobwright.core.internal.spi;

import dev.jobwright.core.internal.output.OutputTemplate;
import java.util.List;

/** A back end that may have templates which users can replace. */
public interface TemplateOwner {
  default List<OutputTemplate> replaceableTemplates() {
    return List.of();
  }
}
