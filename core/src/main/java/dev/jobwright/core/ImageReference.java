package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a container image: in a registry, as a file or directory, or through an engine's transport.
 *
 * <pre>{@code
 * ImageReference.parse("registry.example.org:5000/team/solver:1.2")
 * ImageReference.parse("docker://rocm/pytorch-training:v25.5")
 * ImageReference.of(Word.env("HOME").append("/images/solver.sif"))
 * }</pre>
 */
@AutoValue
public abstract class ImageReference {
  private static final String FIELD = "container.image";
  private static final String DOCKER = "docker";
  private static final int LONGEST_NAME = 512;
  private static final int HIGHEST_PORT = 65_535;
  private static final Pattern TRANSPORT =
      Pattern.compile(
          "(docker|oras|library|shub|https?)://"
              + "|(docker-archive|oci-archive|docker-daemon|containers-storage):|(oci|dir|sif):(?=[./])");
  private static final Pattern PATH =
      Pattern.compile("(?s)\\.{0,2}/.*|\\.\\.?|.*(/|\\.sif|\\.simg|\\.sqsh)");
  private static final String COMPONENT = "[a-z0-9]++(?:(?:__|[._]|-++)[a-z0-9]++)*+";
  private static final Pattern NAME =
      Pattern.compile(
          "(?:(?=localhost/|[^/]*[.:][^/]*/)"
              + "(?<registry>[A-Za-z0-9][A-Za-z0-9.-]*|\\[[0-9A-Fa-f:]+])(?::(?<port>\\d{1,5}))?/)?"
              + ("(?<repository>" + COMPONENT + "(?:/" + COMPONENT + ")*)")
              + "(?::(?<tag>\\w[\\w.-]{0,127}))?"
              + "(?:@(?<digest>sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}))?");

  /** A registry as Enroot writes it, before a # in place of the slash. */
  private static final Pattern REGISTRY_AND_HASH =
      Pattern.compile("^((?:docker://)?(?:localhost|[\\w-]++[.:][\\w.:-]++))#");

  ImageReference() {}

  /** The reference as it was written. */
  public abstract Word word();

  /**
   * Reads a name such as {@code docker.io/library/debian:13}, or a path. A path begins with {@code
   * /}, {@code ./} or {@code ../}, or ends in {@code /}, {@code .sif}, {@code .simg} or {@code
   * .sqsh}. Enroot's {@code nvcr.io#nvidia/pytorch} is read as {@code nvcr.io/nvidia/pytorch}.
   *
   * @throws RefusedException if the text is neither
   */
  public static ImageReference parse(String reference) {
    return of(Word.text(Require.notBlank(FIELD, reference)));
  }

  /**
   * Like {@link #parse}, for a reference that may hold run-time values. A name that has any is not
   * split into registry, repository and tag.
   */
  public static ImageReference of(Word reference) {
    ImageReference image = new AutoValue_ImageReference(Require.notEmpty(FIELD, reference));
    if (Words.leadingText(reference).startsWith("-")) {
      throw Require.invalid(
          FIELD,
          Report.quote(reference) + " would be taken for an option",
          "begin a file's name with ./");
    }
    Optional<String> name = image.name();
    if (name.filter(text -> REGISTRY_AND_HASH.matcher(text).find()).isPresent()) {
      return parse(REGISTRY_AND_HASH.matcher(image.toString()).replaceFirst("$1/"));
    }
    if (name.isPresent() && (image.matched().isEmpty() || image.port().orElse(0) > HIGHEST_PORT)) {
      throw Require.invalid(
          FIELD,
          Report.quote(reference) + " is not the name of an image",
          "write REGISTRY[:PORT]/NAME[:TAG][@sha256:DIGEST] with the name in lower case; begin a"
              + " path with / or ./");
    }
    return image;
  }

  /** Whether the image is a file or directory rather than a name in a registry. */
  public final boolean isPath() {
    return transport().isEmpty() && PATH.matcher(word().toString()).matches();
  }

  /**
   * The prefix without its punctuation, such as {@code docker}, {@code oras} or {@code
   * oci-archive}.
   */
  public final Optional<String> transport() {
    Matcher prefix = TRANSPORT.matcher(Words.leadingText(word()));
    return prefix.lookingAt()
        ? Optional.of(prefix.group().substring(0, prefix.group().indexOf(':')))
        : Optional.empty();
  }

  /** The registry's host, if the name has one. */
  public final Optional<String> registry() {
    return piece("registry");
  }

  /** The registry's port. */
  public final OptionalInt port() {
    return piece("port").stream().mapToInt(Integer::parseInt).findFirst();
  }

  /** The name within the registry, such as {@code library/debian}. */
  public final Optional<String> repository() {
    return piece("repository");
  }

  /** The tag, such as {@code 13}. */
  public final Optional<String> tag() {
    return piece("tag");
  }

  /** The digest, beginning with its algorithm: {@code sha256:}. */
  public final Optional<String> digest() {
    return piece("digest");
  }

  /**
   * Whether the name leaves it to the engine's settings which registry is meant. False with {@code
   * docker://}, which means docker.io, and for an image's full id.
   */
  public final boolean isShortName() {
    return transport().isEmpty()
        && registry().isEmpty()
        && name().filter(name -> !name.matches("(sha256:)?[0-9a-f]{64}")).isPresent();
  }

  /** The reference as it was written. */
  @Override
  public final String toString() {
    return word().asText().orElseGet(word()::toString);
  }

  /** The text that has to be a name in a registry. */
  private Optional<String> name() {
    return isPath() || !transport().orElse(DOCKER).equals(DOCKER)
        ? Optional.empty()
        : word().asText().map(text -> text.replaceFirst("^docker://", ""));
  }

  private Optional<Matcher> matched() {
    return name()
        .filter(name -> name.length() <= LONGEST_NAME)
        .map(NAME::matcher)
        .filter(Matcher::matches);
  }

  private Optional<String> piece(String group) {
    return matched().map(matcher -> matcher.group(group));
  }
}
