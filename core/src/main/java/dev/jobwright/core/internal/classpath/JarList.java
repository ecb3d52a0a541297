package dev.jobwright.core.internal.classpath;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.model.StagedJars;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Turns a class path into jars that need no other file, in the order in which a JVM searches. */
public final class JarList {
  private static final String SIGNATURE = "(?i)META-INF/[^/]*\\.(SF|RSA|DSA|EC)";

  private final WorkFolder work;
  private final Map<String, Jar> jars = new LinkedHashMap<>();
  private final Set<Path> seen = new HashSet<>();

  private JarList(WorkFolder work) {
    this.work = work;
  }

  /**
   * The jars of these entries. Those that have to be packed are written to the folder.
   *
   * @throws RefusedException without a field, if an entry is missing or cannot be read
   */
  public static List<Jar> of(List<String> entries, WorkFolder work) {
    JarList list = new JarList(work);
    for (String entry : entries) {
      try {
        list.addEntry(entry);
      } catch (IOException | InvalidPathException e) {
        throw Require.invalid(
            "",
            quote(entry)
                + " cannot be staged: "
                + (e instanceof AccessDeniedException ? "no permission for " : "")
                + e.getMessage(),
            "name whole, readable jars, and folders that hold only classes and resources");
      }
    }
    return List.copyOf(list.jars.values());
  }

  private void addEntry(String entry) throws IOException {
    if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
      List<Path> found = jarsIn(Path.of(entry.substring(0, entry.length() - 1) + "."));
      if (found.isEmpty()) {
        throw missing(entry, " matches no jar on this machine");
      }
      for (Path jar : found) {
        add(jar);
      }
    } else if (entry.contains("*") && !new File(entry).exists()) {
      throw Require.invalid(
          "",
          "Java expands no pattern such as " + Report.quote(entry),
          "write FOLDER/* for all jars in a folder");
    } else if (Files.exists(Path.of(entry))) {
      add(Path.of(entry));
    } else if (StagedJars.isOne(entry)) {
      String name = StagedJars.nameOf(entry);
      jars.putIfAbsent(name, new Jar(name, Optional.empty()));
    } else {
      throw missing(entry, " does not exist on this machine");
    }
  }

  private static RefusedException missing(String entry, String problem) {
    return Require.refusal(
        RunCode.MISSING_FILE,
        "",
        quote(entry) + problem,
        "build it or correct the path; if it is on the node, list it in java.nodeClassPath");
  }

  /** The end of a long path says more than its beginning. */
  private static String quote(String path) {
    return Report.quote(path.length() > 80 ? "..." + path.substring(path.length() - 77) : path);
  }

  /** Java leaves their order open, and a run's digest needs one. */
  private static List<Path> jarsIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().matches("(?s).*\\.(jar|JAR)")).sorted().toList();
    }
  }

  private void add(Path given) throws IOException {
    // The JVM too follows a link before it resolves a manifest's paths.
    Path path = given.toRealPath();
    if (!seen.add(path)) {
      return;
    }
    if (Files.isDirectory(path)) {
      Contents contents = Contents.of(path);
      dropClassPath(contents); // It means nothing in a folder, but would in a jar.
      addPacked(contents);
      addServices(contents);
      return;
    }
    List<String> further;
    try (ZipFile zip = new ZipFile(path.toFile())) {
      Contents contents = Contents.of(zip);
      further = dropClassPath(contents);
      // On the host, such a reference could lead to a build's live files.
      if (further.stream().anyMatch(url -> url.matches("([A-Za-z]+:|/).*|.*\\.\\..*"))) {
        contents.entries.keySet().removeIf(name -> name.matches(SIGNATURE));
        if (!isOnlyManifest(contents)) {
          addPacked(contents);
        }
      } else if (further.isEmpty() || !isOnlyManifest(contents)) {
        add(Jar.of(path));
      }
      addServices(contents);
    } catch (ZipException e) {
      if (given.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(jar|zip)")) {
        throw new IOException(given + " is no whole jar (" + e.getMessage() + ")", e);
      }
      return; // Build tools list POMs and native libraries, which a JVM passes over.
    }
    for (String url : further) {
      Optional<Path> file = resolve(path, url).filter(Files::exists);
      if (file.isPresent()) {
        add(file.get());
      }
    }
  }

  private void add(Jar jar) {
    jars.merge(jar.name(), jar, Jar::orWithFile);
  }

  /** Such a jar only shortens a command line, and is another for each run of a build tool. */
  private static boolean isOnlyManifest(Contents contents) {
    return Set.of("META-INF/", JarFile.MANIFEST_NAME).containsAll(contents.entries.keySet());
  }

  private void addPacked(Contents contents) throws IOException {
    if (!contents.entries.isEmpty()) {
      Path file = work.newPath();
      contents.writeTo(file);
      add(Jar.of(file));
    }
  }

  /** Takes Class-Path out of the manifest, and gives its URLs. */
  private static List<String> dropClassPath(Contents contents) throws IOException {
    Contents.Source source = contents.entries.get(JarFile.MANIFEST_NAME);
    if (source == null) {
      return List.of();
    }
    Manifest manifest;
    try (InputStream in = source.open()) {
      manifest = new Manifest(in);
    }
    Object urls = manifest.getMainAttributes().remove(Attributes.Name.CLASS_PATH);
    if (urls == null) {
      return List.of();
    }
    // Without a version, no attribute is written.
    manifest.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    manifest.write(bytes);
    contents.put(JarFile.MANIFEST_NAME, bytes.toByteArray());
    return Stream.of(urls.toString().split("\\s+", -1)).filter(url -> !url.isEmpty()).toList();
  }

  private static Optional<Path> resolve(Path jar, String url) {
    try {
      URI uri = jar.toUri().resolve(url);
      return "file".equalsIgnoreCase(uri.getScheme())
          ? Optional.of(Path.of(URI.create(uri.toASCIIString())))
          : Optional.empty();
    } catch (IllegalArgumentException e) {
      // The JVM also takes a URL whose odd characters are not escaped.
      return Optional.of(jar.resolveSibling(url.replaceFirst("^file:", "")));
    }
  }

  /** On a class path, the services that only a module's descriptor declares would be lost. */
  private void addServices(Contents contents) throws IOException {
    Contents.Source source = contents.entries.get("module-info.class");
    if (source == null) {
      return;
    }
    List<ModuleDescriptor.Provides> provided = new ArrayList<>();
    try (InputStream in = source.open()) {
      provided.addAll(ModuleDescriptor.read(in).provides());
    } catch (InvalidModuleDescriptorException e) {
      return; // It is newer than this JVM, and so is not on its module path.
    }
    Contents services = new Contents();
    for (ModuleDescriptor.Provides provides : provided) {
      String name = "META-INF/services/" + provides.service();
      if (!contents.entries.containsKey(name)) {
        services.put(
            name, String.join("\n", provides.providers()).getBytes(StandardCharsets.UTF_8));
      }
    }
    addPacked(services);
  }
}
