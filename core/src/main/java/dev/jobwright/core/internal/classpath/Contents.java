package dev.jobwright.core.internal.classpath;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The entries of a jar that is yet to be written. The name of a folder ends in a slash. */
final class Contents {
  /** Opens an entry. */
  interface Source {
    InputStream open() throws IOException;
  }

  /** More than classes ever take. A folder such as "." may hold the user's data. */
  private static final long LARGEST_FOLDER = 512L << 20;

  /** Changed by every submission or commit, and never read by a class loader. */
  private static final Set<String> SKIPPED = Set.of(".jobwright", ".git");

  /** A month after the format's first day, for which Java would write the time zone too. */
  private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  final SortedMap<String, Source> entries = new TreeMap<>();

  static Contents of(ZipFile jar) {
    Contents contents = new Contents();
    jar.stream()
        .forEach(entry -> contents.entries.put(entry.getName(), () -> jar.getInputStream(entry)));
    return contents;
  }

  static Contents of(Path folder) throws IOException {
    Contents contents = new Contents();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          private long size;

          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            if (SKIPPED.contains(name(inner))) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            if (!inner.equals(folder)) {
              // Frameworks find a package's classes through its folder's entry.
              contents.put(name(inner) + "/", new byte[0]);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            size += attributes.size();
            if (size > LARGEST_FOLDER) {
              throw new IOException("it holds over 512 MiB, which is too much for a class folder");
            }
            if (attributes.isRegularFile()) {
              contents.entries.put(name(file), () -> Files.newInputStream(file));
            }
            return FileVisitResult.CONTINUE;
          }

          private String name(Path file) {
            return folder
                .relativize(file)
                .toString()
                .replace(folder.getFileSystem().getSeparator(), "/");
          }
        });
    return contents;
  }

  void put(String name, byte[] bytes) {
    entries.put(name, () -> new ByteArrayInputStream(bytes));
  }

  /** The same entries give the same bytes. None is compressed, as versions of zlib differ. */
  void writeTo(Path file) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      Source manifest = entries.get(JarFile.MANIFEST_NAME);
      if (manifest != null) {
        write(zip, JarFile.MANIFEST_NAME, manifest); // JarInputStream looks for it at the start.
      }
      for (Map.Entry<String, Source> entry : entries.entrySet()) {
        if (!entry.getKey().equals(JarFile.MANIFEST_NAME)) {
          write(zip, entry.getKey(), entry.getValue());
        }
      }
    }
  }

  private static void write(ZipOutputStream zip, String name, Source source) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setTimeLocal(TIME);
    try (CheckedInputStream in = new CheckedInputStream(source.open(), new CRC32())) {
      entry.setSize(in.transferTo(OutputStream.nullOutputStream()));
      entry.setCrc(in.getChecksum().getValue());
    }
    zip.putNextEntry(entry);
    try (InputStream in = source.open()) {
      in.transferTo(zip);
    }
    zip.closeEntry();
  }
}
