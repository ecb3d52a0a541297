/** The keys that belong to one scheduler, with one file for each. Not API. */
@NullMarked
package dev.jobwright.sdk.internal.format.backend;

import org.jspecify.annotations.NullMarked;
