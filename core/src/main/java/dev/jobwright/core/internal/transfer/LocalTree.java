package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists what is to be uploaded. A path that is named is followed if it is a link. */
public final class LocalTree {
  /** What becomes of a link inside a folder. */
  public enum Links {
    KEEP,
    /** One that leads out of the folder is replaced by its target, which the host may lack. */
    FOLLOW_OUTWARD
  }

  private final Links links;
  private final SortedMap<String, LocalFile> files = new TreeMap<>();
  private final Set<Path> openFolders = new HashSet<>();

  private LocalTree(Links links) {
    this.links = links;
  }

  /**
   * These files and folders with all that they hold, each folder before its content.
   *
   * @param byName their relative paths on the host; an empty one stands for the destination itself
   */
  public static List<LocalFile> of(Map<String, Path> byName, Links links) {
    LocalTree tree = new LocalTree(links);
    // In order, so that a folder's links are known before a name that leads through one of them.
    new TreeMap<>(byName).forEach(tree::addNamed);
    return List.copyOf(tree.files.values());
  }

  private void addNamed(String name, Path path) {
    if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
      throw Require.refusal(
          RunCode.MISSING_FILE,
          "from",
          Report.quote(path.toString())
              + (Files.exists(path) ? " is a pipe or device" : " does not exist"),
          "name a file or folder of this machine");
    }
    if (!isListed(name)) {
      add(name, path, 0);
    }
  }

  private boolean isListed(String name) {
    return files.containsKey(name)
        || (name.contains("/") && isListed(name.substring(0, name.lastIndexOf('/'))));
  }

  /**
   * Adds what a path leads to.
   *
   * @param depth how many folders up a link in it may lead and still be inside what is copied
   */
  private void add(String name, Path path, int depth) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      if (attributes.isRegularFile()) {
        if (!Files.isReadable(path)) {
          throw new AccessDeniedException(path.toString());
        }
        put(path, new Member(name, Member.Kind.FILE, Modes.of(path), attributes.size(), ""));
      } else if (attributes.isDirectory()) {
        put(path, new Member(name, Member.Kind.FOLDER, Modes.of(path), 0, ""));
        addContent(name, path, depth);
      }
    } catch (IOException e) {
      throw LocalFile.unreadable(path, e);
    }
  }

  private void addContent(String name, Path folder, int depth) throws IOException {
    Path real = folder.toRealPath();
    if (!openFolders.add(real)) {
      throw Require.invalid(
          "from",
          Report.quote(folder.toString()) + " leads back to a folder that holds it",
          "remove the link");
    }
    List<Path> children;
    try (Stream<Path> listed = Files.list(folder)) {
      children = listed.toList();
    }
    for (Path child : children) {
      String childName = Member.join(name, text(child.getFileName(), child));
      if (!Files.isSymbolicLink(child)) {
        add(childName, child, depth + 1);
        continue;
      }
      Path target = Files.readSymbolicLink(child);
      if (links == Links.FOLLOW_OUTWARD && leadsOut(target, depth) && Files.exists(child)) {
        add(childName, child, 0);
      } else {
        String link = text(target, child).replace(File.separatorChar, '/');
        put(child, new Member(childName, Member.Kind.LINK, 0777, 0, link));
      }
    }
    openFolders.remove(real);
  }

  private static boolean leadsOut(Path target, int depth) {
    return target.isAbsolute()
        || target.normalize().startsWith(target.getFileSystem().getPath("../".repeat(depth + 1)));
  }

  /** The JVM replaces bytes that its locale cannot decode, which would rename the file. */
  private static String text(Path name, Path file) {
    String text = name.toString();
    try {
      if (text.indexOf('\uFFFD') < 0 || name.getFileSystem().getPath(text).equals(name)) {
        return text;
      }
    } catch (InvalidPathException ignored) {
      // It is refused below.
    }
    throw Require.invalid(
        "from",
        "the name of " + Report.quote(file.toString()) + " cannot be read in this JVM's locale",
        "run Java with LC_ALL=C.UTF-8, and give the file a name in UTF-8");
  }

  private void put(Path path, Member member) {
    files.put(member.name(), new LocalFile(path, member));
  }
}
