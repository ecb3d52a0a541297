package dev.jobwright.jackson;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.format.Parts;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.WrongType;
import dev.jobwright.slurm.MpiStack;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The forms of specs and their parts, which are those of the files. */
final class SpecForms {
  static final List<Form<?>> ALL =
      Stream.<Form<?>>concat(
              Stream.of(
                  file(JobSpec.class, Kind.JOB),
                  file(Workflow.class, Kind.WORKFLOW),
                  file(Site.class, Kind.SITE),
                  file(ImageSpec.class, Kind.IMAGE),
                  file(MpiStack.class, Kind.MPI_STACK)),
              Parts.ALL.stream().map(SpecForms::part))
          .toList();

  private SpecForms() {}

  private static <T> Form<T> part(Parts.Part<T> part) {
    return Form.of(part.type(), part.codec());
  }

  private static <T> Form<T> file(Class<T> type, Kind kind) {
    return new Form<>(
        type,
        (node, at) -> Document.read(at, named(node, kind), kind).valueAs(type),
        (value, out) -> out.write(kind.node(value)));
  }

  /** Without a name it is named after its kind, since a mapper has no file of its own for it. */
  private static Node named(Node node, Kind kind) {
    if (!(node instanceof Node.Table table)) {
      throw WrongType.of(node, "a mapping", "give the keys of a " + kind + " file");
    }
    Node.Entry name = table.entries().get("name");
    if (name != null && !name.value().isNull()) {
      return table;
    }
    Map<String, Node.Entry> entries = new LinkedHashMap<>(table.entries());
    entries.put("name", new Node.Entry(Node.Scalar.of(kind.toString()), table.line()));
    return new Node.Table(entries, table.line());
  }
}
