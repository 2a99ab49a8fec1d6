/** Reads durations and settings as people write them. */
@NullMarked
package dev.cdilock.internal.config;

import org.jspecify.annotations.NullMarked;
