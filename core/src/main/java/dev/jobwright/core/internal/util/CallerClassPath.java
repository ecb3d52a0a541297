package dev.jobwright.core.internal.util;

import java.io.File;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jars and folders from which this JVM loads classes, as absolute paths. */
public final class CallerClassPath {
  private CallerClassPath() {}

  /** What the class's loader sees. */
  public static List<String> of(Class<?> type) {
    List<File> files = seenBy(type.getClassLoader());
    // These add a layer of the caller's own, a patched module, or a loader of an unknown kind.
    Optional.ofNullable(type.getModule().getLayer()).ifPresent(own -> files.addAll(modules(own)));
    Optional.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .flatMap(CallerClassPath::file)
        .ifPresent(files::add);
    return existing(files);
  }

  /** What the current thread's loader sees. */
  public static List<String> ofThread() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return existing(seenBy(loader == null ? ClassLoader.getSystemClassLoader() : loader));
  }

  /** Under a build tool, java.class.path is the tool's own, and a loader has the project's. */
  @SuppressWarnings("ReferenceEquality")
  private static List<File> seenBy(@Nullable ClassLoader loader) {
    if (loader == null) {
      return new ArrayList<>();
    }
    List<File> files = seenBy(loader.getParent());
    if (loader instanceof URLClassLoader urls) {
      Arrays.stream(urls.getURLs()).flatMap(url -> file(url).stream()).forEach(files::add);
    }
    if (loader == ClassLoader.getSystemClassLoader()) {
      files.addAll(modules(ModuleLayer.boot()));
      Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
          .filter(entry -> !entry.isEmpty())
          .forEach(entry -> files.add(new File(entry)));
    }
    return files;
  }

  /** The JDK's own modules are not files. */
  private static List<File> modules(ModuleLayer layer) {
    return layer.configuration().modules().stream()
        .sorted(Comparator.comparing(ResolvedModule::name))
        .flatMap(module -> module.reference().location().stream())
        .flatMap(uri -> file(uri).stream())
        .toList();
  }

  private static Optional<File> file(URL url) {
    try {
      return file(url.toURI());
    } catch (URISyntaxException e) {
      // File.toURL() leaves blanks unescaped.
      return Optional.of(new File(url.getPath())).filter(any -> url.getProtocol().equals("file"));
    }
  }

  private static Optional<File> file(URI uri) {
    return "file".equals(uri.getScheme()) && !uri.isOpaque()
        ? Optional.of(Path.of(uri).toFile())
        : Optional.empty();
  }

  /** Build tools list folders that they never made. */
  private static List<String> existing(List<File> files) {
    return files.stream().filter(File::exists).map(File::getAbsolutePath).distinct().toList();
  }
}
