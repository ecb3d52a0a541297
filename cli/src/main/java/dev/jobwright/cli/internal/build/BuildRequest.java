package dev.jobwright.cli.internal.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What {@code jobwright build} gives an engine besides the image. The paths are absolute.
 *
 * @param secrets the file of each secret, by its id
 * @param options the user's own options for the engine
 */
record BuildRequest(
    Path context, Map<String, String> arguments, Map<String, Path> secrets, List<String> options) {}
