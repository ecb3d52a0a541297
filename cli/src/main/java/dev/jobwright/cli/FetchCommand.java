package dev.jobwright.cli;

import picocli.CommandLine.Command;

@Command(name = "fetch", description = "To come.")
final class FetchCommand {}
