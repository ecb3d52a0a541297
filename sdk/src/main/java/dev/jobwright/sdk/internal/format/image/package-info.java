/** The keys of images. Not API. */
@NullMarked
package dev.jobwright.sdk.internal.format.image;

import org.jspecify.annotations.NullMarked;
