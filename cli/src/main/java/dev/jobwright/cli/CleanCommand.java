package dev.jobwright.cli;

import picocli.CommandLine.Command;

@Command(name = "clean", description = "To come.")
final class CleanCommand {}
