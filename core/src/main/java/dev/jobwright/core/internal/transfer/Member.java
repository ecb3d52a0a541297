package dev.jobwright.core.internal.transfer;

/**
 * A file, folder or link in an archive.
 *
 * @param name its path, with slashes
 * @param mode its nine permission bits
 * @param size the bytes of content that follow; 0 unless it is a file
 * @param link where a link leads; otherwise empty
 */
public record Member(String name, Kind kind, int mode, long size, String link) {
  /** A special file is a pipe, socket or device, which has no content to copy. */
  public enum Kind {
    FILE,
    FOLDER,
    LINK,
    SPECIAL
  }

  Member named(String other) {
    return new Member(other, kind, mode, size, link);
  }

  /** The mode of a copy, which its owner must be able to check, move and remove. */
  int modeOfCopy() {
    return (mode & 0777) | (kind == Kind.FOLDER ? 0700 : 0400);
  }

  public boolean isExecutable() {
    return (mode & 0100) != 0;
  }

  static String join(String folder, String name) {
    return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
  }
}
