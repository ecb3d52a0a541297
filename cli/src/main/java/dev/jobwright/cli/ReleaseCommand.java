package dev.jobwright.cli;

import picocli.CommandLine.Command;

@Command(name = "release", description = "To come.")
final class ReleaseCommand {}
