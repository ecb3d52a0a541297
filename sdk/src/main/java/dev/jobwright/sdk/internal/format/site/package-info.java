/** The keys of sites. Not API. */
@NullMarked
package dev.jobwright.sdk.internal.format.site;

import org.jspecify.annotations.NullMarked;
