/** What the importers of all schedulers share. */
@NullMarked
package dev.jobwright.core.internal.importing;

import org.jspecify.annotations.NullMarked;
