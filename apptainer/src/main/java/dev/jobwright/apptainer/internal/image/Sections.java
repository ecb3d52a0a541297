package dev.jobwright.apptainer.internal.image;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The sections of one stage, as they are filled. */
final class Sections {
  /** Where files wait for their turn. It is removed at the end. */
  static final String WAITING = "/.jobwright";

  /** The image's root as %setup sees it. Apptainer and SingularityCE both set this name. */
  static final String ROOT = "\"$SINGULARITY_ROOTFS\"";

  final Map<String, String> arguments = new LinkedHashMap<>();

  /** The lines of each {@code %files from STAGE}. */
  final Map<String, List<String>> files = new LinkedHashMap<>();

  final Script setup = new Script();
  final Script post = new Script();
  final List<String> environment = new ArrayList<>();
  final List<String> runscript = new ArrayList<>();

  /** False while %post only exports variables that nothing in it reads. */
  boolean needsPost;

  boolean usesWaitingRoom;

  /** Adds a command that makes %post necessary. */
  void run(String command) {
    needsPost = true;
    post.add(command);
  }

  void copyFrom(String stage, String source, String destination) {
    files.computeIfAbsent(stage, name -> new ArrayList<>()).add(source + " " + destination);
  }
}
