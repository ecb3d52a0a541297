/** The commands that read and write job files, sites and templates, and queue nothing. */
@NullMarked
package dev.jobwright.cli.internal.files;

import org.jspecify.annotations.NullMarked;
