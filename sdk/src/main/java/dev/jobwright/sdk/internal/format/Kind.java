package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.sdk.internal.format.backend.MpiStackFormat;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.format.image.ImageFormat;
import dev.jobwright.sdk.internal.format.job.JobFormat;
import dev.jobwright.sdk.internal.format.job.WorkflowFormat;
import dev.jobwright.sdk.internal.format.site.SiteFormat;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.YamlWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The kinds of file. {@code toString()} gives the value of a file's {@code kind} key. */
public enum Kind {
  JOB,
  WORKFLOW,
  IMAGE,
  SITE,
  MPI_STACK;

  /** The kind of a file that states none. */
  static final Kind DEFAULT = JOB;

  /** Only the format that is asked for is initialized; all together would slow every start. */
  public FileFormat<?> format() {
    return switch (this) {
      case JOB -> JobFormat.FORMAT;
      case WORKFLOW -> WorkflowFormat.FORMAT;
      case IMAGE -> ImageFormat.FORMAT;
      case SITE -> SiteFormat.FORMAT;
      case MPI_STACK -> MpiStackFormat.FORMAT;
    };
  }

  /** A value of this kind as the text of a file. */
  public String write(Object value) {
    return YamlWriter.write(node(value));
  }

  /** A value of this kind as the content of a file. */
  public Node node(Object value) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    if (this != DEFAULT) {
      entries.put("kind", new Node.Entry(Node.Scalar.of(toString()), 0));
    }
    entries.putAll(Codecs.entries(format().write(value)));
    return new Node.Table(entries, 0);
  }

  @Override
  public String toString() {
    return Spelling.of(name());
  }

  /** The kind whose values have this type. */
  static Kind of(Class<?> type) {
    return Stream.of(values())
        .filter(kind -> kind.format().type() == type)
        .findFirst()
        .orElseThrow();
  }
}
