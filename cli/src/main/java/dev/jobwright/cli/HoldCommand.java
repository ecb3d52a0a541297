package dev.jobwright.cli;

import picocli.CommandLine.Command;

@Command(name = "hold", description = "To come.")
final class HoldCommand {}
