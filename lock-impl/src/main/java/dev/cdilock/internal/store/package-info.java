/** What the engine needs from the place where locks are kept. */
@NullMarked
package dev.cdilock.internal.store;

import org.jspecify.annotations.NullMarked;
