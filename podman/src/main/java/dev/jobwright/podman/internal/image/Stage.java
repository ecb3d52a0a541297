package dev.jobwright.podman.internal.image;

import java.util.List;
import java.util.Optional;

/**
 * One finished stage of a Dockerfile.
 *
 * @param base the word after {@code FROM}, encoded
 * @param baseIsImage false for an earlier stage and for {@code scratch}
 * @param name empty for the last stage, which is the image itself
 * @param groups the instructions, encoded, in groups that belong together
 */
record Stage(String base, boolean baseIsImage, Optional<String> name, List<List<String>> groups) {}
