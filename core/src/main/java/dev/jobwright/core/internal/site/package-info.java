/** Checks a request against a site's queues and nodes. */
@NullMarked
package dev.jobwright.core.internal.site;

import org.jspecify.annotations.NullMarked;
