package dev.jobwright.core.internal.host;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.ArrayList;
import java.util.List;

/** Files as the input of a call. */
public final class FileUpload {
  /** Defines {@code write_files}, which writes them into the current directory. */
  public static final String FUNCTION =
      ResourceFiles.of(file -> FileUpload.class.getResourceAsStream(file)).shell("write_files.sh")
          + "\n";

  private FileUpload() {}

  public static List<String> fields(List<Artifact> files) {
    List<String> fields = new ArrayList<>(3 * files.size() + 1);
    for (Artifact file : files) {
      fields.addAll(List.of(file.executable() ? "program" : "file", file.name(), file.text()));
    }
    fields.add("end");
    return fields;
  }
}
