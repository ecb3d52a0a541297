package dev.jobwright.core.internal.stage;

/** A value with its field in diagnostics, or the start of its fields. */
record Placed<T>(String field, T value) {}
