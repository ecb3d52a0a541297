/**
 * Job files, for any scheduler. Start at {@link dev.jobwright.sdk.SpecFiles} to read or write one,
 * at {@link dev.jobwright.sdk.Renderer} to render one, or at {@link dev.jobwright.sdk.Submitter} to
 * run one. {@link dev.jobwright.sdk.Importer} reads a scheduler's own script, and {@link
 * dev.jobwright.sdk.Sites} finds a site by its name.
 */
@NullMarked
package dev.jobwright.sdk;

import org.jspecify.annotations.NullMarked;
