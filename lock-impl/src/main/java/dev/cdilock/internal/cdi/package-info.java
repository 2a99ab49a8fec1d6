/** The portable extension and its interceptors: checks each {@code @Locked} once, and runs calls under it. */
@NullMarked
package dev.cdilock.internal.cdi;

import org.jspecify.annotations.NullMarked;
