/**
 * Keeps {@code @Locked} from being ignored where {@code lock-impl} is missing, of another version or not loaded. It is in this jar
 * because no other is sure to be there. Only a container loads these classes.
 */
@NullMarked
package dev.cdilock.internal.guard;

import org.jspecify.annotations.NullMarked;
