package dev.jobwright.sdk;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.templates.TemplateFolder;
import dev.jobwright.sdk.internal.yaml.KeyOverride;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads and writes the YAML files; JSON is read too. Immutable and thread-safe.
 *
 * <pre>{@code
 * JobSpec job = SpecFiles.create().withParameter("size", "64").readJob(Path.of("train.yaml"));
 * }</pre>
 *
 * A value remembers its file: when it is rendered, diagnostics give their lines, and include the
 * reader's warnings. Every method that reads throws {@link RefusedException}, with all mistakes, if
 * the file has one or cannot be read. The methods that parse a string open no file, and so refuse
 * {@code rows: {from: FILE}}.
 */
public final class SpecFiles {
  private static final String PARAMS = "params.";

  private final Map<String, String> values;
  private final Function<String, Optional<String>> lookup;
  private final List<KeyOverride> overrides;

  private SpecFiles(
      Map<String, String> values,
      Function<String, Optional<String>> lookup,
      List<KeyOverride> overrides) {
    this.overrides = overrides;
    this.values = values;
    this.lookup = lookup;
  }

  /** A reader with no parameters. */
  public static SpecFiles create() {
    return new SpecFiles(Map.of(), name -> Optional.empty(), List.of());
  }

  /** The same reader, with this text for {@code ${params.NAME}}. */
  public SpecFiles withParameter(String name, String text) {
    return new SpecFiles(Copies.plus(values, PARAMS.concat(name), text), lookup, overrides);
  }

  /**
   * The same reader, asking this function for each other {@code ${params.NAME}} that a file reads,
   * by its NAME. It replaces an earlier function, and must be thread-safe if the reader is shared.
   */
  public SpecFiles withParameterLookup(Function<String, Optional<String>> lookup) {
    return new SpecFiles(values, Objects.requireNonNull(lookup, "lookup"), overrides);
  }

  /** The same reader, with this text for {@code ${project.NAME}}. For build plugins. */
  public SpecFiles withProjectValue(String name, String text) {
    return new SpecFiles(Copies.plus(values, "project.".concat(name), text), lookup, overrides);
  }

  /**
   * The same reader, overriding one key of every file except site files, after any earlier
   * overrides. In a workflow, {@code jobs.NAME.KEY} is one job's key, and a job's key alone is set
   * in every job. A diagnostic about the value has {@code --with} in place of a file.
   *
   * @param key a path such as {@code resources.time} or {@code steps[1].env.MODE}
   * @param value text; or YAML, if it begins with a bracket, brace or quote; or {@code "null"}
   * @throws RefusedException if the key is no path, or the YAML is not valid
   */
  public SpecFiles withOverride(String key, String value) {
    KeyOverride override =
        KeyOverride.of(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
    return new SpecFiles(values, lookup, Copies.plus(overrides, override));
  }

  /** Reads a job file. The job's name defaults to the file's. */
  public JobSpec readJob(Path file) {
    return read(file, Kind.JOB).valueAs(JobSpec.class);
  }

  /**
   * Reads the text of a job file, under a file name for the job's default name and for messages.
   */
  public JobSpec parseJob(String fileName, String text) {
    return parse(fileName, text, Kind.JOB).valueAs(JobSpec.class);
  }

  /** Reads an image file. The image's name defaults to the file's. */
  public ImageSpec readImage(Path file) {
    return read(file, Kind.IMAGE).valueAs(ImageSpec.class);
  }

  /** Reads the text of an image file, under a file name for its default name and for messages. */
  public ImageSpec parseImage(String fileName, String text) {
    return parse(fileName, text, Kind.IMAGE).valueAs(ImageSpec.class);
  }

  /** Reads a workflow file. */
  public Workflow readWorkflow(Path file) {
    return read(file, Kind.WORKFLOW).valueAs(Workflow.class);
  }

  /** Reads the text of a workflow file, under a file name for its default name and for messages. */
  public Workflow parseWorkflow(String fileName, String text) {
    return parse(fileName, text, Kind.WORKFLOW).valueAs(Workflow.class);
  }

  /** Reads a site file. */
  public Site readSite(Path file) {
    return read(file, Kind.SITE).valueAs(Site.class);
  }

  /** Reads the text of a site file, under a file name for its default name and for messages. */
  public Site parseSite(String fileName, String text) {
    return parse(fileName, text, Kind.SITE).valueAs(Site.class);
  }

  /**
   * Reads whole templates and blocks from a folder, each from a file named after it, such as {@code
   * slurm.ftl} or {@code steps.ftl}. Other files are ignored. Give the templates their parameters
   * with {@link Templates#withParameter}.
   */
  public static Templates readTemplates(Path folder) {
    return TemplateFolder.read(folder).templates();
  }

  /** The job as a file that reads back equal. Extensions of your own are left out. */
  public static String toYaml(JobSpec job) {
    return Kind.JOB.write(job);
  }

  /**
   * The image as a file that reads back equal.
   *
   * @throws RefusedException if it has a building block of your own, for which a file has no key
   */
  public static String toYaml(ImageSpec image) {
    return Kind.IMAGE.write(image);
  }

  /** The workflow as a file that reads back equal. Extensions of your own are left out. */
  public static String toYaml(Workflow workflow) {
    return Kind.WORKFLOW.write(workflow);
  }

  /** The site as a file that reads back equal. */
  public static String toYaml(Site site) {
    return Kind.SITE.write(site);
  }

  Document read(Path file, Kind expected) {
    return Document.parse(
        Reading.of(file.toString(), Optional.of(file), this::valueOf),
        TextFiles.read(file),
        expected,
        overrides);
  }

  private Document parse(String fileName, String text, Kind expected) {
    return Document.parse(
        Reading.of(fileName, Optional.empty(), this::valueOf), text, expected, overrides);
  }

  private Optional<String> valueOf(String name) {
    return values.containsKey(name) || !name.startsWith(PARAMS)
        ? Optional.ofNullable(values.get(name))
        : lookup.apply(name.substring(PARAMS.length()));
  }
}
