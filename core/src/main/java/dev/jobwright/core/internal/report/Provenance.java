package dev.jobwright.core.internal.report;

/**
 * Tells how a value came about. It is stored as an extension, but is not part of the value: it is
 * not listed, and does not count in {@code equals}.
 */
public sealed interface Provenance permits Origin, StatedKeys, DefaultedKeys {}
