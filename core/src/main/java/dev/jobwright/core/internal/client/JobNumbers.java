package dev.jobwright.core.internal.client;

/** What a job or task read as {@code ${job.id}} and {@code ${array.id}}. */
public record JobNumbers(String job, String array) {}
