package dev.jobwright.cli;

import picocli.CommandLine.Command;

@Command(name = "resume", description = "To come.")
final class ResumeCommand {}
