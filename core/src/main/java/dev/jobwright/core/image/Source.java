package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.SourceCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.Optional;

/**
 * Where a block's source code comes from. Jobwright warns about a download that has neither a
 * checksum nor a commit id.
 *
 * <pre>{@code
 * Source.of("solver")                                  // a folder in the build context
 * Source.of("https://example.org/solver-1.0.tar.gz").withSha256(sum)
 * Source.git("https://example.org/solver.git", commit)
 * }</pre>
 */
@AutoValue
public abstract class Source {
  Source() {}

  /** A URL, or a path in the build context. */
  public abstract String location();

  /** The checksum that an archive must have. */
  public abstract Optional<String> sha256();

  /** The commit, tag or branch of a Git repository; empty for any other source. */
  public abstract Optional<String> revision();

  /**
   * The URL of an archive, or an archive or folder in the build context. The name's ending tells an
   * archive from a folder.
   *
   * @throws dev.jobwright.core.RefusedException for a Git repository, which needs {@link #git}
   */
  public static Source of(String location) {
    SourceCode.checkLocation("source", location);
    if (location.matches(".*://.*\\.git/?|git@.*")) {
      throw Require.refusal(
          CoreCode.MISSING_VALUE,
          "source",
          Report.quote(location) + " is a Git repository, so it needs a revision",
          "write {git: URL, revision: COMMIT}");
    }
    return new AutoValue_Source(location, Optional.empty(), Optional.empty());
  }

  /**
   * A Git repository with its submodules, at a commit, tag or branch. Jobwright warns unless the
   * revision is a full commit id.
   */
  public static Source git(String url, String revision) {
    return new AutoValue_Source(
        NameFormat.REPOSITORY.check("git", url),
        Optional.empty(),
        Optional.of(NameFormat.REVISION.check("revision", revision)));
  }

  /** The same archive, which stops the build unless it has this checksum. */
  public final Source withSha256(String checksum) {
    if (!SourceCode.of(this).isArchive()) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "sha256",
          Report.quote(location()) + " is no archive, so it has no checksum",
          "remove it; a repository is pinned by its commit");
    }
    return new AutoValue_Source(
        location(), Optional.of(NameFormat.SHA256.check("sha256", checksum)), revision());
  }
}
