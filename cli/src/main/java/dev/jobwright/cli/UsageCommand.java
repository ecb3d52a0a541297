package dev.jobwright.cli;

import picocli.CommandLine.Command;

@Command(name = "usage", description = "To come.")
final class UsageCommand {}
